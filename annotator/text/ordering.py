"""Sorting names as people expect."""

import re


def natural_order(name: str) -> str:
    """A key that ignores case, and puts ID2 before ID10."""
    return re.sub(r"[0-9]+", lambda digits: digits[0].zfill(20), name.casefold())
