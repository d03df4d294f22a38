"""Writes the fixture for the current schema: python -m tests.data.make_fixture. Never remake an old one."""

import asyncio
import json
import tempfile
from pathlib import Path

from data import maintenance
from data.format import FORMATS
from data.schema import MIGRATIONS
from tests.bot.rig import Rig, faces, picks

RELEASED = Path(__file__).parent / "released"


def shape():
    """Every key, type, name and default of the stored format."""
    return sorted(kind.__name__ + line for kind, form in FORMATS.items() for line in form.shape)


async def make(folder):
    target = RELEASED / f"schema-{len(MIGRATIONS)}.db"
    if target.exists():
        raise SystemExit(f"{target.name} exists already")
    async with Rig(folder / "bot.db") as rig:
        await rig.command(rig.member("Manager", manage_guild=True), "aggravation settings", keep_boards=True)
        await rig.command(rig.ben, "aggravation preferences", text_board=True)
        await rig.game(2, quick=True)
        while not await rig.over():
            await rig.take_turn()
        games = []
        house = {"quick": False, "jokers": True, "jack_swaps": True, "split_seven": True, "draw": "manual"}
        for name, count, options in (("plain", 2, {}), ("house", 4, house)):
            await rig.game(count, rig.guild.create_text_channel(name), **options)
            for _ in range(45):
                person = await rig.on_turn()
                await rig.tap_through(person.user, rig.dms(person)[-1])
            hand = rig.dms(await rig.on_turn())[-1]
            buttons = {each["custom_id"]: each["label"] for each in picks(hand)}
            games.append({"table": rig.table_id, "hand": faces(hand.content), "buttons": buttons})
        await rig.lobby(3, rig.guild.create_text_channel("lobby"), computers=1)
        maintenance.back_up(rig.settings.database, target)
        facts = {"rows": await rig.row_counts(), "games": games, "shape": shape()}
    target.with_suffix(".json").write_text(json.dumps(facts, indent=1) + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(Path(scratch)))
