"""The command line: it parses arguments and prints."""

from annotator.cli.app import main

__all__ = ["main"]
