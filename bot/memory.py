"""Keeping the garbage collector's work and the process's size down."""

import ctypes
import gc
import sys

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release_free_memory() -> None:
    """Pictures come and go between long-lived objects, and glibc keeps the holes that they leave."""
    if _trim:
        _trim(ctypes.c_size_t(0))


def settle() -> None:
    """After start-up. A turn makes thousands of short-lived objects, and the imports need no collecting."""
    gc.freeze()
    gc.set_threshold(20_000)
