"""The released functions of bot.tables.typed and bot.tables.labels, which read English only."""

import pkgutil
import re
from collections.abc import Callable, Iterable, Mapping

from bot.tables.core.refusal import Reason, Refusal
from bot.tables.parsing import plays, words
from engine import Action, Colour, Discard, SeatView

Reader = Callable[[SeatView, str], list[Action]]


class Unreadable(Refusal):
    """The text names no play, legal or not."""


class Unsure(Refusal):
    """One legal play fits, but the text may have meant something else."""

    def __init__(self, play: Action) -> None:
        super().__init__(Reason.UNSURE)
        self.play = play


def words_of(text: str) -> list[str]:
    found = words.words_of(text[: words.LONGEST_TEXT].replace("🃏", " joker "))
    return [word.casefold() for word in found if word not in "♥#⚠"]


def with_colours(text: str, players: Mapping[str, Colour]) -> str:
    """ "J hits Ben" as "J hits green". A name that could be read as anything else is left alone."""
    for name in sorted(players, key=len, reverse=True):
        if name.replace(" ", "").isalpha() and not words.ENGLISH.keys() & words_of(name):
            text = re.sub(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", players[name].name.lower(), text)
    return text


def labelled(view: SeatView, words: list[str]) -> list[Action]:
    """The actions that these lower-case words are the label of."""
    # Looked up late, because wording is built on bot.tables, which offers this function.
    label = pkgutil.resolve_name("bot.wording.game.plays:action_label")
    return [action for action in view.actions if words_of(label(view, action)) == words]


def _read(view: SeatView, text: str, *, discarding: bool) -> list[Action]:
    found, is_sure, refusal, remark = plays.read(view, text, plays.Vocabulary(), discarding=discarding)
    if remark:
        raise remark
    if refusal and refusal.reason is Reason.AGAINST_THE_RULES:
        raise refusal
    if len(found) == 1 and not is_sure:
        raise Unsure(found[0])
    if refusal or not plays.wishes_in(view, text, plays.Vocabulary(), discarding=discarding):
        raise Unreadable(Reason.UNREADABLE_CARD if discarding else Reason.UNREADABLE_PLAY, typed=text)
    return list(found)


def read_play(view: SeatView, text: str) -> list[Action]:
    """Every action that the text could mean; one alone only if it is certain, and else Unsure is raised."""
    quoted = labelled(view, words_of(text)) if len(text) <= words.LONGEST_TEXT else []
    return quoted or _read(view, text, discarding=False)


def read_discard(view: SeatView, text: str) -> Discard:
    match _read(view, text, discarding=True):
        case [Discard() as only]:
            return only
    raise Unreadable(Reason.UNREADABLE_CARD, typed=text)


def read_discards(view: SeatView, text: str) -> list[Action]:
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
    found = plays.without_repeats(view, found)
    if refusals and len(found) < 2:
        raise Unsure(found[0]) if found else refusals[0]
    return found
