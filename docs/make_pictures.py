"""Remakes docs/img from the real bot, under simcord, in Chromium: `make pictures`."""

import asyncio
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from tests.bot.rig import Rig
from tests.browser import AS_ON_DISCORD, LAUNCH, PICTURES_LOADED

FOLDER = Path(__file__).parent / "img"


async def photograph(rig, browser, name, channel, viewer):
    async with rig.env.preview(channel, viewers=[viewer], layout="channel") as preview:
        page = await browser.new_page(viewport={"width": 400, "height": 1300}, device_scale_factor=1.5)
        await page.goto(preview.url)
        message = page.locator(".channel-message").last
        await message.wait_for()
        await page.wait_for_function(PICTURES_LOADED, arg=await message.element_handle())
        await page.evaluate("document.fonts.ready")
        await message.evaluate(AS_ON_DISCORD)
        await message.screenshot(path=FOLDER / f"{name}.png")
        await page.close()


async def play_until(rig, wanted):
    while not wanted(await rig.table()):
        await rig.take_turn("dm")


def is_lively(table):
    plays = table.game.turn_view.plays
    return table.turns_played > 40 and 3 <= len(plays) <= 4 and any(play.steps[0].hit for play in plays)


async def make(folder):
    async with Rig(folder / "bot.db", seed=5) as rig, async_playwright() as playwright:
        rig.env.backend.bot_user.name = "Aggravation"
        browser = await playwright.chromium.launch(**LAUNCH)
        await rig.lobby(4)
        await photograph(rig, browser, "lobby", rig.channel, rig.ann)
        await rig.ben.click((await rig.settings_of(rig.ben)), label="How to play")
        await photograph(rig, browser, "help", rig.channel, rig.ben)
        await rig.ann.click(rig.post(), label="Start")
        await play_until(rig, is_lively)
        player = await rig.on_turn()
        await photograph(rig, browser, "board", rig.channel, player)
        await photograph(rig, browser, "hand", player.user.dm_channel, player.user)
        # So that the result gives the length of a real game.
        await rig.wait(75 * 60)
        await play_until(rig, lambda table: table.game.over)
        await photograph(rig, browser, "result", rig.channel, rig.ann)

        # The preview leaves the sender's name off a message that follows another.
        for message in rig.dms(rig.ann):
            rig.env.backend.delete_message(rig.ann.user.dm_channel.id, message.id)
        await rig.game(6, split_seven=True, pace="untimed")
        await rig.arrange("7 3 9 Q 2", orange=[8, 22, 47], green=[25], blue=[33, 60], black=[70], white=[3])
        for label in ("Play 7…", "Marble 1…"):
            await rig.ann.user.click(rig.dms(rig.ann)[-1], label=label)
        await photograph(rig, browser, "split", rig.ann.user.dm_channel, rig.ann.user)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(make(Path(scratch)))
