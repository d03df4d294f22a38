"""A turn's words, taps and height on a phone. With a folder, it saves a screenshot of each turn there."""

import asyncio
import random
import statistics
import sys
import tempfile
from pathlib import Path

from playwright.async_api import async_playwright

from benchmarks.crowd import percentile
from bot.tables.core.clock import Clock
from bot.wording.screens.hand import panel
from tests.bot.rig import Rig, picks
from tests.browser import AS_ON_DISCORD, LAUNCH, PHONE, PICTURES_LOADED
from tests.tables import taps_for, turns_of_a_game, words_in

GAMES = 10


def count_words_and_taps(players):
    words, taps, rng = [], [], random.Random(1)
    for seed in range(GAMES):
        for table in turns_of_a_game(players, seed):
            words.append(words_in(panel(table, table.awaited_id, Clock(lambda: 0))))
            taps.append(taps_for(table, rng.choice(table.game.turn_view.actions)))
    print(
        f"{players} players, {len(words):,} turns: median {statistics.median(words):.0f} words, "
        f"{statistics.mean(taps):.2f} taps a turn, {taps.count(1) / len(taps):.0%} in one tap"
    )


async def heights(browser, folder, shots, players, **options):
    """Of one player's DM on each of their turns, through a whole game."""
    found = []
    async with Rig(folder / f"{players}-{len(options)}.db") as rig:
        await rig.game(players, **options)
        user = rig.ann.user
        async with rig.env.preview(user.dm_channel, viewers=[user], layout="channel") as preview:
            page = await browser.new_page(viewport=PHONE, device_scale_factor=2 if shots else 1)
            await page.goto(preview.url)
            while not await rig.over():
                if await rig.on_turn() is rig.ann:
                    await preview.refresh()
                    await page.reload()
                    label = picks(rig.dm(rig.ann))[0]["label"]
                    message = page.locator(".channel-message").filter(has_text=label).last
                    await message.locator(".message-attachments img").wait_for()
                    await page.wait_for_function(PICTURES_LOADED, arg=await message.element_handle())
                    await message.evaluate(AS_ON_DISCORD)
                    found.append((await message.bounding_box())["height"])
                    if shots:
                        await message.screenshot(
                            path=Path(shots, f"{players}-{len(options)}-{len(found):03}.png")
                        )
                await rig.take_turn("dm")
            await page.close()
    print(
        f"{players} players, {', '.join(options) or 'default rules'}, {len(found)} turns: "
        f"median {statistics.median(found):.0f} px, 95% within {percentile(found, 95):.0f}, tallest "
        f"{max(found):.0f}"
    )


async def measure(folder, shots):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(**LAUNCH)
        for players in (2, 4, 6):
            await heights(browser, folder, shots, players)
        await heights(browser, folder, shots, 4, jokers=True, split_seven=True, jack_swaps=True)


def main(shots=None):
    for players in (2, 4, 6):
        count_words_and_taps(players)
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(measure(Path(folder), shots))


if __name__ == "__main__":
    main(*sys.argv[1:])
