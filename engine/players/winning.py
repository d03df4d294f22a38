"""A seat's chances of winning, as the expert judges them from that seat's view alone."""

from collections.abc import Sequence

from engine.game import SeatView

NOISE = 0.03
"""Two plays whose chances differ by less than this cannot be told apart. See `benchmarks.chances`."""


def chances(view: SeatView) -> list[float]:
    """For each of `view.actions`, the chance that the seat's side wins after it. Gifts all rate alike."""
    return chances_of_many([view])[0]


def chances_of_many(views: Sequence[SeatView]) -> list[list[float]]:
    """`chances` for each view, several times quicker than one by one. The views may be of any tables."""
    # Imported late, so that a command which only names a level does not wait for numpy.
    from engine.players.expert import rate

    return rate(views)
