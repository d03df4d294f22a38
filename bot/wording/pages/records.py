"""Stats, the leaderboard and replays."""

from collections.abc import Mapping

from bot.button_ids import Verb
from bot.tables.results.standings import Period, Record, rankings
from bot.wording.game.house_rules import game_name
from bot.wording.game.position import alt_text
from bot.wording.text import names
from bot.wording.text.draft import Draft, button, lines
from bot.wording.text.language import N_, _, ngettext
from data.people import Standing
from data.records import Table
from data.results import FRIENDLY, Tally
from engine import DEFAULT_GAME, GAMES
from engine.players import Level

_PLACES = 10
PERIODS = {
    Period.THIS_MONTH: N_("This month"),
    Period.LAST_MONTH: N_("Last month"),
    Period.ALL_TIME: N_("All time"),
    Period.SEASON: N_("Season"),
}


def _tally(wins: int, games: int) -> str:
    return ngettext("won {wins:,} of {count:,} game", "won {wins:,} of {count:,} games", games, wins=wins)


def _against_people(standing: Standing, *, with_rating: bool) -> str:
    if not standing.games:
        return _("People only: no games yet")
    tally = _("People only: {tally}", tally=_tally(standing.wins, standing.games))
    rating = _("rating **{rating}**", rating=standing.rating) if standing.is_rated else _("unranked")
    return f"{tally}, {rating}" if with_rating else tally


def _against_computers(standing: Standing) -> str:
    if not standing.computer_games:
        return _("With computer players: no games yet")
    return _("With computer players: {tally}", tally=_tally(standing.computer_wins, standing.computer_games))


def _by_game(tallies: Mapping[str, Tally]) -> list[str]:
    if tallies.keys() <= {DEFAULT_GAME}:
        return []
    return [
        _("By game:"),
        *(f"- {game_name(each)}: {_tally(*tallies[each])}" for each in GAMES if each in tallies),
    ]


def stats(
    name: str,
    record: Record,
    *,
    in_server: bool = True,
    skill: str | None = None,
    game: str | None = None,
    by_game: Mapping[str, Tally] | None = None,
) -> Draft:
    """`game` is the one to which the record is limited."""
    name, friendlies = names.escaped(name), record.by_kind.get(FRIENDLY)
    levels = [
        f"- {names.level(level)}: {_tally(*record.by_kind[level])}"
        for level in Level
        if level in record.by_kind
    ]
    meetings = [f"- {names.escaped(opponent)}: {won}–{lost}" for opponent, won, lost in record.head_to_head]
    title = (
        _("**{name}** in this server", name=name) if in_server else _("**{name}** in games by DM", name=name)
    )
    return Draft(
        lines(
            f"{title} · {game_name(game)}" if game else title,
            _against_people(record.standing, with_rating=in_server and not game),
            _against_computers(record.standing),
            *levels,
            _("Friendlies: {tally}", tally=_tally(*friendlies)) if friendlies else None,
            *_by_game(by_game or {}),
            _("Head to head, won and lost:") if meetings else None,
            *meetings,
            skill,
            "-# " + _("Only a server's games without computer players are rated. Leaving counts as a loss."),
        )
    )


def _score(standing: Standing) -> str:
    tally = _tally(standing.wins, standing.games)
    return f"{standing.rating}, {tally}" if standing.is_rated else tally


def leaderboard(standings: Mapping[int, Standing], period: Period = Period.ALL_TIME) -> Draft:
    among, practice = ([standings[each] for each in ranked] for ranked in rankings(standings, period))
    places = [
        f"{place}. **{names.escaped(each.name)}**: {_score(each)}"
        for place, each in enumerate(among[:_PLACES], 1)
    ]
    apart = [
        f"{place}. **{names.escaped(each.name)}**: {_tally(each.computer_wins, each.computer_games)}"
        for place, each in enumerate(practice[: _PLACES // 2], 1)
    ]
    if not places:
        none_yet = _("No rated games yet: those are games with people only.")
        places = [
            none_yet
            if apart
            else _("Nobody here is ranked yet: finish a game to be. `/aggravation new` opens one.")
        ]
    text = lines(
        f"## {_('Leaderboard')} · {_(PERIODS[period])}",
        *places,
        "\n**" + _("With computer players") + "**" if apart else None,
        *apart,
    )
    return with_periods(text, period)


def with_periods(text: str, period: Period) -> Draft:
    return Draft(
        text,
        [[button(_(label), Verb.LEADERBOARD, each) for each, label in PERIODS.items() if each is not period]],
    )


def replay_caption(table: Table) -> str:
    players = ", ".join(names.authors(table, seat) for seat in table.seats)
    return "🎞️ " + ngettext(
        "A replay of {count:,} turn: {players}",
        "A replay of {count:,} turns: {players}",
        table.turns_played,
        players=players,
    )


def replay_alt_text(table: Table) -> str:
    opening = _("An animation of the whole game. It ends like this.")
    return f"{opening} {alt_text(table.dealt.position, None, names.short_names(table))}"
