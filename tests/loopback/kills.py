"""Killing the bot at random moments in running games, and checking what survives."""

import asyncio
import random
from collections import Counter

from data import tables
from engine.log import replay
from tests.loopback.people import Party, turn_offered
from tests.loopback.process import until


async def _keep_playing(party, acknowledged):
    turn = 0
    while not party.won:
        await until(lambda turn=turn: party.won or party.offer(turn))
        if offer := party.offer(turn):
            user_id, hand = offer
            offered, button = turn_offered(hand), party.choose(hand)
            # Every tap is a double tap, so that a play applied twice would show.
            taps = [await party.send_tap(user_id, hand, button) for _ in range(2)]
            if not button["label"].endswith("…"):
                acknowledged.append((party, offered, button["label"], taps))
                turn = offered + 1
            for tap in taps:
                await tap.finished.wait()


def _check_plays(bot, plays, tally):
    for party, turn, label, taps in plays:
        accepted = [tap for tap in taps if tap.finished.is_set() and not tap.message["flags"] & 64]
        assert len(accepted) <= 1, "a play was accepted twice"
        if accepted:
            log = bot.query(lambda db, party=party: tables.read_log(db, party.table_id))
            assert len(log) > turn + 1, "an acknowledged play was lost"
            assert log[turn + 1].action.rank.symbol == label.removeprefix("Discard ").split()[0]
            tally["acknowledged plays"] += 1


async def _check_recovery(bot, party):
    table = bot.table(party.table_id)
    position, log = table.game.position, bot.query(lambda db: tables.read_log(db, party.table_id))
    *_, (replayed, _) = replay(position.rules, position.colours, log)
    assert replayed == table.game
    assert len(log) == table.turns_played + 1
    await until(
        lambda: party.won if table.game.over else party.caught_up(table.turns_played), what="catching up"
    )


async def survive_kills(bot, kills, seed, tables_at_once=3):
    rng, tally = random.Random(seed), Counter()
    discord, parties = bot.discord, []
    guild_id = discord.add_guild()
    await bot.start()
    for _ in range(kills):
        parties = [party for party in parties if not party.won]
        while len(parties) < tables_at_once:
            parties.append(Party(discord, guild_id, rng.choice([2, 3, 4]), rng.random()))
            await parties[-1].open()
        plays = []
        players = [asyncio.create_task(_keep_playing(party, plays)) for party in parties]
        await asyncio.sleep(rng.uniform(0.02, 0.8))
        await bot.kill()
        for player in players:
            player.cancel()
        failures = [
            each
            for each in await asyncio.gather(*players, return_exceptions=True)
            if isinstance(each, Exception)
        ]
        assert not failures, failures
        tally["kills"] += 1
        tally["kills with delivery unfinished"] += bool(bot.query(lambda db: tables.ids_to_deliver(db, 0)))
        await bot.start()
        _check_plays(bot, plays, tally)
        for party in parties:
            await _check_recovery(bot, party)
    return tally
