"""A message before it is sent, free of any Discord library."""

import hashlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property

from bot.button_ids import Verb, button_id
from bot.wording.text import language
from rendering import Chart, Guide, Scene, Standings

MAX_TEXT = 2000
MAX_LABEL = 80
MOST_ROWS = ROW_LENGTH = 5
_PHONE_WIDTH = 312
_TIME = re.compile(r"<t:\d+")


class Style(Enum):
    PLAIN = auto()
    MAIN = auto()
    GOOD = auto()
    DANGER = auto()


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    style: Style = Style.PLAIN


@dataclass(frozen=True)
class Entry:
    label: str
    value: str
    description: str | None = None
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    id: str
    entries: tuple[Entry, ...]
    several: bool = False
    most: int = 25
    """How many can be chosen, where several can."""
    of_people: bool = False
    """Discord fills it with the server's members."""


@dataclass(frozen=True)
class Form:
    """A dialog with one box to type in."""

    title: str
    id: str
    label: str
    longest: int
    text: str = ""
    example: str = ""
    required: bool = True


Row = Sequence[Button] | Menu


@dataclass(frozen=True, repr=False)
class Draft:
    text: str
    rows: Sequence[Row] = ()
    scene: Scene | Guide | Chart | Standings | None = None
    alt_text: str = ""
    ping: tuple[int, ...] = ()
    cache_picture: bool = False
    """Whether the picture is worth keeping for a while."""
    names: Mapping[int, str] = field(default_factory=dict)
    """The name of each person whom the text mentions."""
    picture_optional: bool = False
    """Whether the picture may be left out when drawing has fallen behind."""
    deadlines_moved: int = 0
    silent: bool = False
    """Whether, as a public answer, it notifies nobody."""
    locale: str = field(default_factory=language.locale.get, compare=False)
    """The one that it was worded in."""

    def text_pinging(self, pinged: Sequence[int]) -> str:
        """A mention that doesn't ping can show as an unknown user, so it becomes the name.

        Whoever is pinged and not mentioned is added at the top.
        """
        text = lines(" ".join(f"<@{each}>" for each in pinged if f"<@{each}>" not in self.text), self.text)
        for user_id, name in self.names.items():
            if user_id not in pinged:
                text = text.replace(f"<@{user_id}>", name)
        return shortened(text, MAX_TEXT)

    @cached_property
    def digest(self) -> str:
        """Equal for drafts that say the same. A time is news only once the table says that it has moved."""
        rows = [
            repr(row) if isinstance(row, Menu) else [(each.label, each.id, each.style.value) for each in row]
            for row in self.rows
        ]
        said = _TIME.sub(str(self.deadlines_moved or ""), self.text_pinging(())) + repr(rows)
        return hashlib.blake2s(said.encode(errors="replace"), digest_size=8).hexdigest()


def button(label: str, verb: Verb, *arguments: object, style: Style = Style.PLAIN) -> Button:
    return Button(label, button_id(verb, *arguments), style)


def in_rows(buttons: Sequence[Button], most_rows: int = MOST_ROWS) -> list[Row]:
    """As few to a row as will fit: on a phone, a short row keeps each label whole."""
    width = max(1, -(-len(buttons) // most_rows))
    return [buttons[start : start + width] for start in range(0, len(buttons), width)]


def _lines_on_a_phone(row: Sequence[Button]) -> int:
    """Roughly: a row that is too wide wraps."""
    count, used = 1, 0.0
    for each in row:
        width = max(7.2 * len(each.label) + 32, 60)
        count, used = (
            (count + 1, width)
            if used and used + 8 + width > _PHONE_WIDTH
            else (count, used + 8 * bool(used) + width)
        )
    return count


def packed(buttons: Sequence[Button], most_rows: int) -> list[Row]:
    """In order, in the rows that take the least height on a phone."""
    rows: list[list[Button]] = []
    for each in buttons:
        if rows and len(rows[-1]) < ROW_LENGTH and _lines_on_a_phone([*rows[-1], each]) == 1:
            rows[-1].append(each)
        else:
            rows.append([each])
    while len(rows) > most_rows:
        pairs = [
            index for index in range(len(rows) - 1) if len(rows[index]) + len(rows[index + 1]) <= ROW_LENGTH
        ]
        if not pairs:
            return in_rows(buttons, most_rows)
        index = min(pairs, key=lambda index: len(rows[index]) + len(rows[index + 1]))
        rows[index : index + 2] = [rows[index] + rows[index + 1]]
    return [*rows]


def length(text: str) -> int:
    """In UTF-16 units, the most cautious way that Discord could count."""
    return len(text.encode("utf-16-le", "replace")) // 2


def fits(text: str, limit: int) -> bool:
    return 2 * len(text) <= limit or length(text) <= limit


def shortened(text: str, limit: int) -> str:
    if fits(text, limit):
        return text
    return text.encode("utf-16-le", "replace")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + "…"


def lines(*parts: str | None) -> str:
    return "\n".join(part for part in parts if part)


def fitted(before: str, history: Sequence[str], after: str, room: int = MAX_TEXT) -> str:
    """Join the three, dropping the oldest history until they fit in a message."""
    for start in range(len(history) + 1):
        text = lines(before, *history[start:], after)
        if fits(text, room):
            return text
    return shortened(text, room)
