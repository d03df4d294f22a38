"""Turning a typed card table into a lobby's options, or guessing at one that can't be read."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from bot.tables.core.refusal import Reason, Refusal
from bot.tables.parsing.plays import Vocabulary, loose_meanings
from bot.tables.parsing.words import CARDS
from engine import DEFAULT_GAME, GAMES, InvalidCardTable, Rank, make_card_table
from engine.card_meanings import ANY, HIT, OUT, SPLIT, SWAP
from engine.card_table import read_card_entries, rules_needed
from engine.card_words import CardWords, entries_in, folded, phrases_in

_LONGEST_GUESSED = 200
# The cards that end one entry's meanings and open the next entry, as in "8=-8, J,Q,K=10".
_NEXT_CARDS = re.compile(r"(?:\b[^\W\d][,/ ]+)*\w+\s*$")
_USES = {"out": OUT, "start": OUT, "swap": SWAP, "hit": HIT}


def read_card_choices(text: str, words: CardWords, game: str = DEFAULT_GAME) -> dict[str, Any]:
    """Raises a Refusal that says what is mistyped."""
    try:
        entries = read_card_entries(text, words)
        cards = make_card_table(entries)
    except InvalidCardTable as invalid:
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=invalid.reason) from None
    # A wild Joker is one with no entry, and here that would leave it the game's own meaning.
    if (Rank.JOKER, [ANY]) in entries and Rank.JOKER in GAMES[game].cards:
        raise Refusal(Reason.NO_WILD_JOKER, game=game)
    return {"cards": cards, **dict.fromkeys(rules_needed(entries) - GAMES[game].house, True)}


def _sides(entry: str) -> Iterator[tuple[str, str]]:
    """The cards and the meanings of each entry in a text that lacks a semicolon or an equals sign."""
    left, *rights = re.split("[=:]", entry)
    if not rights:
        left, _, right = entry.partition(" ")
        rights = [right]
    for right in rights[:-1]:
        cut = found.start() if (found := _NEXT_CARDS.search(right)) else len(right)
        yield left, right[:cut]
        left = right[cut:]
    yield left, rights[-1]


def _guessed_meanings(text: str, rank: Rank, words: CardWords, vocabulary: Vocabulary) -> Iterator[str]:
    for is_link, part in groupby(re.findall(r"[,/&]|[^\s,/&]+", text), lambda it: folded(it) in words.links):
        phrase = "" if is_link else " ".join(part).strip(".")
        if readings := phrases_in(phrase, words.meanings, ())[0]:
            yield from (each.value for each in readings[0])
            continue
        said = [each for word in loose_meanings(phrase, vocabulary) for each in sorted(word)]
        use = SPLIT if "split" in said else "-" if "back" in said else "+"
        counts = [each for each in said if each.isdigit()]
        if not counts and {"split", "back", "forward"} & set(said):
            counts = [str(rank.value)]
        yield from (_USES[each] for each in said if each in _USES)
        yield from (use + each for each in counts)


def guess_card_table(text: str, words: CardWords, vocabulary: Vocabulary) -> str | None:
    """What a text that can't be read may mean, as one that can. It leaves out no entry."""
    with suppress(InvalidCardTable):
        read_card_entries(text, words)
        return None
    guessed = []
    for entry in entries_in(text, words.headings) if len(text) <= _LONGEST_GUESSED else ():
        for left, right in _sides(entry):
            ranks = [
                CARDS[it] for word in loose_meanings(left, vocabulary) for it in sorted(word) if it in CARDS
            ]
            if not ranks:
                return None
            for rank in ranks:
                meanings = dict.fromkeys(_guessed_meanings(right, rank, words, vocabulary))
                guessed.append(f"{rank.symbol}={','.join(meanings)}")
    with suppress(InvalidCardTable):
        make_card_table(read_card_entries("; ".join(guessed)))
        return "; ".join(guessed) or None
    return None
