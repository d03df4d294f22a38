"""A family's own meanings for the cards: reading them as typed, writing them, and checking them."""

import re
import unicodedata
from collections.abc import Iterable

from engine.card_meanings import ANY, MEANINGS, MOST_MEANINGS, MOST_STEPS, OUT, SHEET, in_order
from engine.cards import Rank
from engine.house_rules import rulebook
from engine.reasons import Explanation, Why, explain
from engine.rules import CardTable, Rules

MAX_TYPED_CHARS = 1000
_MOST_QUOTED = 24

_RANKS = {
    name.casefold(): rank
    for rank in Rank
    for name in (rank.symbol, rank.name, f"{rank.name}s", f"{rank.label}s")
} | {"sixes": Rank.SIX, "★": Rank.JOKER}
_SIGNS = {"\N{MINUS SIGN}": "-", "\N{HEAVY MINUS SIGN}": "-", "\N{HEAVY PLUS SIGN}": "+", "、": ",", ":": "="}
_MEANING = re.compile(r"(?:[+-] *|split *)?[^ ,+-]+|[+-]", re.IGNORECASE)


class InvalidCardTable(ValueError):
    """The card table is mistyped, or a game with it could not be finished."""

    def __init__(self, reason: Explanation) -> None:
        super().__init__(reason)
        self.reason = reason


def _mistyped(why: Why, typed: str, **facts: int) -> InvalidCardTable:
    typed = typed.strip()
    quoted = typed if len(typed) <= _MOST_QUOTED else typed[: _MOST_QUOTED - 1] + "…"
    return InvalidCardTable(explain(why, typed=quoted, **facts))


def _plain(character: str) -> str:
    """What a phone's keyboard may have meant by a character."""
    category = unicodedata.category(character)
    if character.isspace():
        return " "
    if category in ("Cc", "Cf", "Cs", "Mn"):
        return ""
    return "-" if category == "Pd" else _SIGNS.get(character, character)


def _read_rank(typed: str) -> Rank:
    if typed.casefold() not in _RANKS:
        raise _mistyped(Why.NOT_A_RANK, typed)
    return _RANKS[typed.casefold()]


def _read_meaning(typed: str) -> str:
    meaning = typed.replace(" ", "").casefold()
    return next((each for each in (meaning, f"+{meaning}") if each in (*MEANINGS, ANY)), typed)


def _read_entry(entry: str) -> list[tuple[Rank, list[str]]]:
    if entry.count("=") > 1:
        raise _mistyped(Why.ENTRIES_RUN_TOGETHER, entry)
    left, equals, right = entry.partition("=")
    names = left.replace(",", " ").split()
    if not (names and equals):
        raise _mistyped(Why.NOT_AN_ENTRY, entry)
    listed = [_read_meaning(each) for each in _MEANING.findall(right)]
    return [(_read_rank(name), listed) for name in names]


def make_card_table(entries: Iterable[tuple[Rank, Iterable[str]]]) -> CardTable:
    """Canonical meanings, checked and put in order. A Joker that means `any` needs no entry."""
    table: dict[Rank, tuple[str, ...]] = {}
    for rank, listed in entries:
        if rank in table:
            raise InvalidCardTable(explain(Why.RANK_TWICE, rank=rank))
        table[rank] = given = tuple(dict.fromkeys(listed))
        unknown = [meaning for meaning in given if meaning not in MEANINGS]
        if unknown and given != SHEET[rank]:
            raise _mistyped(Why.NOT_A_MEANING, unknown[0], most=MOST_STEPS)
        if not 1 <= len(given) <= MOST_MEANINGS:
            raise InvalidCardTable(explain(Why.COUNT_OF_MEANINGS, rank=rank, most=MOST_MEANINGS))
    return tuple((rank, in_order(given)) for rank, given in sorted(table.items()) if given != (ANY,))


def read_card_table(text: str) -> CardTable:
    """From text such as `8=-8; J,Q,K=out,+10`. Whether it can be finished is for `check_card_table`."""
    if len(text) > MAX_TYPED_CHARS:
        raise InvalidCardTable(explain(Why.TABLE_TOO_LONG, most=MAX_TYPED_CHARS))
    lines = unicodedata.normalize("NFKC", text).replace(";", "\n").splitlines()
    entries = ("".join(map(_plain, line)) for line in lines)
    return make_card_table(pair for entry in entries if entry.strip() for pair in _read_entry(entry))


def write_card_table(cards: CardTable) -> str:
    return "; ".join(f"{rank.symbol}={','.join(given)}" for rank, given in cards)


def meanings(rules: Rules, rank: Rank) -> tuple[str, ...]:
    """What a card does at this table, house rules included. A Joker does nothing unless it is dealt."""
    return rulebook(rules).meanings(rank)


def differences(cards: CardTable) -> CardTable:
    """The entries that are unlike the sheet's."""
    return tuple((rank, given) for rank, given in cards if set(given) != set(SHEET[rank]))


def check_card_table(rules: Rules) -> None:
    """Raises InvalidCardTable unless the cards in this table's deck can finish a game."""
    make_card_table(rules.cards)
    available = {meaning for rank in Rank for meaning in meanings(rules, rank)}
    needs = {OUT: Why.NOTHING_BRINGS_OUT, "+1": Why.NOTHING_MOVES_ONE}
    if lacking := [why for meaning, why in needs.items() if meaning not in available]:
        raise InvalidCardTable(Explanation(*((why, {}) for why in lacking)))
