"""Wins and ratings, recorded in the transaction that ends a game."""

from dataclasses import replace

from openskill.models import PlackettLuce

from bot.tables.core.transaction import Transaction
from data import people, results
from data.people import Standing
from data.records import Ending, Participant, Table

_MODEL = PlackettLuce()
_WON, _LOST, _LEFT = range(3)


def _lost_by_quitting(table: Table, player: Participant) -> bool:
    return player.forfeited or (player.left_at is None and player.colour == table.resigned)


def _has_result(table: Table, player: Participant) -> bool:
    """Quitting is a loss however the game ends. For those who stayed, it has to be won or played out."""
    if not player.has_played:
        return False
    if _lost_by_quitting(table, player):
        return True
    return player.left_at is None and (player.colour in table.winners or table.ending is Ending.WON)


def is_rated(table: Table) -> bool:
    return table.venue.has_channel and not (table.had_computers or table.options.friendly)


def _kind(table: Table) -> str:
    if table.options.friendly:
        return results.FRIENDLY
    return table.options.level if table.had_computers else results.PEOPLE


def record(table: Table, txn: Transaction) -> None:
    server_id = table.venue.server_id
    before = {each.user_id: people.standing(txn.db, server_id, each.user_id) for each in table.participants}
    for each in table.participants:
        if not _has_result(table, each):
            continue
        won = each.colour in table.winners and each.left_at is None
        results.add(
            txn.db, table, each.user_id, _kind(table), min(table.dealt.position.side(each.colour)), won=won
        )
        standing = replace(before[each.user_id], name=(table.seat_of(each.user_id) or each).name)
        if _kind(table) == results.PEOPLE:
            standing.games += 1
            standing.wins += won
        elif not table.options.friendly:
            standing.computer_games += 1
            standing.computer_wins += won
        if is_rated(table) and each.from_the_deal:
            standing.mu, standing.sigma = _rated(table, each, before)
            each.rating_before, each.rating_after = before[each.user_id].rating, standing.rating
        people.save_standing(txn.db, server_id, each.user_id, standing)


def _rated(table: Table, player: Participant, before: dict[int, Standing]) -> tuple[float, float]:
    """The player's new skill. A leaver's side comes last for the leaver alone, not for their partner."""
    position = table.dealt.position
    dealt_to = {each.colour: before[each.user_id] for each in table.participants if each.from_the_deal}
    own = position.side(player.colour)
    sides = [own, *(side for side in position.sides if player.colour not in side)]
    ranks = [_WON if side[0] in table.winners else _LOST for side in sides]
    if _lost_by_quitting(table, player):
        ranks[0] = _LEFT
    # Someone who has been forgotten counts as a new player.
    skills = [[dealt_to.get(colour, Standing()) for colour in side] for side in sides]
    teams = [[_MODEL.rating(skill.mu, skill.sigma) for skill in side] for side in skills]
    rating = _MODEL.rate(teams, ranks=[float(rank) for rank in ranks])[0][0]
    return rating.mu, rating.sigma
