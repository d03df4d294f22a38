"""Every word that a typed play may contain, and what it stands for."""

import unicodedata
from enum import Enum, auto

from engine import Colour, Rank

DOTS = dict(zip(Colour, "🟠🟢🔵🟡⚫⚪", strict=True))


class Word(Enum):
    FILLER = auto()
    DISCARD = auto()
    FOLD = auto()
    GIVE = auto()
    ACE_OR_ARTICLE = auto()
    ARTICLE = auto()
    PARTNER = auto()
    # These say what a number beside them is.
    CARD = auto()
    SUIT = auto()
    MARBLE = auto()
    MOVE = auto()
    WITH = auto()
    AS = auto()
    BY = auto()
    STEPS = auto()
    DASH = auto()
    HOLE = auto()
    TO = auto()
    FROM = auto()
    # These say what the play does.
    FORWARD = auto()
    BACK = auto()
    OUT = auto()
    START = auto()
    HOME = auto()
    CENTRE = auto()
    HIT = auto()
    SWAP = auto()
    SPLIT = auto()


Term = Word | Rank | Colour | int
"""Ranks and colours are ints too, so tell them apart by type."""

_WORDS = {
    Word.FILLER: "play use lay please the my of and then on bring go goes",
    Word.DISCARD: "discard",
    Word.FOLD: "fold",
    Word.GIVE: "pass give",
    Word.ACE_OR_ARTICLE: "a",
    Word.ARTICLE: "an",
    Word.PARTNER: "partner partners",
    Word.CARD: "card",
    Word.SUIT: "spades hearts diamonds clubs spade heart diamond club s h d c ♠ ♥ ♦ ♣ ♤ ♡ ♢ ♧",
    Word.MARBLE: "marble marbles m piece peg pawn #",
    Word.MOVE: "move moves",
    Word.WITH: "with using",
    Word.AS: "as",
    Word.BY: "by",
    Word.STEPS: "steps step spaces space holes places spots squares",
    Word.DASH: "-",
    Word.HOLE: "hole",
    Word.TO: "to into onto in enter",
    Word.FROM: "from leave exit",
    Word.FORWARD: "forward forwards fwd ahead plus +",
    Word.BACK: "back backs backward backwards minus −",
    Word.OUT: "out",
    Word.START: "start",
    Word.HOME: "home",
    Word.CENTRE: "centre center middle",
    Word.HIT: "hit hits hitting capture jump jumps",
    Word.SWAP: "swap swaps switch",
    Word.SPLIT: "split",
}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve thirteen"
_CARDS = {
    Rank.ACE: "ace",
    Rank.JACK: "jack j",
    Rank.QUEEN: "queen q",
    Rank.KING: "king k",
    Rank.JOKER: "joker 🃏",
}

TERMS: dict[str, Term] = {
    **{word: term for term, words in _WORDS.items() for word in words.split()},
    **{word: rank for rank, words in _CARDS.items() for word in words.split()},
    **{word: number for number, word in enumerate(_NUMBERS.split(), 1)},
    **{word: colour for colour in Colour for word in (colour.name.lower(), DOTS[colour])},
}
FACES = {
    letter + suit: rank
    for letter, rank in {"a": Rank.ACE, "j": Rank.JACK, "q": Rank.QUEEN, "k": Rank.KING}.items()
    for suit in ("s", "h", "d", "c")
}
"""Such as KH. Only as the first word, because "as" is a word too."""

POSSESSIVE = r"['’]s\b"


def finished(word: str) -> str | None:
    """The word that these letters begin, if they can begin only one."""
    endings = [known for known in TERMS if known.startswith(word)]
    if len(word) < 2 or word in TERMS or len({repr(TERMS[each]) for each in endings}) != 1:
        return None
    return endings[0]


def unaccented(text: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each))
