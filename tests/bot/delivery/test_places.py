"""Only the bot's own DM is private, whatever else an interaction claims."""

from tests.bot.rig import faces
from tests.loopback.people import answered, buttons
from tests.loopback.process import until

GUILD, BOT_DM, PRIVATE_CHANNEL = range(3)
DM, GROUP_DM = 1, 3
EPHEMERAL = 64
HAND = {"id": "1", "name": "hand", "type": 1, "options": []}


async def test_a_hand_is_ephemeral_anywhere_but_in_the_bots_dm(party, discord):
    user_id, dm = party.offer()
    other = discord.user(next(each for each in party.people if each != user_id))
    dm_id, me = discord.dm_channels[user_id], discord.user(user_id)
    group = {
        "id": str(dm_id),
        "type": GROUP_DM,
        "recipients": [me, other],
        "owner_id": other["id"],
        "name": "Us",
        "icon": None,
    }
    elsewhere = [
        {"channel": group},
        {"channel": group, "context": PRIVATE_CHANNEL},
        {"channel": group, "context": BOT_DM},
        {"channel": {"id": str(dm_id), "type": DM, "recipients": [other]}},
        {"channel": {"id": str(dm_id), "type": DM, "recipients": [other]}, "context": BOT_DM},
        {"context": PRIVATE_CHANNEL},
        {"context": GUILD},
    ]
    show = {"custom_id": f"ag:show:{party.table_id}", "component_type": 2}
    for claims in elsewhere:
        for kind, data, tapped in ((2, HAND, None), (3, show, dm)):
            answer = (
                await answered(await discord.interact(user_id, dm_id, kind, data, tapped, **claims))
            ).message
            assert faces(answer["content"]) and buttons(answer, "ag:pick")
            assert answer["flags"] & EPHEMERAL and answer["id"] != dm["id"], claims

    at_home = await answered(await discord.interact(user_id, dm_id, 2, HAND, context=BOT_DM))
    assert not at_home.message["flags"] & EPHEMERAL


async def test_in_a_server_without_the_bot_everything_is_private(party, discord):
    user_id, _ = party.offer()
    foreign = {"guild_id": "4242424242", "member": discord.member(user_id), "context": GUILD}
    foreign["channel"] = {
        "id": "4343434343",
        "type": 0,
        "name": "general",
        "position": 0,
        "guild_id": "4242424242",
    }

    async def ask(kind, data, tapped=None):
        answer = (
            await answered(await discord.interact(user_id, party.channel_id, kind, data, tapped, **foreign))
        ).message
        assert answer["flags"] & EPHEMERAL
        return answer

    def command(name):
        return {
            "id": "1",
            "name": "aggravation",
            "type": 1,
            "options": [{"name": name, "type": 1, "options": []}],
        }

    for data in (HAND, *map(command, ("new", "leaderboard", "join"))):
        offer = await ask(2, data)
        assert "oauth2/authorize" in offer["content"] and not faces(offer["content"])
    (by_dm,) = buttons(offer)
    await ask(3, {"custom_id": by_dm["custom_id"], "component_type": 2}, offer)
    await until(lambda: any("join code:" in each["content"] for each in party.dms(user_id)))
    listed = await ask(2, command("games"))
    assert faces(
        (await ask(3, {"custom_id": buttons(listed)[0]["custom_id"], "component_type": 2}, listed))["content"]
    )
