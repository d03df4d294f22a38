"""A failure shows its steps. A seed fixes the choices, but not the timing of crossed answers."""

import pytest

from tests.walk import way_out
from tests.walk.invariants import Invariants
from tests.walk.steps import take_a_step

STEPS = 110
"""In one leg, which ends with every table being played on and closed."""
MOST_LEGS_TO_WIN = 6
STEPS_SHOWN = 60


@pytest.mark.parametrize("seed", [0, *(pytest.param(each, marks=pytest.mark.slow) for each in range(1, 20))])
async def test_whatever_people_do_the_invariants_hold(stage, caplog):
    invariants = Invariants(stage, caplog)

    async def leg(steps, *, to_win=False):
        for _ in range(steps):
            await take_a_step(stage, in_earnest=to_win)
            invariants.check()
            if to_win and invariants.won:
                return
        await way_out.check(stage)
        invariants.check()

    try:
        await leg(STEPS)
        # Few games outlast so much meddling.
        for _ in range(MOST_LEGS_TO_WIN):
            if not invariants.won:
                await leg(2 * STEPS, to_win=True)
        await leg(STEPS)
    except Exception as broken:
        broken.add_note("\n  ".join(["The last steps:", *stage.steps[-STEPS_SHOWN:]]))
        raise
    assert invariants.won, "no game was played to its end"
