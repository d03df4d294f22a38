"""People, colours, cards and times in text. Whatever a user wrote stays plain text."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.tables.core.clock import DAY, HOUR, MINUTE
from bot.tables.parsing.words import DOTS as DOTS
from bot.wording.text.language import N_, _, cached_by_locale, ngettext, pgettext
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
# Names are not translated: people who read different languages talk about the same players and games.
_COMPUTERS = ("Amber", "Moss", "Sky", "Sunny", "Coal", "Snow")
"""By colour, which each name recalls."""
_ANIMALS = (
    *("🦊 Fox", "🦉 Owl", "🐻 Bear", "🐸 Frog", "🐝 Bee", "🦁 Lion", "🦆 Duck", "🐺 Wolf"),
    *("🦀 Crab", "🐐 Goat", "🐼 Panda", "🐯 Tiger", "🐳 Whale", "🦓 Zebra", "🐌 Snail"),
)
_LEVELS = {"easy": N_("easy"), "normal": N_("normal"), "hard": N_("hard"), "expert": N_("expert")}
_LONGEST_IN_A_LABEL = 12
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


def computer(colour: Colour) -> str:
    return _COMPUTERS[colour]


def level(level: str) -> str:
    return _(_LEVELS[level]) if level in _LEVELS else level


def bare_name(seat: Seat) -> str:
    """For pictures, which have a mark of their own for a computer."""
    if seat.user_id is not None:
        return seat.name
    return former_player() if seat.anonymous else computer(seat.colour)


def is_computer(seat: Seat) -> bool:
    return seat.user_id is None and not seat.anonymous


def plain_name(seat: Seat) -> str:
    """For labels, which show no Markdown."""
    return f"{bare_name(seat)} 🤖" if is_computer(seat) else bare_name(seat)


def _shortened(name: str) -> str:
    return name if len(name) <= _LONGEST_IN_A_LABEL else name.split()[0][:_LONGEST_IN_A_LABEL]


def short_names(table: Table) -> dict[Colour, str]:
    """What buttons, hints and the text board call each player, and what a typed play may.

    The colour stands in for a name that is forgotten or shared, or is a colour or a number.
    """
    short = {
        seat.colour: colour(seat.colour) if seat.anonymous else _shortened(bare_name(seat))
        for seat in table.seats
    }
    taken = [each.casefold() for each in (*short.values(), *map(colour, Colour))]
    return {
        its_colour: name
        if taken.count(name.casefold()) == 1 and name[0].isalpha() and not name[-1].isdigit()
        else colour(its_colour)
        for its_colour, name in short.items()
    }


def name(seat: Seat) -> str:
    return escaped(plain_name(seat))


def player(seat: Seat) -> str:
    return f"{DOTS[seat.colour]} **{name(seat)}**"


def mentionable(seats: Iterable[Seat]) -> dict[int, str]:
    return {seat.user_id: name(seat) for seat in seats if seat.user_id is not None}


def of_person(table: Table, user_id: int | None) -> str:
    """Someone who is or was at the table."""
    known = table.seat_of(user_id) or table.participant(user_id)
    return escaped(known.name) if known else former_player()


def on_turn(table: Table, colour: Colour, turn: int) -> str:
    """Whoever had the seat on that turn."""
    sitting = table.sitting(colour, turn)
    return of_person(table, sitting.user_id) if sitting else f"{computer(colour)} 🤖"


def author(table: Table, colour: Colour, turn: int) -> str:
    """As `player`, for whoever had the seat on that turn."""
    return f"{DOTS[colour]} **{on_turn(table, colour, turn)}**"


def _in_succession(people: list[str]) -> str:
    match people[-3:]:
        case [first, second, third]:
            return _("{first}, then {second}, then {third}", first=first, second=second, third=third)
        case [first, second]:
            return _("{first}, then {second}", first=first, second=second)
    return people[0]


def _computer_played_last(table: Table, seat: Seat, since_turn: int | None) -> bool:
    """A seat can be vacant at the end without its turn having come again."""
    if not seat.vacant or since_turn is None:
        return False
    known = [played.move.colour for turn, played in table.recent_turns if turn >= since_turn]
    return seat.colour in known or len(known) < table.turns_played - since_turn


def authors(table: Table, seat: Seat) -> str:
    """As `player`, for everyone who had the seat in the course of the game."""
    sittings = [each for each in table.sittings if each.colour == seat.colour]
    people = list(dict.fromkeys(of_person(table, each.user_id) for each in sittings))
    if sittings and _computer_played_last(table, seat, sittings[-1].end_turn):
        people.append(_("a computer"))
    return f"{DOTS[seat.colour]} **{_in_succession(people)}**" if people else player(seat)


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return _("{others} and {last}", others=", ".join(others), last=last) if others else last


def alternatives(items: Iterable[str]) -> str:
    *others, last = items
    return _("{others} or {last}", others=", ".join(others), last=last) if others else last


def colour(colour: Colour) -> str:
    return _(_COLOURS[colour])


def rank(rank: Rank) -> str:
    return _(_RANKS[rank]) if rank in _RANKS else rank.symbol


def a_card(rank: Rank) -> str:
    return _(_ONE_CARD[rank]) if rank in _ONE_CARD else _("a {number}", number=rank.symbol)


def short(rank: Rank) -> str:
    """As in a card's corner."""
    return _indices().get(rank, rank.symbol)


@cached_by_locale
def _indices() -> dict[Rank, str]:
    return {
        Rank.ACE: pgettext("card index", "A"),
        Rank.JACK: pgettext("card index", "J"),
        Rank.QUEEN: pgettext("card index", "Q"),
        Rank.KING: pgettext("card index", "K"),
        Rank.JOKER: _("Joker"),
    }


def face(card: Card) -> str:
    return "🃏" if card.rank is Rank.JOKER else f"{short(card.rank)}{SUITS[card.suit]}\ufe0e"


def when(wall: float) -> str:
    """Discord shows this as "in 2 minutes", and keeps it current."""
    return f"<t:{int(wall)}:R>"


def duration(seconds: float) -> str:
    if seconds >= 2 * DAY:
        return ngettext("{count:,} day", "{count:,} days", round(seconds / DAY))
    if seconds >= 2 * HOUR:
        return ngettext("{count:,} hour", "{count:,} hours", round(seconds / HOUR))
    return ngettext("{count:,} minute", "{count:,} minutes", max(1, round(seconds / MINUTE)))


def roughly(seconds: float) -> str:
    """As `duration`, without more precision than an estimate has."""
    unit = DAY if seconds >= 2 * DAY else HOUR if seconds >= 2 * HOUR else MINUTE
    return duration(5 * unit * round(seconds / unit / 5) if seconds > 12 * unit else seconds)


def of_game(table: Table) -> str:
    """Such as "🦊 Fox 42": enough to tell a person's games apart."""
    return f"{_ANIMALS[table.id // 90 % len(_ANIMALS)]} {table.id % 90 + 10}"


def game_to_choose(table: Table, reader_id: int | None = None) -> str:
    """For labels. A game with no channel to know it by has its other players, people first."""
    if table.venue.has_channel:
        return of_game(table)
    others = [seat for seat in table.seats if reader_id is None or seat.user_id != reader_id]
    players = ", ".join(_shortened(plain_name(seat)) for seat in sorted(others, key=is_computer))
    return f"{of_game(table)} · {players}" if players else of_game(table)


def plain_venue(venue: Venue) -> str:
    return _("#{channel} in {server}", channel=venue.channel_name, server=venue.server_name)


def game_and_venue(table: Table, reader_id: int | None = None) -> str:
    game = game_to_choose(table, reader_id)
    return f"{game} · {plain_venue(table.venue)}" if table.venue.has_channel else game


def linked_game(table: Table) -> str:
    venue = table.venue
    if not venue.has_channel:
        return f"**{of_game(table)}**"
    address = f"https://discord.com/channels/{venue.server_id}/{venue.channel_id}"
    label = pgettext("link to a channel", "open")
    return f"**{of_game(table)}** · {escaped(plain_venue(venue))} · [{label}](<{address}>)"
