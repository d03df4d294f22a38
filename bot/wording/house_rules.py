"""What players read about each house rule. Options, menus and the rules page are built from this."""

from typing import NamedTuple

from engine import Rank


class HouseWording(NamedTuple):
    title: str
    summary: str
    """At most 100 characters, the limit for a menu entry or an option."""
    detail: str = ""
    card: tuple[Rank, str] | None = None
    """A further use for a card, where the engine's single-marble powers don't tell it."""


HOUSE_WORDING = {
    "quick": HouseWording(
        "Quick game",
        "Two marbles each, one already out. Takes about a quarter as long.",
        "Both anywhere in the home line finishes you.",
    ),
    "no_passing": HouseWording(
        "No passing",
        "A marble can't pass another of its own colour.",
        "That holds backwards too. You can still pass your partner.",
    ),
    "safe_start": HouseWording(
        "Safe start",
        "A marble on its own start hole can't be hit.",
        "Nobody can land on it or swap it, but it can be passed.",
    ),
    "king_moves": HouseWording("Kings move", "A King can also move forward 13."),
    "jack_swaps": HouseWording(
        "Jacks swap",
        "A Jack can swap your marble with another colour's.",
        "Both must be on the track. If it's your only play, you must.",
        (Rank.JACK, "swap"),
    ),
    "split_seven": HouseWording(
        "Split sevens",
        "A 7 can be shared between two of your marbles.",
        "Each part must be a legal forward move, and neither may use the centre.",
        (Rank.SEVEN, "split"),
    ),
    "jokers": HouseWording(
        "Jokers",
        "Two Jokers join the deck, and play as any card.",
        "A Joker never backs a marble out of home.",
        (Rank.JOKER, "any card"),
    ),
}
