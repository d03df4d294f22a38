"""The play that some typed words describe, and matching that against legal plays."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from bot.tables.core.abilities import SIGNS, abilities
from engine import CENTRE, Colour, Kind, Marble, Play, Rank, SeatView, Step
from engine.board import at_home

WAYS: dict[str, Callable[[Step], bool]] = {
    "forward": lambda step: step.kind is Kind.FORWARD,
    "back": lambda step: SIGNS.get(step.kind) == -1,
    "out": lambda step: step.kind in (Kind.OUT, Kind.LEAVE_CENTRE, Kind.BACK_OUT),
    "home": lambda step: at_home(step.target),
    "centre": lambda step: CENTRE in (step.origin, step.target),
    "hit": lambda step: step.hit is not None or step.kind is Kind.JUMP,
    "swap": lambda step: step.kind is Kind.SWAP,
    "hop": lambda step: step.hops > 0,
}
_USUAL_SENSE = {"out": Kind.OUT, "centre": Kind.ENTER_CENTRE}


def moved(play: Play) -> tuple[Step, ...]:
    """Without the marbles that are swapped with, bumped or swept. A share that sweeps counts as a hit."""
    if len(play.steps) == 1 or play.is_swap:
        return play.steps[:1]
    return tuple(
        move._replace(hit=rest[0].hit) if rest and rest[0].kind is Kind.SWEPT else move
        for move, *rest in play.parts
    )


def holes_of(step: Step) -> int:
    return len(step.path) if step.kind in SIGNS else 0


def others(play: Play) -> list[Marble]:
    """The marbles that it hits, sweeps, swaps with or bumps."""
    return [*play.hits, *(step.marble for step in play.steps[1:] if step.kind in (Kind.SWAP, Kind.BUMP))]


@dataclass(frozen=True)
class Wish:
    """Whatever is None, 0 or empty went unsaid."""

    verb: str | None = None
    """discard, give or fold."""
    card: Rank | None = None
    borrowed: Rank | None = None
    """The card that a wild one is played as."""
    marble: Marble | None = None
    is_bare_number: bool = False
    """Only its place in the text says that the number is the marble's."""
    way: str | None = None
    holes: int = 0
    shares: tuple[tuple[int, int], ...] = ()
    """Each marble's number and distance, in order."""
    other: Colour | None = None
    others_marble: int = 0

    @property
    def is_only_a_card(self) -> bool:
        return self == Wish(card=self.card)

    def fits(self, view: SeatView, play: Play) -> bool:
        if self.card not in (None, play.rank):
            return False
        steps = moved(play)
        named = [step for step in steps if self.marble in (None, step.marble)]
        return (
            any(self._describes(step) for step in named)
            and not (self.holes and play.is_split and self._could_go_whole(view))
            and self.shares in ((), tuple((step.number, holes_of(step)) for step in steps))
            and self._involves_other(view, play)
            and (self.borrowed is None or _could_do(view, self.borrowed, play))
        )

    def _describes(self, step: Step) -> bool:
        return (self.way is None or WAYS[self.way](step)) and self.holes in (0, holes_of(step))

    def _could_go_whole(self, view: SeatView) -> bool:
        """ "joker 1+5" is five holes, where "7 1+5" can only be part of a split."""
        return self.card is None or self.holes in abilities(view.position.rules, self.card).distances

    def _involves_other(self, view: SeatView, play: Play) -> bool:
        if self.other is None:
            return True
        if self.way is None and self.other in view.position.side(view.colour):
            # With no "hits", a colour of one's own side says whose marble moves.
            return any(step.colour == self.other for step in play.steps if step.kind is not Kind.SWEPT)
        met = play.hits if self.way == "hit" and play.steps[0].kind is not Kind.JUMP else others(play)
        return any(each.colour == self.other and self.others_marble in (0, each.number) for each in met)

    def is_plainly(self, view: SeatView, play: Play) -> bool:
        """Whether a play that fits holds no surprise, such as a wild card or a second marble unnamed."""
        first = play.steps[0]
        if self.card is None:
            return bool(self.holes) and len(abilities(view.position.rules, play.rank).distances) == 1
        if play.is_split or play.is_swap:
            return self.is_only_a_card or bool(self.shares) or self.way == "swap"
        if self.way == "hit" and play.is_bump and first.kind is Kind.JUMP:
            # "Jump" and "hit" are one word here, and whoever meant a hit would get none.
            return self.other == play.steps[1].colour
        if self.is_bare_number and holes_of(first) != first.number:
            # "ace 1" may bring marble 1 out, or move another marble one hole.
            as_distance = replace(self, marble=None, holes=first.number)
            if any(as_distance.fits(view, each) and not each.is_split for each in view.plays):
                return False
        return first.kind is _USUAL_SENSE.get(self.way or "", first.kind)


def _could_do(view: SeatView, rank: Rank, play: Play) -> bool:
    can, first = abilities(view.position.rules, rank), play.steps[0]
    if play.is_swap or play.is_split:
        return can.swaps if play.is_swap else bool(can.splits)
    counted = first.kind not in SIGNS or SIGNS[first.kind] * len(first.path) in can.distances
    return first.kind in can.kinds and counted
