"""What players read about each game and house rule, in options and menus."""

from typing import NamedTuple

from bot.wording.text.language import N_, _, verbatim
from engine import Rank


class HouseWording(NamedTuple):
    title: str
    summary: str
    """At most 100 characters, the limit for a menu entry or an option."""
    detail: str = ""
    """More for the rules page, about a rule that none of its questions covers."""
    card: tuple[Rank, str] | None = None
    """A further use for a card, where the card table doesn't tell it."""


GAME_NAMES = {
    "cards": N_("Aggravation with cards"),
    "dice": N_("Aggravation with a die"),
    "keezen": N_("Keezen"),
    "tock": N_("Tock"),
    "dog": N_("Dog"),
    "pegs": N_("Pegs and Jokers"),
}
GAME_SUMMARIES = {
    "cards": N_("The standard game: five cards in hand, a 4 goes back, and the centre is a shortcut."),
    "dice": N_("The boxed game: a 1 or a 6 comes out, a 6 rolls again, and star holes are shortcuts."),
    "keezen": N_("The Dutch game: Jacks swap, 7s split, and a marble on its start hole blocks the way."),
    "tock": N_("The French-Canadian game: Jacks swap, and a 7 sends back every marble that it passes."),
    "dog": N_(
        "The Swiss game: hands shrink from six cards to two, Jokers are wild, and a 7 hits all it passes."
    ),
    "pegs": N_(
        "The American game: five marbles each, an 8 goes back, and a Joker jumps onto another marble."
    ),
}
"""At most 100 characters each, the limit for a menu entry."""
HOUSE_WORDING = {
    "quick": HouseWording(
        N_("Quick game"), N_("Two marbles each, one already out. Takes about a quarter as long.")
    ),
    "no_passing": HouseWording(N_("No passing"), N_("A marble can't pass another of its own colour.")),
    "safe_start": HouseWording(N_("Safe start"), N_("A marble on its own start hole can't be hit.")),
    "king_moves": HouseWording(N_("Kings move"), N_("A King can also move forward 13.")),
    "jack_swaps": HouseWording(N_("Jacks swap"), N_("A Jack can swap your marble with another colour's.")),
    "split_seven": HouseWording(N_("Split sevens"), N_("A 7 can be shared between two of your marbles.")),
    "jokers": HouseWording(N_("Jokers"), N_("Two Jokers join the deck, and play as any card.")),
    "blocking_start": HouseWording(
        N_("Blocking start"), N_("Nothing passes or lands on a marble on its own start hole.")
    ),
    "stay_home": HouseWording(N_("Stay home"), N_("No marble ever backs out of the home line.")),
    "own_out_only": HouseWording(N_("Own marbles only"), N_("You can't bring a partner's marble out.")),
    "partner_bump": HouseWording(
        N_("Partner's bump"), N_("Landing on a partner's marble sends it to the mouth of its home line.")
    ),
    "threes": HouseWording(N_("Three against three"), N_("Six players in teams make two sides of three.")),
    "rounds": HouseWording(
        N_("Rounds"), N_("Nobody draws: hands of 5, 4 and 4 are dealt. With no play, you fold.")
    ),
    "exchange": HouseWording(
        N_("Exchange"), N_("After each deal, everyone passes one card to a teammate, face down.")
    ),
    "free_hits": HouseWording(N_("Free hits"), N_("Landing on your own side is an ordinary play.")),
    "own_blocks": HouseWording(N_("Own marbles block"), N_("A marble never lands on one of its own colour.")),
    "laps": HouseWording(N_("Extra laps"), N_("A marble that can't go home goes round again.")),
}
PRESET_NAMES = {
    "sheet": N_("The standard rules"),
    "tock": N_("In the style of Tock"),
    "keezen": N_("In the style of Keezen"),
    "jackaroo": N_("In the style of Jackaroo"),
    "pegs": N_("In the style of Pegs and Jokers"),
}
PRESET_DIFFERENCES = {
    "tock": N_("Unlike Tock, an arm has 14 holes, and a 7 is shared by two marbles at most."),
    "keezen": N_("Unlike Keezen, an arm has 14 holes, and one pack serves any number of players."),
    "jackaroo": N_(
        "Unlike Jackaroo, an arm has 14 holes, the deal is 5, 4, 4, and two in a row don't block."
    ),
    "pegs": N_("Unlike the real game, you have four marbles and one pack, and a Joker can be forced."),
}


def game_name(name: str) -> str:
    return _(GAME_NAMES[name])


def game_summary(name: str) -> str:
    return _(GAME_SUMMARIES[name])


def house_wording(name: str) -> HouseWording:
    """In the reader's language."""
    title, summary, detail, card = HOUSE_WORDING[name]
    use = card and (card[0], verbatim(card[1]))
    return HouseWording(verbatim(title), verbatim(summary), verbatim(detail), use)
