"""A first game's tips."""

import random
from dataclasses import replace

import pytest

from bot import practice
from bot.tables.core.transaction import Transaction
from bot.tables.learning import tips
from bot.tables.play import turns
from bot.wording.pages import tips as wording
from data import people
from data.records import Options, Played, PlayedBy, Seat, Standing, Status, Table, Tip, Venue
from data.store import Store
from engine import GAMES, Board, Game, Give, Rules, shuffler
from tests import positions
from tests.bot.rig import faces, picks


def tips_in(message):
    return [line for line in message.content.split("\n") if line.startswith("🎓")]


async def tip_now(rig):
    return " ".join(tips_in(rig.dms(await rig.on_turn())[-1]))


async def after_bens_discard(rig, hand, marbles):
    """Ann's next turn begins with this hand and these marbles."""

    def change(table, txn):
        turns.lay(table, txn, table.game.turn_view.actions[0], PlayedBy.PERSON)
        view = positions.view(hand, **marbles)
        table.game = replace(table.game, position=view.position, hands=(view.hand, *table.game.hands[1:]))

    service = rig.bot.app.tables
    await service.transact(lambda txn: service.apply(txn, rig.table_id, change))
    await rig.wait(0)


async def test_a_first_turn_says_the_aim_and_the_partner_and_keeps_saying_it(rig):
    await rig.game(4)
    table, person = await rig.table(), await rig.on_turn()
    partner = table.seat(table.dealt.position.next_teammate(table.dealt.turn))
    (aim,) = tips_in(rig.dm(person))
    assert "round the board and home" in aim and partner.name in aim
    await rig.restart(down_for=600)
    await rig.command(person, "aggravation pause")
    await rig.command(person, "aggravation resume")
    assert tips_in(await rig.open_panel(person)) == [aim]
    assert not tips_in(rig.board())


async def test_each_rule_is_told_once_when_it_matters(rig):
    await rig.game(2)
    await rig.arrange("2 3 5 6 9")
    assert "Be the first" in await tip_now(rig)
    for hand, marbles, told in [
        ("2 3 5 6 9", {}, "that takes an Ace or a King"),
        ("2 3 5 6 9", {}, "Always do this for me"),
        ("2 3 5 6 9", {"orange": [10], "blue": [13]}, "start all over again"),
        ("2 3 4 6 9", {"orange": [10], "blue": [13]}, "backwards with a 4"),
        ("A 3 5 6 9", {"orange": [5]}, "Only an Ace gets you out"),
        ("2 3 5 6 9", {"orange": [52]}, "exact count"),
        ("10 10 10 10", {"orange": [40, 50]}, "your own side's marbles"),
        ("2 3 5 6 9", {"orange": [20]}, "which card that player laid"),
        ("2 3 5 6 9", {"orange": [20]}, "This game is called"),
        ("A 3 4 6 9", {"orange": [5, 52], "blue": [8]}, ""),
    ]:
        await rig.take_turn("dm")
        await rig.arrange("2 3 5 6 9", turn="blue")
        await after_bens_discard(rig, hand, marbles)
        tip = await tip_now(rig)
        assert told in tip and bool(tip) == bool(told)


@pytest.mark.parametrize("game", ["cards", "tock"])
async def test_a_tip_whose_time_ran_out_is_given_again(rig, game):
    await rig.game(1, game=game, computers=3, pace="live")
    await rig.wait(0)
    aim = await tip_now(rig)
    assert "You win together" in aim
    await rig.miss_turn()
    await rig.wait(0)
    assert (await rig.table()).seat_of(rig.ann.id).missed and await tip_now(rig) == aim
    await rig.take_turn()
    assert await tip_now(rig) != aim


async def tip_for(rig, view, **seat):
    """What a newcomer who knows the aim, and how to come out, is told at this position."""
    seats = [Seat(each, each + 1, each.label, **seat) for each in view.position.colours]
    game, options = Game(view.position, (view.hand, (), (), ()), (), (), view.colour), Options()
    table = Table(1, Venue(1, 1, 1), options, "", 1, 0, Status.PLAYING, seats=seats, game=game, awaited_id=1)

    def choose(db):
        people.save_tips_seen(db, 1, {"cards.aim", "cards.coming_out"})
        tips.keep(table, Transaction(db, 0, 0, None))

    await rig.store.write(choose)
    return wording.line(table, seats[0])


async def test_being_hit_explains_a_hit(rig):
    view = positions.view("2 3", orange=[10])
    assert "start all over" not in await tip_for(rig, view)
    assert "start all over" in await tip_for(rig, view, hits_taken=1)


async def test_only_a_card_that_saves_the_lap_is_said_to(rig):
    short, both = (positions.view(hand, table="2=-1", orange=[10]) for hand in ("2 3", "2 4"))
    assert "backwards" not in await tip_for(rig, short)
    assert "backwards with a 4." in await tip_for(rig, both)


async def test_tips_are_turned_off_from_the_hand(rig):
    await rig.game(2)
    person = await rig.on_turn()
    more = (await person.click(await rig.open_panel(person), label="More")).response
    await person.click(more, label="Turn tips off")
    assert not tips_in(await rig.open_panel(person))
    await rig.take_turn()
    assert "Be the first" in await tip_now(rig)
    await rig.take_turn()
    assert await rig.on_turn() is person
    assert not tips_in(await rig.open_panel(person))


@pytest.mark.parametrize(("game", "is_taught"), [("cards", False), ("keezen", True)])
async def test_a_finished_game_ends_the_tips_of_its_kind(rig, game, is_taught):
    await rig.game(2)
    await rig.everyone_plays()
    await rig.win()
    await rig.game(2, game=game)
    await rig.take_turn()
    await rig.take_turn()
    assert bool(await tip_now(rig)) is is_taught


async def test_a_game_from_before_results_were_kept_counts_as_finished(rig):
    await rig.lobby(2)
    for person in (rig.ann, rig.ben):
        await rig.store.write(
            lambda db, user_id=person.id: people.save_standing(db, rig.guild.id, user_id, Standing(games=1))
        )
    await rig.ann.click(rig.post(), label="Start")
    assert not await tip_now(rig)
    assert not await rig.stored(people.has_finished, rig.ann.id, "dice")


async def test_forgetting_someone_forgets_their_tips(rig):
    await rig.game(3)
    person = await rig.on_turn()
    assert await rig.stored(people.tips_seen, person.id) == {"cards.aim"}
    asked = (await rig.command(person, "aggravation forget-me")).response
    await person.click(asked, custom_id=f"ag:forget:{person.id}")
    assert not await rig.stored(people.tips_seen, person.id)


async def test_with_a_die_the_tips_are_on_the_board_where_the_turn_is_taken(rig):
    await rig.game(2, game="dice", quick=True)
    told = []
    while len(told) < 6 and not await rig.over():
        if (await rig.table()).awaited_id:
            told += tips_in(rig.board())
            await (await rig.on_turn()).click(rig.board(), custom_id=picks(rig.board())[0]["custom_id"])
        await rig.wait(5)
    assert len(told) == 6 and "Be the first" in told[0]
    assert all(told.count(each) <= 2 for each in told)


def _tips_of_a_game(db, name):
    rng = random.Random(1)
    shuffle, colours = shuffler(rng), Board.CROSS.colours
    game, _ = Game.deal(Rules(teams=True, game=name), colours, shuffle)
    seats = [Seat(colour, colour + 1, colour.label) for colour in colours]
    table = Table(1, Venue(1, 1, 1), Options(game=name), "", 1, 0, Status.PLAYING, seats=seats, game=game)
    told = {seat.user_id: [] for seat in seats}
    while not table.game.over and table.turns_played < 200:
        seat = table.seat(table.to_act[0])
        table.awaited_id = seat.user_id
        tips.keep(table, Transaction(db, 0, 0, shuffle))
        if line := wording.line(table, seat):
            assert "\n" not in line and not faces(line)
            told[seat.user_id].append(seat.tip)
        action = rng.choice(table.game.view(seat.colour).actions)
        if isinstance(action, Give):
            table.game = table.game.give(action.colour, action.rank)
        else:
            game, move = table.game.apply(action, shuffle)
            table = replace(table, game=game, recent=[Played(move, PlayedBy.PERSON)])
    return told.values()


OWN_TIPS = {
    "cards": {Tip.BACKWARD},
    "dice": {Tip.ROLL_AGAIN, Tip.HOP, Tip.CENTRE, Tip.NO_PASSING},
    "keezen": {Tip.SWAP, Tip.SPLIT, Tip.FOLD, Tip.BLOCKED_START},
    "tock": {Tip.EXCHANGE, Tip.SWEEP},
    "dog": {Tip.EXCHANGE, Tip.SWAP},
    "pegs": {Tip.JUMP, Tip.BUMP, Tip.BACKWARD},
}


@pytest.mark.parametrize("game", GAMES)
async def test_every_game_teaches_its_own_rules_and_repeats_none(tmp_path, game):
    store = await Store.open(tmp_path / "tips.db")
    try:
        told = await store.write(lambda db: _tips_of_a_game(db, game))
    finally:
        await store.close()
    assert all(each[0] is Tip.AIM and len(set(each)) == len(each) for each in told)
    assert set().union(*told) >= {Tip.COMING_OUT, Tip.HIT, Tip.EXACT_HOME, *OWN_TIPS[game]}


async def test_the_practice_table_opens_as_a_first_game(rig):
    channel, visitor = await practice._deal(rig.env, "cards")
    (tip,) = tips_in(channel.history(viewer=visitor)[-1])
    assert "You win together with" in tip
