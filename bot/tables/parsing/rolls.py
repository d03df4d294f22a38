"""Reading a typed play in the game with a die. The roll is known, so the text need only say which play."""

import re
from collections.abc import Iterator, Mapping
from itertools import islice, product

from bot.tables.core.refusal import Reason, Refusal
from bot.tables.parsing import words
from bot.tables.parsing.plays import Understood, Vocabulary, every_spelling, likeliest, without_repeats
from bot.tables.parsing.wishes import WAYS
from engine import Action, Discard, Marble, Play, Rank, SeatView
from engine.refusals import why_not, why_not_pass

_MOST_SENTENCES = 256
_WAY = "(?: (?P<way>forward|out|home|centre|hit|hop))?"
_FORMS = [
    re.compile(f"(?: play| move)?{form}")
    for form in (
        " (?P<way>pass)",
        _WAY,
        f" (?P<roll>[1-6]){_WAY}",
        f"(?: (?P<roll>[1-6]))?(?: with)?(?: the)?(?: marble)? (?P<marble>[1-4]){_WAY}",
        "(?:(?: marble)? (?P<marble>[1-4]))? (?P<way>forward) (?P<roll>[1-6])",
    )
]


def _readings(view: SeatView, text: str, vocabulary: Vocabulary) -> Iterator[dict[str, str]]:
    """A lone number is a marble's, and may be the roll too if it is what was rolled."""
    found = [
        {name: part for name, part in match.groupdict().items() if part}
        for language in vocabulary.own
        for sentence in islice(
            product(*(its for _, its in words.meanings(text, language, {}))), _MOST_SENTENCES
        )
        for form in _FORMS
        if (match := form.fullmatch("".join(f" {word}" for word in sentence)))
    ]
    names_a_marble = any("marble" in each and "roll" not in each for each in found)
    for each in filter(None, found):
        if not names_a_marble or int(each.get("roll", 0)) in (0, view.roll):
            yield each


def _fits(view: SeatView, said: dict[str, str], action: Action) -> bool:
    if not isinstance(action, Play) or said.get("way") == "pass":
        return not isinstance(action, Play) and said.get("way") == "pass"
    step = action.steps[0]
    return (
        int(said.get("roll", 0)) in (0, view.roll)
        and int(said.get("marble", 0)) in (0, step.number)
        and ("way" not in said or WAYS[said["way"]](step))
    )


def _refusal(view: SeatView, said: dict[str, str]) -> Refusal:
    position, rolled = view.position, view.hand[0].rank
    if said.get("way") == "pass":
        why = why_not_pass(position, view.ranks, Discard(rolled), view.colour)
    else:
        marble = Marble(position.moved_by(view.colour), int(said["marble"])) if "marble" in said else None
        why = why_not(position, view.colour, view.ranks, Rank(int(said.get("roll", rolled))), marble)
    return Refusal(Reason.AGAINST_THE_RULES, explanation=why)


def read(view: SeatView, text: str, vocabulary: Vocabulary, letters: Mapping[Play, str]) -> Understood:
    unreadable = Understood([], refusal=Refusal(Reason.UNREADABLE_MOVE, typed=text))
    if len(text) > words.LONGEST_TEXT:
        return unreadable
    typed = [word.upper() for word in words.words_of(text)]
    lettered = [play for play, letter in letters.items() if letter in typed]
    if lettered and len(typed) == 1:
        return Understood(lettered, is_sure=True)
    legal = every_spelling(view)
    if not (readings := list(_readings(view, text, vocabulary))):
        # A letter among other words may be a word itself, as in "get a marble out".
        guessed = without_repeats(view, [*likeliest(view, legal, text, vocabulary), *lettered])
        return Understood(guessed) if guessed else unreadable
    fitting = [[action for action in legal if _fits(view, said, action)] for said in readings]
    if not (found := without_repeats(view, (action for its in fitting for action in its))):
        return Understood([], refusal=_refusal(view, readings[0]))
    # Every sense of the words must come to it: another may be the illegal play that was meant.
    return Understood(found, is_sure=len(found) == 1 and all(fitting))
