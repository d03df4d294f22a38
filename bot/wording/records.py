"""Stats, the leaderboard and replays."""

from bot.wording import names
from bot.wording.draft import Draft, fitted, lines
from bot.wording.position import alt_text
from data.people import Standing
from data.records import Table

_PLACES = 10


def _tally(wins: int, games: int) -> str:
    return f"won {wins:,} of {names.counted(games, 'game')}"


def stats(name: str, standing: Standing) -> Draft:
    rating = f"rating **{standing.rating}**" if standing.is_rated else "unranked"
    people = f"{_tally(standing.wins, standing.games)}, {rating}"
    computers = _tally(standing.computer_wins, standing.computer_games)
    return Draft(
        lines(
            f"**{names.escaped(name)}** in this server",
            f"People only: {people if standing.games else 'no games yet'}",
            f"With computer players: {computers if standing.computer_games else 'no games yet'}",
            "-# Only games without computer players are rated. Leaving counts as a loss.",
        )
    )


def leaderboard(standings: list[Standing]) -> Draft:
    rated = sorted((each for each in standings if each.is_rated), key=lambda each: -each.rating)
    practised = sorted(
        (each for each in standings if each.computer_games), key=lambda each: -each.computer_wins
    )
    if not rated and not practised:
        return Draft("Nobody here is ranked yet: finish a game to be. `/aggravation new` opens one.")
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
                "## Leaderboard",
                *(ratings or ["No rated games yet: those are games with people only."]),
                "**With computer players**" if apart else None,
                *apart,
            ),
            [],
            "",
        )
    )


def replay_caption(table: Table) -> str:
    players = ", ".join(names.authors(table, seat) for seat in table.seats)
    return f"🎞️ A replay of {names.counted(table.turns_played, 'turn')}: {players}"


def replay_alt_text(table: Table) -> str:
    return f"An animation of the whole game. It ends like this. {alt_text(table.dealt.position, None)}"
