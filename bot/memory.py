"""Handing freed memory back to the system."""

import ctypes
import sys

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def give_back() -> None:
    """Pictures come and go between long-lived objects, and glibc keeps the holes that they leave."""
    if _trim:
        _trim(ctypes.c_size_t(0))
