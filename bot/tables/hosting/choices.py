"""Applying choices to a table's options, so that the result always fits its game."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from bot.tables.core.refusal import Reason, Refusal
from data.records import Options
from engine import GAMES, HOUSE_RULES, CardTable, Rank, meaningless, without_meaningless
from engine.card_meanings import SHEET
from engine.reasons import Explanation, Why

Choices = Mapping[str, Any]
"""Options by name, with each house rule as a boolean of its own."""


def usual_meanings(game: str, rank: Rank) -> tuple[str, ...]:
    return GAMES[game].cards.get(rank, SHEET[rank])


def _unlike(game: str, cards: CardTable) -> CardTable:
    return tuple((rank, given) for rank, given in cards if set(given) != set(usual_meanings(game, rank)))


def _carried_into(game: str, options: Options) -> Options:
    """A card table is written against one game, and in another would hide that game's own cards."""
    if game == options.game:
        return options
    arm = options.arm if _allows(game, options.arm) else None
    return without_meaningless(replace(options, game=game, cards=(), arm=arm))


def _allows(game: str, arm: int | None) -> bool:
    return arm is None or arm in GAMES[game].arm_lengths


def with_choices(options: Options, choices: Choices) -> Options:
    """Of the cards and the arm, only what is unlike the game's own is kept."""
    game = choices.get("game", options.game)
    carried = _carried_into(game, options)
    house = frozenset(name for name in HOUSE_RULES if choices.get(name, name in carried.house))
    others = {name: value for name, value in choices.items() if name not in HOUSE_RULES}
    new = replace(carried, house=house, **others)
    if names := meaningless(new):
        why = Explanation(*((Why.NEEDS_CARDS, {"typed": name}) for name in names))
        raise Refusal(Reason.AGAINST_THE_RULES, explanation=why)
    if not _allows(game, new.arm):
        raise Refusal(Reason.NO_SUCH_ARM, game=game, listed=[str(each) for each in GAMES[game].arm_lengths])
    return replace(new, arm=None if new.arm == GAMES[game].arm else new.arm, cards=_unlike(game, new.cards))


class LeftBehind(NamedTuple):
    options: Options
    """The old ones, with no cards or arm but those that were dropped."""
    house: frozenset[str]


def left_behind(options: Options, choices: Choices) -> LeftBehind | None:
    """What these choices drop only because they change the game."""
    carried = _carried_into(choices.get("game", options.game), options)
    cards = () if "cards" in choices or carried.cards else _unlike(carried.game, options.cards)
    arm = None if "arm" in choices or carried.arm else options.arm
    house = (options.house - carried.house).difference(choices)
    return LeftBehind(replace(options, cards=cards, arm=arm), house) if cards or arm or house else None
