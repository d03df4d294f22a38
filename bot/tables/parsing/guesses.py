"""The actions that loose words most resemble. A guess lays nothing, so it can afford to be rough."""

from collections.abc import Sequence
from difflib import get_close_matches
from itertools import pairwise

from bot.tables.parsing.wishes import WAYS, holes_of, moved, others
from bot.tables.parsing.words import Lexicon
from engine import Action, Discard, Fold, Give, Play, SeatView

_CARD, _DETAIL, _HINT = 3, 2, 1
"""What a word is worth to an action that it is true of."""


def likely_meanings(word: str, own: Sequence[Lexicon], foreign: Sequence[Lexicon]) -> list[str]:
    """Of a word that the reader's languages lack: it may be unfinished, another language's, or mistyped."""
    known = [each for language in own for each in language]
    begun = [each for each in known if each.startswith(word)] if len(word) > 1 else []
    close = get_close_matches(word, known, n=1, cutoff=0.75) if len(word) > 3 else []
    for words, languages in (([word], foreign), (begun or close, own)):
        if found := [
            meaning for each in words for language in languages for meaning in language.get(each, ())
        ]:
            return found
    return []


def _worth(view: SeatView, action: Action) -> dict[str, int]:
    """The meanings that are true of an action."""
    if isinstance(action, Fold):
        return {"fold": _CARD, "give": _HINT, "discard": _HINT}
    card = {} if view.roll else {action.rank.label.lower(): _CARD}
    if isinstance(action, Give):
        return card | {"give": _DETAIL}
    if isinstance(action, Discard):
        return card | {"discard": _DETAIL, "pass": _DETAIL, "give": _HINT, "fold": _HINT}
    steps = moved(action)
    colours = {marble.colour for marble in others(action)} | {step.colour for step in steps}
    details = [
        *(way for way, does in WAYS.items() if any(map(does, steps))),
        *(name for step in steps for name in (str(step.number), f"marble {step.number}")),
        *(colour.name.lower() for colour in colours),
        *(["partner"] if colours & set(view.position.side(view.colour)) - {view.colour} else []),
        *(["split"] if action.is_split else []),
        *(["start"] if WAYS["out"](steps[0]) else []),
    ]
    hints = [str(holes_of(step)) for step in steps] + [str(marble.number) for marble in others(action)]
    return dict.fromkeys(hints, _HINT) | dict.fromkeys(details, _DETAIL) | card


def guesses(view: SeatView, actions: Sequence[Action], meanings: Sequence[set[str]]) -> list[Action]:
    """The best first, and with it all that are less than one detail behind."""
    words = [
        {f"marble {each}" if before == {"marble"} and each.isdigit() else each for each in word}
        for before, word in zip([set(), *meanings], meanings, strict=False)
        if word
    ]
    numbers = [each for word in meanings for each in sorted(word) if each.isdigit()]
    # Two shares take four numbers. Fewer may all be marbles.
    pairs = set(pairwise(numbers)) if len(numbers) >= 4 else set()

    def score(action: Action) -> float:
        worth = _worth(view, action)
        total = sum(max(worth.get(each, 0) for each in word) / len(word) for word in words)
        if not (isinstance(action, Play) and action.is_split):
            return total
        # Each further marble is true of more words by chance, but seldom of a marble and its distance.
        shares = [(str(step.number), str(holes_of(step))) for step in moved(action)]
        return total + _DETAIL * (sum(share in pairs for share in shares) - len(shares) + 1)

    scores = {action: score(action) for action in actions}
    least = max(max(scores.values(), default=0) - _DETAIL, 0)
    return sorted((each for each in scores if scores[each] > least), key=lambda each: -scores[each])
