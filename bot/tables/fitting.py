"""Whether a play is what a reading describes."""

from collections.abc import Callable, Sequence

from bot.tables.abilities import SIGNS, abilities
from bot.tables.readings import Distance, Named, Reading
from bot.tables.vocabulary import Word
from engine import CENTRE, Kind, Play, SeatView, Step
from engine.board import at_home

_DOES: dict[Word, Callable[[Step], bool]] = {
    Word.OUT: lambda step: step.kind in (Kind.OUT, Kind.LEAVE_CENTRE, Kind.BACK_OUT),
    Word.START: lambda step: step.kind is Kind.OUT,
    Word.BACK: lambda step: SIGNS.get(step.kind) == -1,
    Word.HIT: lambda step: step.hit is not None,
    Word.SWAP: lambda step: step.kind is Kind.SWAP,
}


def _does(words: set[Word], play: Play) -> bool:
    first = play.steps[0]
    leaves = bool(words & {Word.FROM, Word.OUT}) and Word.TO not in words
    forward = Kind.ENTER_CENTRE if Word.CENTRE in words else Kind.FORWARD
    ends = [first.origin] if leaves else [first.target] if Word.TO in words else [first.origin, first.target]
    tests = {word: any(map(does, play.steps)) for word, does in _DOES.items() if word in words} | {
        Word.FORWARD: first.kind is forward,
        Word.SPLIT: play.is_split,
        Word.CENTRE: CENTRE in ends,
        Word.HOME: any(at_home(step.origin if leaves else step.target) for step in play.steps),
    }
    return all(tests.get(word, True) for word in words)


def _is_marble(view: SeatView, named: Named, step: Step) -> bool:
    if named.colour is not None:
        return step.marble == (named.colour, named.number)
    return step.number == named.number and (named.bare or _is_usual(view, step) or step.kind is Kind.SWAP)


def _is_usual(view: SeatView, step: Step) -> bool:
    return step.colour == view.position.moved_by(view.colour)


def _goes(distance: Distance, step: Step) -> bool:
    return step.kind in SIGNS and distance.among(frozenset([SIGNS[step.kind] * len(step.path)]))


def _in_order(view: SeatView, reading: Reading, steps: Sequence[Step]) -> bool:
    return (
        max(len(reading.marbles), len(reading.distances)) <= len(steps)
        and all(_is_marble(view, *pair) for pair in zip(reading.marbles, steps, strict=False))
        and all(_goes(*pair) for pair in zip(reading.distances, steps, strict=False))
    )


def _is_borrowed(view: SeatView, reading: Reading, play: Play) -> bool:
    if reading.borrowed is None:
        return True
    can, first = abilities(view.position.rules, reading.borrowed), play.steps[0]
    if play.is_swap or play.is_split:
        return can.swaps if play.is_swap else bool(can.splits)
    counted = first.kind not in SIGNS or SIGNS[first.kind] * len(first.path) in can.distances
    return first.kind in can.kinds and counted


def fits(view: SeatView, reading: Reading, play: Play, *, any_order: bool = False) -> bool:
    if reading.cards and play.rank is not reading.cards[0]:
        return False
    if play.is_split and len(reading.distances) == 1 and len(reading.marbles) < 2:
        # "joker 1 5" is five holes, not a share of a split.
        whole = reading.distances[0].among(abilities(view.position.rules, play.rank).distances)
        if Word.SPLIT not in reading.words and (whole or not reading.cards):
            return False
    hits = [step.hit for step in play.steps if step.hit]
    # One's own side's colour says whose marble moves; another's may be the one hit.
    side = view.position.side(view.colour)
    involved = {step.colour for step in play.steps} | {hit.colour for hit in hits if hit.colour not in side}
    # A bumped marble is not one that the player moves.
    moved = play.steps[:1] if play.is_bump else play.steps
    theirs_first = play.is_swap and bool(reading.marbles) and reading.marbles[0].colour is not None
    return (
        (
            _in_order(view, reading, moved)
            or ((any_order or theirs_first) and _in_order(view, reading, moved[::-1]))
        )
        and _does(reading.words, play)
        and _is_borrowed(view, reading, play)
        and involved.issuperset(reading.colours)
        and all(
            any(victim.number in (None, hit.number) and victim.colour in (None, hit.colour) for hit in hits)
            for victim in reading.victims
        )
        and all(
            any(
                (place == step.origin and word is not Word.TO)
                or (place == step.target and word is not Word.FROM)
                for step in play.steps
            )
            for word, place in reading.holes
        )
    )


def spells_out(view: SeatView, reading: Reading, play: Play) -> bool:
    """Whether a play that fits holds no surprise: a card, a partner's marble or a second marble unnamed."""
    if reading.doubtful or reading.far_fetched:
        return False
    if not reading.cards:
        # A distance names a card as well as its rank does, unless the card is wild.
        return bool(reading.distances) and len(abilities(view.position.rules, play.rank).distances) == 1
    if reading.names_only_a_card:
        return True
    if play.is_swap:
        return Word.SWAP in reading.words or len(reading.marbles) == 2
    if play.is_split:
        if reading.marbles and reading.distances:
            return True
        # "Home" and "hit" don't say which of the two marbles.
        said = Word.SPLIT in reading.words or len(reading.marbles) == 2
        return said and not reading.words & {Word.HOME, Word.HIT}
    first = play.steps[0]
    unowned = any(each.colour is None for each in reading.marbles)
    return not unowned or _is_usual(view, first) or first.colour in reading.colours
