"""The expert's choice, with a reason for it that the rules engine has confirmed."""

from collections.abc import Iterator, Set
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from engine.board import Colour, Marble, at_home
from engine.cards import Rank
from engine.game import SeatView
from engine.house_rules import rulebook
from engine.legal import legal_plays
from engine.players.levels import choose_expert
from engine.players.outcomes import position_after, ranks_kept, wins
from engine.players.rules_of_thumb import needs_way_out
from engine.players.traits import PRIZED, traits
from engine.players.winning import NOISE, chances
from engine.plays import Action, Discard, Fold, Give, Kind, Play, Step
from engine.position import Position


class Reason(Enum):
    NO_PLAY = auto()
    WINS = auto()
    ONLY_PLAY = auto()
    LAST_RESORT = auto()
    HITS = auto()
    REACHES_HOME = auto()
    SETS_UP_HOME = auto()
    BACKS_TOWARDS_HOME = auto()
    SWAPS_AHEAD = auto()
    ENTERS_CENTRE = auto()
    LEAVES_CENTRE = auto()
    SETS_UP_FOUR = auto()
    BRINGS_PARTNER_OUT = auto()
    BRINGS_OUT = auto()
    ESCAPES = auto()
    MOVES_DEEPER = auto()
    TAKES_AIM = auto()
    STAYS_CLEAR = auto()
    SAVES_CARD = auto()
    ADVANCES = auto()
    BEST_RATED = auto()
    MUST_FOLD = auto()
    DECLINES_CENTRE = auto()
    BUMPS_TEAMMATE = auto()
    GIVES_WAY_OUT = auto()
    GIVES_WAY_HOME = auto()
    GIVES_UNPLAYABLE = auto()
    GIVES_SPARE = auto()
    ABOUT_EQUAL = auto()
    MUST_PASS = auto()
    RATHER_PASSES = auto()
    HOPS = auto()
    LANDS_ON_STAR = auto()
    ROLLS_INTO_CENTRE = auto()
    ESCAPES_A_ROLL = auto()
    CLEAR_OF_A_ROLL = auto()
    DECLINES_JUMP = auto()
    LAYS_IDLE_CARD = auto()


# Of the merits that a play has, the first of these is given.
_MOST_TELLING_FIRST = (
    Reason.HITS,
    Reason.REACHES_HOME,
    Reason.BUMPS_TEAMMATE,
    Reason.SETS_UP_HOME,
    Reason.BACKS_TOWARDS_HOME,
    Reason.SWAPS_AHEAD,
    Reason.ENTERS_CENTRE,
    Reason.LEAVES_CENTRE,
    Reason.SETS_UP_FOUR,
    Reason.BRINGS_PARTNER_OUT,
    Reason.BRINGS_OUT,
    Reason.ESCAPES,
    Reason.MOVES_DEEPER,
    Reason.TAKES_AIM,
    Reason.STAYS_CLEAR,
    Reason.SAVES_CARD,
    Reason.ADVANCES,
    Reason.BEST_RATED,
)


# Given only for a play that has nothing better to be said for it.
_SLIGHT = {Reason.STAYS_CLEAR, Reason.SAVES_CARD, Reason.ADVANCES}
_LANDS_SAFELY = {Reason.STAYS_CLEAR, Reason.ESCAPES, Reason.REACHES_HOME, Reason.MOVES_DEEPER}


class Advice(NamedTuple):
    action: Action
    reason: Reason
    marble: Marble | None = None
    """The marble that the reason speaks of."""
    kept: Rank | None = None
    """The card left in hand that the reason speaks of."""
    steps: int = 0
    """How much nearer home the marble gets, where the reason says so."""
    runner_up: Action | None = None
    """The next best action."""


def advise(view: SeatView) -> Advice:
    """The expert's choice and its reason: if possible, one that sets it apart from the next best."""
    if view.roll:
        from engine.players.dice_advice import advise_roll

        return advise_roll(view)
    action = choose_expert(view)
    if isinstance(action, Give):
        return _explain_gift(view, action)
    rated = dict(zip(view.actions, chances(view), strict=True))
    # A second way to win is no alternative to winning.
    others = [other for other in rated if other != action and not wins(view, other)]
    if not others:
        return explain(view, action)
    runner_up = max(others, key=rated.__getitem__)
    if wins(view, action):
        return Advice(action, Reason.WINS, runner_up=runner_up)
    if view.plays and not isinstance(action, Play):
        return explain(view, action)._replace(runner_up=runner_up)
    edges = sorted(_edges(view, action, runner_up), key=_rank)
    own = [] if isinstance(action, Discard) else [explain(view, action)]
    reasons = [each for each in (*edges, *own) if each.reason is not Reason.BEST_RATED]
    close = rated[action] - rated[runner_up] < NOISE
    verdict = Advice(action, Reason.ABOUT_EQUAL if close else Reason.BEST_RATED)
    best = min(reasons, key=lambda each: each.reason in _SLIGHT, default=verdict)
    return best._replace(runner_up=runner_up)


def explain(view: SeatView, action: Action) -> Advice:
    """The most telling thing that is true of a legal action."""
    if view.roll:
        from engine.players.dice_advice import explain_roll

        return explain_roll(view, action)
    if isinstance(action, Discard | Fold) and view.plays:
        jumps = any(play.steps[0].kind is Kind.JUMP for play in view.plays)
        return Advice(action, Reason.DECLINES_JUMP if jumps else Reason.DECLINES_CENTRE)
    if isinstance(action, Discard):
        is_idle = action.rank is view.position.rules.variant.idle_card
        return Advice(action, Reason.LAYS_IDLE_CARD if is_idle else Reason.NO_PLAY)
    if isinstance(action, Fold):
        return Advice(action, Reason.MUST_FOLD)
    if isinstance(action, Give):
        return _explain_gift(view, action)
    if position_after(view, action).has_won(view.colour):
        return Advice(action, Reason.WINS)
    if len(view.actions) == 1:
        return Advice(action, Reason.ONLY_PLAY)
    if action.last_resort:
        return Advice(action, Reason.LAST_RESORT)
    return min(_merits(view, action), key=_rank)


def _rank(advice: Advice) -> int:
    return _MOST_TELLING_FIRST.index(advice.reason)


def _edges(view: SeatView, action: Action, other: Action) -> Iterator[Advice]:
    """The merits of one action that another lacks."""
    saved = set(ranks_kept(view, action)) - set(ranks_kept(view, other))
    for rank in sorted(saved):
        if traits(view.position.rules).stand_in[rank] in PRIZED:
            yield Advice(action, Reason.SAVES_CARD, kept=rank)
    if isinstance(action, Play):
        theirs = {merit.reason for merit in _merits(view, other)} if isinstance(other, Play) else set()
        yield from (merit for merit in _merits(view, action) if not _is_shared(view, merit, other, theirs))


def _is_shared(view: SeatView, merit: Advice, other: Action, theirs: set[Reason]) -> bool:
    """Whether as much could be said of another action, whose merits are `theirs`, if with another marble."""
    match merit.reason:
        case Reason.SAVES_CARD | Reason.BEST_RATED:
            return True
        case Reason.STAYS_CLEAR:
            return bool(theirs & _LANDS_SAFELY)
        case Reason.ESCAPES:
            left_exposed = _within_reach(position_after(view, other), view.colour)
            return Reason.ESCAPES in theirs or merit.marble not in left_exposed
        case Reason.ADVANCES if isinstance(other, Play):
            gain = sum(max(0, _gain(view.position, step)) for step in other.steps)
            return gain >= merit.steps or Reason.REACHES_HOME in theirs
    return merit.reason in theirs


def _explain_gift(view: SeatView, gift: Give) -> Advice:
    position, teammate = view.position, view.position.next_teammate(view.colour)
    plays = [play for play in legal_plays(position, teammate, [gift.rank]) if not play.last_resort]
    for step in (play.steps[0] for play in plays if len(play.steps) == 1):
        if at_home(step.target) and not at_home(step.origin):
            return Advice(gift, Reason.GIVES_WAY_HOME, step.marble)
        if step.kind is Kind.OUT and step.colour == teammate and needs_way_out(position, teammate):
            return Advice(gift, Reason.GIVES_WAY_OUT, step.marble)
    playable = legal_plays(position, view.colour, [gift.rank])
    return Advice(gift, Reason.GIVES_SPARE if playable else Reason.GIVES_UNPLAYABLE)


def _merits(view: SeatView, play: Play) -> Iterator[Advice]:
    after = position_after(view, play)
    side = after.side(view.colour)
    exposed = _within_reach(view.position, view.colour), _within_reach(after, view.colour)
    yield from (Advice(play, Reason.HITS, marble) for marble in play.hits if marble.colour not in side)
    for step in play.steps:
        # Another share may move the marble on, or send it back.
        if step.colour in side and step.marble not in play.hits and after.place(step.marble) == step.target:
            yield from _step_merits(view, play, step, *exposed)
    yield from _follow_ups(view, play)
    stand_in = traits(after.rules).stand_in
    saved = {stand_in[other.rank]: other.rank for other in view.plays}
    for prized in PRIZED:
        if prized in saved and prized is not stand_in[play.rank]:
            yield Advice(play, Reason.SAVES_CARD, kept=saved[prized])
    yield Advice(play, Reason.BEST_RATED)


def _step_merits(
    view: SeatView, play: Play, step: Step, exposed_before: Set[Marble], exposed_after: Set[Marble]
) -> Iterator[Advice]:
    marble, gain = step.marble, _gain(view.position, step)
    if at_home(step.target):
        yield Advice(play, Reason.MOVES_DEEPER if at_home(step.origin) else Reason.REACHES_HOME, marble)
    elif marble not in exposed_after:
        yield Advice(play, Reason.ESCAPES if marble in exposed_before else Reason.STAYS_CLEAR, marble)
    match step.kind:
        case Kind.OUT:
            reason = Reason.BRINGS_OUT if step.colour == view.colour else Reason.BRINGS_PARTNER_OUT
        case Kind.LEAVE_CENTRE:
            reason = Reason.LEAVES_CENTRE
        case _ if gain <= 0:
            return
        case Kind.ENTER_CENTRE:
            reason = Reason.ENTERS_CENTRE
        case Kind.BACKWARD:
            reason = Reason.BACKS_TOWARDS_HOME
        case Kind.BUMP:
            reason = Reason.BUMPS_TEAMMATE
        case Kind.SWAP:
            reason = Reason.SWAPS_AHEAD
        case _:
            reason = Reason.ADVANCES
    yield Advice(play, reason, marble, steps=gain)


def _follow_ups(view: SeatView, play: Play) -> Iterator[Advice]:
    """What a kept card could do next with the marble just moved, if the board stays as it is."""
    after = position_after(view, play)
    moved = {step.marble for step in play.steps} - set(play.hits)
    for follow_up in legal_plays(after, view.colour, ranks_kept(view, play)):
        step = follow_up.steps[0]
        if follow_up.last_resort or len(follow_up.steps) > 1 or step.marble not in moved:
            continue
        if at_home(step.target) and not at_home(step.origin):
            yield Advice(play, Reason.SETS_UP_HOME, step.marble, follow_up.rank)
        if step.kind is Kind.BACKWARD and _gain(after, step) > 0:
            yield Advice(play, Reason.SETS_UP_FOUR, step.marble, follow_up.rank)
        if step.hit and step.hit.colour not in after.side(view.colour):
            yield Advice(play, Reason.TAKES_AIM, step.hit, follow_up.rank)


def _gain(position: Position, step: Step) -> int:
    """From where the marble stood before the play, since an earlier part of it may have bumped the marble."""
    progress = position.rules.shape.progress
    return progress(step.colour, step.target) - progress(step.colour, position.place(step.marble))


@lru_cache(maxsize=8)
def _within_reach(position: Position, player: Colour) -> Set[Marble]:
    """The marbles that some opponent could hit with one card, whatever they really hold."""
    ranks = {card.rank for card in rulebook(position.rules).deck()}
    return {
        step.hit
        for rival in position.colours
        if rival not in position.side(player)
        for rank in ranks
        for play in legal_plays(position, rival, [rank])
        for step in play.steps
        if step.hit
    }
