"""A family's own meanings for the cards: reading them as typed, writing them, and checking them."""

import re
from collections.abc import Iterable

from engine.card_meanings import (
    ANY,
    HIT,
    JUMP,
    MEANINGS,
    MOST_MEANINGS,
    MOST_SHARED,
    MOST_STEPS,
    OUT,
    SHEET,
    in_order,
)
from engine.card_words import ENGLISH, CardWords, Phrase, entries_in, phrases_in
from engine.cards import Rank
from engine.house_rules import rulebook
from engine.reasons import Explanation, Why, explain
from engine.rules import CardTable, Rules
from engine.variants import DEFAULT_GAME, GAMES

MAX_TYPED_CHARS = 1000
_MOST_QUOTED = 24
_TOO_MANY_HITS = 0.8
"""As a share of the deck: eleven ranks. With ten, a game is sometimes finished."""


class InvalidCardTable(ValueError):
    """The card table is mistyped, or a game with it could not be finished."""

    def __init__(self, reason: Explanation) -> None:
        super().__init__(reason)
        self.reason = reason


def _mistyped(why: Why, typed: str, **facts: int) -> InvalidCardTable:
    typed = typed.strip()
    quoted = typed if len(typed) <= _MOST_QUOTED else typed[: _MOST_QUOTED - 1] + "…"
    return InvalidCardTable(explain(why, typed=quoted, **facts))


def _read_ranks(typed: str, words: CardWords) -> list[Rank]:
    readings, unread = phrases_in(typed, words.ranks, words.links)
    if len(readings) != 1:
        raise _mistyped(Why.NOT_A_RANK, unread or typed)
    return [each.value for each in readings[0]]


def _read_meanings(typed: str, ranks: list[Rank], words: CardWords) -> list[str]:
    readings, unread = phrases_in(typed, words.meanings, words.links)
    if len(readings) > 1:
        raise _mistyped(Why.TWO_READINGS, typed)
    found: tuple[Phrase[str], ...] = readings[0] if readings else ()
    is_jokers = set(ranks) == {Rank.JOKER}
    if len(found) > 1 or not is_jokers:
        unread = next((each.typed for each in found if each.value == ANY), unread)
    if not unread:
        return [each.value for each in found]
    parts = _mistyped(Why.NOT_A_MEANING, unread, most=MOST_STEPS, shared=MOST_SHARED).reason.parts
    if is_jokers:
        parts = ((Why.JOKERS_ARE_A_RULE, {}), *parts)
    raise InvalidCardTable(Explanation(*parts))


def _read_entry(entry: str, words: CardWords) -> list[tuple[Rank, list[str]]]:
    left, *right = re.split("[=:]", entry)
    if len(right) > 1:
        raise _mistyped(Why.ENTRIES_RUN_TOGETHER, entry)
    if not (right and (ranks := _read_ranks(left, words))):
        raise _mistyped(Why.NOT_AN_ENTRY, entry)
    listed = _read_meanings(right[0], ranks, words)
    return [(rank, listed) for rank in ranks]


def make_card_table(entries: Iterable[tuple[Rank, Iterable[str]]], game: str = DEFAULT_GAME) -> CardTable:
    """Canonical meanings, checked and put in order.

    A Joker that means `any` gets no entry, so it is refused in a game whose Joker has a meaning of its own.
    """
    table: dict[Rank, tuple[str, ...]] = {}
    for rank, listed in entries:
        if rank in table:
            raise InvalidCardTable(explain(Why.RANK_TWICE, rank=rank))
        table[rank] = given = tuple(dict.fromkeys(listed))
        unknown = [meaning for meaning in given if meaning not in MEANINGS]
        if unknown and given != GAMES[game].cards.get(rank, SHEET[rank]):
            raise _mistyped(Why.NOT_A_MEANING, unknown[0], most=MOST_STEPS, shared=MOST_SHARED)
        if not 1 <= len(given) <= MOST_MEANINGS:
            raise InvalidCardTable(explain(Why.COUNT_OF_MEANINGS, rank=rank, most=MOST_MEANINGS))
    return tuple((rank, in_order(given)) for rank, given in sorted(table.items()) if given != (ANY,))


def read_card_entries(text: str, words: CardWords = ENGLISH) -> list[tuple[Rank, list[str]]]:
    """Each card that the text lists, with its meanings, for `make_card_table` to check."""
    if len(text) > MAX_TYPED_CHARS:
        raise InvalidCardTable(explain(Why.TABLE_TOO_LONG, most=MAX_TYPED_CHARS))
    return [pair for entry in entries_in(text, words.headings) for pair in _read_entry(entry, words)]


def read_card_table(text: str, words: CardWords = ENGLISH) -> CardTable:
    """From text such as `8=-8; J,Q,K=out,+10`. Whether it can be finished is for `check_card_table`."""
    return make_card_table(read_card_entries(text, words))


def rules_needed(entries: Iterable[tuple[Rank, object]]) -> frozenset[str]:
    """The house rules that typed entries turn on: to say what a Joker does is to ask for Jokers."""
    return frozenset({"jokers"} if Rank.JOKER in dict(entries) else ())


def write_card_table(cards: CardTable) -> str:
    return "; ".join(f"{rank.symbol}={','.join(given)}" for rank, given in cards)


def _entry_without(entry: str, dropped: set[Rank], words: CardWords) -> str:
    """An entry whose cards can't be read stays as it is."""
    try:
        left, right = re.split("[=:]", entry)
        ranks = _read_ranks(left, words)
    except ValueError:
        return entry
    if dropped.isdisjoint(ranks):
        return entry
    kept = ",".join(rank.symbol for rank in ranks if rank not in dropped)
    return kept and f"{kept}={right}"


def amend_typed(text: str, before: CardTable, after: CardTable, words: CardWords = ENGLISH) -> str:
    """A typed table, mistakes and all, with a change that has since been made to the cards some other way."""
    changed = {rank for rank, _ in set(before) ^ set(after)}
    if not (text and changed):
        return text
    new = write_card_table(tuple(each for each in after if each not in before))
    old = (_entry_without(entry, changed, words) for entry in entries_in(text, words.headings))
    return "; ".join(filter(None, [new, *old]))[:MAX_TYPED_CHARS]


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


def hits_outrun_moves(rules: Rules) -> bool:
    """Whether marbles are sent back faster than they can walk home, though a way home exists.

    A `hit` is compulsory, so the few single steps are nearly all undone. One longer move can be enough to
    get through. `check_card_table` lets such a table pass, since stored games must still replay.
    """
    cards = [meanings(rules, card.rank) for card in rulebook(rules).deck()]
    only_steps = {each for card in cards for each in card} <= {OUT, "+1", HIT, JUMP, ANY}
    return only_steps and cards.count((HIT,)) / len(cards) >= _TOO_MANY_HITS
