"""What can happen next. Commands come from those that the bot registered, and buttons from its messages."""

import asyncio

from bot.tables.core.clock import DAY, HOUR, MINUTE
from data.records import Status
from engine import PRESETS
from tests.loopback.people import buttons
from tests.walk.stage import AUTOCOMPLETE, COMMAND, USER_COMMAND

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
    "quiet_hours": ("22-7", "9-17", "off"),
    "time_zone": ("Europe/Paris", "Asia/Tokyo"),
}
TYPED_IN_DIALOGS = ("Ours", "8=-8; J=out,+10", "8=-8", "A=+1; K=+13", "Q=", "tock", "@everyone", "😀" * 100)
LEFT_OUT = {"language"}
"""The checks read English."""
OPENINGS = (
    # Whether by DM, and the options. Only partners pass cards, so an exchange needs four or six.
    (True, {"preset": "tock", "computers": 2}),
    (False, {"sit": False, "preset": "sheet"}),
    (False, {"preset": "keezen", "computers": 1}),
    (False, {"preset": "tock", "computers": 2}),
    (True, {}),
    (False, {"preset": "sheet"}),
    (True, {"preset": "jackaroo", "computers": 1}),
    (False, {"preset": "pegs", "sit": False, "computers": 2}),
)
MOST_TAPS_TO_PLAY = 7
JUMPS = (6, 6, 40, 95, 130, 11 * MINUTE, HOUR, 11.5 * HOUR, 19 * HOUR, DAY, 13.5 * DAY)


def _registered(stage):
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


def _options(**given):
    kinds = {bool: BOOLEAN, int: INTEGER, str: STRING}
    return [{"name": name, "type": kinds[type(value)], "value": value} for name, value in given.items()]


def _value(stage, option):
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


def _someone_somewhere(stage):
    """Mostly at an open table, and often its host or the person that it waits for."""
    rng, open_tables = stage.rng, stage.open_tables()
    user_id, channel_id = rng.choice([*stage.people]), rng.choice([*stage.channel_names])
    if open_tables and rng.random() < 0.8:
        table = rng.choice(open_tables)
        user_id = rng.choice([user_id, user_id, table.host_id, *(awaited(table)[:1] or [user_id])])
        channel_id = stage.place(table, user_id)
    if rng.random() < 0.15 or not stage.can_use(user_id, channel_id):
        channel_id = stage.discord.dm_channels[user_id]
    return user_id, channel_id


async def any_command(stage):
    rng = stage.rng
    name, declared = rng.choice([*_registered(stage).items()])
    user_id, channel_id = _someone_somewhere(stage)
    in_dm = channel_id in stage.discord.dm_owner
    options, kind = [], COMMAND
    for option in (each for each in declared if each["name"] not in LEFT_OUT):
        if (option.get("required") or rng.random() < 0.25) and not (in_dm and option["type"] == CHANNEL):
            options.append({"name": option["name"], "type": option["type"], "value": _value(stage, option)})
            if option.get("autocomplete") and kind == COMMAND and rng.random() < 0.3:
                options[-1]["focused"], kind = True, AUTOCOMPLETE
    await stage.command(user_id, channel_id, name, options, kind)


async def a_command_on_someone(stage):
    name = stage.rng.choice([each["name"] for each in stage.discord.commands if each["type"] == USER_COMMAND])
    user_id, channel_id = _someone_somewhere(stage)
    # Discord offers it only in a server.
    if channel_id not in stage.discord.dm_owner:
        target_id = stage.rng.choice([*stage.people, stage.discord.bot_id])
        await stage.user_command(user_id, channel_id, name, target_id)


async def _tap_one_of(stage, versions):
    """Each verb is as likely as another, or the plays would crowd out the rest."""
    by_verb, (user_id, _) = {}, _someone_somewhere(stage)
    for message, reader in versions:
        if stage.can_use(reader or user_id, int(message["channel_id"])):
            for each in buttons(message):
                by_verb.setdefault(each["custom_id"].split(":")[1], []).append(
                    (reader or user_id, message, each)
                )
    if by_verb:
        return await stage.tap(*stage.rng.choice(by_verb[stage.rng.choice(sorted(by_verb))]))
    return None


async def any_button_ever_posted(stage):
    return await _tap_one_of(stage, stage.discord.versions)


async def a_recent_button(stage):
    return await _tap_one_of(stage, stage.discord.versions[-8:])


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
    await stage.command(*_someone_somewhere(stage), "aggravation join")


async def answer_to(stage, sending):
    """The message that they end up with, once they have filled in any dialog."""
    interaction = await sending
    await stage.settle()
    if interaction and interaction.dialog:
        return await answer_to(stage, stage.submit(interaction, stage.rng.choice(TYPED_IN_DIALOGS)))
    return interaction and interaction.message


async def say(stage, user_id, table, name):
    """Send a command for this table. In a DM, the bot may ask which game is meant."""
    answer = await answer_to(stage, stage.command(user_id, stage.place(table, user_id), name))
    if answer and "which game" in answer["content"].lower():
        meant = [each for each in buttons(answer) if each["custom_id"].split(":")[2] == str(table.id)]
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


async def explore(stage):
    """Someone goes a few screens deep, where taps at random would seldom get."""
    rng, table = stage.rng, stage.rng.choice(stage.open_tables() or [None])
    if table is None or rng.random() < 0.3:
        table = rng.choice(stage.tables() or [None])
    if table is None:
        return
    user_id = rng.choice([seat.user_id for seat in table.people] or [*stage.people])
    if table.status is Status.LOBBY:
        user_id = rng.choice([user_id, table.host_id, table.host_id])
        first = f"ag:settings:{table.id}"
        path = rng.choice([["ag:"], ["ag:invite:"], ["ag:ours:", "ag:"], ["ag:ours:", "ag:cards:"]])
    elif table.status is Status.PLAYING:
        first, path = f"ag:{'hand' if table.venue.has_channel else 'show'}:{table.id}", ["ag:plan:"] * 3
    else:
        first, path = f"ag:review:{table.id}", ["ag:again:"] * 2
    if stage.can_use(user_id, stage.place(table, user_id)):
        await tap_through(stage, user_id, posts_for(stage, table, user_id), first, *path, "ag:")


async def take_turn(stage, table, user_id):
    """An awaited person lays or passes a card: from their DM if it offers one, or else from their hand."""
    picks, confirming = (f"ag:{verb}:{table.id}:{table.turns_played}:" for verb in ("pick", "lay"))
    hand = next((each for each in stage.dms(user_id) if buttons(each, picks)), None)
    if stage.can_use(user_id, stage.place(table, user_id)) and (hand is None or stage.rng.random() < 0.2):
        hand = await say(stage, user_id, table, "hand")
    for _ in range(MOST_TAPS_TO_PLAY):
        if offered := hand and (buttons(hand, confirming) or buttons(hand, picks)):
            hand = await answer_to(stage, stage.tap(user_id, hand, stage.rng.choice(offered)))


async def open_a_table(stage):
    by_dm, given = OPENINGS[next(stage.openings) % len(OPENINGS)]
    user_id, taken = (
        stage.rng.choice(sorted(stage.members)),
        [each.venue.channel_id for each in stage.open_tables()],
    )
    channel_id = min(stage.channel_names, key=taken.count)
    if by_dm or not stage.bot_in_server:
        channel_id = stage.discord.dm_channels[user_id]
    lobby = await answer_to(
        stage, stage.command(user_id, channel_id, "aggravation new", _options(quick=True, **given))
    )
    if stage.rng.random() < 0.4:
        settings = await tap_through(stage, user_id, [lobby], "ag:settings:")
        for menu in buttons(settings, "ag:option:") if settings else ():
            if one_board := [each for each in menu["options"] if each["value"].startswith("one_board=")]:
                await stage.tap(user_id, settings, menu | {"options": one_board})


async def _fill_a_seat(stage, table):
    """By a command or, in a channel, by an invitation."""
    if (
        stage.can_use(table.host_id, table.venue.channel_id)
        and table.venue.has_channel
        and stage.rng.random() < 0.4
    ):
        posts = posts_for(stage, table, table.host_id)
        await tap_through(stage, table.host_id, posts, f"ag:settings:{table.id}", "ag:invite:")
    user_id = stage.rng.choice([each for each in stage.people if not table.seat_of(each)] or [table.host_id])
    if table.join_code:
        place = stage.rng.choice([stage.place(table, user_id), *stage.channel_names])
        place = place if stage.can_use(user_id, place) else stage.place(table, user_id)
        await stage.command(user_id, place, "aggravation join", _options(code=table.join_code))
    elif not stage.can_use(user_id, table.venue.channel_id):
        return
    elif stage.table(table.id).invited.get(user_id):
        await tap_through(stage, user_id, posts_for(stage, table, user_id), f"ag:accept:{table.id}")
    else:
        await stage.command(user_id, table.venue.channel_id, "aggravation join")


def _wants_company(stage, table):
    if len(table.seats) < 2 or not table.people:
        return True
    if "exchange" in table.options.house and len(table.seats) in (3, 5):
        return stage.rng.random() < 0.95
    return stage.rng.random() < (0.8, 0.4, 0.15)[min(len(table.people), 3) - 1]


async def a_seat_changes_hands(stage):
    games = [each for each in stage.open_tables() if each.game and len(each.people) > 1]
    if not games or not stage.bot_in_server:
        return
    table = stage.rng.choice(games)
    leaver = stage.rng.choice(table.people).user_id
    if stage.can_use(leaver, stage.place(table, leaver)):
        await say(stage, leaver, table, "aggravation leave")
    await answer_to(stage, _fill_a_seat(stage, table))
    table = stage.table(table.id)
    if table.host and stage.can_use(table.host_id, stage.place(table, table.host_id)):
        await tap_through(
            stage, table.host_id, posts_for(stage, table, table.host_id), f"ag:admit:{table.id}"
        )


async def get_on_with_a_game(stage):
    """What people who want to play would do. Chance alone would seldom finish a game."""
    rng = stage.rng
    table = min(stage.open_tables(), key=lambda each: (bool(each.pause), -each.active_at), default=None)
    if table and rng.random() < 0.25:
        table = rng.choice(stage.open_tables())
    if table is None:
        await open_a_table(stage)
    elif table.status is Status.LOBBY and _wants_company(stage, table):
        await _fill_a_seat(stage, table)
    elif table.status is Status.LOBBY or table.pause:
        if stage.can_use(table.host_id, stage.place(table, table.host_id)):
            await say(stage, table.host_id, table, f"aggravation {'resume' if table.pause else 'start'}")
    elif awaited(table):
        await take_turn(stage, table, rng.choice(awaited(table)))
    else:
        await clock_jump(stage, 6)


async def clock_jump(stage, seconds=None):
    seconds = seconds or stage.rng.choice(JUMPS)
    stage.steps.append(f"{seconds:g} s pass")
    stage.let_time_pass(seconds)


async def restart(stage):
    await stage.stop_bot()
    stage.steps.append("the bot stops")
    if stage.rng.random() < 0.3:
        await remove_or_invite_bot(stage, told=False)
    stage.let_time_pass(HOUR)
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


WEIGHTS = {
    get_on_with_a_game: 40,
    any_command: 24,
    a_recent_button: 12,
    any_button_ever_posted: 10,
    explore: 8,
    crossed_answers: 5,
    a_command_on_someone: 3,
    open_a_table: 2,
    a_seat_changes_hands: 2,
    clock_jump: 5,
    close_or_open_dms: 1.5,
    leave_or_rejoin_server: 1,
    restart: 1,
    remove_or_invite_bot: 0.5,
}


async def take_a_step(stage, *, in_earnest):
    (step,) = stage.rng.choices([*WEIGHTS], [*WEIGHTS.values()])
    if in_earnest and stage.rng.random() < 0.8:
        step = get_on_with_a_game
    if not stage.bot_in_server and stage.rng.random() < 0.15:
        step = remove_or_invite_bot
    await answer_to(stage, step(stage))
