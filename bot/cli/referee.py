"""`moves` and `render`: positions in, one a line."""

import codecs
import io
import json
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from bot.cli.operate import fail
from engine.notation import (
    MAX_LINE_BYTES,
    InvalidPosition,
    read_fields,
    read_position,
    read_view,
    write_action,
)
from engine.players import Level, choose

_TOO_LONG = f"the line is longer than {MAX_LINE_BYTES // 1024} KB"


def _standard_input() -> io.TextIOWrapper:
    """UTF-8, or the UTF-16 that Windows PowerShell writes."""
    raw = cast("io.BufferedReader", sys.stdin.buffer)
    is_utf16 = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    return io.TextIOWrapper(raw, "utf-16" if is_utf16 else "utf-8-sig", errors="replace")


def _lines() -> Iterator[str | None]:
    """Each line that isn't blank, or None for one too long, which is never held whole."""
    stream = _standard_input()
    while line := stream.readline(MAX_LINE_BYTES + 1):
        if len(line.rstrip("\n").encode()) > MAX_LINE_BYTES:
            yield None
            while line and not line.endswith("\n"):
                line = stream.readline(MAX_LINE_BYTES)
        elif line.strip():
            yield line.lstrip("\ufeff")


def _fields(line: str | None) -> dict[str, Any]:
    if line is None:
        raise InvalidPosition(_TOO_LONG)
    return read_fields(line)


def _answer(answer: dict[str, Any]) -> None:
    sys.stdout.write(json.dumps(answer) + "\n")
    sys.stdout.flush()


def moves(
    player: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="Also give this level's choice.")
    ] = None,
) -> None:
    """Referee: read positions as JSON lines, and answer each with its legal plays."""
    rng, failed = random.Random(), False
    for line in _lines():
        try:
            view = read_view(_fields(line))
        except InvalidPosition as error:
            _answer({"error": str(error)})
            failed = True
            continue
        answer: dict[str, Any] = {"moves": [write_action(play) for play in view.plays]}
        if player is not None:
            answer["choice"] = write_action(choose(player, view, rng))
        _answer(answer)
    raise typer.Exit(failed)


def render(out: Annotated[Path, typer.Option(help="The folder for 1.png, 2.png and so on.")]) -> None:
    """Draw positions, read as JSON lines, as the bot draws them."""
    from rendering import Scene, draw_board

    failed = False
    try:
        out.mkdir(parents=True, exist_ok=True)
        for number, line in enumerate(_lines(), 1):
            try:
                position, turn = read_position(_fields(line))
            except InvalidPosition as error:
                _answer({"error": str(error), "position": number})
                failed = True
                continue
            (out / f"{number}.png").write_bytes(
                draw_board(Scene(position, None if position.winners else turn))
            )
    except OSError as error:
        fail(f"Can't write pictures to {out}: {error.strerror}.")
    raise typer.Exit(failed)
