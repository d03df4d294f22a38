"""What players read about each house rule. Options, menus and the rules page are built from this."""

from typing import NamedTuple

from bot.wording.language import N_, _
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
        N_("Quick game"),
        N_("Two marbles each, one already out. Takes about a quarter as long."),
        N_("Both anywhere in the home line finishes you."),
    ),
    "no_passing": HouseWording(
        N_("No passing"),
        N_("A marble can't pass another of its own colour."),
        N_("That holds backwards too. You can still pass your partner."),
    ),
    "safe_start": HouseWording(
        N_("Safe start"),
        N_("A marble on its own start hole can't be hit."),
        N_("Nobody can land on it or swap it, but it can be passed."),
    ),
    "king_moves": HouseWording(N_("Kings move"), N_("A King can also move forward 13.")),
    "jack_swaps": HouseWording(
        N_("Jacks swap"),
        N_("A Jack can swap your marble with another colour's."),
        N_("Both must be on the track. If it's your only play, you must."),
        (Rank.JACK, N_("swap")),
    ),
    "split_seven": HouseWording(
        N_("Split sevens"),
        N_("A 7 can be shared between two of your marbles."),
        N_("Each part must be a legal forward move, and neither may use the centre."),
        (Rank.SEVEN, N_("split")),
    ),
    "jokers": HouseWording(
        N_("Jokers"),
        N_("Two Jokers join the deck, and play as any card."),
        N_("A Joker never backs a marble out of home."),
        (Rank.JOKER, N_("any card")),
    ),
}


def _translated(text: str) -> str:
    # A rule's text has no places, so its braces are only braces. To gettext, "" names the catalogue's header.
    return _(text.replace("{", "{{").replace("}", "}}")) if text else ""


def house_wording(name: str) -> HouseWording:
    """In the reader's language."""
    title, summary, detail, card = HOUSE_WORDING[name]
    use = card and (card[0], _translated(card[1]))
    return HouseWording(_translated(title), _translated(summary), _translated(detail), use)
