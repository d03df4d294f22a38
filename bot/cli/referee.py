"""`moves` and `render`: positions in, one a line."""

import io
import json
import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, cast

import typer

from bot.cli.operate import fail
from engine import Action, SeatView
from engine.notation import (
    MAX_LINE_BYTES,
    InvalidPosition,
    read_fields,
    read_position,
    read_roll,
    read_view,
    write_action,
    write_after,
)
from engine.players import Level, chances, choose
from engine.players.outcomes import position_after

_DECIMALS = 6
_TOO_LONG = f"the line is longer than {MAX_LINE_BYTES // 1024} KB"


def _standard_input() -> io.TextIOWrapper:
    """In any of JSON's encodings. It only peeks, since a caller may be waiting for its first answer."""
    if sys.stdin is None:
        fail("Standard input is closed. Send positions to it, one a line.")
    raw = cast("io.BufferedReader", sys.stdin.buffer)
    return io.TextIOWrapper(raw, json.detect_encoding(raw.peek(4)), errors="replace")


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
    typer.echo(json.dumps(answer))


def _verdict(view: SeatView, choice: Action | None, evaluate: bool, after: bool) -> dict[str, Any]:
    written = {action: write_action(action, view.position.rules) for action in view.actions}
    if after:
        for action, fields in written.items():
            fields.update(write_after(position_after(view, action)))
    answer: dict[str, Any] = {"moves": [written[play] for play in view.plays]}
    if evaluate:
        rated = {
            action: round(chance, _DECIMALS)
            for action, chance in zip(view.actions, chances(view), strict=True)
        }
        for play in view.plays:
            written[play]["win"] = rated[play]
        answer["win"] = max(rated.values())
    if choice is not None:
        answer["choice"] = written[choice]
    return answer


def moves(
    player: Annotated[
        Level | None, typer.Option(case_sensitive=False, help="Also give this level's choice.")
    ] = None,
    evaluate: Annotated[
        bool,
        typer.Option(
            "--evaluate", help="Also give the chance that the side on turn wins, and after each move."
        ),
    ] = False,
    after: Annotated[bool, typer.Option("--after", help="Also give the marbles after each move.")] = False,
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
        _answer(_verdict(view, choose(player, view, rng) if player else None, evaluate, after))
    raise typer.Exit(failed)


@contextmanager
def _writing_to(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        fail(f"Can't write pictures to {folder}: {error.strerror}.")


def render(
    out: Annotated[Path, typer.Option(help="The folder for 1.png, 2.png and so on.")],
    as_sent: Annotated[
        bool, typer.Option("--as-sent", help="Write the JPEG that the bot would send, as 1.jpg and so on.")
    ] = False,
) -> None:
    """Draw positions, read as JSON lines, as the bot draws them."""
    from rendering import BOARD_FILENAME, Scene, draw_as_sent, draw_board

    draw, suffix = (draw_as_sent, Path(BOARD_FILENAME).suffix) if as_sent else (draw_board, ".png")
    with _writing_to(out):
        out.mkdir(parents=True, exist_ok=True)
    failed = False
    for number, line in enumerate(_lines(), 1):
        try:
            fields = _fields(line)
            position, turn = read_position(fields)
            roll = read_roll(fields).rank if position.rules.variant.has_die and "roll" in fields else None
        except InvalidPosition as error:
            _answer({"error": str(error), "position": number})
            failed = True
            continue
        picture = draw(Scene(position, None if position.winners else turn, roll=roll))
        with _writing_to(out):
            (out / f"{number}{suffix}").write_bytes(picture)
    raise typer.Exit(failed)
