"""Choosing a game and a board, and what follows from it in the lobby and the records."""

import random
import statistics
from dataclasses import replace
from itertools import cycle

import pytest

from bot.tables.hosting import estimates, presets
from bot.tables.hosting.choices import with_choices
from bot.tables.parsing.card_tables import read_card_choices
from bot.tables.people import lobby_seats
from bot.wording.game import cards
from bot.wording.game.house_rules import game_name
from bot.wording.lexicons.card_words import card_words
from bot.wording.pages import our_rules
from bot.wording.text.language import LANGUAGES, speaking
from data.records import Options
from engine import DEFAULT_GAME, GAMES, PRESETS, Rank, Rules, make_card_table, read_card_table
from engine.card_meanings import MEANINGS
from engine.log import replay
from engine.players import Level
from engine.players.match import play_game
from tests.bot.rig import components, refused, said
from tests.bot.tables.hosting.test_our_rules import fill_in, pick
from tests.tables import turns_of_a_game

RELATIVES = [each for each in GAMES if each != DEFAULT_GAME]


def values(menu):
    return [each["value"] for each in menu["options"]]


async def in_first_menu(rig, screen, value):
    return await rig.ann.select(screen, [value], custom_id=components(screen)[0]["custom_id"])


async def board_lengths(rig):
    return (await rig.ann.click(await rig.our_rules(rig.ann), label="Board length…")).response


async def test_the_game_and_the_arm_are_tapped_and_reach_the_deal(rig):
    await rig.lobby(2, computers=1)
    screen = await rig.settings_of(rig.ann)
    assert values(components(screen)[0]) == list(GAMES)
    screen = (await in_first_menu(rig, screen, "dog")).response
    assert "Centre by Ace" not in screen.content and "Dog: who's playing?" in rig.post().content
    assert "20 holes an arm" in said(await in_first_menu(rig, await board_lengths(rig), "20"))
    assert "20 holes an arm" in rig.post().content
    await rig.ann.click(rig.post(), label="Start")
    assert (await rig.table()).game.position.rules == Rules(game="dog", arm=20)


async def test_a_change_of_game_says_what_it_takes_off_and_that_can_be_typed_back(rig):
    await rig.lobby(1, game="keezen", arm=14, quick=True)
    await fill_in(rig.ann, await rig.our_rules(rig.ann), "Type the cards…", "7=+7; J=swap")
    assert (await rig.table()).options.cards == read_card_table("7=+7")
    older_menu = await board_lengths(rig)
    told = said(await in_first_menu(rig, await rig.settings_of(rig.ann), "pegs")).splitlines()
    assert "Keezen" in told[0] and told[1:3] == ["Board: 14 holes an arm", "Cards: 7 = 7"]
    assert (await rig.table()).options == Options(game="pegs", house=frozenset({"quick"}))
    assert "16, 18 or 20 holes" in refused(await in_first_menu(rig, older_menu, "14"))
    await fill_in(rig.ann, await rig.our_rules(rig.ann), "Type the cards…", told[2])
    assert (await rig.table()).options.cards == read_card_table("7=+7")


async def test_a_channels_last_cards_do_not_hide_another_games(rig):
    await rig.game(1, computers=1, preset="tock")
    await rig.confirm_end(rig.ann)
    opened = await rig.command(rig.ann, "aggravation new", game="dog")
    assert "7 = 7 or split 7" in opened.followups[-1].content
    assert (await rig.bot.app.tables.in_channel(rig.channel.id)).options.cards == ()


async def test_a_games_own_rules_are_always_on_and_its_standard_rules_keep_the_game(rig):
    await rig.lobby(1, game="pegs", jokers=True, safe_start=True)
    screen = await rig.our_rules(rig.ann)
    assert "House rules: Safe start\n-# Always on in this game: No passing, Jokers" in screen.content
    assert GAMES["pegs"].house.isdisjoint(values(components(screen)[2]))
    screen = (await fill_in(rig.ann, screen, "Type the cards…", "Joker=any")).response
    assert "can't be any card" in screen.content
    question = (await pick(rig, screen, "preset", "sheet")).response
    assert "These are the standard rules" in said(await rig.ann.click(question, label="Replace them"))
    assert (await rig.table()).options == Options(game="pegs")


async def test_a_server_defaults_the_game_and_a_preset_or_saved_set_brings_its_own(rig):
    manager = rig.member("Manager", manage_guild=True)
    assert "Tock" in said(await rig.command(manager, "aggravation settings", game="tock"))
    await rig.lobby(1, arm=20)
    await fill_in(rig.ann, await rig.our_rules(rig.ann), "Save for me…", "Long")
    await rig.lobby(1, rig.guild.create_text_channel("old"), preset="keezen")
    assert lobby_seats.rules_of(await rig.table()) == Rules(**PRESETS["keezen"]._asdict())
    await rig.command(manager, "aggravation settings", reset="game")
    await rig.lobby(1, rig.guild.create_text_channel("saved"), preset="long")
    assert (await rig.table()).options == Options(game="tock", arm=20)


async def test_the_lists_of_presets_have_room_for_every_saved_set(rig):
    def save_all(txn):
        for number in range(presets.MOST_SAVED):
            for owner in (None, rig.guild.id):
                presets.save(txn, rig.ann.id, owner, f"Set {number}", Options())

    await rig.bot.app.tables.transact(save_all)
    await rig.lobby(1)
    listed = values(components(await rig.our_rules(rig.ann))[0])
    assert listed[:3] == ["sheet", "jackaroo", "Set 0"] and len(listed) == 22
    completed = await rig.ann.autocomplete(rig.channel, "aggravation new", "preset", "")
    assert [each["value"] for each in completed] == listed


@pytest.mark.parametrize("language", LANGUAGES)
def test_in_every_game_the_printed_cards_read_back_and_a_cards_menu_fits(language):
    rng, dealt = random.Random(language), next(turns_of_a_game(2, seed=1))
    for game in (name for name, variant in GAMES.items() if not variant.has_die):
        own = make_card_table((rank, rng.sample(MEANINGS, 4)) for rank in rng.sample(list(Rank), 5))
        plain = Options(game=game, house=frozenset({"jokers"}))
        table = replace(dealt, game=None, options=with_choices(plain, {"cards": own}))
        with speaking(language):
            menu = our_rules.overview(table, [], manages_server=False).rows[1]
            for text in (
                cards.changed(lobby_seats.rules_of(table)),
                our_rules.cards_form(table).text,
                "\n".join(f"{each.label} = {each.description}" for each in menu.entries),
            ):
                assert with_choices(plain, read_card_choices(text, card_words(), game)) == table.options
        for rank in Rank:
            offered = {each.value for each in our_rules.one_card(table, rank).rows[0].entries}
            assert {"share7", "sweep7", "jump"} <= offered and len(offered) <= 25


@pytest.mark.parametrize(
    ("game", "quick"),
    [
        pytest.param(game, quick, marks=() if (game, quick) == ("tock", True) else pytest.mark.slow)
        for game in RELATIVES
        for quick in (True, False)
    ],
)
async def test_a_whole_game_is_recorded_and_rematched(rig, game, quick):
    await rig.game(2 if quick else 4, game=game, arm=16, quick=quick)
    if GAMES[game].has_die:
        # Its DMs come only to those who ask for them.
        for person in rig.people[: 2 if quick else 4]:
            await person.user.slash("hand")
    for way in cycle(["dm", "panel", "command"]):
        if await rig.over():
            break
        await rig.take_turn(way)
    table = await rig.table()
    *_, (replayed, _) = replay(table.game.position.rules, table.game.position.colours, await rig.log())
    assert replayed == table.game and "wins" in rig.post().content
    won = int(table.seat_of(rig.ann.id).colour in table.winners)
    assert ((await rig.standing(rig.ann)).mu > 25) == won
    assert f"- {game_name(game)}: won {won} of 1 game" in said(
        await rig.command(rig.ann, "aggravation stats")
    )
    assert f"People only: won {won} of 1" in said(await rig.command(rig.ann, "aggravation stats", game=game))
    in_another = said(await rig.command(rig.ann, "aggravation stats", game=DEFAULT_GAME))
    assert "People only: no games yet" in in_another and "Ben" not in in_another
    await rig.ann.click(rig.post(), label="Rematch")
    assert (await rig.bot.app.tables.in_channel(rig.channel.id)).options == table.options


@pytest.mark.slow
@pytest.mark.parametrize("game", RELATIVES)
def test_a_games_estimated_length_is_near_that_of_games_it_was_not_set_by(game):
    rules = Rules(teams=True, game=game, arm=20)
    lengths = [play_game(rules, [Level("greedy")] * 4, 2, number).turns for number in range(20)]
    assert estimates.turns(rules, 4) == pytest.approx(statistics.median(lengths), rel=0.25)


async def test_card_screens_left_open_change_nothing_once_the_game_has_a_die(rig):
    await rig.lobby(1, jokers=True)
    overview = await rig.our_rules(rig.ann)
    texts = ("Joker=any", "Joker=jump", "8=-8", "Q=", "")
    forms = [await rig.ann.click(overview, label="Type the cards…") for _ in texts]
    joker = (await pick(rig, await rig.our_rules(rig.ann), "card", str(Rank.JOKER.value))).response
    cards_menu, button = await rig.our_rules(rig.ann), await rig.our_rules(rig.ann)
    await in_first_menu(rig, await rig.settings_of(rig.ann), "dice")
    answers = [
        said(await rig.ann.submit_modal(form, {"text": text}))
        for form, text in zip(forms, texts, strict=True)
    ]
    answers += [
        said(await in_first_menu(rig, joker, "jump")),
        said(await pick(rig, cards_menu, "card", str(Rank.JOKER.value))),
        said(await rig.ann.click(button, label="Type the cards…")),
    ]
    assert all("no meaning in the game with a die" in each for each in answers), answers
    assert (await rig.table()).options == Options(game="dice")


async def test_after_the_deal_the_rules_screens_tell_an_onlooker_that_they_can_watch(rig):
    await rig.lobby(1, computers=1)
    await rig.command(rig.ben, "aggravation join")
    await rig.ann.click(await rig.settings_of(rig.ann), label="Host without playing")
    settings, overview = await rig.settings_of(rig.ann), await rig.our_rules(rig.ann)
    await rig.ann.click(rig.post(), label="Start")
    assert "You can watch" in refused(await rig.ann.click(settings, label="Our rules…"))
    assert "You can watch" in refused(await rig.ann.click(overview, label="Type the cards…"))
    assert "You can watch" in refused(await pick(rig, overview, "card", str(Rank.ACE.value)))


async def test_house_rules_that_a_die_has_no_use_for_are_named_as_they_go(rig):
    manager = rig.member("Manager", manage_guild=True)
    await rig.command(manager, "aggravation settings", jokers=True, safe_start=True)
    await rig.lobby(1)
    in_lobby = await in_first_menu(rig, await rig.settings_of(rig.ann), "dice")
    for answer in (in_lobby, await rig.command(manager, "aggravation settings", game="dice")):
        note, dropped, *_ = said(answer).splitlines()
        assert "taken them off" in note and dropped == "House rules: Jokers"


async def test_a_servers_settings_give_a_game_no_centre_or_drawing_that_it_lacks(rig):
    manager = rig.member("Manager", manage_guild=True)
    assert "centre by Ace · cards drawn for you" in said(await rig.command(manager, "aggravation settings"))
    assert "a turn · no centre\n" in said(await rig.command(manager, "aggravation settings", game="keezen"))
