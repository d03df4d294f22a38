"""Turning drafts into discord.py's values, drawing beside the event loop."""

import io
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

import discord

from bot.delivery.workers.drawing import draw_board
from bot.delivery.workers.picture_queue import PictureQueue
from bot.wording.game.unpictured import in_words
from bot.wording.text.draft import MAX_LABEL, Draft, Form, Menu, Row, Style, shortened
from rendering import BOARD_FILENAME

_MOST_PICKED = 5
_BEHIND = 2
_STYLES = {
    Style.PLAIN: discord.ButtonStyle.secondary,
    Style.MAIN: discord.ButtonStyle.primary,
    Style.GOOD: discord.ButtonStyle.success,
    Style.DANGER: discord.ButtonStyle.danger,
}

# Drawn for the DM, and wanted again moments later for the panel of someone who plays in the channel.
_draw_and_keep = lru_cache(maxsize=128)(draw_board)


@dataclass(frozen=True, repr=False)
class Outgoing:
    """A message ready to send. Its files can be sent once."""

    content: str
    view: discord.ui.View
    files: list[discord.File]
    mentions: discord.AllowedMentions

    def for_send(self) -> dict[str, Any]:
        return {
            "content": self.content,
            "view": self.view,
            "files": self.files,
            "allowed_mentions": self.mentions,
        }

    def for_edit(self) -> dict[str, Any]:
        return {
            "content": self.content,
            "view": self.view,
            "attachments": self.files,
            "allowed_mentions": self.mentions,
        }


def _items(row: Row, number: int) -> list[discord.ui.Item[discord.ui.View]]:
    if not isinstance(row, Menu):
        return [
            discord.ui.Button(
                style=_STYLES[each.style],
                label=shortened(each.label, MAX_LABEL),
                custom_id=each.id,
                row=number,
            )
            for each in row
        ]
    if row.of_people:
        return [
            discord.ui.UserSelect(
                custom_id=row.id, placeholder=row.placeholder, max_values=_MOST_PICKED, row=number
            )
        ]
    options = [
        discord.SelectOption(
            label=each.label, value=each.value, description=each.description, default=each.chosen
        )
        for each in row.entries
    ]
    return [
        discord.ui.Select(
            custom_id=row.id,
            placeholder=row.placeholder,
            options=options,
            min_values=0 if row.several else 1,
            max_values=min(len(options), row.most) if row.several else 1,
            required=not row.several,
            row=number,
        )
    ]


@lru_cache(maxsize=1024)
def _view(rows: tuple[Row, ...]) -> discord.ui.View:
    """Cached, since a table's board has the same buttons turn after turn."""
    view = discord.ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in _items(row, number):
            view.add_item(item)
    # Taps are routed by their ids, and discord.py doesn't keep a view that has stopped.
    view.stop()
    return view


def modal(form: Form) -> discord.ui.Modal:
    dialog = discord.ui.Modal(title=shortened(form.title, 45), custom_id=form.id)
    style = discord.TextStyle.paragraph if form.longest > 100 else discord.TextStyle.short
    dialog.add_item(
        discord.ui.TextInput(
            label=shortened(form.label, 45),
            custom_id="text",
            style=style,
            placeholder=form.example or None,
            default=form.text or None,
            required=form.required,
            max_length=form.longest,
        )
    )
    # As with a view: its answer is routed by its id.
    dialog.stop()
    return dialog


class _Attachment(discord.File):
    def close(self) -> None:
        """discord.py's own leaves the buffer in a reference cycle, which keeps a sent picture for minutes."""


def attachment(content: bytes, filename: str, alt_text: str) -> discord.File:
    return _Attachment(io.BytesIO(content), filename, description=shortened(alt_text, 1024))


class MessageBuilder:
    """Has a queue for the drawing process. Answers use a builder of their own, so as to pass the boards."""

    def __init__(self, name: str) -> None:
        self._pictures = PictureQueue(name)

    @property
    def queued(self) -> int:
        return len(self._pictures)

    async def build(self, draft: Draft) -> Outgoing:
        """With its picture or, if that can't be drawn in time, with the same in words."""
        text, files = draft.text_pinging(draft.ping), []
        if draft.scene is not None and not (draft.picture_optional and self.queued >= _BEHIND):
            draw = _draw_and_keep if draft.cache_picture else draw_board
            if picture := await self._pictures.draw(partial(draw, draft.scene)):
                files.append(attachment(picture, BOARD_FILENAME, draft.alt_text))
            else:
                text = in_words(draft)
        pinged = [discord.Object(user_id) for user_id in draft.ping]
        mentions = discord.AllowedMentions(
            everyone=False, roles=False, users=pinged or False, replied_user=False
        )
        return Outgoing(
            text,
            _view(tuple(row if isinstance(row, Menu) else tuple(row) for row in draft.rows)),
            files,
            mentions,
        )

    async def caught_up(self) -> None:
        await self._pictures.caught_up()

    def close(self) -> None:
        self._pictures.close()
