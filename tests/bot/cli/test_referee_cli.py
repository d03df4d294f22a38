"""`aggravation moves` and `render`, as other programs use them."""

import json
import subprocess

import pytest
from PIL import Image

from engine.notation import InvalidPosition, read_fields, read_position, read_view
from rendering import Scene, draw_as_sent
from tests.loopback.process import AGGRAVATION

START = ["start"] * 4
GOOD = {"board": 4, "turn": "orange", "hand": ["K", "2"], "marbles": {"orange": START, "blue": START}}
OUT = {"card": "K", "colour": "orange", "from": "start", "to": 0, "hits": None}


def run(arguments, text, encoding="utf-8"):
    done = subprocess.run(
        [AGGRAVATION, *map(str, arguments)], input=text.encode(encoding), capture_output=True, timeout=60
    )
    assert not done.stderr
    return done.returncode, [json.loads(line) for line in done.stdout.splitlines()]


def test_moves_after_gives_the_marbles_and_freshness_that_each_action_leaves():
    dog = GOOD | {"rules": {"game": "dog"}}
    lines = "\n".join(json.dumps(dog | {"hand": [card]}) for card in ("K", "2"))
    out = OUT | {"after": {"orange": [0, *START[1:]], "blue": START}, "fresh": ["orange"]}
    fold = {"fold": True, "after": GOOD["marbles"], "fresh": []}
    assert run(["moves", "--after", "--player", "greedy"], lines) == (
        0,
        [{"moves": [out], "choice": out}, {"moves": [], "choice": fold}],
    )


def test_moves_speaks_of_rolls_and_passes_in_dice():
    lines = "\n".join(json.dumps(GOOD | {"rules": {"game": "dice"}, "roll": pips}) for pips in (6, 2))
    status, (six, two) = run(["moves", "--player", "expert", "--evaluate"], lines)
    out = {"roll": 6, "colour": "orange", "from": "start", "to": 0, "hits": None, "win": six["win"]}
    assert (status, six["moves"], six["choice"]) == (0, [out], out)
    assert (two["moves"], two["choice"]) == ([], {"pass": True})
    assert 0.4 < two["win"] < 0.5 < six["win"] < 0.65


def test_moves_holds_a_dialogue():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([AGGRAVATION, "moves", "--player", "hard"], **pipes) as referee:
        for hand, answer in (
            (["K"], {"moves": [OUT], "choice": OUT}),
            (["9"], {"moves": [], "choice": {"discard": "9"}}),
        ):
            print(json.dumps(GOOD | {"hand": hand}), file=referee.stdin, flush=True)
            assert json.loads(referee.stdout.readline()) == answer
    assert referee.returncode == 0


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_bad_lines_are_answered_and_later_ones_too(encoding):
    lines = [
        "{",
        "[" * 60_000,
        json.dumps(GOOD | {"note": "x" * 200_000}),
        json.dumps(GOOD | {"note": "ignored"}),
    ]
    status, answers = run(["moves"], "\r\n".join(lines), encoding)
    assert status == 1
    assert [
        cause in each["error"] for cause, each in zip(("not JSON", "nested", "64 KB"), answers, strict=False)
    ] == [True] * 3
    assert answers[3:] == [{"moves": [OUT]}]


def test_moves_takes_a_card_table_and_a_player_folds():
    rules = {"rounds": True, "cards": {"9": ["out"]}}
    lines = [json.dumps(GOOD | {"rules": rules, "hand": [card]}) for card in "98"]
    out = OUT | {"card": "9"}
    assert run(["moves", "--player", "normal"], "\n".join(lines)) == (
        0,
        [{"moves": [out], "choice": out}, {"moves": [], "choice": {"fold": True}}],
    )


def test_render_numbers_its_pictures_by_line(tmp_path):
    lines = [json.dumps(GOOD), "null", json.dumps(GOOD | {"board": 6, "rules": {"jokers": True}})]
    status, errors = run(["render", "--out", tmp_path / "new"], "\n".join(lines))
    assert (status, [each["position"] for each in errors]) == (1, [2])
    assert {each.name: Image.open(each).width for each in (tmp_path / "new").iterdir()} == {
        "1.png": 780,
        "3.png": 780,
    }


def test_render_as_sent_writes_what_the_bot_would_send(tmp_path):
    assert run(["render", "--as-sent", "--out", tmp_path], json.dumps(GOOD)) == (0, [])
    (file,) = tmp_path.iterdir()
    assert (file.name, Image.open(file).format) == ("1.jpg", "JPEG")
    assert file.read_bytes() == draw_as_sent(Scene(*read_position(GOOD)))


def orange(*places):
    return {"marbles": {"orange": [*places, *START][:4], "blue": START}}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"board": 5}, '"board" must be 4 or 6'),
        ({"teams": True}, "teams need four or six"),
        ({"teams": "yes"}, "true or false"),
        ({"rules": {"quik": True}}, '"quik" is not a rule'),
        ({"rules": {"quick": True}}, "list of 2 marbles"),
        ({"rules": {"cards": ["8"]}}, '"cards" must be an object'),
        ({"rules": {"cards": {"8": [-8]}}}, "lists of meanings"),
        ({"rules": {"cards": {"11": ["-8"]}}}, '"11" is not a card'),
        ({"rules": {"cards": {"8": ["-16"]}}}, "“-16” is not something a card can do"),
        ({"rules": {"cards": {"8": []}}}, "needs 1 to 4 meanings"),
        ({"rules": {"cards": {"A": ["out"]}}}, "No card in the deck moves exactly one"),
        ({"turn": "green"}, "green has no marbles"),
        ({"hand": ["K"] * 5}, "more Kings"),
        ({"hand": ["JOKER"]}, "more Jokers"),
        ({"hand": [7]}, "7 is not a card"),
        ({"hand": []}, "1 to 5 cards"),
        ({"marbles": {"orange": START}}, "at least two"),
        ({"marbles": {"orange": START, "white": START}}, "white is not on the four-player board"),
        (orange(56), "holes are 0 to 55"),
        (orange(True), "true is not a hole"),
        (orange(3, 3), "same place: hole 3"),
        (orange("home2", "home2"), "same place: home2"),
        (orange("centre") | {"rules": {"shortcut": "off"}}, "shortcut is off"),
        (orange("home1", "home2", "home3", "home4"), "already won, by orange"),
        ({"note": json.loads("[" * 40 + "]" * 40)}, "nested"),
    ],
)
def test_an_impossible_position_is_named(change, cause):
    with pytest.raises(InvalidPosition, match=cause):
        read_view(read_fields(json.dumps(GOOD | change)))


def test_moves_evaluates_each_play_and_the_position():
    nearly = {"orange": [53, "home2", "home3", "home4"], "blue": START}
    lines = [GOOD | {"hand": ["2", "4"], "marbles": nearly}, GOOD | {"hand": ["9", "Q"]}, {}]
    status, (won, stuck, bad) = run(
        ["moves", "--evaluate", "--player", "expert"], "\n".join(map(json.dumps, lines))
    )
    home, back = won["moves"]
    assert won["win"] == home["win"] == 1 > back["win"] > 0.5
    assert won["choice"] == home
    assert stuck["moves"] == [] and 0.1 < stuck["win"] < 0.5
    assert (status, list(bad)) == (1, ["error"])
