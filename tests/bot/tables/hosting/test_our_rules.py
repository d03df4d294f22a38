"""Presets, card tables and saved rules, from the lobby to the last move."""

import random
from dataclasses import replace
from itertools import cycle

import pytest
from bot.tables.typed import read_play

from bot.tables.core.clock import HOUR
from bot.tables.hosting import lobby, presets
from bot.wording.game import cards, rules
from bot.wording.game.plays import action_label
from bot.wording.lexicons.card_words import card_words
from bot.wording.pages import our_rules
from bot.wording.rules_page.card_statements import EachCard
from bot.wording.text import names
from bot.wording.text.draft import length
from bot.wording.text.language import LANGUAGES, speaking
from data import saved_rules, servers
from data.records import Options, Pace
from engine import (
    HOUSE_RULES,
    PRESETS,
    Card,
    Colour,
    InvalidCardTable,
    Rank,
    Rules,
    differences,
    make_card_table,
    meanings,
    read_card_table,
)
from engine.card_meanings import MEANINGS
from engine.log import replay
from tests.bot.rig import components, faces, labels, picks, refused, said
from tests.bot.wording.test_turn_screen import every_screen, play_buttons
from tests.tables import turns_of_a_game


async def pick(rig, screen, verb, *values, person=None):
    (menu,) = [
        each["custom_id"] for each in components(screen) if each["custom_id"].startswith(f"ag:{verb}:")
    ]
    return await (person or rig.ann).select(screen, list(values), custom_id=menu)


async def fill_in(person, screen, label, text):
    return await person.submit_modal(await person.click(screen, label=label), {"text": text})


@pytest.mark.slow
@pytest.mark.parametrize("quick", [True, False])
@pytest.mark.parametrize("preset", list(PRESETS)[1:])
async def test_a_whole_game_of_each_preset(rig, preset, quick):
    await rig.game(3, computers=3 if preset == "pegs" else 1, preset=preset.upper(), quick=quick)
    for way in cycle(["dm", "panel", "command", "typed"]):
        if await rig.over():
            break
        await rig.take_turn(way)
        assert not faces(rig.post().content)
    table = await rig.table()
    assert len(table.winners) == (3 if preset == "pegs" else 2)
    assert "wins" in rig.post().content
    *_, (replayed, _) = replay(table.game.position.rules, table.game.position.colours, await rig.log())
    assert replayed == table.game


async def test_the_host_changes_a_preset_saves_it_and_picks_it_next_time(rig):
    await rig.lobby(2)
    screen = await rig.our_rules(rig.ann)
    assert "These are the standard rules" in screen.content
    screen = (await pick(rig, screen, "preset", "jackaroo")).response
    assert "Unlike Jackaroo" in screen.content and "In the style of Jackaroo" in rig.post().content
    screen = (await pick(rig, (await pick(rig, screen, "card", "8")).response, "card", "-8", "out")).response
    assert "Ace = out, 1 or 11 · 7 = 7 or split 7 · 8 = out or back 8 · Jack = swap" in rig.post().content
    assert "Save for the server…" not in labels(screen)
    assert "preset's name" in refused(await fill_in(rig.ann, screen, "Save for me…", "Tock"))
    assert "Saved as" in said(await fill_in(rig.ann, screen, "Save for me…", " Gran's  *way* "))
    chosen, den = (await rig.table()).options, rig.guild.create_text_channel("den")
    await rig.restart()
    assert "no rules called" in refused(
        await rig.command(rig.ben, "aggravation new", den, preset="gran's *way*")
    )
    (entry,) = await rig.ann.autocomplete(den, "aggravation new", "preset", "gran")
    await rig.lobby(1, den, preset=entry["value"].upper())
    assert (await rig.table()).options == chosen
    await rig.ann.click(
        (await rig.command(rig.ann, "aggravation forget-me")).response, label="Yes, forget me"
    )
    assert "saved_rules" not in await rig.row_counts()


async def test_a_manager_saves_and_deletes_rules_for_the_server(rig):
    manager = rig.member("Manager", manage_guild=True)
    await rig.command(manager, "aggravation new", jokers=True)
    screen = (await fill_in(manager, await rig.our_rules(manager), "Save for the server…", "House")).response
    await rig.lobby(1, rig.guild.create_text_channel("den"), preset="house")
    assert (await rig.table()).options.house == {"jokers"}
    question = (await pick(rig, screen, "unsave", "House #", person=manager)).response
    assert (await rig.row_counts())["saved_rules"] == 1
    assert "deleted the rules **House" in said(await manager.click(question, label="Delete them"))
    assert "saved_rules" not in await rig.row_counts()


async def saved_houses(rig):
    return {each.name: each.options.house for each in await rig.stored(saved_rules.of, rig.ann.id, None)}


async def test_saved_rules_are_replaced_only_after_a_question_and_load_as_saved(rig):
    await rig.lobby(1, jokers=True)
    screen = (await fill_in(rig.ann, await rig.our_rules(rig.ann), "Save for me…", "Größe: 1")).response
    screen = (await pick(rig, screen, "house", "quick")).response
    question = (await fill_in(rig.ann, screen, "Save for me…", "GRÖSSE: 1 #")).response
    assert await saved_houses(rig) == {"Größe: 1": {"jokers"}}
    await rig.ann.click(question, label="Replace them")
    assert await saved_houses(rig) == {"GRÖSSE: 1": {"quick"}}
    await rig.lobby(1, rig.guild.create_text_channel("den"), preset="größe: 1")
    assert (await rig.table()).options.house == {"quick"}


async def test_a_preset_asks_before_it_replaces_unsaved_rules(rig):
    await rig.lobby(1, jokers=True)
    question = (await pick(rig, await rig.our_rules(rig.ann), "preset", "jackaroo")).response
    assert (await rig.table()).options.house == {"jokers"}
    screen = (await rig.ann.click(question, label="Replace them")).response
    assert (await rig.table()).options.house == PRESETS["jackaroo"].house
    await pick(rig, screen, "preset", "sheet")
    assert (await rig.table()).options.house == PRESETS["sheet"].house


async def test_correcting_typed_cards_keeps_what_was_tapped_meanwhile(rig):
    await rig.lobby(1)
    typed = "8=-8; Jack,Q=owt"
    screen = (await fill_in(rig.ann, await rig.our_rules(rig.ann), "Type the cards…", typed)).response
    for rank, meaning in (("11", "swap"), ("2", "out")):
        screen = (await pick(rig, (await pick(rig, screen, "card", rank)).response, "card", meaning)).response
    dialog = await rig.ann.click(screen, label="Correct what I typed…")
    assert "2=out; J=swap; 8=-8; Q=owt" in str(dialog.modal)


async def test_older_tables_do_not_bring_back_a_default_that_was_changed(rig):
    async def channels_rules():
        return await rig.stored(lobby.usual_options, (await rig.table()).venue)

    manager = rig.member("Manager", manage_guild=True)
    await rig.lobby(2, jokers=True)
    await rig.command(manager, "aggravation settings", jokers=False, no_passing=True)
    await pick(rig, await rig.our_rules(rig.ann), "house", "jokers", "quick")
    assert (await channels_rules()).house == {"no_passing", "quick"}
    await rig.ann.click(rig.post(), label="Start")
    await rig.arrange("A 9 9 9 9", orange=[54, "home4"])
    await rig.command(await rig.on_turn(), "play", move="ace home")
    await rig.ann.click(rig.post(), label="Rematch")
    assert "Start" in labels(rig.post())
    assert (await channels_rules()).house == {"no_passing", "quick"}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("8=-8; J=owt", "“owt” is not"), ("A=+1; K=+13", "No card in the deck brings a marble out")],
)
async def test_a_bad_card_table_is_refused_and_kept(rig, typed, cause):
    await rig.lobby(2)
    screen = (await fill_in(rig.ann, await rig.our_rules(rig.ann), "Type the cards…", typed)).response
    assert cause in screen.content
    assert (await rig.table()).options.cards == ()
    await rig.restart()
    dialog = await rig.ann.click(screen, label="Correct what I typed…")
    assert typed in str(dialog.modal)
    await rig.ann.submit_modal(dialog, {"text": " 8 = –8 ;j=OUT, +10"})
    assert (await rig.table()).options.cards == read_card_table("8=-8; J=out,+10")


async def test_a_tap_that_would_leave_the_game_unfinishable_is_refused(rig):
    await rig.lobby(1)
    screen = (
        await fill_in(rig.ann, await rig.our_rules(rig.ann), "Type the cards…", "A=out; Joker=+1")
    ).response
    assert "exactly one hole" in refused(await pick(rig, screen, "house", "quick"))
    joker = (await pick(rig, screen, "card", "14")).response
    assert "exactly one hole" in refused(await pick(rig, joker, "card", "hit"))


async def test_the_tables_own_cards_speak(rig):
    await rig.lobby(2)
    await fill_in(rig.ann, await rig.our_rules(rig.ann), "Type the cards…", "A=+1; K=+13; 6=out; 4=+4; 8=-8")
    await rig.ann.click(rig.post(), label="Start")
    await rig.arrange("A K 8 9 9")
    assert "You need a 6 to come out" in rig.dm(rig.ann).content
    assert "only a 6 brings" in said(await rig.command(rig.ann, "play", move="king"))
    assert "8: back 8" in rig.dm(rig.ann).attachments[0].description
    home = (await rig.command(rig.ben, "aggravation help")).response
    assert "Play a 6 to bring" in said(await rig.ben.click(home, label="How to play"))
    told = said(await rig.command(rig.ben, "aggravation rules"))
    assert "with an 8 saves the lap" in told and "Backing out of home" not in told


async def test_each_person_in_an_exchange_has_their_own_alert_and_clock(rig):
    before = rig.mark()
    await rig.game(4, preset="tock")
    people = rig.people[:4]
    assert [rig.alerts(each, before) for each in people] == [["channel"]] * 4
    gift = labels(rig.dm(rig.ann))[0].removeprefix("Pass ")
    others, before = [rig.dm(each).content for each in people[1:]], rig.mark()
    await rig.ann.user.click(rig.dm(rig.ann), label=f"Pass {gift}")
    assert [rig.dm(each).content for each in people[1:]] == others
    assert "waiting for" in refused(await rig.command(rig.ann, "play", move="2"))
    await rig.command(rig.ben, "play", move=labels(rig.dm(rig.ben))[0].removeprefix("Pass "))
    await rig.restart()
    await rig.wait(18 * HOUR + 1)
    assert [rig.alerts(each, before) for each in people] == [[], [], ["channel"], ["channel"]]
    await rig.take_turn("dm")
    await rig.wait(6 * HOUR)
    table = await rig.table()
    assert (table.game.to_give, [seat.missed for seat in table.seats]) == ((), [0, 0, 0, 1])
    assert table.game.hands[Colour.BLUE][-1].rank.symbol == gift
    assert picks(rig.dm(await rig.on_turn()))


async def test_a_fold_can_be_typed_or_planned_and_is_never_a_discard(rig):
    await rig.game(2, preset="keezen")
    await rig.arrange("2 3 5 9 9", turn="blue")
    await rig.arrange("2 3 5 9 9")
    assert "Nobody discards" in said(await rig.command(rig.ann, "discard", card="9"))
    await rig.command(rig.ben, "plan", move="fold")
    await rig.command(rig.ann, "play", move="Fold!")
    assert "**Ben** folded: 2, 3, 5, 9 and 9 (new hands dealt)" in rig.post().content


async def test_sides_of_three_are_chosen_and_rated(rig):
    await rig.lobby(6, preset="pegs", quick=True)
    assert [each for each in labels(rig.post()) if "Team" in each] == ["Team 1", "Team 2"]
    for person in rig.people[:3]:
        await person.click(rig.post(), label="Team 1")
    await rig.ann.click(rig.post(), label="Start")
    await rig.everyone_plays()
    home = ["home4", "home3"]
    await rig.arrange("A 9 9 9 9", orange=[82, "home4"], blue=home, black=home)
    await rig.command(await rig.on_turn(), "play", move="ace home")
    assert [(await rig.standing(each)).mu > 25 for each in rig.people[:6]] == [True] * 3 + [False] * 3


WILDEST = read_card_table(
    "2=+2,-2,hit,swap; 3=+3,-3,split3,split15; 5=+15,-15,+14,-14; 6=-1,-5,-6,-7; 8=-8,-9,-10,-11"
)


def test_the_worst_hands_fit_and_their_labels_read_back():
    rng, most = random.Random(1), 0
    house = HOUSE_RULES.keys() - {"quick", "rounds", "exchange", "no_passing"}
    for count, table in enumerate(turns_of_a_game(6, seed=3, house=house, cards=WILDEST)):
        view = table.game.turn_view
        if count > 150:
            break
        action = rng.choice(view.actions)
        assert read_play(view, action_label(view, action)) == [action]
        if len(view.plays) > most:
            most = len(view.plays)
            for draft, opened in every_screen(table):
                named = [each.label for each in play_buttons(draft)]
                assert len(set(named)) == len(named), named
                assert len(draft.rows) <= (5 if opened else 3) and all(len(row) <= 5 for row in draft.rows)
                assert opened or sum(map(len, draft.rows)) <= 9
    assert most > 60
    page = rules.table_rules(
        Rules(teams=True, house=frozenset(HOUSE_RULES), cards=WILDEST), Pace.LIVE, at_table=True
    )
    assert length(page.text) <= 2000 and "Exchange" in page.text


async def test_cards_too_many_for_the_rules_page_follow_it(rig):
    await rig.lobby(4)
    typed = "A=out,+1,jump,hit; 2,3,4,5,6,7,8,9,10,J,Q,K=split15,share7,sweep7,swap"
    await fill_in(rig.ann, await rig.our_rules(rig.ann), "Type the cards…", typed)
    told = await rig.command(rig.ben, "aggravation rules")
    assert "**Aim:**" in told.response.content and "**Cards:**" not in told.response.content
    assert "King: split 15, share 7, sweep 7 or swap" in said(told)


async def test_the_menu_of_cards_says_what_each_does(rig):
    await rig.lobby(2, jokers=True)
    entries = components(await rig.our_rules(rig.ann))[1]["options"]
    does = {each["label"]: each["description"] for each in entries}
    assert [does[card] for card in ("Ace", "2", "4", "Joker")] == [
        "out or 1",
        "Forward 2",
        "Back 4",
        "any card",
    ]


def printed_tables(table, its_rules):
    """The cards as each screen gives them."""
    menu = our_rules.overview(table, [], manages_server=False).rows[1]
    key = rules.answers(its_rules, [(EachCard,)])
    held = [cards.held_card(its_rules, Card(rank, 0)) for rank in cards.special_ranks(its_rules)]
    return [
        f"-# {cards.changed(its_rules)}",
        key,
        our_rules.cards_form(table).text,
        "\n".join(f"{each.label} = {each.description}" for each in menu.entries),
        "; ".join(
            f"{names.short(card.rank)}: {' '.join(uses) or card.rank.symbol}" for card, uses, *_ in held
        ),
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_whatever_is_printed_for_a_card_table_reads_back(language):
    rng, table = random.Random(language), next(turns_of_a_game(2, seed=1))
    tables = [each.cards for each in PRESETS.values() if each.cards] + [
        make_card_table((rank, rng.sample(MEANINGS, rng.randint(1, 4))) for rank in rng.sample(list(Rank), 5))
        for _ in range(15)
    ]
    for its_cards in tables:
        its_rules = Rules(house=frozenset({"jokers"}), cards=its_cards)
        waiting = replace(
            table, game=None, options=replace(table.options, house=its_rules.house, cards=its_cards)
        )
        with speaking(language):
            texts = printed_tables(waiting, its_rules)
            read = [read_card_table(text, card_words()) for text in texts]
        with speaking(rng.choice(LANGUAGES)):
            read.append(read_card_table(texts[0], card_words()))
        assert {differences(each) for each in read} == {differences(its_cards)}, texts


def test_a_cards_letter_is_read_in_ones_own_language():
    for language, rank in (("fr", Rank.JACK), ("nl", Rank.QUEEN)):
        with speaking(language):
            assert read_card_table("v=swap", card_words()) == ((rank, ("swap",)),)
    with pytest.raises(InvalidCardTable, match="“V” is not a card"):
        read_card_table("V=swap", card_words())


async def test_whatever_is_printed_for_a_preset_finds_it(rig):
    await rig.lobby(2, jokers=True)
    await fill_in(rig.ann, await rig.our_rules(rig.ann), "Save for me…", "Gran’s *way*")
    known = await rig.stored(presets.available, rig.ann.id, None)
    for saved in known:
        for name in our_rules.preset_names(saved):
            assert await rig.stored(presets.find, rig.ann.id, None, name, our_rules.preset_names) == saved
    den = rig.guild.create_text_channel("den")
    assert "“Jokers”" in refused(await rig.command(rig.ann, "aggravation new", den, preset="Jokers"))
    for name, preset in (("Pegs and Jokers", "pegs"), ("facon tock", "tock")):
        await rig.lobby(1, rig.guild.create_text_channel(preset), preset=name)
        assert (await rig.table()).options.cards == PRESETS[preset].cards


@pytest.mark.parametrize(
    ("typed", "does"),
    [("Joker=hit", "hit"), ("Joker=any", "any"), ("Jokers=on", "any"), ("As=sortie; Joker=+1", "+1")],
)
async def test_a_typed_joker_is_dealt(rig, typed, does):
    await rig.lobby(2)
    await fill_in(rig.ann, await rig.our_rules(rig.ann), "Type the cards…", typed)
    await rig.ann.click(rig.post(), label="Start")
    assert meanings((await rig.table()).game.position.rules, Rank.JOKER) == (does,)


async def test_a_joker_that_is_not_dealt_is_not_shown(rig):
    await rig.lobby(2, preset="pegs", jokers=False)
    screen = await rig.our_rules(rig.ann)
    assert "8 = back 8" in screen.content and "Joker" not in screen.content + rig.post().content
    assert "JOKER" not in str((await rig.ann.click(screen, label="Type the cards…")).modal)


async def test_cards_that_get_nobody_home_are_refused_typed_tapped_or_left_by_a_house_rule(rig):
    all_but_queen = "2,3,4,5,6,7,8,9,10,J=hit"
    await rig.lobby(1)
    typed = await fill_in(rig.ann, await rig.our_rules(rig.ann), "Type the cards…", f"{all_but_queen}; Q=hit")
    assert "most can only hit" in said(typed) and (await rig.table()).options.cards == ()
    screen = (await fill_in(rig.ann, typed.response, "Correct what I typed…", all_but_queen)).response
    queen = (await pick(rig, screen, "card", str(Rank.QUEEN.value))).response
    assert "most can only hit" in refused(await pick(rig, queen, "card", "hit"))
    await pick(rig, await rig.our_rules(rig.ann), "house", "king_moves")
    screen = (await pick(rig, queen, "card", "hit")).response
    assert "most can only hit" in refused(await pick(rig, screen, "house", "jokers"))


async def test_such_cards_from_an_earlier_release_do_not_shut_their_channel(rig):
    old = Options(cards=read_card_table("2,3,4,5,6,7,8,9,10,J,Q=hit"))
    await rig.store.write(lambda db: servers.mark_present(db, rig.guild.id))
    await rig.store.write(lambda db: servers.save_last_options(db, rig.guild.id, rig.channel.id, old))
    await rig.lobby(2)
    await rig.ann.click(await rig.settings_of(rig.ann), label="Quick game")
    await rig.ann.click(rig.post(), label="Start")
    rules = (await rig.table()).dealt.position.rules
    assert (rules.cards, rules.house) == (old.cards, {"quick"})
