"""A seat's chances of winning, as the expert judges them from that seat's view alone."""

from collections.abc import Sequence

from engine.game import SeatView
from engine.rules import Rules

NOISE = 0.03
"""Two plays whose chances differ by less than this cannot be told apart. See `benchmarks.chances`."""
_NOISE_WITH_A_DIE = 0.015


def noise(rules: Rules) -> float:
    """`NOISE`, for this game. With a die nothing is hidden, so the expert judges more finely."""
    return _NOISE_WITH_A_DIE if rules.variant.has_die else NOISE


def chances(view: SeatView) -> list[float]:
    """For each of `view.actions`, the chance that the seat's side wins after it. Gifts all rate alike."""
    return chances_of_many([view])[0]


def chances_of_many(views: Sequence[SeatView]) -> list[list[float]]:
    """`chances` for each view, several times quicker than one by one. The views may be of any tables."""
    # Imported late, so that a command which only names a level does not wait for numpy.
    from engine.players import dice, expert

    games = [view.position.rules.variant.has_die for view in views]
    of_rolls = iter(dice.rate([view for view, has_die in zip(views, games, strict=True) if has_die]))
    of_cards = iter(expert.rate([view for view, has_die in zip(views, games, strict=True) if not has_die]))
    return [next(of_rolls if has_die else of_cards) for has_die in games]
