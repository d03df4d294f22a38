"""The last release's source, to measure beside today's. It needs a clone with the project's history."""

import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

COMMIT = "2a345dd"
ROOT = Path(__file__).parents[1]


@contextmanager
def source():
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.zip")
        subprocess.run(["git", "archive", "-o", archive, COMMIT], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, Path(folder, "release"))
        yield Path(folder, "release")


@contextmanager
def program():
    """Its `aggravation` command."""
    with source() as folder:
        script = folder / "aggravation"
        script.write_text(f'#!/bin/sh\nPYTHONPATH="{folder}" exec "{sys.executable}" -m bot "$@"\n')
        script.chmod(0o755)
        yield script
