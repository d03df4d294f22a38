"""The last post, rematches, replays, records and privacy."""

import io
import re
import sqlite3
from contextlib import closing

import pytest
from PIL import Image

from bot.tables.core.clock import DAY, HOUR
from bot.wording.text import names
from tests.bot.rig import refused, said


async def test_the_last_post_has_the_winners_hits_and_length(rig):
    await rig.game(4)
    await rig.arrange("7 7 7 7 9", orange=[10], green=[17])
    await rig.command(rig.ann, "play", move="7")
    await rig.wait(600)
    await rig.win()
    (post,) = rig.public()
    for text in (
        "The team of Ann and Cat wins",
        "Ratings: Ann **1097** (+97)",
        "**2 turns** in 10 minutes",
        "**Ann**: 1 hit given, 0 taken",
        "**Ben**: 0 hits given, 1 taken",
    ):
        assert text in post.content


async def test_someone_who_plays_by_dm_is_told_the_result_there(rig):
    await rig.game(2)
    await rig.arrange("2 9 9 9 9", turn="blue")
    await rig.take_turn("dm")
    before = rig.mark()
    await rig.win()
    assert rig.alerts(rig.ben, before) == ["dm"]
    assert "Ann wins" in rig.dm(rig.ben).content


async def test_a_rematch_has_the_same_seats_and_rules_a_week_later(rig):
    await rig.game(3, computers=1, level="hard", jokers=True, pace="live")
    await rig.win()
    past, last_post = await rig.table(), rig.post()
    await rig.wait(7 * DAY)
    await rig.restart()
    assert "Only someone who finished" in refused(await rig.dev.click(last_post, label="Rematch"))
    await rig.ben.click(last_post, label="Rematch")
    assert "already has a table" in refused(await rig.ann.click(last_post, label="Rematch"))
    lobby = await rig.bot.app.tables.in_channel(rig.channel.id)
    assert (lobby.options, lobby.host_id) == (past.options, rig.ben.id)
    assert [(s.colour, names.name(s)) for s in lobby.seats] == [(s.colour, names.name(s)) for s in past.seats]


async def test_a_replay_is_an_animation_of_a_finished_game_only(rig):
    await rig.game(1, computers=1, quick=True, split_seven=True, draw="manual")
    assert "no replay yet" in refused(await rig.command(rig.ann, "aggravation replay"))
    while not await rig.over():
        await rig.take_turn("dm")
        await rig.wait(5)
    (file,) = (await rig.command(rig.cat, "aggravation replay")).response.attachments
    assert Image.open(io.BytesIO(await file.read())).n_frames > 5
    assert file.description.startswith("An animation")


async def test_wins_and_ratings_are_kept_with_computer_games_apart(rig):
    await rig.game(4)
    await rig.everyone_plays()
    await rig.win()
    await rig.game(1, computers=1)
    await rig.win()
    ann, ben, cat = [await rig.standing(each) for each in rig.people[:3]]
    assert (ann.games, ann.wins, ann.computer_games, ann.computer_wins) == (1, 1, 1, 1)
    assert ann.rating == cat.rating > 1000 > ben.rating
    assert f"won 0 of 1 game, rating **{ben.rating}**" in said(
        await rig.command(rig.ann, "aggravation stats", person=rig.ben)
    )
    ranked = re.findall(r"\*\*(\w+)\*\*", said(await rig.command(rig.ben, "aggravation leaderboard")))
    assert ranked == ["Ann", "Cat", "Ben", "Dev", "Ann"]


async def test_leaving_is_a_loss_even_if_the_seat_goes_on_to_win(rig):
    await rig.game(4)
    await rig.everyone_plays()
    await rig.command(rig.cat, "aggravation leave")
    await rig.win()
    ann, cat = await rig.standing(rig.ann), await rig.standing(rig.cat)
    assert (ann.wins, cat.games, cat.wins) == (1, 1, 0)
    assert ann.rating > 1000 > cat.rating


async def test_leaving_is_a_loss_even_if_the_game_is_then_ended(rig):
    await rig.game(2)
    await rig.everyone_plays()
    await rig.command(rig.ben, "aggravation leave")
    await rig.ann.click((await rig.command(rig.ann, "aggravation end")).response, label="Yes, end it")
    assert ((await rig.standing(rig.ann)).games, (await rig.standing(rig.ben)).games) == (0, 1)


async def test_forget_me_during_a_backup_is_finished_within_the_hour(rig, tmp_path):
    rig.people[0] = rig.ann = rig.member("Wilhelmina")
    await rig.game(2, pace="untimed")
    asked = await rig.command(rig.ann, "aggravation forget-me")

    def traces():
        return [path for path in tmp_path.iterdir() if b"Wilhelmina" in path.read_bytes()]

    with closing(sqlite3.connect(rig.settings.database, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM tables").fetchall()
        await rig.ann.click(asked.response, label="Yes, forget me")
        assert traces()
    await rig.wait(HOUR)
    assert not traces()


async def test_forget_me_leaves_no_trace_in_the_file(rig, tmp_path):
    rig.people[0] = rig.ann = rig.member("Wilhelmina")
    await rig.command(rig.ann, "aggravation preferences", text_board=True)
    await rig.game(2)
    await rig.everyone_plays()
    await rig.win()
    last_post = rig.post()
    await rig.game(2)

    def stored():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir())

    asked = await rig.command(rig.ann, "aggravation forget-me")
    assert b"Wilhelmina" in stored()
    await rig.ann.click(asked.response, label="Yes, forget me")
    for trace in (b"Wilhelmina", str(rig.ann.id).encode(), rig.ann.id.to_bytes(8)):
        assert trace not in stored()
    assert "Former player wins" in rig.public()[0].content
    assert (await rig.standing(rig.ben)).games == 1
    assert await rig.on_turn() is rig.ben
    await rig.command(rig.ben, "aggravation leave")
    await rig.ben.click(last_post, label="Rematch")
    assert "Former" not in rig.post().content


async def test_a_finished_games_moves_go_after_90_days(rig):
    await rig.game(2)
    await rig.win()
    await rig.wait(89 * DAY)
    assert await rig.log()
    await rig.wait(DAY)
    assert (await rig.row_counts()).keys() == {
        "heartbeat",
        "servers",
        "channel_options",
        "standings",
        "results",
    }
    assert "no longer stored" in refused(await rig.ann.click(rig.post(), label="Replay"))


AWKWARD = [
    "**b** __u__ ||s|| `c` ~~x~~",
    "@everyone <@1> <@&2> <#3>",
    "[a](https://e.io) discord.gg/x",
    "\u202eevil\u200f\n# big",
    "😀" * 32,
    "\\*_" * 10 + "__",
]


@pytest.mark.parametrize(
    "name", [*AWKWARD, "שלום עולם", "Ｗ" * 32, "e" + "\u0301" * 31, "\u3164", "'); DROP TABLE log;--"]
)
def test_a_name_is_inert(name):
    shown = names.escaped(names.cleaned(name))
    assert shown.strip()
    assert not re.search(r"[*_~`|\[\]<>#\\]", re.sub(r"\\.", "", shown))
    assert not re.search("@\\w|://|\\w\\.\\w|[\n\u202e\u200f]|\u0301{3}", shown)


async def test_awkward_names_ping_nobody_and_fit(rig):
    rig.people = [rig.member(name) for name in AWKWARD]
    rig.ann = rig.people[0]
    await rig.command(rig.ann, "aggravation preferences", text_board=True)
    await rig.game(6)
    for _ in range(8):
        await rig.take_turn()
    await rig.win()
    await rig.command(rig.ann, "aggravation leaderboard")
    bodies = [
        each.json.get("data", each.json) for each in rig.env.http_requests if isinstance(each.json, dict)
    ]
    messages = [body for body in bodies if body.get("content")]
    assert len(messages) > 40
    for body in messages:
        assert body["allowed_mentions"]["parse"] == []
        assert not re.search("@everyone|<@1>|https://e|discord.gg|\u202e", body["content"])
        assert not body["content"].endswith("…")
