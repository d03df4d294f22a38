"""One person against computers: no waiting, no buzzing, and few requests."""

import pytest

from bot.settings import load
from tests.bot.rig import Rig, labels, picks


@pytest.fixture
async def solo(tmp_path, no_logged_errors):
    async with Rig(tmp_path / "bot.db", computer_pause=None) as rig:
        await rig.game(1, computers=3)
        yield rig


@pytest.mark.parametrize("by_dm", [True, False])
async def test_the_answer_to_a_tap_is_the_next_turn(solo, by_dm):
    (board,) = solo.public()
    actor, hand = (
        (solo.ann.user, lambda: solo.dm(solo.ann)) if by_dm else (solo.ann, lambda: solo.panels(solo.ann)[-1])
    )
    first = hand().id
    for _ in range(12):
        before, turn = solo.mark(), (await solo.table()).turns_played
        await solo.tap_through(actor, hand())
        answer = [each.json for each in solo.env.http_requests[before:] if "@original" in each.path][-1]
        assert f":{turn + 4}:" in answer["components"][0]["components"][0]["custom_id"]
        assert answer["content"].count("🤖") >= 3
        assert [each.method for each in solo.limited(before)] == ["PATCH"] * (1 if by_dm else 2)
    assert hand().id == first
    assert solo.alerts(solo.ann) == []
    assert [(each.id, each.content.endswith(f"Turn {turn + 5}")) for each in solo.public()] == [
        (board.id, True)
    ]


async def test_someone_who_has_wandered_off_is_still_reminded(solo):
    await solo.take_turn("dm")
    await solo.wait(18 * 3600)
    assert solo.alerts(solo.ann) == ["dm"]


async def test_help_and_a_hint_keep_the_turn_in_place(solo):
    await solo.arrange("3 7 K K K", orange=[10, 20])
    (panel,) = solo.panels(solo.ann)
    plays = {each["custom_id"] for each in picks(panel)}
    for label, text in (("Hint", "💡"), ("Help", "How to play"), ("Back to my turn", "Your turn")):
        tapped = (await solo.ann.click(panel, label="More")).response if label == "Help" else panel
        await solo.ann.click(tapped, label=label)
        (panel,) = solo.panels(solo.ann)
        assert text in panel.content
        assert plays <= {each["custom_id"] for each in picks(panel)}
    assert "More" in labels(panel)


@pytest.mark.parametrize(("count", "written", "waits"), [(1, "", False), (1, "1.5", True), (2, "", True)])
async def test_the_pause_is_skipped_only_alone_and_unasked(tmp_path, count, written, waits):
    pause = load({"AGGRAVATION_COMPUTER_PAUSE": written}, tmp_path).computer_pause
    async with Rig(tmp_path / "bot.db", computer_pause=pause) as rig:
        await rig.game(count, computers=4 - count)
        await rig.arrange("K 9 9 9 9")
        await rig.take_turn()
        assert ((await rig.table()).awaited_id is None) is waits
