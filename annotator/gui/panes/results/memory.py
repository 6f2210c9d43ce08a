"""Keeps the garbage collector, which halts every thread, from stalling the window."""

import gc
import sys

_LARGE_LIBRARY = 50  # modules
_settled = 0


def settle_imports() -> None:
    """What matplotlib or scipy made while loading stays, so later collections need not walk it."""
    global _settled
    if len(sys.modules) > _settled + _LARGE_LIBRARY:
        _settled = len(sys.modules)
        gc.freeze()
