"""Turning drafts into discord.py's values, drawing beside the event loop."""

import asyncio
import io
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import discord

from bot.delivery.drawing import draw_board
from bot.wording.draft import Draft, Menu, Row, Style, shortened

_ROW, _BUTTON, _SELECT = 1, 2, 3
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.GOOD: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}

# Drawn for the DM, and wanted again moments later for the panel of someone who plays in the channel.
_draw_and_keep = lru_cache(maxsize=256)(draw_board)


@dataclass(frozen=True, repr=False)
class Finished:
    """A message ready to send. Its files can be sent once."""

    content: str
    view: discord.ui.View
    files: list[discord.File]
    mentions: discord.AllowedMentions


def _components(row: Row) -> list[dict[str, Any]]:
    if not isinstance(row, Menu):
        return [
            {
                "type": _BUTTON,
                "style": _STYLES[each.style].value,
                "label": shortened(each.label, 80),
                "custom_id": each.id,
            }
            for each in row
        ]
    options = [
        discord.SelectOption(
            label=each.label, value=each.value, description=each.description, default=each.chosen
        ).to_dict()
        for each in row.entries
    ]
    counts = {"min_values": 1, "max_values": 1}
    if row.several:
        counts = {"min_values": 0, "max_values": len(options), "required": False}
    return [
        {"type": _SELECT, "custom_id": row.id, "placeholder": row.placeholder, "options": options, **counts}
    ]


class _Rows(discord.ui.View):
    """Rows to send and forget: taps are routed by their ids, so discord.py need keep nothing."""

    def __init__(self, rows: Sequence[Row]) -> None:
        super().__init__(timeout=None)
        self._rows = [{"type": _ROW, "components": _components(row)} for row in rows]
        self.stop()

    def to_components(self) -> list[dict[str, Any]]:
        return self._rows


def attachment(content: bytes, filename: str, alt_text: str) -> discord.File:
    return discord.File(io.BytesIO(content), filename, description=shortened(alt_text, 1024))


class Painter:
    """One line for the drawing process. Answers have their own, so they wait for one board at most."""

    def __init__(self, name: str) -> None:
        self._thread = ThreadPoolExecutor(1, name)
        self._drawing: asyncio.Future[bytes] | None = None

    async def finish(self, draft: Draft) -> Finished:
        files = []
        if draft.scene is not None:
            draw = _draw_and_keep if draft.wanted_again else draw_board
            self._drawing = asyncio.get_running_loop().run_in_executor(self._thread, draw, draft.scene)
            picture = await self._drawing
            files.append(attachment(picture, "board.png", draft.alt_text))
        pinged = [discord.Object(user_id) for user_id in draft.ping]
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, users=pinged or False, replied_user=False
        )
        return Finished(draft.text_pinging(draft.ping), _Rows(draft.rows), files, mentions)

    async def caught_up(self) -> None:
        """Wait until everything asked for so far has been drawn."""
        if self._drawing and not self._drawing.done():
            await asyncio.wait([self._drawing])

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)
