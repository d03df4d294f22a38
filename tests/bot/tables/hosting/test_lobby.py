"""Opening a table, the lobby, and a server's settings."""

import discord
import pytest

from bot.tables.hosting import lobby
from data.records import Pace, Status
from engine import Board, Colour, Shortcut
from tests.bot.rig import components, labels, refused, said


async def select(rig, person, menu, *values):
    screen = await (rig.our_rules if menu == "house" else rig.settings_of)(person)
    return await person.select(screen, list(values), custom_id=f"ag:{menu}:{rig.table_id}")


async def colours(rig):
    return {seat.name: seat.colour.label for seat in (await rig.table()).people}


async def test_the_lobby_is_one_post_that_shows_seats_teams_and_rules(rig):
    await rig.lobby(4, shortcut="exact", jokers=True)
    (post,) = rig.public()
    assert "**Team 1**\n🟠 Orange: **Ann** (host)\n🔵 Blue: **Cat**" in post.content
    assert all(text in post.content for text in ("centre by exact count", "Jokers", "24 hours"))
    assert [each.get("label") for each in components(post)] == [
        "Join",
        "Leave",
        "Start",
        "Team 1",
        "Team 2",
        "Settings",
        "Learn in a minute",
    ]
    assert not [each for each in rig.limited() if "/channels" in each.path]


@pytest.mark.parametrize(
    ("count", "options", "expected"),
    [
        (2, {}, "Orange Blue"),
        (3, {}, "Orange Green Blue"),
        (2, {"board": "star"}, "Orange Yellow"),
        (3, {"board": "star"}, "Orange Blue Black"),
        (4, {"board": "star"}, "Orange Green Yellow Black"),
        (5, {}, "Orange Green Blue Yellow Black"),
    ],
)
async def test_default_seats(rig, count, options, expected):
    await rig.game(count, **options)
    assert " ".join((await colours(rig)).values()) == expected


async def test_colours_are_first_come_first_served(rig):
    await rig.lobby(1)
    assert "Orange" in said(await rig.command(rig.ben, "aggravation join", colour="orange"))
    assert "taken" in refused(await rig.command(rig.ann, "aggravation join", colour="orange"))
    await rig.command(rig.cat, "aggravation join", colour="white")
    assert (await colours(rig)).items() >= {("Ben", "Orange"), ("Cat", "White")}
    assert "Star board" in rig.post().content


async def test_people_pick_their_team(rig):
    await rig.lobby(4)
    for person in (rig.ann, rig.ben):
        await person.click(rig.post(), label="Team 2")
    assert "team is full" in refused(await rig.cat.click(rig.post(), label="Team 2"))
    await rig.ann.click(rig.post(), label="Start")
    seats = await colours(rig)
    assert {seats["Ann"], seats["Ben"]} == {"Green", "Yellow"}
    assert "No table talk" in rig.post().content


async def test_only_the_host_runs_the_lobby(rig):
    await rig.lobby(3)
    assert "Only the host, Ann," in refused(await rig.ben.click(rig.post(), label="Start"))
    guests = await rig.settings_of(rig.ben)
    assert "**Relaxed pace**: 24 hours a turn" in guests.content
    assert [each["custom_id"].split(":")[1] for each in components(guests)] == ["help", "invite"]
    kept_open = await rig.settings_of(rig.ann)
    await select(rig, rig.ann, "remove", str(rig.cat.id))
    await rig.ann.click(rig.post(), label="Leave")
    assert "**Ben** (host)" in rig.post().content
    assert "Cat" not in rig.post().content
    for label in ("Add computer", "Quick game"):
        assert "Only the host, Ben," in refused(await rig.ann.click(kept_open, label=label))
    removing = await rig.ann.select(kept_open, [str(rig.ben.id)], custom_id=f"ag:remove:{rig.table_id}")
    assert "Only the host" in refused(removing)
    await rig.ben.click(rig.post(), label="Leave")
    assert [each.content[:20] for each in rig.public()] == ["The lobby has closed"]


async def test_start_says_what_is_missing(rig):
    await rig.lobby(1, teams=True)
    assert "at least two" in refused(await rig.command(rig.ann, "aggravation start"))
    await rig.ann.click(await rig.settings_of(rig.ann), label="Add computer")
    assert "Teams need four or six" in refused(await rig.ann.click(rig.post(), label="Start"))
    await select(rig, rig.ann, "option", "teams=no")
    await rig.ann.click(rig.post(), label="Start")
    assert (await rig.table()).status is Status.PLAYING


async def test_a_person_takes_a_computers_place_at_a_full_table(rig):
    await rig.lobby(2, computers=3, board="cross")
    assert [seat.name for seat in (await rig.table()).seats] == ["Ann", "", "", "Ben"]
    await select(rig, rig.ann, "remove", "normal")
    assert len((await rig.table()).seats) == 3


async def test_a_table_that_is_full_of_people_offers_no_join(rig):
    await rig.lobby(4, board="cross")
    assert "Join" not in labels(rig.post())
    await rig.dev.click(rig.post(), label="Leave")
    assert "Join" in labels(rig.post())


async def test_rules_chosen_in_the_lobby_are_played_shown_and_remembered(rig):
    await rig.lobby(2)
    long_game = rig.post().content
    await select(rig, rig.ann, "house", "jokers", "split_seven")
    await rig.ann.click(await rig.settings_of(rig.ann), label="Quick game")
    await select(rig, rig.ann, "option", "shortcut=off")
    assert "About **25 minutes**" in long_game
    assert "About **4 minutes**" in rig.post().content
    menu = next(each for each in components(await rig.our_rules(rig.ann)) if "house" in each["custom_id"])
    assert {each["value"] for each in menu["options"] if each.get("default")} == {
        "quick",
        "jokers",
        "split_seven",
    }
    await rig.ann.click(rig.post(), label="Start")
    rules = said(await rig.command(rig.cat, "aggravation rules"))
    assert "7: 7 or split 7" in rules
    assert not any(text in rules for text in ("swap", "**Centre:**", "**Teams:**"))

    await rig.win()
    await rig.lobby(1, jokers=False)
    options = (await rig.table()).options
    assert (options.house, options.shortcut) == ({"quick", "split_seven"}, Shortcut.OFF)


async def test_missing_permissions_are_named_before_anyone_sits(rig):
    denied = discord.PermissionOverwrite(attach_files=False, embed_links=False)
    bare = rig.guild.create_text_channel("bare", overwrites={rig.guild.default_role: denied})
    assert "**Embed Links** and **Attach Files**" in refused(
        await rig.command(rig.ann, "aggravation new", bare)
    )
    assert await rig.bot.app.tables.in_channel(bare.id) is None


async def test_limits_on_open_tables(rig, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_TABLES_PER_PERSON", 2)
    monkeypatch.setattr(lobby, "MAX_TABLES_PER_SERVER", 3)
    rooms = [rig.guild.create_text_channel(f"room{n}") for n in range(4)]
    for room in rooms[:2]:
        await rig.command(rig.ann, "aggravation new", room)
    assert "You are at 2 tables" in refused(await rig.command(rig.ann, "aggravation new", rooms[2]))
    await rig.command(rig.ben, "aggravation new", rooms[2])
    assert "You are at 2 tables" in refused(await rig.command(rig.ann, "aggravation join", rooms[2]))
    assert "3 open tables" in refused(await rig.command(rig.cat, "aggravation new", rooms[3]))


async def test_settings_need_manage_server_and_set_defaults(rig):
    manager = rig.member("Manager", manage_guild=True)
    await rig.lobby(1, pace="untimed")
    await rig.command(rig.ann, "aggravation leave")
    assert "Manage Server" in refused(await rig.command(rig.ann, "aggravation settings", pace="live"))
    shown = said(
        await rig.command(manager, "aggravation settings", pace="live", board="star", safe_start=True)
    )
    assert all(text in shown for text in ("2 minutes", "star", "Safe start"))
    await rig.lobby(1)
    options = (await rig.table()).options
    assert (options.pace, options.board, options.house) == (Pace.LIVE, Board.STAR, {"safe_start"})


async def test_games_can_be_kept_to_some_channels(rig):
    manager, den = rig.member("Manager", manage_guild=True), rig.guild.create_text_channel("den")
    await rig.command(manager, "aggravation settings", allow_channel=den)
    assert f"<#{den.id}>" in refused(await rig.command(rig.ann, "aggravation new"))
    await rig.lobby(1, den)
    await rig.command(manager, "aggravation settings", all_channels=True)
    await rig.lobby(1)


async def test_each_game_can_have_its_own_thread(rig):
    await rig.command(rig.member("Manager", manage_guild=True), "aggravation settings", threads=True)
    for host in (rig.ann, rig.ben):
        await rig.command(host, "aggravation new", computers=1)
    assert len(rig.channel.threads) == 2
    thread = rig.channel.threads[0]
    assert any(f"<#{thread.id}>" in each.content for each in rig.public())
    await rig.ann.click(rig.post(thread), label="Start")
    assert "your turn" in rig.post(thread).content
    assert f"<#{thread.id}>" in refused(await rig.command(rig.ann, "hand"))


async def test_old_boards_can_be_kept(rig):
    await rig.command(rig.member("Manager", manage_guild=True), "aggravation settings", keep_boards=True)
    await rig.game(2)
    await rig.take_turn()
    await rig.take_turn()
    assert [each.content[-6:] for each in rig.public()] == ["Turn 1", "Turn 2", "Turn 3"]


async def test_a_colour_off_the_cross_is_refused(rig):
    await rig.lobby(1, board="cross")
    assert "only on the star" in refused(await rig.command(rig.ben, "aggravation join", colour="black"))
    assert (await rig.table()).seats[0].colour is Colour.ORANGE
