"""Reading a play as people type it. Every word must fit, because a card laid is played."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field

from bot.tables.moment import Refusal
from bot.wording import refusals
from bot.wording.plays import action_label
from engine import CENTRE, Action, Colour, Discard, Kind, Marble, Play, Rank, SeatView
from engine.board import at_home
from engine.legal import distinct, legal_spellings
from engine.refusals import MUST_PLAY, not_held, why_not

_RANKS = {word.lower(): rank for rank in Rank for word in (rank.symbol, rank.name)}
_COLOURS = {colour.name.lower(): colour for colour in Colour}
_FILLER = {
    "play",
    "the",
    "my",
    "an",
    "of",
    "marble",
    "m",
    "with",
    "and",
    "then",
    "to",
    "into",
    "move",
    "bring",
}
_SUITS = {"spades", "hearts", "diamonds", "clubs", "spade", "heart", "diamond", "club", "s", "h", "d", "c"}
_NUMBERS = {"one": "1", "two": "2", "three": "3", "four": "4"}

_KEYWORDS: dict[str, Callable[[Play], bool]] = {
    word: test
    for words, test in {
        "out": lambda play: play.steps[0].kind in (Kind.OUT, Kind.LEAVE_CENTRE, Kind.BACK_OUT),
        "start": lambda play: play.steps[0].kind is Kind.OUT,
        "home": lambda play: any(at_home(step.target) for step in play.steps),
        "centre center middle": lambda play: CENTRE in (play.steps[0].origin, play.steps[0].target),
        "back backward backwards": lambda play: play.steps[0].kind in (Kind.BACKWARD, Kind.BACK_OUT),
        "forward forwards": lambda play: len(play.steps) == 1 and play.steps[0].kind is Kind.FORWARD,
        "hit hits": lambda play: any(step.hit for step in play.steps),
        "swap swaps": lambda play: play.is_swap,
        "split": lambda play: play.is_split,
    }.items()
    for word in words.split()
}


@dataclass
class _Request:
    rank: Rank
    discard: bool = False
    keywords: list[str] = field(default_factory=list)
    colours: list[Colour] = field(default_factory=list)
    numbers: list[int] = field(default_factory=list)
    """Marbles, in the order named."""
    shares: list[tuple[int, int]] = field(default_factory=list)
    """A marble and its count, from text such as 2+5."""


def words_of(text: str) -> list[str]:
    text = unicodedata.normalize("NFKC", text[:200]).casefold().replace("🃏", " joker ")
    text = re.sub(r":(spades|hearts|diamonds|clubs):|'s\b|’s\b", " ", text)
    return re.findall(r"[0-9]+\+[0-9]+|[0-9]+|[^\W\d_]+|[^\s♠-♧\ufe0e\ufe0f\u200b·,.:;!#'\"“”‘’()-]", text)


def _parse(text: str) -> _Request | None:
    words = words_of(text)
    discard = "discard" in words
    words = [word for word in words if word not in _FILLER and word != "discard"]
    # "a king" means a King, not an Ace.
    if len(words) > 1 and words[0] == "a" and words[1] in ("ace", "jack", "queen", "king", "joker"):
        del words[0]
    if words and len(words[0]) == 2 and words[0][0] in "ajqk" and words[0][1] in _SUITS:
        words[0] = words[0][0]
    # The card comes first; in "marble 2 7" the first number is no card.
    if not words or words[0] not in _RANKS or re.match(r"\W*(move\W*)?m(arble)?\W*\d", text.casefold()):
        return None
    request = _Request(_RANKS[words[0]], discard)
    for word in (_NUMBERS.get(word, word) for word in words[1:]):
        if word in _KEYWORDS:
            request.keywords.append(word)
        elif word in _COLOURS:
            request.colours.append(_COLOURS[word])
        elif share := re.fullmatch(r"([0-9]+)\+([0-9]+)", word):
            request.shares.append((int(share[1]), int(share[2])))
        elif word.isascii() and word.isdigit():
            request.numbers.append(int(word))
        elif word not in _SUITS:
            return None
    return request


def _fits(request: _Request, play: Play) -> bool:
    involved = {marble.colour for step in play.steps for marble in (step.marble, step.hit) if marble}
    counts = [
        (step.number, len(step.path)) for step in play.steps if step.kind in (Kind.FORWARD, Kind.ENTER_CENTRE)
    ]
    return (
        play.rank is request.rank
        and all(_KEYWORDS[word](play) for word in request.keywords)
        and involved.issuperset(request.colours)
        and [step.number for step in play.steps][: len(request.numbers)] == request.numbers
        and counts[: len(request.shares)] == request.shares
    )


def read_play(view: SeatView, text: str) -> list[Action]:
    """Every distinct action that the text could mean. Refuses, with the reason, if there is none."""
    # A phone sends an autocomplete entry's words, not its value, once the text box has been touched.
    words = words_of(text)
    if quoted := [action for action in view.actions if words_of(action_label(view, action)) == words]:
        return quoted
    request = _parse(text)
    if request is None:
        raise Refusal(refusals.not_understood(text))
    if request.discard:
        return [read_discard(view, text)]
    spellings = legal_spellings(view.position, view.colour, view.ranks)
    if fits := distinct(view.position, (play for play in spellings if _fits(request, play))):
        return list(fits)
    marble = None
    if numbers := request.numbers or [number for number, _ in request.shares]:
        named = [colour for colour in request.colours if colour in view.position.side(view.colour)]
        marble = Marble(named[0] if named else view.position.moved_by(view.colour), numbers[0])
    raise Refusal(why_not(view.position, view.colour, view.ranks, request.rank, marble) + ".")


def read_discard(view: SeatView, text: str) -> Discard:
    if view.plays:
        raise Refusal(f"{MUST_PLAY}.")
    request = _parse(text)
    if request is None or request.numbers or request.shares or request.keywords or request.colours:
        raise Refusal(refusals.not_a_card(text))
    if request.rank not in view.ranks:
        raise Refusal(f"{not_held(request.rank)}.")
    return Discard(request.rank)
