"""Stats, the leaderboard and replays."""

from bot.wording import names
from bot.wording.draft import Draft, fitted, lines
from bot.wording.language import _, ngettext
from bot.wording.position import alt_text
from data.people import Standing
from data.records import Table

_PLACES = 10


def _tally(wins: int, games: int) -> str:
    return ngettext("won {wins:,} of {count:,} game", "won {wins:,} of {count:,} games", games, wins=wins)


def _against_people(standing: Standing) -> str:
    if not standing.games:
        return _("People only: no games yet")
    tally = ngettext(
        "People only: won {wins:,} of {count:,} game",
        "People only: won {wins:,} of {count:,} games",
        standing.games,
        wins=standing.wins,
    )
    rating = _("rating **{rating}**", rating=standing.rating) if standing.is_rated else _("unranked")
    return f"{tally}, {rating}"


def _against_computers(standing: Standing) -> str:
    if not standing.computer_games:
        return _("With computer players: no games yet")
    return ngettext(
        "With computer players: won {wins:,} of {count:,} game",
        "With computer players: won {wins:,} of {count:,} games",
        standing.computer_games,
        wins=standing.computer_wins,
    )


def stats(name: str, standing: Standing) -> Draft:
    return Draft(
        lines(
            _("**{name}** in this server", name=names.escaped(name)),
            _against_people(standing),
            _against_computers(standing),
            "-# " + _("Only games without computer players are rated. Leaving counts as a loss."),
        )
    )


def leaderboard(standings: list[Standing]) -> Draft:
    rated = sorted((each for each in standings if each.is_rated), key=lambda each: -each.rating)
    practised = sorted(
        (each for each in standings if each.computer_games), key=lambda each: -each.computer_wins
    )
    if not rated and not practised:
        return Draft(_("Nobody here is ranked yet: finish a game to be. `/aggravation new` opens one."))
    ratings = [
        f"{place}. **{names.escaped(each.name)}**: {each.rating}, {_tally(each.wins, each.games)}"
        for place, each in enumerate(rated[:_PLACES], 1)
    ]
    apart = [
        f"{place}. **{names.escaped(each.name)}**: {_tally(each.computer_wins, each.computer_games)}"
        for place, each in enumerate(practised[: _PLACES // 2], 1)
    ]
    return Draft(
        fitted(
            lines(
                "## " + _("Leaderboard"),
                *(ratings or [_("No rated games yet: those are games with people only.")]),
                f"**{_('With computer players')}**" if apart else None,
                *apart,
            ),
            [],
            "",
        )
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
    return f"{opening} {alt_text(table.dealt.position, None)}"
