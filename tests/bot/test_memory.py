"""Freed memory goes back to the system."""

import platform

import psutil
import pytest

from bot import memory


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc needs telling")
def test_the_holes_left_by_pictures_are_given_back():
    pictures = [b"x" * size for size in range(50_000, 51_000)]
    pictures = pictures[::10]
    before = psutil.Process().memory_info().rss
    memory.release_free_memory()
    assert before - psutil.Process().memory_info().rss > 30_000_000
