"""What anyone can do at random, and what can happen around them.

Commands come from those that the bot registered, and buttons from its messages.
"""

import asyncio

from bot.tables.core.clock import DAY, HOUR, MINUTE
from engine import PRESETS
from tests.walk.stage import AUTOCOMPLETE, COMMAND, USER_COMMAND
from tests.walk.world import buttons, verb_of

SUBCOMMAND, STRING, INTEGER, BOOLEAN, USER, CHANNEL = 1, 3, 4, 5, 6, 7
TYPED = (
    *["2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a", "joker"],
    *("Q♥", "ace out", "7 2", "4 back", "3 home", "9 hit", "7 1+3 2+4", "jack swap 1 green 2", "discard 9"),
    *("king 0", "2 99999999999", "wait", " ", "#1:1:a", "@everyone", "😀" * 100),
    *("fold", "pass 9", "cancel"),
)
TYPED_FOR = {
    "preset": (*PRESETS, "Ours"),
    "play_for_me_until": ("2 days", "Monday", "off"),
    "quiet_hours": ("22-7", "9-17", "0-12", "12-0", "off"),
    "time_zone": ("Europe/Paris", "Asia/Tokyo"),
}
TYPED_IN_DIALOGS = (
    "Ours",
    "OURS",
    "A=+1; 2,3,4,5,6,7,8,9,10,J,Q=+15",
    "8=-8; J=out,+10",
    "8=-8",
    "7=sweep7; 5=share5; Joker=jump",
    "Joker=any",
    "A=+1; K=+13",
    "Q=",
    "tock",
    "@everyone",
    "😀" * 100,
)
JUMPS = (6, 6, 40, 95, 130, 11 * MINUTE, HOUR, 11.5 * HOUR, 19 * HOUR, DAY, 13.5 * DAY)


def registered(stage):
    """Each slash command's full name, with its options."""
    commands = {}
    for command in stage.discord.commands:
        if command["type"] == USER_COMMAND:
            continue
        options = command.get("options", [])
        leaves = {
            f"{command['name']} {o['name']}": o.get("options", []) for o in options if o["type"] == SUBCOMMAND
        }
        commands |= leaves or {command["name"]: options}
    return commands


def options(**given):
    kinds = {bool: BOOLEAN, int: INTEGER, str: STRING}
    return [{"name": name, "type": kinds[type(value)], "value": value} for name, value in given.items()]


def _value(stage, option):
    if option["name"] == "language" and stage.rng.random() < 0.5:
        return option["choices"][0]["value"]
    if option.get("choices"):
        return stage.rng.choice(option["choices"])["value"]
    codes = [each.join_code for each in stage.tables() if each.join_code]
    fitting = (TYPED_FOR | {"code": codes}).get(option["name"])
    values = {
        STRING: fitting if fitting and stage.rng.random() < 0.8 else TYPED,
        INTEGER: range(option.get("min_value", 0), option.get("max_value", 9) + 1),
        BOOLEAN: (True, False),
        USER: [str(each) for each in stage.people],
        CHANNEL: [str(each) for each in stage.channel_names],
    }
    return stage.rng.choice(values[option["type"]])


def awaited(table):
    """One person or none, except in an exchange."""
    return [seat.user_id for seat in table.people if table.awaits(seat.user_id)]


def someone_somewhere(stage):
    """Mostly at an open table, and often its host or the person that it waits for."""
    rng, open_tables = stage.rng, stage.open_tables()
    anywhere = [*stage.channel_names, *stage.channel_names, stage.private_thread, stage.foreign_channel]
    user_id, channel_id = rng.choice([*stage.people]), rng.choice(anywhere)
    if open_tables and rng.random() < 0.8:
        table = rng.choice(open_tables)
        user_id = rng.choice([user_id, user_id, table.host_id, *(awaited(table)[:1] or [user_id])])
        channel_id = stage.place(table, user_id)
    if rng.random() < 0.15 or not stage.can_use(user_id, channel_id):
        channel_id = stage.discord.dm_channels[user_id]
    return user_id, channel_id


def _rarely_used(stage, names):
    """Any of them, but a new one first, or the plays would crowd out the rest."""
    names = sorted(names)
    unused = [each for each in names if not stage.reached[each]]
    return (
        stage.rng.choice(unused)
        if unused
        else stage.rng.choices(names, [stage.reached[each] ** -0.5 for each in names])[0]
    )


async def any_command(stage):
    rng = stage.rng
    commands = registered(stage)
    name = _rarely_used(stage, [f"/{each}" for each in commands])[1:]
    declared = commands[name]
    user_id, channel_id = someone_somewhere(stage)
    in_dm = channel_id in stage.discord.dm_owner
    given, kind = [], COMMAND
    for option in declared:
        if (option.get("required") or rng.random() < min(0.25, 2 / len(declared))) and not (
            in_dm and option["type"] == CHANNEL
        ):
            given.append({"name": option["name"], "type": option["type"], "value": _value(stage, option)})
            if option.get("autocomplete") and kind == COMMAND and rng.random() < 0.3:
                given[-1]["focused"], kind = True, AUTOCOMPLETE
    await stage.command(user_id, channel_id, name, given, kind)


async def a_command_on_someone(stage):
    name = stage.rng.choice([each["name"] for each in stage.discord.commands if each["type"] == USER_COMMAND])
    user_id, channel_id = someone_somewhere(stage)
    # Discord offers it only in a server.
    if channel_id not in stage.discord.dm_owner:
        target_id = stage.rng.choice([*stage.people, stage.discord.bot_id])
        await stage.user_command(user_id, channel_id, name, target_id)


async def _tap_one_of(stage, versions):
    by_verb, (user_id, _) = {}, someone_somewhere(stage)
    for shown in versions:
        for each in (
            buttons(shown.message) if stage.can_use(shown.reader or user_id, shown.channel_id) else ()
        ):
            by_verb.setdefault(verb_of(each), []).append((shown.reader or user_id, shown.message, each))
    if not by_verb:
        return None
    found = by_verb[_rarely_used(stage, by_verb)]
    return await stage.tap(*stage.rng.choice(stage.rng.choice([found, found[-2:]])))


async def tap_something_on(stage, screen):
    versions = (each for each in reversed(stage.discord.versions) if each.message["id"] == screen["id"])
    return screen and await _tap_one_of(stage, [next(versions)])


async def follow_on(stage, sending):
    """Someone goes a few screens deep, where taps at random would seldom get."""
    for _ in range(stage.rng.randint(1, 3)):
        sending = tap_something_on(stage, await answer_to(stage, sending))
    return await sending


async def browse(stage):
    return await follow_on(stage, stage.rng.choice([any_command, any_button_ever_posted])(stage))


async def insist(stage):
    """The last thing is done again, now and then more often than any limit allows."""
    again = stage.last_sent
    for _ in range(stage.rng.choice([1, 1, 2, 3, 27]) if again and stage.can_use(*again.args[:2]) else 0):
        await answer_to(stage, again())


async def any_button_ever_posted(stage):
    return await _tap_one_of(stage, stage.screens)


async def a_recent_button(stage):
    return await _tap_one_of(stage, stage.screens[-8:])


async def crossed_answers(stage):
    stage.steps.append("(the next few are sent together, over a slow network)")
    stage.discord.latency = (0, 0.06)
    for _ in range(stage.rng.randint(2, 4)):
        await stage.rng.choice([any_command, a_recent_button, a_recent_button, _join])(stage)
        await asyncio.sleep(stage.rng.uniform(0, 0.02))
    await stage.settle()
    stage.discord.latency = None
    stage.steps.append("(the network is fast again)")


async def _join(stage):
    await stage.command(*someone_somewhere(stage), "aggravation join")


async def answer_to(stage, sending):
    """The message that they end up with, once they have filled in any dialog."""
    interaction = await sending
    await stage.settle()
    if interaction and interaction.dialog:
        return await answer_to(stage, stage.submit(interaction, stage.rng.choice(TYPED_IN_DIALOGS)))
    return interaction and interaction.message


async def say(stage, user_id, table, name, given=()):
    """Send a command for this table. In a DM, the bot may ask which game is meant."""
    answer = await answer_to(stage, stage.command(user_id, stage.place(table, user_id), name, given))
    if answer and (
        choices := buttons(answer, "ag:do:")
        or (name == "hand" and not answer["attachments"] and buttons(answer, "ag:go:"))
    ):
        meant = [each for each in choices if each["custom_id"].split(":")[2] == str(table.id)]
        return await answer_to(stage, stage.tap(user_id, answer, meant[0])) if meant else None
    return answer


def posts_for(stage, table, user_id):
    """Where this person sees the table."""
    return stage.discord.visible(stage.place(table, user_id))


async def tap_through(stage, user_id, messages, *prefixes):
    """Tap a button that begins with each prefix in turn, for as long as the answers have one."""
    answer = None
    for prefix in prefixes:
        found = [(message, each) for message in messages if message for each in buttons(message, prefix)]
        if not found:
            return None
        answer = await answer_to(stage, stage.tap(user_id, *stage.rng.choice(found)))
        messages = [answer]
    return answer


async def clock_jump(stage, seconds=None):
    seconds = seconds or stage.rng.choice(JUMPS)
    stage.steps.append(f"{seconds:g} s pass")
    stage.let_time_pass(seconds)


async def restart(stage):
    await stage.stop_bot()
    downtime = stage.rng.choice([20 * MINUTE, HOUR, 6 * HOUR, 3 * DAY])
    stage.steps.append(f"the bot stops for {downtime} s")
    if stage.rng.random() < 0.3:
        await remove_or_invite_bot(stage, told=False)
    stage.let_time_pass(downtime, is_up=False)
    await stage.start_bot()
    stage.steps.append("the bot starts")


async def remove_or_invite_bot(stage, *, told=True):
    leaving = stage.bot_in_server
    stage.steps.append(f"the server {'removes' if leaving else 'invites'} the bot")
    change = stage.discord.remove_bot if leaving else stage.discord.invite_bot
    await change(stage.guild_id, told=told)
    while told and bool(stage.bot.guilds) == leaving:  # noqa: ASYNC110 (the event may have come already)
        await asyncio.sleep(0.003)


async def close_or_open_dms(stage):
    user_id = stage.rng.choice([*stage.people])
    stage.discord.closed_dms ^= {user_id}
    stage.steps.append(
        f"{stage.people[user_id]} {'closes' if user_id in stage.discord.closed_dms else 'opens'} DMs"
    )


async def leave_or_rejoin_server(stage):
    gone = sorted(set(stage.people) - stage.members)
    user_id = stage.rng.choice(gone or sorted(stage.members - {stage.moderator}))
    stage.members ^= {user_id}
    stage.steps.append(f"{stage.people[user_id]} {'rejoins' if gone else 'leaves'} the server")


async def archive_or_wake_private_thread(stage):
    thread, discord = stage.private_thread, stage.discord
    discord.archived ^= {thread}
    stage.steps.append(f"the private thread {'is archived' if thread in discord.archived else 'wakes'}")
    if stage.bot_in_server:
        await discord.gateway.dispatch(0, "THREAD_UPDATE", discord.channel(thread))
        await asyncio.sleep(0.01)
