"""The command line: it parses arguments and prints."""

from annotator.cli.entry import main

__all__ = ["main"]
