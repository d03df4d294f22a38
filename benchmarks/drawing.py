"""Times pictures as they are sent, and measures a long replay."""

import random
import resource
import statistics
import time
from collections.abc import Sequence
from itertools import islice, product

from benchmarks.turns import random_game, seat_scenes
from engine import GAMES as VARIANTS
from engine import HOUSE_RULES, Board, Rules, Shortcut
from rendering import Scene, draw_as_sent, draw_replay

GAMES = 200
"""For each board. Every picture of a run is from a different game, with names of its own."""
REPLAY_TURNS = 3000


def _mid_game(board: Board, rng: random.Random) -> tuple[Scene, Scene]:
    """The channel's picture of a random table, and one for the player on turn."""
    players = rng.choice((2, 3, 4, 4) if board is Board.CROSS else (3, 5, 6, 6))
    house = frozenset(name for name in list(HOUSE_RULES)[:7] if rng.random() < 0.25)
    rules = Rules(board, players == board and rng.random() < 0.5, rng.choice(list(Shortcut)), house=house)
    turns = islice(random_game(rules, rng.sample(board.colours, players), rng), 1, 200)
    scene, game = rng.choice(
        [(scene, game) for scene, game in turns if not game.over and game.turn_view.plays]
    )
    return scene, rng.choice(list(seat_scenes(scene, game)))


def _report(title: str, scenes: Sequence[Scene]) -> None:
    """In processor time, which other programs disturb least. The first half only fills the caches."""
    runs = []
    for scene in scenes:
        started = time.process_time()
        size = len(draw_as_sent(scene)) / 1000
        runs.append(((time.process_time() - started) * 1000, size))
    times, sizes = zip(*runs[len(runs) // 2 :], strict=True)
    print(f"{title:<14}{statistics.mean(times):>9.1f}{statistics.mean(sizes):>9.0f}{max(sizes):>8.0f}")


def _on_every_board(rng: random.Random) -> list[Scene]:
    """Turns at a full table of each game on each board, shuffled, twice over."""
    scenes: list[Scene] = []
    for name, variant in VARIANTS.items():
        for board, arm in product(Board, variant.arm_lengths):
            turns = islice(random_game(Rules(board, game=name, arm=arm), board.colours, rng), 30, 80, 10)
            scenes += (next(seat_scenes(scene, game), scene) for scene, game in turns if not game.over)
    return [*rng.sample(scenes, len(scenes)), *rng.sample(scenes, len(scenes))]


def long_game() -> list[Scene]:
    """Six-player games, one after another."""
    games = (random_game(Rules(Board.STAR), Board.STAR.colours, random.Random(seed)) for seed in range(20))
    return list(islice((scene for game in games for scene, _ in game), REPLAY_TURNS))


def main() -> None:
    rng = random.Random(1)
    print(f"{'Picture':<14}{'Mean ms':>9}{'Mean KB':>9}{'Max KB':>8}")
    for board in Board:
        public, own = zip(*(_mid_game(board, rng) for _ in range(2 * GAMES)), strict=True)
        _report(board.name.lower(), public)
        _report(f"{board.name.lower()}, hand", own)
    _report("every board", _on_every_board(rng))
    print(f"Most memory so far: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")
    scenes, started = long_game(), time.process_time()
    megabytes, seconds = len(draw_replay(scenes)) / 1e6, time.process_time() - started
    print(f"Replay of {len(scenes)} turns, six players: {megabytes:.1f} MB in {seconds:.1f} s")


if __name__ == "__main__":
    main()
