"""Ready-made rules, each in the style of a related game. docs/rules.md says how they differ from it."""

from typing import NamedTuple

from engine.card_table import read_card_table
from engine.rules import CardTable, Shortcut


class Preset(NamedTuple):
    shortcut: Shortcut
    house: frozenset[str]
    cards: CardTable


def _relative(cards: str, *house: str) -> Preset:
    return Preset(
        Shortcut.OFF,
        frozenset({"stay_home", "own_out_only", *house}),
        read_card_table(f"7=+7,split7; {cards}"),
    )


PRESETS: dict[str, Preset] = {
    "sheet": Preset(Shortcut.ACE, frozenset(), ()),
    "tock": _relative("J=swap; K=out,+13", "rounds", "exchange", "blocking_start", "safe_start"),
    "keezen": _relative("J=swap", "rounds", "blocking_start"),
    "jackaroo": _relative("A=out,+1,+11; J=swap", "rounds", "blocking_start", "no_passing"),
    "pegs": _relative(
        "4=+4; 8=-8; J,Q,K=out,+10; JOKER=hit", "jokers", "no_passing", "partner_bump", "threes"
    ),
}
