"""The daily deal: its turns, its result, what is shared of it, and a server's post."""

from collections.abc import Sequence
from dataclasses import replace

from bot.button_ids import Verb
from bot.tables.core.clock import DAY, Clock
from bot.tables.daily.deals import LETTERS, OWN, day_of
from bot.tables.daily.tries import Form
from bot.tables.play.menus import Group
from bot.wording.game import history
from bot.wording.screens import turn
from bot.wording.text import names
from bot.wording.text.draft import Button, Draft, Style, button, fitted, lines, packed
from bot.wording.text.language import _, ngettext, pgettext
from data.daily import Placing, Try
from data.records import Table
from engine import Action
from engine.review import Grade

_DAY_BEFORE_THE_FIRST = 20453
"""So that 1 January 2026 is number 1."""
_SQUARES = {LETTERS[Grade.GOOD]: "✅", LETTERS[Grade.SLIP]: "🟨", LETTERS[Grade.BLUNDER]: "❌"}
_PLACES = 5


def _title(day: int) -> str:
    return "📅 " + _("Daily deal {number}", number=day - _DAY_BEFORE_THE_FIRST)


def play_button() -> Button:
    return button(_("Play today's deal"), Verb.DAILY, style=Style.MAIN)


def back_button(table: Table) -> Button:
    return button(_("Back to my turn"), Verb.SHOW, table.id, style=Style.MAIN)


def _about(going: Try, today: int) -> str | None:
    if going.day != today:
        return "-# " + _("You began this deal on an earlier day. Today's comes after it.")
    if going.grades:
        return None
    return _("Everyone gets these cards today. You have one try, scored on your choices, win or lose.")


def choosing(going: Try, clock: Clock, opened: Group | None = None) -> Draft:
    """A table's own turn, with no hint."""
    table = going.table
    note = lines(f"-# {_title(going.day)}", None if opened else _about(going, day_of(clock.wall())))
    draft = turn.choosing(table, table.seat(OWN), clock, note, None, opened)
    if opened:
        return draft
    return replace(draft, rows=[*draft.rows[:-1], [button(pgettext("button", "Help"), Verb.HELP, table.id)]])


def previewing(going: Try, action: Action) -> Draft:
    return turn.previewing(going.table, going.table.seat(OWN), f"-# {_title(going.day)}", action)


def _marks(done: Try) -> str:
    good, slips, blunders = (done.grades.count(letter) for letter in _SQUARES)
    in_words = (
        ngettext("{count} good play", "{count} good plays", good),
        ngettext("{count} slip", "{count} slips", slips),
        ngettext("{count} blunder", "{count} blunders", blunders),
    )
    return lines(
        "".join(_SQUARES[letter] for letter in done.grades),
        "-# " + " · ".join(map(" ".join, zip(_SQUARES.values(), in_words, strict=True))),
    )


def _streak(days: int) -> str:
    return ngettext("Streak: **{count} day**", "Streak: **{count} days**", days)


def _board(placings: Sequence[Placing], reader_id: int | None = None) -> list[str]:
    """The best five, and the reader. Equal scores share a place, which a Markdown list would renumber."""
    scores = [each.score for each in placings]
    return [
        f"**#{scores.index(each.score) + 1}** {names.escaped(each.name)}: {each.score}"
        for index, each in enumerate(placings)
        if index < _PLACES or each.user_id == reader_id
    ]


def _ending(done: Try) -> str:
    game = done.table.dealt
    if not game.over:
        return _("That is enough choices for a score, so the game stops here.")
    return _("You won the game.") if OWN in game.position.winners else _("The computer won the game.")


def result(done: Try, streak: int, placings: Sequence[Placing], today: int) -> Draft:
    table, reader_id = done.table, done.table.seat(OWN).user_id
    has_company = any(each.user_id != reader_id for each in placings)
    summary = lines(
        _ending(done),
        f"## {_title(done.day)} · {done.score}/100",
        _marks(done),
        f"🔥 {_streak(streak)}" if streak else None,
        *([_("In this server:"), *_board(placings, reader_id)] if has_company else []),
        "-# " + _("The next deal comes {when}.", when=names.when((today + 1) * DAY))
        if done.day == today
        else None,
    )
    buttons = [button(pgettext("button", "Share"), Verb.SHARE, done.day, style=Style.GOOD)]
    if done.costliest:
        at_turn = done.costliest.table.turns_played
        buttons.append(button(_("Retry my costliest choice"), Verb.TRY_AGAIN, table.id, at_turn))
    if done.day != today:
        buttons.append(play_button())
    last_moves = history.history(table, history.first_unseen_turn(table, reader_id), reader_id, brief=True)
    return Draft(fitted("", last_moves, summary), packed(buttons, 3), names=names.mentionable(table.people))


def shared(done: Try, name: str) -> Draft:
    headline = f"{_title(done.day)} · {names.escaped(name)} · **{done.score}/100**"
    return Draft(lines(headline, _marks(done)), [[play_button()]], silent=True)


def post(today: int, yesterdays: Sequence[Placing]) -> Draft:
    text = lines(
        f"## {_title(today)}",
        _("One short game, with the same cards for everyone. Who makes the best choices?"),
        _("Yesterday's best:") if yesterdays else None,
        *_board(yesterdays),
    )
    return Draft(text, [[play_button()]], silent=True)


def cannot_post(channel_id: int) -> str:
    return _(
        "I can't post in {channel}, so nothing was changed. Let me view it and send messages there first.",
        channel=f"<#{channel_id}>",
    )


def in_stats(form: Form | None) -> str:
    if form is None:
        return "📅 " + _("Daily deal: `/aggravation daily` starts your streak.")
    if form.before is None:
        trend = _("Daily deal: **{lately}/100**.", lately=form.lately)
    else:
        trend = ngettext(
            "Daily deal: **{lately}/100** last time, and {before}/100 before that.",
            "Daily deal: **{lately}/100** in your last {count}, and {before}/100 before that.",
            form.days,
            lately=form.lately,
            before=form.before,
        )
    return f"📅 {trend} {_streak(form.streak)}"
