"""Rate-limited requests a turn, counted over whole four-seat games under simcord, after the deal."""

import asyncio
import tempfile
from pathlib import Path

from tests.bot.rig import Rig

SLOW = 20 * 60
WAYS = {
    "DM buttons": {"way": "dm"},
    "DM buttons, 20 minutes a turn": {"way": "dm", "seconds_a_turn": SLOW},
    "in the channel, DMs current": {"way": "panel"},
    "in the channel, DMs current, 20 minutes a turn": {"way": "panel", "seconds_a_turn": SLOW},
    "in the channel, DMs off": {"way": "panel", "dms": False},
    "three computers, DMs off": {"way": "panel", "dms": False, "computers": 3},
    "/play in the DM": {"way": "dm command"},
    "/play in the DM, 20 minutes a turn": {"way": "dm command", "seconds_a_turn": SLOW},
}


async def per_turn(path, way, dms=True, seconds_a_turn=0, computers=0):
    async with Rig(path, computer_pause=10) as rig:
        for person in rig.people[:4]:
            await rig.command(person, "aggravation preferences", dms=dms)
        await rig.game(4 - computers, computers=computers, pace="untimed")
        dealt = rig.mark()
        while not await rig.over():
            last_turn = rig.mark()
            if (await rig.table()).awaited_id is None:
                await rig.wait(10)
                continue
            if seconds_a_turn:
                await rig.wait(seconds_a_turn)
            await rig.take_turn(way)
        turns = (await rig.table()).turns_played
        total, ending = len(rig.limited(dealt)), len(rig.limited(last_turn))
        return (
            f"{total / turns:.3f} over {turns} turns; "
            f"{(total - ending) / (turns - 1):.3f} before the last, which took {ending}"
        )


def main():
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, how) in enumerate(WAYS.items()):
            print(f"{name}: {asyncio.run(per_turn(Path(folder, f'{number}.db'), **how))}")


if __name__ == "__main__":
    main()
