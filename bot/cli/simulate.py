"""`aggravation simulate`: computer players against each other, on every core."""

import inspect
import itertools
import json
import os
import random
import secrets
import signal
import statistics
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any, NoReturn

import typer

from engine import (
    DEFAULT_GAME,
    GAMES,
    HOUSE_RULES,
    PRESETS,
    START,
    Action,
    Board,
    DrawMode,
    InvalidCardTable,
    Position,
    Preset,
    Rules,
    SeatView,
    Shortcut,
    check_card_table,
    make_card_table,
)
from engine.card_table import read_card_entries, rules_needed
from engine.game import seating_problem
from engine.players import Level, choose
from engine.players.match import Result, play_game, wilson_interval

_BOARDS = {"cross": Board.CROSS, "4": Board.CROSS, "star": Board.STAR, "6": Board.STAR}
_ONE_BLAS_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)
_GAMES_A_TASK = 4
_BAD_INPUT, _INTERRUPTED = 2, 130
_NO_END = 1
MAX_TURNS = 20_000
"""Many times the longest game under the sheet's rules."""


class EndlessGame(Exception):
    """A game reached MAX_TURNS, as one with a strange card table can."""


def _refuse(message: str) -> NoReturn:
    typer.echo(f"Error: {message}.", err=True)
    raise typer.Exit(_BAD_INPUT)


def _read_levels(players: str) -> list[Level]:
    names = [name.strip().lower() for name in players.split(",")]
    for name in names:
        if name not in list(Level):
            _refuse(f"{name!r} is not a level: use {', '.join(Level)}")
    if not 2 <= len(names) <= Board.STAR:
        _refuse(f"--players takes 2 to 6 levels with commas between them, not {len(names)}")
    return [Level(name) for name in names]


def _read_board(name: str | None, players: int) -> Board:
    if name is None:
        return Board.CROSS if players <= Board.CROSS else Board.STAR
    board = _BOARDS.get(name.lower())
    if board is None:
        _refuse(f"{name!r} is not a board: use cross (or 4) or star (or 6)")
    if players > board:
        _refuse(f"the cross seats four, so {players} players need --board star")
    return board


def _read_preset(name: str, cards: str) -> Preset:
    """The preset, with any typed cards in place of its own."""
    preset = PRESETS.get(name.lower())
    if preset is None:
        _refuse(f"{name!r} is not a preset: use {', '.join(PRESETS)}")
    typed = read_card_entries(cards)
    kept = [(rank, given) for rank, given in preset.cards if rank not in dict(typed)]
    return preset._replace(house=preset.house | rules_needed(typed), cards=make_card_table([*kept, *typed]))


def _usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _worker_environment() -> Iterator[None]:
    """Workers inherit this as they start, before numpy loads and takes a thread for every core."""
    before = {name: os.environ[name] for name in _ONE_BLAS_THREAD if name in os.environ}
    os.environ.update(_ONE_BLAS_THREAD)
    try:
        yield
    finally:
        for name in _ONE_BLAS_THREAD:
            del os.environ[name]
        os.environ.update(before)


def _play_within_the_limit(rules: Rules, levels: Sequence[Level], seed: int, number: int) -> Result:
    turns = itertools.count()

    def act(level: Level, view: SeatView, rng: random.Random) -> Action:
        if not view.must_give and next(turns) >= MAX_TURNS:
            raise EndlessGame(f"game {number + 1} of seed {seed} had no winner after {MAX_TURNS:,} turns")
        return choose(level, view, rng)

    return play_game(rules, [partial(act, level) for level in levels], seed, number)


def play_games(rules: Rules, levels: Sequence[Level], games: int, seed: int, jobs: int) -> Iterator[Result]:
    """Each game's result, in no fixed order. The results do not depend on `jobs`."""
    play = partial(_play_within_the_limit, rules, levels, seed)
    jobs = min(jobs, -(-games // _GAMES_A_TASK))
    if jobs == 1:
        yield from map(play, range(games))
        return

    import multiprocessing

    # Ctrl-C reaches the whole process group. Workers are born ignoring it, and this process ends them.
    ignore_interrupts = (signal.SIGINT, signal.SIG_IGN)
    handler = signal.signal(*ignore_interrupts)
    try:
        with _worker_environment():
            pool = multiprocessing.get_context("spawn").Pool(jobs, signal.signal, ignore_interrupts)
    finally:
        signal.signal(signal.SIGINT, handler)
    with pool:
        yield from pool.imap_unordered(play, range(games), _GAMES_A_TASK)


def _with_progress_bar(results: Iterator[Result], games: int) -> list[Result]:
    from rich.console import Console
    from rich.progress import track

    console = Console(stderr=True)
    return list(track(results, "Playing", total=games, console=console, transient=console.is_terminal))


def _summary(levels: Sequence[Level], seed: int, results: Sequence[Result]) -> dict[str, Any]:
    games = len(results)
    wins = [sum(index in result.winners for result in results) for index in range(len(levels))]
    return {
        "games": games,
        "turns": sum(result.turns for result in results),
        "wins": wins,
        "players": list(levels),
        "intervals": [[round(bound, 4) for bound in wilson_interval(won, games)] for won in wins],
        "median_turns": statistics.median(result.turns for result in results),
        "seed": seed,
    }


def _count_sides(rules: Rules, players: int) -> int:
    seats = rules.board.default_seats(players)
    return len(
        Position(rules, tuple((START,) if each in seats else () for each in rules.board.colours)).sides
    )


def _print_table(summary: dict[str, Any], rules: Rules) -> None:
    games, levels = summary["games"], summary["players"]
    teams, sides = rules.teams, _count_sides(rules, len(levels))
    typer.echo(f"{'Player':<10}{'Team' if teams else '':<4}{'Wins':>8}{'Rate':>8}  95% interval")
    for index, (level, won) in enumerate(zip(levels, summary["wins"], strict=True)):
        team = "ABC"[index % sides] if teams else ""
        low, high = wilson_interval(won, games)
        typer.echo(f"{index + 1} {level:<8}{team:<4}{won:>8,}{won / games:>8.1%}  {low:.1%} to {high:.1%}")
    typer.echo(
        f"{games:,} game{'' if games == 1 else 's'}, {summary['turns']:,} turns, "
        f"a median of {summary['median_turns']:g} a game; seed {summary['seed']}"
    )


def _with_house_rule_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Typer reads a command's signature, so show it one flag for each house rule in place of `**house`."""
    signature = inspect.signature(command)
    *parameters, _ = signature.parameters.values()
    for name in HOUSE_RULES:
        spellings = dict.fromkeys([f"--{name.replace('_', '-')}", f"--{name}"])
        option = typer.Option(*spellings, help=f"Play the {name} house rule.", rich_help_panel="House rules")
        parameters.append(
            inspect.Parameter(
                name, inspect.Parameter.KEYWORD_ONLY, default=False, annotation=Annotated[bool, option]
            )
        )
    command.__dict__["__signature__"] = signature.replace(parameters=parameters)
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return command


@_with_house_rule_flags
def simulate(
    games: Annotated[int, typer.Option(help="How many games to play.")] = 200,
    players: Annotated[
        str, typer.Option(help=f"2 to 6 levels, clockwise, so partners alternate: {', '.join(Level)}.")
    ] = "hard,normal,hard,normal",
    seed: Annotated[int | None, typer.Option(help="Repeats a run exactly. Default: a new one.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
    jobs: Annotated[int | None, typer.Option(help="Processes to use. Default: one for each core.")] = None,
    board: Annotated[
        str | None, typer.Option(help="cross (or 4) or star (or 6). Default: the smaller that fits.")
    ] = None,
    teams: Annotated[
        bool | None,
        typer.Option(
            "--teams/--no-teams", " /--singles", help="Default: teams with 4 or 6 players, except in dice."
        ),
    ] = None,
    preset: Annotated[
        str, typer.Option(help=f"The rules that other flags add to: {', '.join(PRESETS)}.")
    ] = "sheet",
    cards: Annotated[str, typer.Option(help='New meanings for cards, such as "8=-8; J=out,+10".')] = "",
    shortcut: Annotated[
        Shortcut | None, typer.Option(help="How a marble enters the centre. Default: the preset's way.")
    ] = None,
    draw: Annotated[DrawMode, typer.Option(help="Computer players draw at once either way.")] = DrawMode.AUTO,
    game: Annotated[str, typer.Option(help=f"The game: {', '.join(GAMES)}.")] = DEFAULT_GAME,
    arm: Annotated[
        int | None, typer.Option(help="Track holes an arm: 14, 16, 18 or 20. Default: the game's own.")
    ] = None,
    **house: bool,
) -> None:
    """Play computer players against each other and report their win rates."""
    levels = _read_levels(players)
    for flag, count in (("--games", games), ("--jobs", jobs)):
        if count is not None and count < 1:
            _refuse(f"{flag} must be 1 or more, not {count}")
    game = game.strip().lower()
    if teams is None:
        teams = len(levels) in (4, 6) and not (game in GAMES and GAMES[game].has_die)
    try:
        base = _read_preset(preset, cards)
        rules = Rules(
            _read_board(board, len(levels)),
            teams,
            shortcut or base.shortcut,
            draw,
            base.house | {name for name, chosen in house.items() if chosen},
            base.cards,
            game,
            arm,
        )
        check_card_table(rules)
        make_card_table(read_card_entries(cards), game)  # Only the game says whether a Joker can be wild.
    except InvalidCardTable as error:
        _refuse(f"--cards: {error}")
    except ValueError as error:
        _refuse(str(error))
    if problem := seating_problem(rules, rules.board.default_seats(len(levels))):
        _refuse(problem)
    if seed is None:
        seed = secrets.randbelow(10**9)

    try:
        results = _with_progress_bar(play_games(rules, levels, games, seed, jobs or _usable_cores()), games)
    except KeyboardInterrupt:
        typer.echo("Stopped before the last game, so there is no result.", err=True)
        raise typer.Exit(_INTERRUPTED) from None
    except EndlessGame as error:
        typer.echo(f"Stopped: {error}, so games under these rules may never end.", err=True)
        raise typer.Exit(_NO_END) from None
    summary = _summary(levels, seed, results)
    if as_json:
        typer.echo(json.dumps(summary))
    else:
        _print_table(summary, rules)
