"""Windows lets a program that has a file open keep all others from changing it."""

import sys
from pathlib import Path

_READ_WRITE, _DELETE, _SHARE_ALL, _OPEN_EXISTING = 0xC0000000, 0x10000, 7, 3
_SHARING_VIOLATION = 32


def is_held(path: Path, *, against_replacing: bool = False) -> bool:
    """Windows reports such a file as read-only or forbidden, though waiting is enough."""
    if sys.platform == "win32":
        import ctypes
        from ctypes.wintypes import DWORD, HANDLE

        kernel = ctypes.WinDLL("kernel32", use_last_error=True)
        kernel.CreateFileW.restype = HANDLE
        wanted = DWORD(_DELETE if against_replacing else _READ_WRITE)
        handle = kernel.CreateFileW(str(path), wanted, _SHARE_ALL, None, _OPEN_EXISTING, 0, None)
        if handle == HANDLE(-1).value:
            return ctypes.get_last_error() == _SHARING_VIOLATION
        kernel.CloseHandle(HANDLE(handle))
    return False
