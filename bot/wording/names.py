"""People, colours, cards and times in text. Whatever a user wrote stays plain text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.tables.vocabulary import DOTS as DOTS
from bot.wording.language import N_, _, pgettext
from data.records import Seat, Table, Venue
from engine import Card, Colour, Rank
from engine.cards import SUITS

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
_COMPUTERS = {"easy": N_("Computer (easy)"), "normal": N_("Computer (normal)"), "hard": N_("Computer (hard)")}
_JOINER, _ZERO_WIDTH_SPACE = "\u200d", "\u200b"
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def cleaned(text: str, limit: int = 32, fallback: str | None = None) -> str:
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
    line = " ".join("".join(kept).split())[:limit].strip(f" {_JOINER}")
    return line or (_("Player") if fallback is None else fallback)


@lru_cache(maxsize=4096)
def escaped(text: str) -> str:
    """Cleaned text, made inert in a message: no Markdown, mention, link or change of direction."""
    text = re.sub(r"[\\*_~`|\[\]<>#]", r"\\\g<0>", text)
    text = re.sub(r"[@:.](?=\S)|(?<=\\[<#])", lambda match: match[0] + _ZERO_WIDTH_SPACE, text)
    if any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in text):
        return f"\u2068{text}\u2069"
    return text


def former_player() -> str:
    return _("Former player")


def plain_name(seat: Seat, *, with_level: bool = True) -> str:
    """For labels and pictures, which show no Markdown."""
    if seat.user_id is not None:
        return seat.name
    if seat.anonymous:
        return former_player()
    if not with_level:
        return _("Computer")
    return (
        _(_COMPUTERS[seat.level]) if seat.level in _COMPUTERS else _("Computer ({level})", level=seat.level)
    )


def name(seat: Seat) -> str:
    return escaped(plain_name(seat))


def player(seat: Seat) -> str:
    """A person by name, a computer by its colour."""
    return f"{DOTS[seat.colour]} **{name(seat) if seat.user_id is not None else colour(seat.colour)}**"


def mentionable(seats: Iterable[Seat]) -> dict[int, str]:
    return {seat.user_id: name(seat) for seat in seats if seat.user_id is not None}


def of_person(table: Table, user_id: int | None) -> str:
    """Someone who is or was at the table."""
    known = table.seat_of(user_id) or table.participant(user_id)
    return escaped(known.name) if known else former_player()


def author(table: Table, colour: Colour, turn: int) -> str:
    """As `player`, for whoever had the seat on that turn."""
    sitting = table.sitting(colour, turn)
    return f"{DOTS[colour]} **{of_person(table, sitting.user_id) if sitting else _(_COLOURS[colour])}**"


def _in_succession(people: list[str]) -> str:
    match people[-3:]:
        case [first, second, third]:
            return _("{first}, then {second}, then {third}", first=first, second=second, third=third)
        case [first, second]:
            return _("{first}, then {second}", first=first, second=second)
    return people[0]


def authors(table: Table, seat: Seat) -> str:
    """As `player`, for everyone who had the seat in the course of the game."""
    sittings = [each for each in table.sittings if each.colour == seat.colour]
    people = list(dict.fromkeys(of_person(table, each.user_id) for each in sittings))
    if seat.vacant and people:
        people.append(_("a computer"))
    return f"{DOTS[seat.colour]} **{_in_succession(people)}**" if people else player(seat)


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def alternatives(items: Iterable[str]) -> str:
    *others, last = items
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def team(colours: Iterable[Colour]) -> str:
    return " + ".join(map(colour, colours))


def colour(colour: Colour) -> str:
    return _(_COLOURS[colour])


def rank(rank: Rank) -> str:
    return _(_RANKS[rank]) if rank in _RANKS else rank.symbol


def a_card(rank: Rank) -> str:
    return _(_ONE_CARD[rank]) if rank in _ONE_CARD else _("a {number}", number=rank.symbol)


def short(rank: Rank) -> str:
    return _(_RANKS[rank]) if rank is Rank.JOKER else rank.symbol


def face(card: Card) -> str:
    return "🃏" if card.rank is Rank.JOKER else f"{card.rank.symbol}{SUITS[card.suit]}\ufe0e"


def when(wall: float) -> str:
    """Discord shows this as "in 2 minutes", and keeps it current."""
    return f"<t:{int(wall)}:R>"


def plain_venue(venue: Venue) -> str:
    return _("#{channel} in {server}", channel=venue.channel_name, server=venue.server_name)


def linked_venue(venue: Venue) -> str:
    address = f"https://discord.com/channels/{venue.server_id}/{venue.channel_id}"
    label = pgettext("link to a channel", "open")
    return f"{escaped(plain_venue(venue))} · [{label}](<{address}>)"
