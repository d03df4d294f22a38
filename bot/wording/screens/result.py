"""How a game ended."""

from bot.button_ids import Verb
from bot.tables.core.die import has_die
from bot.tables.people import untold
from bot.wording.game.history import first_unseen_turn, move_line
from bot.wording.text import names
from bot.wording.text.draft import Button, Draft, Style, button, fitted, lines
from bot.wording.text.language import N_, _, ngettext, pgettext
from data.records import Ending, Seat, Table

_ENDINGS = {
    Ending.STOPPED: N_("The game was ended early."),
    Ending.TIME_UP: N_("Time is up. The night's post has the standings."),
    Ending.ABANDONED: N_("The game has ended, because everyone left."),
    Ending.EXPIRED: N_("The game has expired, after 14 days without a play."),
    Ending.TOO_LONG: N_("The game has ended with no result: after {turns:,} turns, nobody could finish."),
    Ending.CHANNEL_DELETED: N_("The game has ended, because its channel was deleted."),
}


def headline(table: Table) -> str:
    if table.resigned is not None:
        resigned = _("{name} resigned.", name=names.player(table.seat(table.resigned)))
        return lines(_winners_line(table) if table.winners else None, resigned)
    if table.ending is not Ending.WON:
        return f"**{_(_ENDINGS[table.ending or Ending.STOPPED], turns=table.turns_played)}**"
    return _winners_line(table)


def _winners_line(table: Table) -> str:
    winners = [names.name(table.seat(colour)) for colour in table.winners]
    if len(winners) > 1:
        return "## 🏆 " + _("The team of {names} wins!", names=names.listed(winners))
    return "## 🏆 " + _("{name} wins!", name=winners[0])


def _score(table: Table, seat: Seat) -> str:
    return ngettext(
        "{name}: {count:,} hit given, {taken} taken",
        "{name}: {count:,} hits given, {taken} taken",
        seat.hits_given,
        name=names.authors(table, seat),
        taken=seat.hits_taken,
    )


def _ratings(table: Table) -> str | None:
    changes = [
        f"{names.of_person(table, each.user_id)} **{each.rating_after}** "
        f"({each.rating_after - each.rating_before:+})"
        for each in table.participants
        if each.rating_before is not None and each.rating_after is not None
    ]
    return "📈 " + _("Ratings: {changes}", changes=" · ".join(changes)) if changes else None


def _last_moves(table: Table) -> list[str]:
    """The winning one and, with a die, what befell anyone since they last chose: they may have no DM."""
    told = dict(table.recent_turns[-1:] if table.ending is Ending.WON else [])
    for seat in table.people if has_die(table) else ():
        since = first_unseen_turn(table, seat.user_id)
        told |= {each.turn: each.played for each in untold.moves(table, seat, since)}
    return [move_line(table, turn, told[turn]) for turn in sorted(told)]


def in_full(table: Table, as_text: str | None) -> Draft:
    took = names.duration((table.ended_on or 0) - (table.started_on or 0))
    length = ngettext(
        "**{count:,} turn** in {time}", "**{count:,} turns** in {time}", table.turns_played, time=took
    )
    text = fitted(
        headline(table),
        _last_moves(table),
        lines(length, *(_score(table, seat) for seat in table.seats), _ratings(table), as_text),
    )
    return Draft(text, [buttons(table)])


def buttons(table: Table) -> list[Button]:
    rematch = button(pgettext("button", "Rematch"), Verb.REMATCH, table.id, style=Style.MAIN)
    replay = button(pgettext("button", "Replay"), Verb.REPLAY, table.id)
    review = button(pgettext("button", "Review"), Verb.REVIEW, table.id)
    has_players = any(each.has_played for each in table.participants)
    return [
        *([rematch] if table.people and not table.night else []),
        replay,
        *([review] if has_players else []),
    ]
