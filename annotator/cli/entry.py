"""Where the program starts, and the one place where errors become messages."""

import gc
import glob
import io
import os
import sys
from pathlib import Path

from annotator.cli import window
from annotator.domain.errors import AnnotatorError


def main() -> None:
    if sys.getfilesystemencoding() == "ascii" and not getattr(sys, "frozen", False):
        # In this locale Python would garble every argument and file name that is not English.
        os.execv(sys.executable, [sys.executable, "-X", "utf8", *sys.orig_argv[1:]])
    # The matrices here are small: more threads only spin, and take the window's core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Collecting as often as Python would slows the start, and stalls the window at random.
    gc.set_threshold(5_000, 10, 1_000)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = expanded(sys.argv[1:]) if sys.platform == "win32" else sys.argv[1:]
    try:
        _run(arguments)
    except AnnotatorError as error:
        _fail(f"{error}{_advice(error, arguments[:1])}")
    except OSError as error:  # such as a full disk under redirected output
        _fail(str(error))


def expanded(arguments: list[str]) -> list[str]:
    """Windows' shells leave * and ? to the program. Brackets are plain letters there."""

    def matches(argument: str) -> list[str]:
        is_pattern = ("*" in argument or "?" in argument) and not argument.startswith("-")
        return sorted(glob.glob(argument.replace("[", "[[]"))) if is_pattern else []  # noqa: PTH207

    return [name for argument in arguments for name in matches(argument) or [argument]]


def _run(arguments: list[str]) -> None:
    """The window opens without the other commands, whose loading takes a fifth of its start."""
    gc.disable()  # until all is loaded, since loading makes no garbage
    match arguments:
        case []:
            window.show(None)
        case [name] if name.lower().endswith(".multiling"):
            window.show(Path(name))  # from a file manager, so only the window can tell of a fault
        case ["open", name] if not name.startswith("-"):
            window.open_checked(Path(name))
        case _:
            from annotator.cli.app import app

            gc.enable()
            app(arguments, prog_name="annotator")


def _fail(message: str) -> None:
    print(f"Error: {message}", file=sys.stderr)
    sys.exit(1)


def _advice(error: AnnotatorError, command: list[str]) -> str:
    from annotator.formats.files.output import AlreadyExists

    replaces = command in (["datasheet"], ["export"], ["report"], ["results"], ["score"], ["send"])
    return (
        " To replace it, add --overwrite." if replaces and isinstance(error, AlreadyExists) else ""
    )
