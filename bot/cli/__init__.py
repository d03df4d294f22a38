"""The `aggravation` command."""

import contextlib
import errno
import io
import os
import ssl
import sys

# Before numpy loads: the computer players' matrices are tiny, and a thread pool only adds memory.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import truststore
import typer

from bot.cli import operate, referee, setup, simulate

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(operate.default)
app.command(context_settings={"allow_extra_args": True})(setup.setup)
for command in (
    operate.run,
    operate.demo,
    operate.check,
    operate.backup,
    operate.health,
    referee.moves,
    referee.render,
    simulate.simulate,
):
    app.command()(command)

_WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EBADF)


def _describe(error: OSError) -> str:
    if error.filename:
        return f"Can't use {error.filename}: {error.strerror}."
    if error.errno in _WRITE_FAULTS:
        return f"Can't write the output: {error.strerror}."
    return f"Stopped by a system error: {error.strerror or error}."


def _trust_the_system() -> None:
    """For a Python with no certificates of its own, such as python.org's on macOS.

    Not for every Python: on Linux, truststore reads the whole bundle again for each connection, on the
    event loop. Call this before aiohttp is imported, which is when it sets up TLS.
    """
    if ssl.get_default_verify_paths().cafile is None:
        truststore.inject_into_ssl()


def main() -> None:
    _trust_the_system()
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Redirected output on Windows is in a code page that may lack a path's letters.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="aggravation")
    except OSError as error:
        # Or else Python would try the unwritten output again as it exits, and complain a second time.
        with contextlib.suppress(OSError):
            if sys.stdout:
                sys.stdout.close()
        sys.exit(_describe(error))
