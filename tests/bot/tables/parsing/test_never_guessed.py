"""Typed text and the top of the list give the play meant, a question or a refusal: never another play."""

import random
from collections import Counter
from dataclasses import replace

import pytest

from engine import Kind, Play, Rank
from engine.house_rules import rulebook
from engine.legal import distinct, legal_plays_in_every_form
from engine.notation import InvalidPosition, read_view
from tests.bot.reading import ASKS, REFUSES, laid, outcome, understood
from tests.bot.rig import labels, picks, refused
from tests.engine.test_rules import crowded_position
from tests.positions import view

CLEAR = [
    "{card} marble {n} {way} {far}",
    "{name} m{n} {sign}{far}",
    "play the {name} with marble {n}, {way} {far}",
    "{card}♥ #{n} {way} {far}",
]
LOOSE = [
    "play the {name} on marble {n}, {way} {far}",
    "marble {n} {way} {far} with the {card}",
    "{card}♥ #{n} {way} {far} spaces",
    "{card} {n}",
    "{card} {n} {far}",
    "{card} {far} {n}",
    "{card} {n}{sign}{far}",
    "{card} {way} {far}",
    "{card} {sign}{far}",
    "{card} {n} {way}",
    "{card}-{n}",
    "{n} {way} {far}",
    "{n} {far} {way}",
    "{n}{sign}{far}",
    "{sign}{far}",
    "move {n} {way} {far}",
    "move {n} {far}",
    "move marble {n} {far} steps",
    "marble {n} {card}",
    "marble {n} with the {card}",
    "{n} with {card}",
    "{n} with a {card}",
    "a {card}",
    "play a {name} on {n}",
    "{colour} {n} {way} {far}",
    "{card} {colour} {n}",
]
OUT = ["{card} {n}", "{name} out", "{card} marble {n} out", "{n} out", "bring {n} out with the {name}"]


def seats(rng, count):
    while count:
        fields = crowded_position(rng)
        deck = [rank.symbol for rank in Rank if rank is not Rank.JOKER or fields["rules"]["jokers"]]
        fields["hand"] = rng.sample(deck[:4], 2) + rng.sample(deck[4:], 3)
        try:
            seat = read_view(fields)
        except InvalidPosition:
            continue
        count -= 1
        yield seat


@pytest.mark.slow
def test_any_phrasing_of_any_move_legal_or_not():
    rng, seen = random.Random(10), Counter()
    for seat in seats(rng, 45):
        colour = seat.position.moved_by(seat.colour)
        spellings = legal_plays_in_every_form(seat.position, seat.colour, seat.ranks)
        for rank in [*seat.ranks, rng.choice(list(Rank)[:-1])]:
            powers = rulebook(seat.position.rules).powers(rank)
            if not (powers := [p for p in powers if p.kind in (Kind.OUT, Kind.FORWARD, Kind.BACKWARD)]):
                continue
            kind, far = rng.choice(powers)
            n, back = rng.randint(1, len(seat.position.marbles[colour])), kind is Kind.BACKWARD
            kinds = {kind, Kind.BACK_OUT} if back else {kind}
            meant = [
                play
                for play in spellings
                if (play.rank, play.steps[0].marble) == (rank, (colour, n))
                and (len(play.steps) == 1 or play.is_bump)
                and play.steps[0].kind in kinds
                and len(play.steps[0].path) == far
            ]
            parts = {
                "card": rank.symbol,
                "name": rank.name.lower(),
                "colour": colour.label,
                "n": n,
                "far": far,
            }
            parts |= {"way": "back" if back else "forward", "sign": "-" if back else "+"}
            for form in OUT if kind is Kind.OUT else CLEAR + rng.sample(LOOSE, 12):
                if form == "{card} {far} {n}" and far <= 4 and rank is not Rank.JOKER:
                    continue  # Nobody gives the 3's distance before its marble.
                if form == "{n} out" and n in seat.ranks:
                    continue  # That is the label of the card's own button, where it brings marbles out.
                text = form.format(**parts)
                found = understood(seat, text)
                play = found.actions[0] if found.is_sure else None
                seen[bool(meant), play is not None] += 1
                if meant and play is None and not found.refusal:
                    guessed = [each for each in found.actions if isinstance(each, Play)]
                    seen["offered", len(distinct(seat.position, [*guessed, meant[0]])) == len(guessed)] += 1
                if form in CLEAR:
                    assert play == (meant[0] if meant else None), text
                elif play is not None and play not in meant:
                    # Text that leaves something out may lay the only play that agrees with the rest.
                    step = play.steps[0]
                    assert play.rank is rank or not {"{card}", "{name}"} & set(form.split()), text
                    alone = len(play.steps) == 1 or play.is_bump
                    assert "{n}" not in form or (alone and step.marble == (colour, n)), text
                    assert "{far}" not in form or len(step.path) == far, text
                    assert "{way}" not in form or step.kind in kinds, text
                    assert not meant or kind is Kind.OUT, text
    assert min(seen[True, True], seen[True, False]) > 400
    assert seen["offered", True] > 20 * seen["offered", False]
    assert seen[False, False] > 1000


def test_splits_and_swaps_legal_or_not():
    rng, made = random.Random(11), Counter()
    for seat in seats(rng, 150):
        rules = seat.position.rules
        house = rules.house | {"split_seven", "jack_swaps"}
        seat.position = seat.position._replace(rules=replace(rules, house=house, cards=()))
        seat.hand = view("7 J").hand
        spellings = legal_plays_in_every_form(seat.position, seat.colour, seat.ranks)
        (one, two), share = rng.sample(range(1, 5), 2), rng.randint(1, 6)
        text = f"7 {one}+{share} {two}+{7 - share}"
        wanted = [(one, share), (two, 7 - share)]
        meant = [play for play in spellings if [(s.number, len(s.path)) for s in play.steps] == wanted]
        assert laid(seat, text) == next(iter(meant), None), text
        made["split"] += len(meant)

        other = rng.choice([c for c in seat.position.colours if c != seat.position.moved_by(seat.colour)])
        meant = [
            p
            for p in spellings
            if p.is_swap and (p.steps[0].number, p.steps[1].marble) == (one, (other, two))
        ]
        for text in (f"J swap {one} {other.label} {two}", f"jack swap marble {one} with {other.label} {two}"):
            assert laid(seat, text) == next(iter(meant), None), text
        made["swap"] += len(meant)
    assert min(made.values()) > 5


FOUR_OUT = {"orange": [8, 20, 31, 40]}


@pytest.mark.parametrize(
    ("hand", "board", "text", "result"),
    [
        ("2 3", FOUR_OUT, "move 2 forward 3", ASKS),
        ("2 3", FOUR_OUT, "2 forward 3", ASKS),
        ("3", FOUR_OUT, "2 forward 3", ASKS),
        ("2", FOUR_OUT, "move 2 forward 3", ASKS),
        ("3", FOUR_OUT, "3 3", "3 · marble 3 forward 3"),
        ("3", {"orange": [8]}, "3 3", REFUSES),
        ("3", {"orange": [8]}, "+3", "3 · marble 1 forward 3"),
        ("4", FOUR_OUT, "4 back 4", ASKS),
        ("4", {"orange": [20]}, "4 back 4", ASKS),
        ("4", {"orange": [20]}, "-4", "4 · marble 1 back 4"),
        ("4", FOUR_OUT, "4 forward 4", ASKS),
        ("7", FOUR_OUT, "7 -2", REFUSES),
        ("7", FOUR_OUT, "marble 2 with the 7", "7 · marble 2 forward 7"),
        ("A 7", {"orange": [8]}, "a 7", "7 · marble 1 forward 7"),
        ("A", {"orange": ["start", 8]}, "ace 1", ASKS),
        ("A", {}, "ace 1", "A · marble 1 out"),
        ("2 3", FOUR_OUT, "2 ♥3", ASKS),
        ("A 2", {"orange": [8]}, "a 2", ASKS),
        ("A", {"orange": [8]}, "play a 2", ASKS),
        ("9", {"orange": [8]}, "9 forward 9", "9 · marble 1 forward 9"),
        ("Q", {"orange": [8]}, "q 12", ASKS),
        ("JOKER", FOUR_OUT, "joker 4", ASKS),
        ("JOKER", {"orange": [8]}, "joker 4", ASKS),
        ("JOKER", {"orange": [8]}, "joker 5", ASKS),
        ("JOKER", {"orange": [8]}, "joker as a 4", "Joker · marble 1 back 4"),
        ("JOKER", FOUR_OUT | {"rules": "split_seven jack_swaps"}, "joker 1 5", ASKS),
        ("JOKER", {"orange": [20]}, "joker-4", ASKS),
        ("JOKER", FOUR_OUT, "joker 1 2", ASKS),
        ("JOKER", FOUR_OUT, "marble 2 forward 3", ASKS),
        ("7", {"orange": [10, 30], "blue": [40, 17]}, "7 blue 2", REFUSES),
        ("7", {"orange": [10, 30], "blue": [40, 17]}, "7 hit blue 2", "7 · marble 1 hits Blue"),
        ("K", {"orange": [8, 20], "teams": True}, "K 2", REFUSES),
        ("K", {"orange": [8, 20], "teams": True}, "K marble 2", REFUSES),
        ("K", {"orange": [8], "teams": True}, "K blue 2", "K · Blue 2 out"),
        ("J", {"orange": [52], "blue": [20], "rules": "jack_swaps"}, "J 1", ASKS),
        ("A", {"orange": ["centre"]}, "ace into the centre", ASKS),
        ("A", {"orange": ["centre"]}, "ace out of the centre", ASKS),
        ("7", FOUR_OUT, "7 to hole 27", ASKS),
        ("2", {"orange": [8]}, "2 with the", ASKS),
        ("K", {}, "K · marble 1 out (#den in Family)", ASKS),
    ],
)
def test_cases(hand, board, text, result):
    seat = view(hand, **board | {"rules": f"jokers {board.get('rules', '')}"})
    assert outcome(seat, text) == result


def test_a_discard_is_one_card_and_nothing_else():
    seat = view("2 3 9 J Q")
    assert [laid(seat, text, discarding=True).rank for text in ("a 2", "the nine", "discard q♥")] == [
        2,
        9,
        12,
    ]
    for text in ("2 3", "-2", "+3", "marble 2", "J Q", "3 out", "1"):
        assert laid(seat, text, discarding=True) is None


@pytest.mark.parametrize(
    ("hand", "command", "texts"),
    [
        ("A 7 7 10 10", "play", ["queen 2", "7", "1", "ma", "banana", "7 9", "2 7", "*@everyone*", "x" * 99]),
        ("2 9 9 J Q", "play", ["9", "disc", "discard king"]),
        ("2 9 9 J Q", "discard", ["king", "2 9", "discard", "1"]),
    ],
)
async def test_the_top_entry_lays_nothing_unless_it_was_named(rig, hand, command, texts):
    await rig.game(2)
    await rig.arrange(hand, orange=[10, 20] if "A" in hand else [])
    option = {"play": "move", "discard": "card"}[command]
    for text in texts:
        top, *others = await rig.ann.autocomplete(rig.channel, command, option, text)
        assert top["value"] == "wait"
        assert others, text
        assert text != "queen 2" or "don't hold a Queen" in top["name"]
        for sent in (top["name"], top["value"]):
            assert "isn't a play" in refused(await rig.command(rig.ann, command, **{option: sent}))
    assert (await rig.table()).turns_played == 0


async def test_a_doubt_is_one_tap_from_the_play(rig):
    await rig.game(2)
    await rig.arrange("4 K K K K", orange=[20])
    asked = (await rig.command(rig.ann, "play", move="4 back 4")).response
    assert [each["label"] for each in picks(asked)] == ["4 backwards"]
    assert (await rig.table()).turns_played == 0
    await rig.ann.click(asked, label="4 backwards")
    assert (await rig.table()).turns_played == 1


async def test_a_value_is_readable_and_good_for_one_turn_of_one_game(rig):
    den = rig.guild.create_text_channel("den")
    for channel in (den, rig.channel):
        await rig.game(2, channel)
        await rig.arrange("K 9 9 9 9")
    (entry,) = await rig.ann.autocomplete(rig.channel, "play", "move", "k 3")
    assert entry["value"].startswith("K · marble 3 out (turn 1, game ")
    assert await rig.ann.autocomplete(rig.channel, "play", "move", entry["value"]) == [entry]
    assert "another game" in refused(await rig.command(rig.ann, "play", den, move=entry["value"]))
    await rig.ann.user.slash("play", move=entry["value"])
    assert (await rig.table()).game.position.marbles[0] == (-1, -1, 0, -1)
    assert "already been played" in refused(await rig.ann.user.slash("play", move=entry["value"]))


async def test_a_coded_value_still_plays(rig):
    await rig.game(2)
    await rig.arrange("K 9 9 9 9")
    code = picks(await rig.open_panel(rig.ann))[0]["custom_id"].split(":")[-1]
    await rig.command(rig.ann, "play", move=f"#{rig.table_id}:0:{code}")
    assert (await rig.table()).turns_played == 1


async def test_by_dm_the_game_is_never_guessed(rig):
    games = []
    for channel, hand in ((rig.guild.create_text_channel("den"), "K 9 9 9 9"), (rig.channel, "A 9 9 9 9")):
        await rig.game(2, channel)
        await rig.arrange(hand)
        games.append(rig.table_id)

    async def turns():
        return [(await rig.bot.app.tables.get(each)).turns_played for each in games]

    asked = await rig.ann.user.slash("play", move="king")
    assert any(each.endswith("#den in Family: K · marble 1 out") for each in labels(asked.response))
    top, king = await rig.ann.user.autocomplete("play", "move", "king")
    await rig.ann.user.slash("play", move=top["name"])
    assert (top["value"], await turns()) == ("wait", [0, 0])
    await rig.ann.user.slash("play", move=king["name"])
    assert await turns() == [1, 0]
    await rig.arrange("K 9 9 9 9")
    await rig.ann.user.slash("play", move=king["name"])
    assert await turns() == [1, 0]


async def test_the_longest_lists_keep_within_discords_limits(rig):
    await rig.game(2, jokers=True, split_seven=True, jack_swaps=True)
    await rig.arrange("JOKER 7 J A K", orange=[3, 9, 20, 30], blue=[12, 15, 33, 40])
    for text in ("", "joker", "joker 1", "split", "forward"):
        entries = await rig.ann.autocomplete(rig.channel, "play", "move", text)
        assert len(entries) <= 25
        assert max(len(part) for entry in entries for part in entry.values()) <= 100
        for sent in (part for entry in entries if " plays…" in entry["name"] for part in entry.values()):
            assert picks((await rig.command(rig.ann, "play", move=sent)).response)
    assert picks((await rig.command(rig.ann, "play", move="forward")).response)
    assert (await rig.table()).turns_played == 0
