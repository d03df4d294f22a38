"""People, colours, cards and times in text. Whatever a user wrote stays plain text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.wording.language import N_, _
from data.records import Seat, Table, Venue
from engine import Card, Colour, Rank
from engine.cards import SUITS

DOTS = dict(zip(Colour, "🟠🟢🔵🟡⚫⚪", strict=True))
FORMER_PLAYER = "Former player"
_COLOURS = (N_("Orange"), N_("Green"), N_("Blue"), N_("Yellow"), N_("Black"), N_("White"))
_RANKS = {
    Rank.ACE: N_("Ace"),
    Rank.JACK: N_("Jack"),
    Rank.QUEEN: N_("Queen"),
    Rank.KING: N_("King"),
    Rank.JOKER: N_("Joker"),
}
_ONE_CARD = {
    Rank.ACE: N_("an Ace"),
    Rank.EIGHT: N_("an 8"),
    Rank.JACK: N_("a Jack"),
    Rank.QUEEN: N_("a Queen"),
    Rank.KING: N_("a King"),
    Rank.JOKER: N_("a Joker"),
}
_JOINER, _ZERO_WIDTH_SPACE = "\u200d", "\u200b"
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def cleaned(text: str, limit: int = 32, fallback: str = "Player") -> str:
    """One short line, without invisible controls or towers of combining marks."""
    kept: list[str] = []
    marks = 0
    for character in text[: limit * 8]:
        category = unicodedata.category(character)
        marks = marks + 1 if category in ("Mn", "Me") else 0
        if character.isspace() or character in _BLANK_LETTERS:
            kept.append(" ")
        elif marks <= 2 and (category not in ("Cc", "Cf", "Cs") or character == _JOINER):
            kept.append(character)
    return " ".join("".join(kept).split())[:limit].strip(f" {_JOINER}") or fallback


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    """Cleaned text, made inert in a message: no Markdown, mention, link or change of direction."""
    text = re.sub(r"[\\*_~`|\[\]<>#]", r"\\\g<0>", text)
    text = re.sub(r"[@:.](?=\S)|(?<=\\[<#])", lambda match: match[0] + _ZERO_WIDTH_SPACE, text)
    if any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text):
        return f"\u2068{text}\u2069"
    return text


def plain_name(seat: Seat, *, with_level: bool = True) -> str:
    """For labels and pictures, which show no Markdown."""
    if seat.user_id is not None:
        return seat.name
    if seat.anonymous:
        return FORMER_PLAYER
    return f"Computer ({seat.level})" if with_level else "Computer"


def name(seat: Seat) -> str:
    return escaped(plain_name(seat))


def player(seat: Seat) -> str:
    """A person by name, a computer by its colour."""
    return f"{DOTS[seat.colour]} **{name(seat) if seat.user_id is not None else seat.colour.label}**"


def mentionable(seats: Iterable[Seat]) -> dict[int, str]:
    return {seat.user_id: name(seat) for seat in seats if seat.user_id is not None}


def of_person(table: Table, user_id: int | None) -> str:
    """Someone who is or was at the table."""
    known = table.seat_of(user_id) or table.participant(user_id)
    return escaped(known.name) if known else FORMER_PLAYER


def author(table: Table, colour: Colour, turn: int) -> str:
    """As `player`, for whoever had the seat on that turn."""
    sitting = table.sitting(colour, turn)
    return f"{DOTS[colour]} **{of_person(table, sitting.user_id) if sitting else colour.label}**"


def authors(table: Table, seat: Seat) -> str:
    """As `player`, for everyone who had the seat in the course of the game."""
    sittings = [each for each in table.sittings if each.colour == seat.colour]
    people = list(dict.fromkeys(of_person(table, each.user_id) for each in sittings))
    if seat.vacant and people:
        people.append("a computer")
    return f"{DOTS[seat.colour]} **{', then '.join(people[-3:])}**" if people else player(seat)


def listed(items: Iterable[str], last: str = "and") -> str:
    *others, final = items
    return f"{', '.join(others)} {last} {final}" if others else final


def alternatives(items: Iterable[str]) -> str:
    *others, last = items
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def team(colours: Iterable[Colour]) -> str:
    return " + ".join(colour.label for colour in colours)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def colour(colour: Colour) -> str:
    return _(_COLOURS[colour])


def rank(rank: Rank) -> str:
    return _(_RANKS[rank]) if rank in _RANKS else rank.symbol


def a_card(rank: Rank) -> str:
    return _(_ONE_CARD[rank]) if rank in _ONE_CARD else _("a {number}", number=rank.symbol)


def short(rank: Rank) -> str:
    return rank.label if rank is Rank.JOKER else rank.symbol


def face(card: Card) -> str:
    return "🃏" if card.rank is Rank.JOKER else f"{card.rank.symbol}{SUITS[card.suit]}\ufe0e"


def when(wall: float) -> str:
    """Discord shows this as "in 2 minutes", and keeps it current."""
    return f"<t:{int(wall)}:R>"


def plain_venue(venue: Venue) -> str:
    return f"#{venue.channel_name} in {venue.server_name}"


def linked_venue(venue: Venue) -> str:
    address = f"https://discord.com/channels/{venue.server_id}/{venue.channel_id}"
    return f"{escaped(plain_venue(venue))} · [open](<{address}>)"
