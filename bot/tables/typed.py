"""Reading a play as people type it. A card laid is played, so every reading must agree on it."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar

from bot.tables.abilities import abilities
from bot.tables.fitting import fits, spells_out
from bot.tables.labels import labelled
from bot.tables.readings import Reading, every_reading, reasonable
from bot.tables.refusal import Reason, Refusal
from bot.tables.tokens import LONGEST_TEXT
from bot.tables.vocabulary import FACES, POSSESSIVE, TERMS, Word
from engine import Action, Colour, Discard, Fold, Give, Marble, Play, Rank, SeatView
from engine.legal import distinct, legal_spellings
from engine.refusals import EXCHANGE_FIRST, MUST_PLAY, NOTHING_TO_GIVE, not_held, why_not, why_not_pass

Pass = TypeVar("Pass", Discard, Fold)
Reader = Callable[[SeatView, str], list[Action]]


class Unreadable(Refusal):
    """The text names no play, legal or not."""


class Unsure(Refusal):
    """One legal play fits, but the text may have meant something else."""

    def __init__(self, play: Action) -> None:
        super().__init__(Reason.UNSURE)
        self.play = play


def words_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text[:LONGEST_TEXT]).casefold().replace("🃏", " joker ")
    text = re.sub(rf":(spades|hearts|diamonds|clubs):|{POSSESSIVE}", " ", text)
    return re.findall(r"[0-9]+\+[0-9]+|[0-9]+|[^\W\d_]+|[^\s♠-♧\ufe0e\ufe0f\u200b·,.:;!#'\"“”‘’()-]", text)


def with_colours(text: str, players: Mapping[str, Colour]) -> str:
    """ "J hits Ben" as "J hits Green". A name that could be read as anything else is left alone."""
    for name in sorted(players, key=len, reverse=True):
        if name.replace(" ", "").isalpha() and not any(
            word in TERMS or word in FACES for word in words_of(name)
        ):
            text = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", players[name].name.lower(), text)
    return text


def _quoted(view: SeatView, text: str) -> list[Action]:
    """The actions whose label this is. A phone may send an entry's name in place of its value."""
    text = text.strip()
    if re.search(r"-[0-9]", text) or len(text) > LONGEST_TEXT:
        # words_of would drop the minus sign or the end of the text, and no label has either.
        return []
    return labelled(view, [word for word in words_of(text) if word != "⚠"])


def _card_of(view: SeatView, reading: Reading) -> Rank | None:
    """The card named, or else the one whose only distance is named."""
    if reading.cards:
        return reading.cards[0]
    if len(reading.distances) != 1 or reading.far_fetched:
        return None
    goes = {rank: abilities(view.position.rules, rank).distances for rank in Rank}
    cards = [rank for rank in Rank if len(goes[rank]) == 1 and reading.distances[0].among(goes[rank])]
    return max(cards, key=lambda rank: rank in view.ranks, default=None)


def _refusal(view: SeatView, text: str, readings: list[Reading]) -> Refusal:
    for reading in readings:
        if card := _card_of(view, reading):
            marble = None
            if reading.marbles:
                ours = [colour for colour in reading.colours if colour in view.position.side(view.colour)]
                number, colour, _ = reading.marbles[0]
                if colour is None:
                    colour = ours[0] if ours else view.position.moved_by(view.colour)
                marble = Marble(colour, number or 0)
            return Refusal(
                Reason.AGAINST_THE_RULES,
                explanation=why_not(view.position, view.colour, view.ranks, card, marble),
            )
    return Unreadable(Reason.UNREADABLE_PLAY, typed=text)


def read_play(view: SeatView, text: str) -> list[Action]:
    """Every distinct action that the text could mean; one alone only if that is certainly what it means.

    Refuses, with the reason, if there is none, and raises Unsure if the only one is in doubt.
    """
    if quoted := _quoted(view, text):
        return quoted
    every = every_reading(view, text)
    said = {word for reading in every for word in reading.words}
    if Word.DISCARD in said:
        return [read_discard(view, text)]
    if view.must_give:
        return [Give(view.colour, _one_card(view, text))]
    if Word.GIVE in said:
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=NOTHING_TO_GIVE)
    if Word.FOLD in said:
        if every != [Reading(words={Word.FOLD}, far_fetched=True)]:
            raise Unreadable(Reason.UNREADABLE_PLAY, typed=text)
        return [_allowed(view, Fold())]
    readings = reasonable(view.position.rules, every)
    spellings = legal_spellings(view.position, view.colour, view.ranks)
    found: list[Play] = []
    certain = True
    for reading in readings:
        plays = [play for play in spellings if fits(view, reading, play)]
        certain &= any(spells_out(view, reading, play) for play in plays)
        found += plays or [play for play in spellings if fits(view, reading, play, any_order=True)]
    if not (found := distinct(view.position, found)):
        raise _refusal(view, text, [each for each in readings + every if not each.far_fetched] + readings)
    if len(found) == 1 and not certain:
        raise Unsure(found[0])
    return list(found)


def _allowed(view: SeatView, action: Pass) -> Pass:
    if action not in view.actions:
        explanation = EXCHANGE_FIRST if view.exchanging else why_not_pass(view.position, view.ranks, action)
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=explanation)
    return action


def _one_card(view: SeatView, text: str) -> Rank:
    cards = [
        reading.cards[0]
        for reading in every_reading(view, text)
        if reading.names_only_a_card and not reading.doubtful
    ]
    if len(cards) != 1:
        raise Unreadable(Reason.UNREADABLE_CARD, typed=text)
    if cards[0] not in view.ranks:
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=not_held(cards[0]))
    return cards[0]


def read_discard(view: SeatView, text: str) -> Discard:
    if view.plays and len(view.plays) == len(view.actions):
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=MUST_PLAY)
    return _allowed(view, Discard(_one_card(view, text)))


def read_discards(view: SeatView, text: str) -> list[Action]:
    """As `read_discard`, with a result like `read_play`'s."""
    return [read_discard(view, text)]


def read_versions(read: Reader, view: SeatView, versions: Iterable[str]) -> list[Action]:
    """As `read`, for a text that could stand for any of these. Empty if none of them can be read."""
    found: list[Action] = []
    refusals: list[Refusal] = []
    for version in versions:
        try:
            found += read(view, version)
        except Unreadable:
            continue
        except Refusal as refusal:
            refusals.append(refusal)
            found += [refusal.play] if isinstance(refusal, Unsure) else []
    plays = distinct(view.position, [each for each in found if isinstance(each, Play)])
    found = [*plays, *dict.fromkeys(each for each in found if not isinstance(each, Play))]
    if refusals and len(found) < 2:
        # Someone who means an illegal play must not get another.
        raise Unsure(found[0]) if found else refusals[0]
    return found
