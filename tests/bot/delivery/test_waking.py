"""New permissions wake a game night's post and the daily deal's, as they do a table's."""

import pytest

from tests.bot.tables.daily.test_daily import choose_channel
from tests.bot.tables.nights.test_night import Evening


@pytest.mark.parametrize("post", ["night", "daily"])
async def test_a_refused_post_is_tried_again_when_a_role_changes(rig, post):
    evening, role = Evening(rig), rig.guild.create_role("Games")
    await rig.env.settle()
    rig.env.inject_error("POST", f"/channels/{rig.channel.id}/messages", status=403, code=50013, times=1)
    await (evening.plan(0) if post == "night" else choose_channel(rig))
    assert not rig.public()
    rig.env.backend.emit("GUILD_ROLE_DELETE", {"guild_id": str(rig.guild.id), "role_id": str(role.id)})
    await rig.wait(0)
    assert len(rig.public()) == 1
