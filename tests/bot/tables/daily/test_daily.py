"""The daily deal, played through the real bot."""

import pytest

from bot.tables.core.clock import DAY, HOUR, MINUTE
from bot.tables.daily import deals, tries
from data import daily
from engine.players import Level
from tests.bot.rig import Rig, components, faces, labels, picks, said


@pytest.fixture
async def rig(tmp_path):
    async with Rig(tmp_path / "bot.db") as rig:
        await rig.store.write(lambda db: db.execute("UPDATE heartbeat SET daily_secret = 'test'"))
        for person in rig.people[:2]:
            await rig.command(person, "aggravation preferences", text_board=True)
        yield rig


def message_of(result):
    return result.followups[-1] if result.followups else result.response


async def opened(rig, person):
    result = await rig.command(person, "aggravation daily")
    assert result.ephemeral
    return result.response


async def tap_first(person, screen):
    return (await person.click(screen, custom_id=picks(screen)[0]["custom_id"])).response


async def finished(person, screen):
    while picks(screen):
        screen = await tap_first(person, screen)
    return screen


def today(rig):
    return deals.day_of(rig.clock.wall())


async def scored(rig, person, name, score):
    def save(db):
        daily.note_player(db, rig.guild.id, today(rig), person.id, name)
        db.execute("INSERT INTO daily_scores VALUES (?, ?, ?)", (person.id, today(rig), score))

    await rig.store.write(save)


async def choose_channel(rig, **options):
    boss = rig.member("Boss", manage_guild=True)
    answer = await rig.command(boss, "aggravation settings", **options or {"daily_channel": rig.channel})
    await rig.wait(0)
    return said(answer)


def test_a_deal_follows_from_the_secret_and_the_day_and_is_worth_playing():
    deal = deals.deal_of("one", 20_000)
    assert deal.table.game == deals.deal_of("one", 20_000).table.game
    assert deal.table.game not in [
        deals.deal_of(*each).table.game for each in (("two", 20_000), ("one", 20_001))
    ]
    *faced, done = deals.played_by(Level.NORMAL, deal)
    assert 8 <= len(done.grades) <= 20
    assert faced[0].table.turns_played <= 1
    assert all(len(each.table.game.turn_view.actions) > 1 for each in faced)


@pytest.mark.parametrize(("days", "length"), [({10, 9, 7}, 2), ({9, 8, 7}, 3), ({8, 7}, 0), (set(), 0)])
def test_a_streak_survives_until_a_whole_day_is_missed(days, length):
    assert tries.streak(days, 10) == length


@pytest.mark.slow
async def test_the_same_plays_give_the_same_game_across_a_restart_and_touch_no_table(rig):
    mark, seen = rig.mark(), []
    for person in (rig.ann, rig.ben):
        screen, hands = await opened(rig, person), []
        while picks(screen):
            assert "Hint" not in labels(screen)
            hands.append((faces(screen.content), labels(screen)))
            screen = await tap_first(person, screen)
        seen.append((hands, await rig.stored(daily.scores, person.id)))
        assert not [each for each in rig.limited(mark) if each.method == "POST"]
        await rig.restart()
    assert seen[0] == seen[1]
    (score,) = seen[0][1].values()
    assert f"**#1** Ann: {score}\n**#1** Ben: {score}" in screen.content
    assert not picks(await opened(rig, rig.ann))
    assert not {"tables", "standings", "results", "skill"} & (await rig.row_counts()).keys()


async def test_an_old_button_plays_nothing(rig):
    one, other = await opened(rig, rig.ann), await opened(rig, rig.ann)
    first = picks(one)[0]["custom_id"]
    while not (await rig.stored(daily.try_of, rig.ann.id, today(rig))).grades:
        one = await tap_first(rig.ann, one)
    assert (await rig.ann.click(other, custom_id=first)).response.content == one.content
    assert len((await rig.stored(daily.try_of, rig.ann.id, today(rig))).grades) == 1


async def test_of_two_crossed_choices_the_first_counts(rig):
    await opened(rig, rig.ann)
    before = await rig.stored(daily.try_of, rig.ann.id, today(rig))
    first, second = (deals.after_choice(before, each) for each in before.table.game.turn_view.actions[:2])
    assert await rig.store.write(lambda db: daily.advance(db, rig.ann.id, before, first))
    assert not await rig.store.write(lambda db: daily.advance(db, rig.ann.id, before, second))
    assert (await rig.stored(daily.try_of, rig.ann.id, today(rig))).table.game == first.table.game


@pytest.mark.slow
async def test_a_try_begun_before_midnight_counts_for_its_day_and_then_leads_to_the_next(rig):
    day = today(rig)
    left = await tap_first(rig.ann, await opened(rig, rig.ann))
    await rig.wait(DAY)
    result = await finished(rig.ann, await opened(rig, rig.ann))
    assert list(await rig.stored(daily.scores, rig.ann.id)) == [day]
    fresh = message_of(await rig.ann.click(result, label="Play today's deal"))
    assert fresh.content.splitlines()[0] != left.content.splitlines()[0]
    assert "Streak: **2 days**" in (await finished(rig.ann, fresh)).content
    assert "last time, and" in said(await rig.command(rig.ann, "aggravation stats"))
    assert "Daily" not in said(await rig.command(rig.ben, "aggravation stats", person=rig.ann))


async def test_a_try_from_yesterday_does_not_pass_for_todays(rig):
    assert "these cards today" in (await opened(rig, rig.ann)).content
    await rig.wait(DAY)
    shown = (await opened(rig, rig.ann)).content
    assert "earlier day" in shown and "these cards today" not in shown


async def test_sharing_trying_again_and_forgetting(rig):
    result = await finished(rig.ann, await opened(rig, rig.ann))
    done = await rig.stored(daily.try_of, rig.ann.id, today(rig))
    await rig.ann.click(result, label="Share")
    headline, squares, in_words = rig.post().content.splitlines()
    assert headline == f"📅 Daily deal 1 · Ann · **{done.score}/100**"
    assert len(squares) == len(done.grades)
    assert f"{done.grades.count('g')} good plays" in in_words
    assert [each["custom_id"] for each in components(rig.post())] == ["ag:daily"]
    assert not rig.post().attachments
    bens = message_of(await rig.ben.click(rig.post(), label="Play today's deal"))
    assert picks(bens)
    assert len(rig.public()) == 1

    screen = (await rig.ann.click(result, label="Retry my costliest choice")).response
    while "Best:" not in screen.content:
        screen = (await rig.ann.click(screen, custom_id=components(screen)[0]["custom_id"])).response
    result = (await rig.ann.click(screen, label="Back to the review")).response
    assert f"{done.score}/100" in result.content

    await rig.ann.click(
        (await rig.command(rig.ann, "aggravation forget-me")).response, custom_id=f"ag:forget:{rig.ann.id}"
    )
    counts = await rig.row_counts()
    assert {name: rows for name, rows in counts.items() if "daily" in name} == {"daily_games": 1}
    assert "no longer have" in said(await rig.ann.click(result, label="Share"))


async def test_someone_who_played_by_dm_is_on_no_servers_board(rig):
    await finished(rig.ann.user, (await rig.ann.user.slash("aggravation daily")).response)
    await scored(rig, rig.cat, "*Cat* @everyone", 70)
    assert "Ann" not in (shown := (await opened(rig, rig.ann)).content).partition("In this server:")[2]
    assert r"\*Cat\*" in shown


async def test_a_preview_plays_nothing_until_it_is_confirmed(rig):
    await rig.command(rig.ann, "aggravation preferences", confirm=True)
    screen = await finished(rig.ann, await opened(rig, rig.ann))
    assert (await rig.stored(daily.try_of, rig.ann.id, today(rig))).grades == ""
    await rig.ann.click(screen, label="Play it")
    assert len((await rig.stored(daily.try_of, rig.ann.id, today(rig))).grades) == 1


async def test_games_are_kept_for_a_week_and_scores_for_a_year(rig):
    await opened(rig, rig.ann)
    await scored(rig, rig.ann, "Ann", 50)
    for days, kept in ((7, {"games", "players", "scores"}), (1, {"scores"}), (357, {"scores"}), (1, set())):
        await rig.wait(days * DAY)
        assert {name.removeprefix("daily_") for name in await rig.row_counts() if "daily" in name} == kept


async def test_the_post_comes_once_a_day_silently_and_rests_after_an_idle_week(rig):
    assert f"<#{rig.channel.id}>" in await choose_channel(rig)
    for number, person in enumerate(rig.people):
        await scored(rig, person, f"P{number}", 90 - number)
    await rig.restart()
    assert len(rig.public()) == 1
    mark = rig.mark()
    await rig.restart(down_for=DAY)
    await rig.wait(MINUTE)
    (sent,) = [each.json for each in rig.limited(mark) if each.method == "POST"]
    assert sent["flags"] & 4096
    assert not any(sent["allowed_mentions"].values())
    assert "P4: 86" in sent["content"]
    assert "P5" not in sent["content"]
    for _ in range(9):
        await rig.wait(DAY)
    assert len(rig.public()) == 8
    await scored(rig, rig.ann, "Ann", 1)
    await rig.wait(MINUTE)
    assert len(rig.public()) == 9
    assert "Daily" not in await choose_channel(rig, reset="daily_channel")
    await rig.wait(DAY)
    assert len(rig.public()) == 9


@pytest.mark.parametrize(("status", "code", "pause"), [(503, 0, MINUTE), (403, 50013, HOUR)])
async def test_a_failed_post_is_tried_again_with_the_same_nonce(rig, status, code, pause):
    mark = rig.mark()
    rig.env.inject_error("POST", f"/channels/{rig.channel.id}/messages", status=status, code=code, times=1)
    await choose_channel(rig)
    await rig.wait(pause / 2)
    assert not rig.public()
    await rig.wait(pause)
    first, second = (each.json["nonce"] for each in rig.limited(mark) if each.method == "POST")
    assert first == second
    assert len(first) <= 25
    assert len(rig.public()) == 1


@pytest.mark.parametrize("lost", ["the receipt", "the post", "the post, with no history to read"])
async def test_a_kill_while_posting_neither_doubles_nor_skips_it_once_the_nonce_is_forgotten(
    rig, monkeypatch, lost
):
    await choose_channel(rig)
    path = f"/channels/{rig.channel.id}/messages"
    if lost != "the receipt":
        rig.env.inject_error("POST", path, status=503, code=0, times=1)
    if "no history" in lost:
        rig.env.inject_error("GET", path, status=403, code=50013, times=None)
    with monkeypatch.context() as killed:
        killed.setattr(daily, "note_posted", lambda *arguments: None)
        await rig.wait(DAY)
    await rig.restart(down_for=HOUR)
    await rig.wait(MINUTE)
    assert [each.content.splitlines()[0] for each in rig.public()] == [
        f"## 📅 Daily deal {n}" for n in (1, 2)
    ]


async def test_the_home_screen_opens_the_deal(rig):
    home = (await rig.command(rig.ann, "aggravation help")).response
    assert picks(message_of(await rig.ann.click(home, label="Daily deal")))


async def test_a_fault_in_one_servers_post_holds_up_no_other(rig, monkeypatch, caplog):
    broken, placings = 1, daily.placings
    monkeypatch.setattr(
        daily,
        "placings",
        lambda db, server_id, day: 1 / 0 if server_id == broken else placings(db, server_id, day),
    )
    await rig.store.write(lambda db: daily.set_channel(db, broken, 1, today(rig)))
    await choose_channel(rig)
    await rig.wait(2 * MINUTE)
    assert len(rig.public()) == 1
    assert caplog.text.count(f"server {broken}: ") == 1


async def test_a_post_that_was_turned_off_while_it_waited_its_turn_is_not_sent(rig, monkeypatch):
    first, den = 1, rig.guild.create_text_channel("den")
    await rig.store.write(lambda db: daily.set_channel(db, rig.guild.id, rig.channel.id, today(rig)))
    await rig.store.write(lambda db: daily.set_channel(db, first, den.id, today(rig)))
    send = rig.bot.app.rest.send

    async def turn_off_meanwhile(*arguments, **options):
        await rig.store.write(lambda db: daily.clear_channel(db, rig.guild.id))
        return await send(*arguments, **options)

    monkeypatch.setattr(rig.bot.app.rest, "send", turn_off_meanwhile)
    await rig.wait(MINUTE)
    assert (len(rig.public(den)), len(rig.public())) == (1, 0)
