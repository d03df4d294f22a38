"""What never changes about a slot, told to the networks in the terms of the sheet's board."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from engine.board import ENTRY_HOLES
from engine.players.geometry import HOME_SLOTS, geometry
from engine.players.traits import traits
from engine.rules import Rules

_APPROACH = 17
_SHEET_BACK = 4
_BACKS_TO_ENTRY = _SHEET_BACK - ENTRY_HOLES
"""On the sheet, the last hole past the start from which a 4 reaches the home entry."""


def _backs_to_entry(rules: Rules) -> int:
    """The same hole in this game. A table's own cards don't move it: the networks learned some that way."""
    game = traits(Rules(game=rules.game))
    return -min(steps for each in game.distances.values() for steps in each) - rules.shape.entry


@lru_cache(maxsize=64)
def slot_features(rules: Rules) -> NDArray[np.float32]:
    geo, shape = geometry(rules), rules.shape
    slots = np.arange(geo.slots)
    track = (slots >= geo.home) & (slots < geo.centre)
    # A longer home line's extra holes count as its deepest.
    from_home = np.maximum(0, slots - (geo.home - HOME_SLOTS))
    past_start, last = geo.just_out - slots, _backs_to_entry(rules)
    like_hole = np.select(
        [past_start < 0, past_start < last],
        [-1, np.minimum(past_start, _BACKS_TO_ENTRY - 1)],
        past_start - last + _BACKS_TO_ENTRY,
    )
    along_arm = (past_start - 1) % shape.arm
    columns = [
        *(from_home == slot for slot in range(_APPROACH)),
        *(track & (like_hole == hole) for hole in range(_SHEET_BACK, -ENTRY_HOLES, -1)),
        slots == geo.centre,
        slots == geo.waiting,
        track,
        track * np.maximum(0, 1 - from_home / 30),
        track & (along_arm == 0),
        track & (along_arm == shape.corners[0]),
    ]
    return np.stack(columns, axis=1).astype(np.float32)
