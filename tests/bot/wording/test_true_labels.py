"""Every play's button is read as a player would read it, and held against what the play does."""

import random
import re
from collections import Counter
from dataclasses import replace

import pytest

from bot.tables.play import menus
from bot.tables.play.menus import Group
from bot.wording.game import choices
from bot.wording.text import names
from bot.wording.text.language import LANGUAGES, speaking
from data.records import Seat
from engine import CENTRE, HOUSE_RULES, START, Discard, Fold, Give, Marble, Play, Rank
from engine.board import at_home, is_corner
from engine.card_table import read_card_table
from tests.bot.rig import picks
from tests.tables import turns_of_a_game

RULES = [
    (2, "", ""),
    (4, "split_seven jokers jack_swaps king_moves", ""),
    (4, "split_seven partner_bump jokers no_passing", ""),
    (6, "split_seven jack_swaps safe_start quick", ""),
    (3, "split_seven stay_home", "8=-8,+8; J=hit,swap; Q=out,+12,-1"),
    (4, "rounds exchange blocking_start own_out_only", "J=swap"),
]
NAME = "(Ann|Ben|Cat|Dev|Eve|Fay)"
MARBLE = rf"(?:{NAME}'s )?marble (\d)"


def plays_by_name(view):
    """The lists whose buttons name whole plays: the hand, each card's, and any that typing may offer.

    test_questions.py holds the answers to a question against what they do.
    """
    yield menus.top_level(view.actions)
    yield from (list(card.plays) for card in menus.by_card(view.plays))


def crowded_tables(players, house, cards, count):
    """Hands and marbles at random, the marbles close enough to meet."""
    assert set(house.split()) <= set(HOUSE_RULES)
    rng = random.Random(f"{players} {house}")
    table = next(turns_of_a_game(players, 1, house.split(), read_card_table(cards) if cards else ()))
    game = table.game
    while game.to_give:
        yield replace(table, game=game)
        game = game.give(game.to_give[0], game.hands[game.to_give[0]][0].rank)
    board, deck = game.position.rules.board, [*game.deck, *(card for hand in game.hands for card in hand)]
    for _ in range(count):
        first = rng.randrange(board.holes)
        free = [CENTRE] * (not cards) + [(first + each) % board.holes for each in range(26)]
        rng.shuffle(free)
        marbles = tuple(
            tuple(free.pop() if rng.random() < 0.7 else START for _ in own) for own in game.position.marbles
        )
        hands = tuple(tuple(rng.sample(deck, len(hand))) for hand in game.hands)
        position = game.position._replace(marbles=marbles)
        yield replace(
            table, game=replace(game, position=position, hands=hands, turn=rng.choice(position.colours))
        )


class Reader:
    """Takes a label apart phrase by phrase. Each phrase must be true, and nothing may be left over."""

    def __init__(self, table, play):
        self.colours = {seat.name: seat.colour for seat in table.seats}
        self.me, self.play, self.step = table.game.turn, play, play.steps[0]
        self.position = table.game.position
        self.phrases = {
            rf"swaps with {NAME}'s (\d)": self.swaps_with,
            rf"swap {MARBLE} with {MARBLE}, (gains|loses) (\d+)": self.swaps,
            rf"(?:hits|jumps onto) {NAME}'s (?:marble )?(\d)": lambda *hit: (
                self.step.hit == self.marble(*hit)
            ),
            r"hits your own(?: (\d))?": self.hits_own,
            # Whatever follows a victim's name would be read as said of the victim.
            rf"hits (partner )?{NAME}(?=$|,)": self.hits,
            rf"bumps {MARBLE}": lambda *bumped: play.is_bump and self.moves(*bumped),
            rf"bumps {NAME}$": lambda name: play.is_bump and play.steps[1].colour == self.colours[name],
            rf"out for {NAME}": lambda name: (
                self.step.origin == START and self.step.colour == self.colours[name]
            ),
            MARBLE: self.moves,
            r"(?:\+|forward )(\d+)": lambda steps: self.goes(steps, 1),
            r"(?:−|back )(\d+)": lambda steps: self.goes(steps, -1),
            r"backwards": lambda: self.goes(len(self.step.path), -1),
            r"goes (\d+) deeper home": lambda steps: at_home(self.step.origin) and self.goes(steps, 1),
            r"deeper": lambda: at_home(self.step.origin) and self.step.target > self.step.origin,
            r"to centre|into the centre": lambda: self.step.target == CENTRE,
            r"leaves centre|out of the centre": lambda: self.step.origin == CENTRE,
            r"out": lambda: self.step.origin == START,
            r"to a corner": lambda: is_corner(self.step.target),
            r"near home": lambda: self.gain() > 0,
            r"home": lambda: at_home(self.step.target),
        }

    def marble(self, name, number):
        return Marble(self.colours[name] if name else self.me, int(number))

    def moves(self, name, number):
        self.step = next((step for step in self.play.steps if step.marble == self.marble(name, number)), None)
        return self.step is not None

    def goes(self, steps, direction):
        origin, target, holes = self.step.origin, self.step.target, self.position.rules.board.holes
        on_track = all(place in range(holes) for place in (origin, target))
        arrives = not on_track or (origin + direction * int(steps)) % holes == target
        return arrives and len(self.step.path) == int(steps)

    def gain(self):
        to_go = self.position.rules.board.steps_to_go
        return to_go(self.step.colour, self.step.origin) - to_go(self.step.colour, self.step.target)

    def swaps_with(self, name, number):
        return self.play.is_swap and self.play.steps[1].marble == self.marble(name, number)

    def swaps(self, name, number, other_name, other_number, way, steps):
        is_right = self.moves(name, number) and self.swaps_with(other_name, other_number)
        return is_right and self.gain() == int(steps) * (1 if way == "gains" else -1)

    def hits_own(self, number):
        return self.step.hit and self.step.hit == self.marble(None, number or self.step.hit.number)

    def hits(self, partner, name):
        is_partner = self.colours[name] in self.position.side(self.me)
        return self.step.hit and self.step.hit.colour == self.colours[name] and (is_partner or not partner)

    def read(self, label):
        card, _, rest = label.partition(" ")
        assert card == names.short(self.play.rank), label
        while rest := rest.lstrip(" ,·"):
            pattern = next((each for each in self.phrases if re.match(each, rest)), None)
            assert pattern, f"{rest!r} in {label!r} can't be understood"
            found = re.match(pattern, rest)
            assert self.phrases[pattern](*found.groups()), f"{found[0]!r} in {label!r} is untrue"
            rest = rest[found.end() :]


@pytest.mark.parametrize(("players", "house", "cards"), RULES)
def test_every_label_is_true_and_fits_one_button(players, house, cards):
    seen = Counter()
    for table in crowded_tables(players, house, cards, 60):
        view = table.game.view(table.to_act[0])
        for offered in plays_by_name(view):
            labels = choices.labels(table, view, offered)
            assert len(set(labels)) == len(labels), labels
            for choice, label in zip(offered, labels, strict=True):
                assert label.endswith("…") == isinstance(choice, Group), label
                if isinstance(choice, Play):
                    Reader(table, choice).read(label)
                    moved = len(re.findall(MARBLE, label))
                    assert moved == 2 if choice.is_split else moved <= len(choice.steps) + 1, label
                    seen.update(plays=1, hits=any(step.hit for step in choice.steps), splits=choice.is_split)
                elif isinstance(choice, Group):
                    check_group(choice, label)
                else:
                    verb = {Discard: "Discard", Give: "Pass", Fold: "Fold"}[type(choice)]
                    assert label == (
                        verb if isinstance(choice, Fold) else f"{verb} {names.short(choice.rank)}"
                    )
    assert seen["plays"] > 200 and seen["hits"] > 20
    assert bool(seen["splits"]) == ("split_seven" in house)


def check_group(group, label):
    assert {f"Play {names.short(play.rank)}…" for play in group.plays} == {label}


async def test_two_hits_on_one_player_name_the_movers_first(rig):
    await rig.game(2)
    await rig.arrange("7 7 7 7", orange=[10, 30], blue=[37, 17])
    assert [each["label"] for each in picks(rig.dm(rig.ann))] == [
        "7 · marble 1 hits Ben",
        "7 · marble 2 hits Ben",
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_split_is_labelled_in_full_and_no_more_in_every_language(language):
    splits = 0
    for table in crowded_tables(4, "split_seven", "", 25):
        table = replace(table, seats=[Seat(seat.colour) for seat in table.seats])
        view = table.game.turn_view
        plays = [play for play in view.plays if play.rank is Rank.SEVEN and play.is_split][:6]
        with speaking(language):
            assert choices.labels(table, view, plays) == [
                choices.in_full(table, view, each) for each in plays
            ]
        splits += len(plays)
    assert splits
