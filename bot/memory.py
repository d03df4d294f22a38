"""Keeping the garbage collector's work and the process's size down."""

import ctypes
import gc
import sys

_trim = getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None


def release_free_memory() -> None:
    """Return freed memory to the system. glibc would keep the gaps that pictures leave in the heap."""
    if _trim:
        _trim(ctypes.c_size_t(0))


def settle() -> None:
    """Call after start-up. Turns make many short-lived objects, and imports need no collecting."""
    gc.freeze()
    gc.set_threshold(20_000)
