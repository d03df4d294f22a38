"""Text under /play, /discard and /plan: a listed entry, a button's label, or a person's own words."""

import re
from collections.abc import Iterator, Sequence

from bot.tables.core.die import has_die
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.parsing import plays, rolls
from bot.tables.parsing.phrases import plain
from bot.tables.parsing.plays import Understood
from bot.tables.play import menus, turns
from bot.tables.play.menus import Choice, Group
from bot.wording.game import choices
from bot.wording.lexicons.play_words import readers_vocabulary, vocabulary_for_a_roll
from bot.wording.screens.hand import choice_label
from bot.wording.screens.typed import entry_name, entry_value, is_notice
from bot.wording.text import names
from data.records import Table
from engine import Action, Discard, Play, SeatView

WAIT = "wait"
"""The value of an entry that plays nothing."""
WITHDRAW = "withdraw"
_STAMP = re.compile(r"\(\D+([0-9]{1,9}), \D+([0-9]{6})\)$")
_MOST_PUT_FIRST = 3


def stamp_of(text: str) -> tuple[int, str] | None:
    """The turn and the game for which an entry's value was listed."""
    found = _STAMP.search(text.strip())
    return (int(found[1]) - 1, found[2]) if found else None


def _may_be_label(view: SeatView, text: str, choice: Choice) -> bool:
    """Spares wording hundreds of splits: a play's label opens with its card, and a split's has a dot."""
    if not isinstance(choice, Play) or view.position.rules.variant.has_die:
        return True
    return text.startswith(plain(names.short(choice.rank))) and ("·" in text or not choice.is_split)


def _listable(view: SeatView, text: str) -> list[Choice]:
    found = [*menus.every_form(view), *menus.other_than_plays(view.actions), *menus.by_card(view.plays)]
    wanted = _plain(text)
    return [choice for choice in found if _may_be_label(view, wanted, choice)]


def picked_entry(
    tables: Sequence[Table], user_id: int, text: str, turn: int | None = None
) -> tuple[Table, Choice] | None:
    """The entry that this text is, if it names its game: as listed now, or on that turn."""
    text, found = text.strip(), {}
    for table in tables if text.endswith((")", "…")) else ():
        view = turns.view_of(table, user_id)
        for choice in _listable(view, text):
            value = entry_value(table, view, choice, table.turns_played if turn is None else turn)
            name = entry_name(table, view, choice, with_venue=True)
            if text == value or (text == name and names.of_game(table) in name):
                found[table.id, menus.identity(choice)] = table, choice
    return next(iter(found.values())) if len(found) == 1 else None


def _labels(table: Table, view: SeatView, text: str) -> Iterator[tuple[str, Choice]]:
    for choice in _listable(view, text):
        yield choice_label(view, choice), choice
        yield entry_name(table, view, choice, with_venue=False), choice
    actions = [action for action in view.actions if _may_be_label(view, text, action)]
    for as_text, brief in ((False, False), (False, True), (True, False)):
        buttons = choices.buttons(table, view, actions, as_text=as_text, brief=brief)
        yield from zip((each.label for each in buttons), actions, strict=True)


def _plain(label: str) -> str:
    """The same for a label that is copied from a message, or typed with a full stop."""
    return plain(re.sub(r"[⚠💡*`\\]|(?<!\.)\.\s*$", "", label))


def understand(table: Table, user_id: int, text: str, *, discarding: bool = False) -> Understood:
    if text.strip() == WAIT or is_notice(text):
        return Understood([], refusal=Refusal(Reason.NOT_A_PLAY))
    view, wanted = turns.view_of(table, user_id), _plain(text)
    labelled = [choice for label, choice in _labels(table, view, wanted) if _plain(label) == wanted]
    meant = [action for each in labelled for action in (each.plays if isinstance(each, Group) else [each])]
    if found := plays.without_repeats(
        view, (each for each in meant if isinstance(each, Discard) or not discarding)
    ):
        return Understood(found, is_sure=len(found) == 1 and not isinstance(labelled[0], Group))
    if has_die(table):
        return rolls.read(view, text, vocabulary_for_a_roll(names.short_names(table)), menus.letters(view))
    return plays.read(view, text, readers_vocabulary(names.short_names(table)), discarding=discarding)


def _folded(actions: Sequence[Action]) -> list[Choice]:
    return list(actions) if len(actions) <= menus.COMFORTABLE else menus.top_level(actions)


def offer_of(view: SeatView, understood: Understood) -> list[Choice] | None:
    """The buttons to ask with; None for the whole hand. After a refusal they reach every play."""
    if not understood.refusal:
        return _folded(understood.actions)
    usual = menus.first_choices(view)
    unseen = [each for each in understood.actions[:_MOST_PUT_FIRST] if each not in usual]
    return [*unseen, *usual] if unseen else None
