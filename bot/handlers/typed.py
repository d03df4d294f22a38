"""/play and /discard: a play given as text."""

import re
from collections.abc import Callable

from bot.handlers.ask import Ask
from bot.handlers.turn import arrive, on_turn, pick, show_panel, take_turn
from bot.tables import menus, typed
from bot.tables.menus import Choice
from bot.tables.moment import Refusal
from bot.wording import hand, refusals, replies
from data.records import Table
from engine import Action, Play, SeatView

WAIT = "wait"
_CHOSEN = re.compile(r"#([0-9]{1,15}):([0-9]{1,9}):([0-9a-f]+)")
_MOST_OFFERED = 20

Reader = Callable[[SeatView, str], list[Action]]


def chosen_value(table: Table, choice: Choice) -> str:
    """An autocomplete entry's value, good for this turn only."""
    return f"#{table.id}:{table.turns_played}:{menus.code(table, choice)}"


async def _typed(ask: Ask, text: str, read: Reader) -> None:
    if chosen := _CHOSEN.fullmatch(text.strip()):
        table = await ask.table_by_id(int(chosen[1]))
        if not ask.person.in_dm and table.venue.channel_id != ask.interaction.channel_id:
            raise Refusal(refusals.OTHER_GAMES_CHOICE)
        await pick(ask, table, int(chosen[2]), chosen[3])
        return
    games = await ask.games()
    candidates = on_turn(ask, games)
    if not candidates:
        if len(games) > 1:
            raise Refusal(refusals.NO_TURN_ANYWHERE)
        raise Refusal(refusals.not_your_turn(await arrive(ask, games[0])))
    fitting: list[tuple[Table, list[Action]]] = []
    reason = ""
    for table in candidates:
        try:
            fitting.append((table, read(table.dealt.turn_view, text)))
        except Refusal as refusal:
            reason = refusals.TURN_HAS_COME if text.strip() == WAIT else str(refusal)
    if len(fitting) > 1:
        codes = [(table, menus.code(table, fits[0]) if len(fits) == 1 else None) for table, fits in fitting]
        await ask.private(replies.which_game(codes))
    elif fitting:
        await _play_or_offer(ask, *fitting[0])
    elif len(candidates) > 1:
        await ask.private(replies.which_game([(table, None) for table in candidates], fits_none=True))
    else:
        await arrive(ask, candidates[0])
        await show_panel(
            ask, candidates[0], note=replies.with_legal_plays(reason, candidates[0]), with_board=True
        )


async def _play_or_offer(ask: Ask, table: Table, fits: list[Action]) -> None:
    if len(fits) == 1:
        await take_turn(ask, table, fits[0])
        return
    await arrive(ask, table)
    (card,) = menus.by_card(play for play in fits if isinstance(play, Play))
    offer = card.plays if len(fits) <= _MOST_OFFERED else menus.inside(card)
    await show_panel(ask, table, note=hand.SEVERAL_FIT, offer=offer)


async def play(ask: Ask, move: str) -> None:
    await _typed(ask, move, typed.read_play)


async def discard(ask: Ask, card: str) -> None:
    await _typed(ask, card, lambda view, text: [typed.read_discard(view, text)])
