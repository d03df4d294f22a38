"""Times drawing a board against Pillow's plain save of the same picture, and sizes a long replay."""

import io
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import TypeVar

from PIL import Image

from engine import HOUSE_RULES, Board, Colour, Game, Kind, Play, Rank, Rules, Shortcut, shuffler
from rendering import Mark, Scene, draw_board, draw_replay

T = TypeVar("T")

GAMES = 250
"""For each board. Every picture of a run is from a different game, with names of its own."""
REPLAY_TURNS = 2000
_ALPHABETS = ("abcdefghijklmnopqrstuvwxyz_é1", "абвгдежзиклмнопрстуя", "αβγδεζηθικλμνπρστω")


def marks_for(plays: Sequence[Play]) -> tuple[Mark, ...]:
    """A mark for where each play's first marble lands."""
    marks = []
    for play in plays:
        step = play.steps[0]
        text = "★" if play.rank is Rank.JOKER else play.rank.symbol
        text = "⇄" if step.kind is Kind.SWAP else f"+{len(step.path)}" if play.is_split else text
        marks.append(Mark(step, text, play.last_resort))
    return tuple(dict.fromkeys(marks))[:24]


def random_game(rules: Rules, colours: Sequence[Colour], rng: random.Random) -> Iterator[tuple[Scene, Game]]:
    """A game of random plays between players with random names, turn by turn."""
    shuffle = shuffler(rng)
    names = tuple(
        (colour, "".join(rng.choices(rng.choice(_ALPHABETS), k=rng.randint(3, 16))).title())
        for colour in colours
    )
    game, _ = Game.deal(rules, colours, shuffle)
    yield Scene(game.position, game.turn, names), game
    while not game.over:
        game, move = game.apply(rng.choice(game.turn_view.actions), shuffle)
        yield Scene(game.position, game.turn, names, move), game


def _mid_game(board: Board, rng: random.Random) -> tuple[Scene, Scene]:
    """The channel's picture of a random table, and the marked one for the player on turn."""
    players = rng.choice((2, 3, 4, 4) if board is Board.CROSS else (3, 5, 6, 6))
    house = frozenset(name for name in HOUSE_RULES if rng.random() < 0.25)
    rules = Rules(board, players == board and rng.random() < 0.5, rng.choice(list(Shortcut)), house=house)
    turns = list(islice(random_game(rules, rng.sample(board.colours, players), rng), 1, 200))
    scene, game = rng.choice([(scene, game) for scene, game in turns if game.turn_view.plays])
    return scene, replace(scene, viewer=game.turn, marks=marks_for(game.turn_view.plays))


def _timed(work: Callable[[], T]) -> tuple[float, T]:
    """In milliseconds of processor time, which other programs on the machine disturb least."""
    started = time.process_time()
    result = work()
    return (time.process_time() - started) * 1000, result


def _report(title: str, scenes: Sequence[Scene]) -> None:
    ours, plain, sizes = [], [], []
    for scene in scenes:
        milliseconds, png = _timed(partial(draw_board, scene))
        picture = Image.open(io.BytesIO(png)).convert("RGB")
        ours.append(milliseconds)
        plain.append(_timed(partial(picture.save, io.BytesIO(), "PNG"))[0])
        sizes.append(len(png) / 1000)
    print(
        f"{title:<14}{statistics.mean(ours):>9.1f}{statistics.mean(plain):>13.1f}"
        f"{sum(ours) / sum(plain):>7.3f}{statistics.mean(sizes):>9.0f}{max(sizes):>8.0f}"
    )


def _long_game() -> list[Scene]:
    """The longest of some six-player games, repeated from its start if it ends too soon."""
    games = (random_game(Rules(Board.STAR), Board.STAR.colours, random.Random(seed)) for seed in range(20))
    scenes = max(([scene for scene, _ in game] for game in games), key=len)
    return scenes * (1 + (REPLAY_TURNS - 1) // len(scenes))


def main() -> None:
    rng = random.Random(1)
    print(f"{'Picture':<14}{'Draw, ms':>9}{'RGB save, ms':>13}{'Ratio':>7}{'Mean KB':>9}{'Max KB':>8}")
    for board in Board:
        # Other games fill the caches first, as they would be in a running bot.
        for _ in range(GAMES):
            for scene in _mid_game(board, rng):
                draw_board(scene)
        public, marked = zip(*(_mid_game(board, rng) for _ in range(GAMES)), strict=True)
        _report(board.name.lower(), public)
        _report(f"{board.name.lower()}, marked", marked)
    scenes = _long_game()
    milliseconds, replay = _timed(partial(draw_replay, scenes))
    megabytes, seconds = len(replay) / 1e6, milliseconds / 1000
    print(f"Replay of {len(scenes)} turns, six players: {megabytes:.1f} MB in {seconds:.1f} s")


if __name__ == "__main__":
    main()
