"""The things that a card can mean, and what each rank means on the sheet."""

from collections.abc import Iterable

from engine.cards import Rank

OUT, SWAP, HIT, SPLIT = "out", "swap", "hit", "split"
ANY = "any"
"""What a wild Joker means. No card table holds it."""

MOST_STEPS = 15
MOST_MEANINGS = 4

MEANINGS = (
    OUT,
    *(f"+{steps}" for steps in range(1, MOST_STEPS + 1)),
    *(f"-{steps}" for steps in range(1, MOST_STEPS + 1)),
    *(f"{SPLIT}{steps}" for steps in range(2, MOST_STEPS + 1)),
    SWAP,
    HIT,
)
"""All that a card table may hold, in the order in which a card lists them."""

SHEET: dict[Rank, tuple[str, ...]] = {rank: (f"+{rank.value}",) for rank in Rank} | {
    Rank.ACE: (OUT, "+1"),
    Rank.FOUR: ("-4",),
    Rank.KING: (OUT,),
    Rank.JOKER: (ANY,),
}


def in_order(meanings: Iterable[str]) -> tuple[str, ...]:
    return tuple(sorted(set(meanings), key=MEANINGS.index))
