"""The reasons for which the rules refuse an action, as values that a caller can word in any language."""

from collections.abc import Mapping
from enum import Enum
from typing import Any, Self, TypeAlias

from engine.board import Colour
from engine.cards import Rank


def N_(sentence: str) -> str:
    """Marks a sentence for Babel to extract. The engine itself translates nothing."""
    return sentence


class Why(Enum):
    """Each value is a whole sentence, less its full stop, with named places for its facts.

    `number`, `other`, `most` and `fewest` are ints and `colour` is a Colour. `rank` and `a_card` are
    Ranks, shown as "King" and "a King". `text` is a sentence that is already worded.
    """

    GAME_OVER = N_("The game is over")
    MUST_PLAY = N_("You have a play, so you can't discard")
    NOTHING_TO_DRAW = N_(
        "You have no card to draw: you may draw after your own turn, until the next card is laid"
    )
    NOT_HELD = N_("You don't hold {a_card}")
    NOT_THAT_WAY = N_("Your {rank} can't be played that way")
    NO_MARBLE_OUT = N_("You have no marble out yet, and only an Ace or a King brings one out")
    KING_ONLY_BRINGS_OUT = N_("A King only brings a marble out of the starting circles")

    OPPONENTS_MARBLE = N_("You can't move {colour}'s marbles")
    PARTNERS_MARBLE = N_(
        "You can bring your partner's marbles out, but not move them until all yours are home"
    )
    NO_SUCH_MARBLE = N_("There is no marble {number}")
    IN_START = N_("Marble {number} is in the starting circles, and only an Ace or a King brings it out")
    IN_CENTRE = N_("Marble {number} is in the centre, and only an Ace takes it out")
    LANDS_ON_OWN = N_("Marble {number} would land on your own marble, and you have another play")
    LANDS_ON_PARTNER = N_("Marble {number} would land on your partner's marble, and you have another play")

    ALL_HOME = N_("{colour}'s marbles are all home, and stay there")
    BLOCKED_IN_HOME = N_("Marble {number} can't jump or land on a marble in the home line")
    HOME_MOUTH_BLOCKED = N_(
        "Marble {number} can't go home until the marble at the mouth of the home line moves deeper"
    )
    NEEDLESS_BACK_OUT = N_("Marble {number} backs out of home only when you have no other play")
    FULLY_HOME = N_("Marble {number} is as far home as it can go")
    TOO_DEEP = N_("Marble {number} can go only {most} deeper into home")
    NEEDS_EXACTLY = N_("Marble {number} needs exactly {most} to reach home")
    NEEDS_BETWEEN = N_("Marble {number} needs {fewest} to {most} to reach home")

    NO_PASSING = N_("Marble {number} can't pass marble {other}: this table plays No passing")
    SAFE_ON_START = N_("{colour}'s marble {number} is safe on its start hole")
    OTHER = N_("{text}")


Part: TypeAlias = tuple[Why, dict[str, Any]]
"""One sentence and its facts."""


def a_card(rank: Rank) -> str:
    return f"{'an' if rank in (Rank.ACE, Rank.EIGHT) else 'a'} {rank.label}"


def _in_english(why: Why, facts: Mapping[str, Any]) -> str:
    shown = {name: fact.label if isinstance(fact, Colour | Rank) else fact for name, fact in facts.items()}
    if "a_card" in facts:
        shown["a_card"] = a_card(facts["a_card"])
    return why.value.format_map(shown)


class Explanation(str):
    """English text that keeps the reasons and facts from which it was made."""

    parts: tuple[Part, ...]

    def __new__(cls, *parts: Part) -> Self:
        explanation = super().__new__(cls, ". ".join(_in_english(why, facts) for why, facts in parts))
        explanation.parts = parts
        return explanation

    def __reduce__(self) -> tuple[type[Self], tuple[Part, ...]]:
        return type(self), self.parts


def explain(why: Why, **facts: int | str) -> Explanation:
    return Explanation((why, facts))


def as_explanation(text: str) -> Explanation:
    """Plain text, such as another author's house rule may give, becomes `Why.OTHER`."""
    return text if isinstance(text, Explanation) else explain(Why.OTHER, text=text)
