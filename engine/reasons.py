"""The reasons for which the rules refuse an action, as values that a caller can word in any language."""

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import Any, Self, TypeAlias

from engine.board import Colour
from engine.cards import Rank


def N_(sentence: str) -> str:
    """Marks a sentence for Babel to extract. The engine itself translates nothing."""
    return sentence


class Why(Enum):
    """Each value is a whole sentence, less its full stop, with named places for its facts.

    `number`, `other`, `most`, `fewest` and `roll` are ints and `colour` is a Colour. `rank` and `a_card`
    are Ranks, shown as "King" and "a King". `cards` is a tuple of Ranks, shown as "an Ace or a King".
    `text` is a sentence that is already worded, and `typed` is a person's own text.
    """

    GAME_OVER = N_("The game is over")
    MUST_PLAY = N_("You have a play, so you can't discard")
    NOTHING_TO_DRAW = N_(
        "You have no card to draw: you may draw after your own turn, until the next card is laid"
    )
    MUST_PLAY_NOT_FOLD = N_("You have a play, so you can't fold")
    NO_DISCARDING = N_("Nobody discards at this table: with no play, you fold your whole hand")
    NO_FOLDING = N_("Nobody folds at this table: with no play, you discard one card")
    LAY_IDLE_CARD = N_("With a marble on the track and no play, you lay your {rank} without effect")
    EXCHANGE_FIRST = N_("Nobody plays until everyone has passed a card")
    NOTHING_TO_GIVE = N_("You have no card to pass just now")
    NOT_HELD = N_("You don't hold {a_card}")
    NOT_THAT_WAY = N_("Your {rank} can't be played that way")
    NO_MARBLE_OUT = N_("You have no marble out yet, and only {cards} brings one out")
    KING_ONLY_BRINGS_OUT = N_("A King only brings a marble out of the starting circles")
    ONLY_BRINGS_OUT = N_("Your {rank} only brings a marble out of the starting circles")
    NO_SPLIT = N_("Your {rank} must be shared between two marbles, and that can't be done just now")
    NO_SHARE = N_("Your {rank} must use all {most} steps, and your marbles can't do that just now")
    NO_SWAP = N_("Marble {number} can't swap with any marble just now")
    NO_HIT = N_("Marble {number} can't jump onto an opponent just now")

    OPPONENTS_MARBLE = N_("You can't move {colour}'s marbles")
    PARTNERS_MARBLE = N_(
        "You can bring your partner's marbles out, but not move them until all yours are home"
    )
    ANOTHER_COLOUR = N_("For now your cards move only {colour}'s marbles")
    NO_SUCH_MARBLE = N_("There is no marble {number}")
    IN_START = N_("Marble {number} is in the starting circles, and only {cards} brings it out")
    IN_CENTRE = N_("Marble {number} is in the centre, and only {cards} takes it out")
    LANDS_ON_OWN = N_("Marble {number} would land on your own marble, and you have another play")
    LANDS_ON_PARTNER = N_("Marble {number} would land on your partner's marble, and you have another play")

    ALL_HOME = N_("{colour}'s marbles are all home, and stay there")
    BLOCKED_IN_HOME = N_("Marble {number} can't jump or land on a marble in the home line")
    HOME_MOUTH_BLOCKED = N_(
        "Marble {number} can't go home until the marble at the mouth of the home line moves deeper"
    )
    NEEDLESS_BACK_OUT = N_("Marble {number} backs out of home only when you have no other play")
    STAYS_HOME = N_("Marble {number} is in the home line, and your {rank} can't back it out")
    FULLY_HOME = N_("Marble {number} is as far home as it can go")
    TOO_DEEP = N_("Marble {number} can go only {most} deeper into home")
    NEEDS_EXACTLY = N_("Marble {number} needs exactly {most} to reach home")
    NEEDS_BETWEEN = N_("Marble {number} needs {fewest} to {most} to reach home")

    NO_PASSING = N_("Marble {number} can't pass marble {other}: this table plays No passing")
    OWN_BLOCKS = N_("Marble {number} can't land on marble {other}, which is of its own colour")
    CANNOT_BUMP = N_("Marble {number} can't land on {colour}'s marble: your side holds its home entry")
    SAFE_ON_START = N_("{colour}'s marble {number} is safe on its start hole")
    BLOCKED_BY_START = N_("Marble {number} can't pass or land on {colour}'s marble on its start hole")

    MUST_MOVE = N_("You have a move, so you can't pass")
    NO_CARDS = N_("This game is played with a die, so there are no cards")
    NEEDS_CARDS = N_("“{typed}” has no meaning in the game with a die")
    NOT_ROLLED = N_("You didn't roll a {roll}")
    ROLL_NOT_THAT_WAY = N_("A roll of {roll} can't be played that way")
    ROLL_NO_MARBLE_OUT = N_("You have no marble out yet, and only a roll of 1 or 6 brings one out")
    ROLL_ANOTHER_COLOUR = N_("For now your rolls move only {colour}'s marbles")
    ROLL_IN_START = N_("Marble {number} is in the starting circles, and only a roll of 1 or 6 brings it out")
    ROLL_IN_CENTRE = N_("Marble {number} is in the centre, and only a roll of 1 takes it out")

    TABLE_TOO_LONG = N_("A card table can be at most {most} characters long")
    NOT_AN_ENTRY = N_("“{typed}” needs a card, an equals sign and what the card does, as in 8=-8")
    ENTRIES_RUN_TOGETHER = N_("“{typed}” has more than one equals sign: put a semicolon between cards")
    NOT_A_RANK = N_("“{typed}” is not a card: use A, 2 to 10, J, Q, K or Joker")
    NOT_A_MEANING = N_(
        "“{typed}” is not something a card can do: use out, +1 to +{most}, -1 to -{most}, "
        "split2 to split{most}, share2 to share{shared}, sweep2 to sweep{shared}, swap, hit or jump"
    )
    TWO_READINGS = N_("“{typed}” can be read in two ways: put a comma between meanings")
    JOKERS_ARE_A_RULE = N_("Jokers are switched on and off under House rules")
    RANK_TWICE = N_("The {rank} is listed twice")
    COUNT_OF_MEANINGS = N_("The {rank} needs 1 to {most} meanings")
    NOTHING_BRINGS_OUT = N_("No card in the deck brings a marble out, so one needs the meaning “out”")
    NOTHING_MOVES_ONE = N_("No card in the deck moves exactly one hole, so one needs the meaning “+1”")

    OTHER = N_("{text}")


Part: TypeAlias = tuple[Why, dict[str, Any]]
"""One sentence and its facts."""


def a_card(rank: Rank) -> str:
    return f"{'an' if rank in (Rank.ACE, Rank.EIGHT) else 'a'} {rank.label}"


def _any_of(ranks: Sequence[Rank]) -> str:
    names = [a_card(rank) for rank in ranks]
    return " or ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def _in_english(why: Why, facts: Mapping[str, Any]) -> str:
    shown = {name: fact.label if isinstance(fact, Colour | Rank) else fact for name, fact in facts.items()}
    if "a_card" in facts:
        shown["a_card"] = a_card(facts["a_card"])
    if "cards" in facts:
        shown["cards"] = _any_of(facts["cards"])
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


def explain(why: Why, **facts: int | str | tuple[Rank, ...]) -> Explanation:
    return Explanation((why, facts))


def as_explanation(text: str) -> Explanation:
    """Plain text, such as another author's house rule may give, becomes `Why.OTHER`."""
    return text if isinstance(text, Explanation) else explain(Why.OTHER, text=text)
