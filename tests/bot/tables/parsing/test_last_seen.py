"""Which hand each person was last shown, and where."""

from bot.delivery.sync import panels
from bot.tables.core.clock import HOUR


async def test_the_hand_last_seen_follows_its_panel_until_the_token_ends(rig):
    await rig.game(pace="untimed")
    last_seen, ann = rig.bot.app.courier.panels.last_seen, rig.ann
    assert last_seen(ann.id, rig.channel.id) is None
    await rig.open_panel(ann)
    assert last_seen(ann.id, rig.channel.id) == (rig.table_id, 0)
    await rig.take_turn("dm")
    assert last_seen(ann.id, rig.channel.id) == (rig.table_id, 1)
    await rig.wait(HOUR)
    await rig.bot.app.beat(None)
    await rig.take_turn("dm")
    assert last_seen(ann.id, rig.channel.id) == (rig.table_id, 1)


async def test_only_so_many_hands_are_remembered(rig, monkeypatch):
    monkeypatch.setattr(panels, "_MOST_REMEMBERED", 1)
    await rig.game()
    await rig.open_panel(rig.ann)
    await rig.open_panel(rig.ben)
    last_seen = rig.bot.app.courier.panels.last_seen
    assert last_seen(rig.ann.id, rig.channel.id) is None
    assert last_seen(rig.ben.id, rig.channel.id) == (rig.table_id, 0)
