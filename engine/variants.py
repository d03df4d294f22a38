"""The games that a table can play. Each is the sheet's game with a few values changed."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from engine.board import ARM_HOLES, ENTRY_HOLES, MARBLES
from engine.cards import SUITS, Card, Rank

DEFAULT_GAME = "cards"
ARM_LENGTHS = (14, 16, 18, 20)


@dataclass(frozen=True, kw_only=True)
class Variant:
    arm: int = ARM_HOLES
    """Track holes an arm, unless the table chooses another of `arm_lengths`."""
    arm_lengths: tuple[int, ...] = ARM_LENGTHS
    entry: int = ENTRY_HOLES
    """How many holes the home entry lies before the start hole."""
    marbles: int = MARBLES
    has_centre: bool = False
    packs: int | None = 1
    """Of 52 cards. None is the 13 ranks once for each player."""
    jokers: int = 2
    """How many the `jokers` rule adds."""
    round_hands: tuple[int, ...] = (5, 4, 4)
    """The hands that the `rounds` rule deals, over and over."""
    cards: Mapping[Rank, tuple[str, ...]] = field(default_factory=dict)
    """The meanings that differ from the sheet's."""
    house: frozenset[str] = frozenset()
    """The house rules that are always on."""
    always_bumps: bool = False
    """Whether each part of a split bumps a teammate too, and a landing that can't bump is illegal."""
    idle_card: Rank | None = None
    """A player with a marble on the track and no play lays this card without effect, instead of folding."""
    has_die: bool = False
    """Whether a turn is one roll of a die, in place of a card from a hand. `cards` then reads its faces."""
    goes_again: Rank | None = None
    """After this roll, used or not, the same player takes another turn."""
    meaningless: frozenset[str] = frozenset()
    """The options that a table can't have: house rules by name, `cards` (a card table) and `draw`."""

    def pack(self, players: int) -> tuple[Card, ...]:
        """Without Jokers. Beyond four of a rank the suits repeat, so two cards can be equal."""
        copies = players if self.packs is None else self.packs * len(SUITS)
        ranks = (rank for rank in Rank if rank is not Rank.JOKER)
        return tuple(Card(rank, copy % len(SUITS)) for rank in ranks for copy in range(copies))


def _house(*names: str) -> frozenset[str]:
    """With the two rules that every relative has."""
    return frozenset({"stay_home", "own_out_only", *names})


GAMES: dict[str, Variant] = {
    DEFAULT_GAME: Variant(has_centre=True),
    "dice": Variant(
        has_centre=True,
        has_die=True,
        goes_again=Rank.SIX,
        cards={Rank.FOUR: ("+4",), Rank.SIX: ("out", "+6")},
        house=_house("no_passing", "own_blocks", "free_hits"),
        meaningless=frozenset(
            {"cards", "draw", "jokers", "rounds", "exchange", "king_moves", "jack_swaps", "split_seven"}
        ),
    ),
    "keezen": Variant(
        arm=16,
        entry=1,
        packs=None,
        cards={Rank.SEVEN: ("+7", "split7"), Rank.JACK: ("swap",)},
        house=_house("rounds", "blocking_start", "free_hits"),
    ),
    "tock": Variant(
        arm=18,
        packs=None,
        cards={Rank.SEVEN: ("sweep7",), Rank.JACK: ("swap",), Rank.KING: ("out", "+13")},
        house=_house("rounds", "exchange", "blocking_start", "safe_start", "free_hits"),
    ),
    "dog": Variant(
        arm=16,
        entry=0,
        packs=2,
        jokers=6,
        round_hands=(6, 5, 4, 3, 2),
        cards={
            Rank.ACE: ("out", "+1", "+11"),
            Rank.FOUR: ("+4", "-4"),
            Rank.SEVEN: ("sweep7",),
            Rank.JACK: ("swap",),
            Rank.KING: ("out", "+13"),
        },
        house=_house("rounds", "exchange", "jokers", "blocking_start", "safe_start", "free_hits", "laps"),
        idle_card=Rank.JACK,
    ),
    "pegs": Variant(
        arm=18,
        arm_lengths=(16, 18, 20),
        entry=5,
        marbles=5,
        packs=3,
        jokers=6,
        cards={
            Rank.FOUR: ("+4",),
            Rank.SEVEN: ("+7", "split7"),
            Rank.EIGHT: ("-8",),
            **dict.fromkeys((Rank.JACK, Rank.QUEEN, Rank.KING), ("out", "+10")),
            Rank.JOKER: ("jump",),
        },
        house=_house("jokers", "no_passing", "own_blocks", "partner_bump", "threes", "laps"),
        always_bumps=True,
    ),
}
