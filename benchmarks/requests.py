"""Rate-limited requests a turn, counted over whole four-seat games under simcord, after the deal."""

import asyncio
import tempfile
from pathlib import Path

from tests.bot.rig import Rig

WAYS = {
    "DM buttons": ("dm", True, 0),
    "DM buttons, 20 minutes a turn": ("dm", True, 20 * 60),
    "/play in the DM": ("dm command", True, 0),
    "in the channel, DMs current": ("panel", True, 0),
    "in the channel, DMs off": ("panel", False, 0),
}


async def per_turn(path, way, dms, seconds_a_turn, computers=0):
    async with Rig(path, computer_pause=10) as rig:
        for person in rig.people[:4]:
            await rig.command(person, "aggravation preferences", dms=dms)
        await rig.game(4 - computers, computers=computers, pace="untimed")
        before = rig.mark()
        while not await rig.over():
            if (await rig.table()).awaited_id is None:
                await rig.wait(10)
                continue
            if seconds_a_turn:
                await rig.wait(seconds_a_turn)
            await rig.take_turn(way)
        turns = (await rig.table()).turns_played
        return f"{len(rig.limited(before)) / turns:.3f} over {turns} turns"


def main():
    with tempfile.TemporaryDirectory() as folder:
        for number, (name, way) in enumerate(
            {**WAYS, "three computers, DMs off": ("panel", False, 0, 3)}.items()
        ):
            print(f"{name}: {asyncio.run(per_turn(Path(folder, f'{number}.db'), *way))}")


if __name__ == "__main__":
    main()
