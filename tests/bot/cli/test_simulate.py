import json
import os

import pytest
import typer
from typer.testing import CliRunner

from bot.cli import simulate as command
from engine import HOUSE_RULES, PRESETS, Board, DrawMode, Rules, Shortcut, read_card_table


def run(arguments: str):
    app = typer.Typer()
    app.command()(command.simulate)
    return CliRunner().invoke(app, arguments.split())


def summary(arguments: str) -> dict:
    result = run(f"--json --quick {arguments}")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_both_partners_are_credited_with_a_win():
    found = summary("--games 12 --players normal,random,normal,random --seed 1 --jobs 1")
    wins = found["wins"]
    assert wins[:2] == wins[2:] and wins[0] + wins[1] == found["games"] == 12
    assert wins[0] > wins[1]
    assert found["turns"] > found["median_turns"] > 10
    assert found["intervals"][1][0] <= wins[1] / 12 < found["intervals"][1][1]


def test_the_seed_decides_the_result_and_the_number_of_processes_does_not():
    environment = dict(os.environ)
    arguments = "--games 9 --players easy,greedy,random"
    alone = summary(f"{arguments} --jobs 1")
    assert sum(alone["wins"]) == 9
    assert summary(f"{arguments} --jobs 2 --seed {alone['seed']}") == alone
    assert summary(f"{arguments} --jobs 1 --seed 1") != summary(f"{arguments} --jobs 1 --seed 2") | {
        "seed": 1
    }
    assert dict(os.environ) == environment


@pytest.mark.parametrize(
    ("flags", "name"),
    [
        ("--jokers", "jokers"),
        ("--draw manual", "draw"),
        ("--cards 8=-8", "cards"),
        ("--preset tock", "rounds"),
    ],
)
def test_an_option_with_no_meaning_in_dice_is_refused_by_name(flags, name):
    result = run(f"--game dice {flags}")
    assert result.exit_code == 2 and f"“{name}” has no meaning" in result.stderr


def test_the_table_shows_rates_and_the_progress_bar_stays_off_standard_output():
    result = run("--games 2 --players easy,random --quick --seed 3")
    assert "95% interval" in result.stdout and "2 games" in result.stdout and "seed 3" in result.stdout
    assert "Playing" in result.stderr and "Playing" not in result.stdout


@pytest.mark.parametrize(
    ("players", "flags", "rules"),
    [
        (2, "", Rules()),
        (4, "", Rules(teams=True)),
        (4, "--singles", Rules()),
        (4, "--no-teams --board star", Rules(Board.STAR)),
        (5, "", Rules(Board.STAR)),
        (6, "--board 6", Rules(Board.STAR, teams=True)),
        (3, "--board 4 --shortcut off --draw manual", Rules(shortcut=Shortcut.OFF, draw=DrawMode.MANUAL)),
        (2, " ".join(f"--{name}" for name in HOUSE_RULES), Rules(house=frozenset(HOUSE_RULES))),
        (2, "--game Dog --arm 18", Rules(game="dog", arm=18)),
        (4, "--game Dice", Rules(game="dice")),
        (4, "--game dice --teams", Rules(teams=True, game="dice")),
        (2, "--no-passing", Rules(house=frozenset({"no_passing"}))),
        (4, "--preset tock", Rules(teams=True, **PRESETS["tock"]._asdict())),
        (2, "--cards Joker=hit", Rules(house=frozenset({"jokers"}), cards=read_card_table("Joker=hit"))),
        (2, "--cards Jokers=on", Rules(house=frozenset({"jokers"}))),
        (2, "--cards 8=-8;J=out,+10", Rules(cards=read_card_table("8=-8; J=out,+10"))),
        (
            2,
            "--preset Keezen --quick --shortcut exact --cards J=hit",
            Rules(
                shortcut=Shortcut.EXACT,
                house=PRESETS["keezen"].house | {"quick"},
                cards=read_card_table("7=7,split7; J=hit"),
            ),
        ),
    ],
)
def test_flags_set_the_tables_rules(monkeypatch, players, flags, rules):
    played, play_game = [], command.play_game

    def spy(table, *rest):
        played.append(table)
        return play_game(table, *rest)

    monkeypatch.setattr(command, "play_game", spy)
    assert run(f"--games 1 --seed 0 --players {','.join(['greedy'] * players)} {flags}").exit_code == 0
    assert played == [rules]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--players hard,wizard", "'wizard' is not a level"),
        ("--players hard", "2 to 6 levels"),
        ("--players " + ",".join(["easy"] * 7), "2 to 6 levels"),
        ("--preset ludo", "'ludo' is not a preset"),
        ("--cards 8=sideways", "“sideways” is not something a card can do"),
        ("--game pegs --cards Joker=any", "“any” is not something a card can do"),
        ("--preset tock --cards A=out", "No card in the deck moves exactly one hole"),
        ("--games 0", "--games must be 1 or more"),
        ("--jobs 0", "--jobs must be 1 or more"),
        ("--board 5", "not a board"),
        ("--players easy,easy,easy --teams", "teams need four or six"),
        ("--players easy,easy,easy,easy,easy --board cross", "need --board star"),
    ],
)
def test_bad_input_gets_one_line(arguments, words):
    result = run(arguments)
    assert (result.exit_code, result.stdout) == (2, "")
    assert words in result.stderr and result.stderr.count("\n") == 1


def test_sides_of_three_are_two_teams():
    result = run(f"--games 1 --quick --preset pegs --players {','.join(['greedy'] * 6)}")
    assert [line.split()[2] for line in result.stdout.splitlines()[1:7]] == list("ABABAB")


def test_a_game_that_will_not_end_stops_the_run(monkeypatch):
    monkeypatch.setattr(command, "MAX_TURNS", 500)
    result = run("--games 3 --seed 7 --players random,random --cards 2,3,5,6,7,8,9,10,J,Q=-15")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "game 1 of seed 7 had no winner after 500 turns" in result.stderr


def test_an_interrupt_ends_without_a_traceback(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(command, "play_game", interrupt)
    result = run("--games 1")
    assert (result.exit_code, result.stdout) == (130, "")
    assert "Stopped" in result.stderr
