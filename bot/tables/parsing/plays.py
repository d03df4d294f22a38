"""Reading a typed play. There is no undo, so only an exact pattern lays a card. All else is a guess."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.tables.core.abilities import abilities
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.parsing import forms, words
from bot.tables.parsing.guesses import guesses, likely_meanings
from bot.tables.parsing.wishes import Wish
from bot.tables.parsing.words import Lexicon
from engine import Action, Colour, Discard, Fold, Give, Play, Rank, SeatView
from engine.legal import distinct, legal_plays_in_every_form
from engine.reasons import Explanation
from engine.refusals import EXCHANGE_FIRST, MUST_PLAY, NOTHING_TO_GIVE, not_held, why_not, why_not_pass


class Vocabulary(NamedTuple):
    own: Sequence[Lexicon] = (words.ENGLISH,)
    """A text that lays a card is wholly in one of these."""
    foreign: Sequence[Lexicon] = ()
    """Good for a guess."""
    players: Mapping[str, Colour] = {}


class Understood(NamedTuple):
    actions: Sequence[Action]
    """What the text may mean. With none, there is a refusal."""
    is_sure: bool = False
    """There is one action, and it may be laid unasked."""
    refusal: Refusal | None = None
    """Why the text can't be taken at its word."""
    remark: Refusal | None = None
    """Why a card that is offered as a discard can't be played."""


def every_spelling(view: SeatView) -> list[Action]:
    """The legal actions, with any waiting marble, and a split in any order."""
    plays = legal_plays_in_every_form(view.position, view.colour, view.ranks) if view.plays else []
    return [*plays, *(each for each in view.actions if not isinstance(each, Play))]


def without_repeats(view: SeatView, actions: Iterable[Action]) -> list[Action]:
    unique = dict.fromkeys(actions)
    plays = distinct(view.position, [each for each in unique if isinstance(each, Play)])
    return [*plays, *(each for each in unique if not isinstance(each, Play))]


def _other_than_a_play(view: SeatView, wish: Wish) -> Discard | Give | Fold:
    if wish.card is None:
        return Fold()
    return Give(view.colour, wish.card) if wish.verb == "give" else Discard(wish.card)


def _fitting(view: SeatView, wish: Wish, legal: Sequence[Action]) -> list[Action]:
    if wish.verb:
        return [each for each in legal if each == _other_than_a_play(view, wish)]
    return [each for each in legal if isinstance(each, Play) and wish.fits(view, each)]


def _why_not(view: SeatView, wish: Wish) -> Explanation | None:
    if wish.verb == "give":
        return not_held(wish.card) if view.must_give and wish.card else NOTHING_TO_GIVE
    if view.must_give or view.exchanging:
        return EXCHANGE_FIRST
    if wish.verb == "discard" and len(view.plays) == len(view.actions):
        return MUST_PLAY
    if wish.verb:
        action = Discard(wish.card) if wish.card else Fold()
        return why_not_pass(view.position, view.ranks, action, view.colour)
    holes = -wish.holes if wish.way == "back" else wish.holes
    going_so_far = [rank for rank in Rank if abilities(view.position.rules, rank).distances == {holes}]
    card = wish.card or max(going_so_far, key=lambda rank: rank in view.ranks, default=None)
    return why_not(view.position, view.colour, view.ranks, card, wish.marble) if card else None


def wishes_in(view: SeatView, text: str, vocabulary: Vocabulary, *, discarding: bool = False) -> list[Wish]:
    found = [
        wish
        for language in vocabulary.own
        for wish in forms.wishes(view, [its for _, its in words.meanings(text, language, vocabulary.players)])
    ]
    if discarding or view.must_give:
        verb = "discard" if discarding else "give"
        found = [replace(wish, verb=verb) if wish.is_only_a_card else wish for wish in found]
    return [wish for wish in dict.fromkeys(found) if wish.verb == "discard" or not discarding]


def loose_meanings(text: str, vocabulary: Vocabulary) -> list[set[str]]:
    own, foreign, players = vocabulary
    either = {word: [it for each in own for it in each.get(word, ())] for word in words.words_of(text)}
    return [
        set(known or likely_meanings(word, own, foreign))
        for word, known in words.meanings(text, either, players)
    ]


def likeliest(view: SeatView, legal: Sequence[Action], text: str, vocabulary: Vocabulary) -> list[Action]:
    return without_repeats(view, guesses(view, legal, loose_meanings(text, vocabulary)))


def read(view: SeatView, text: str, vocabulary: Vocabulary, *, discarding: bool = False) -> Understood:
    """With `discarding`, a card alone is the card to discard, and no play is meant."""
    wants_a_card = discarding or view.must_give
    unreadable = Refusal(Reason.UNREADABLE_CARD if wants_a_card else Reason.UNREADABLE_PLAY, typed=text)
    if len(text) > words.LONGEST_TEXT:
        return Understood([], refusal=unreadable)
    legal = [each for each in every_spelling(view) if not (discarding and isinstance(each, Play))]
    wishes = wishes_in(view, text, vocabulary, discarding=discarding)
    fitting = {wish: _fitting(view, wish, legal) for wish in wishes}
    if found := without_repeats(view, (action for its in fitting.values() for action in its)):
        only = found[0]
        # Every sense of the words must come to it: another may be the illegal play that was meant.
        is_agreed = all(
            its and (not isinstance(only, Play) or wish.is_plainly(view, only))
            for wish, its in fitting.items()
        )
        return Understood(found, is_sure=len(found) == 1 and is_agreed)

    guessed = likeliest(view, legal, text, vocabulary)
    if not (wishes and (explanation := _why_not(view, wishes[0]))):
        return Understood(guessed, refusal=None if guessed else unreadable)
    refusal, card = Refusal(Reason.AGAINST_THE_RULES, explanation=explanation), wishes[0].card
    if card and wishes[0].is_only_a_card and Discard(card) in legal:
        return Understood([Discard(card)], remark=refusal)
    return Understood(
        [each for each in guessed if isinstance(each, Play) and each.rank is card], refusal=refusal
    )
