"""Turning drafts into discord.py's values, drawing beside the event loop."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache

import discord

from bot.wording.draft import Draft, Menu, Style, shortened
from rendering import draw_board

_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.GOOD: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}

# A player's DM and their panel in the channel ask for the same picture within moments.
_draw = lru_cache(maxsize=64)(draw_board)


@dataclass(frozen=True, repr=False)
class Finished:
    """A message ready to send. Its files can be sent once."""

    content: str
    view: discord.ui.View
    files: list[discord.File]
    mentions: discord.AllowedMentions


def _view(draft: Draft) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for index, row in enumerate(draft.rows):
        if isinstance(row, Menu):
            options = [
                discord.SelectOption(
                    label=each.label, value=each.value, description=each.description, default=each.chosen
                )
                for each in row.entries
            ]
            least, most = (0, len(options)) if row.several else (1, 1)
            view.add_item(
                discord.ui.Select(
                    custom_id=row.id,
                    placeholder=row.placeholder,
                    options=options,
                    min_values=least,
                    max_values=most,
                    row=index,
                )
            )
            continue
        for each in row:
            label = shortened(each.label, 80)
            view.add_item(
                discord.ui.Button(label=label, custom_id=each.id, style=_STYLES[each.style], row=index)
            )
    # Taps are routed by their ids, so discord.py need not keep the view.
    view.stop()
    return view


def attachment(content: bytes, filename: str, alt_text: str) -> discord.File:
    return discord.File(io.BytesIO(content), filename, description=shortened(alt_text, 1024))


class Painter:
    """One thread's worth of drawing. Answers have their own, so they never queue behind boards."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)

    async def finish(self, draft: Draft) -> Finished:
        files = []
        if draft.scene is not None:
            picture = await asyncio.get_running_loop().run_in_executor(self._thread, _draw, draft.scene)
            files.append(attachment(picture, "board.png", draft.alt_text))
        pinged = [discord.Object(user_id) for user_id in draft.ping]
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, users=pinged or False, replied_user=False
        )
        return Finished(draft.text, _view(draft), files, mentions)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
