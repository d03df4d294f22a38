"""The `aggravation` command."""

import os

# Before numpy loads: the computer players' matrices are tiny, and a thread pool only adds memory.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import typer

from bot.cli import operate, referee, simulate

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(operate.default)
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


def main() -> None:
    app(prog_name="aggravation")
