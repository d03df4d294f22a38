"""What can happen next. Commands come from those that the bot registered, and buttons from its messages."""

import asyncio

from bot.tables.clock import DAY, HOUR, MINUTE
from data.records import Status
from tests.loopback.people import buttons, turn_offered
from tests.walk.stage import AUTOCOMPLETE, COMMAND

SUBCOMMAND, STRING, INTEGER, BOOLEAN, USER, CHANNEL = 1, 3, 4, 5, 6, 7
TYPED = (
    *["2", "3", "4", "5", "6", "7", "8", "9", "10", "j", "q", "k", "a", "joker"],
    *("Q♥", "ace out", "7 2", "4 back", "3 home", "9 hit", "7 1+3 2+4", "jack swap 1 green 2", "discard 9"),
    *("king 0", "2 99999999999", "wait", " ", "#1:1:a", "@everyone", "😀" * 100),
)
JUMPS = (6, 6, 40, 95, 130, 11 * MINUTE, HOUR, 11.5 * HOUR, 19 * HOUR, DAY, 13.5 * DAY)


def _registered(stage):
    """Each command's full name, with its options."""
    commands = {}
    for command in stage.discord.commands:
        options = command.get("options", [])
        leaves = {
            f"{command['name']} {o['name']}": o.get("options", []) for o in options if o["type"] == SUBCOMMAND
        }
        commands |= leaves or {command["name"]: options}
    return commands


def _value(stage, option):
    if option.get("choices"):
        return stage.rng.choice(option["choices"])["value"]
    values = {
        STRING: TYPED,
        INTEGER: range(option.get("min_value", 0), option.get("max_value", 9) + 1),
        BOOLEAN: (True, False),
        USER: [str(each) for each in stage.people],
        CHANNEL: [str(each) for each in stage.channel_names],
    }
    return stage.rng.choice(values[option["type"]])


def _someone_somewhere(stage):
    """Mostly at an open table, and often its host or the person that it waits for."""
    rng, open_tables = stage.rng, stage.open_tables()
    user_id, channel_id = rng.choice([*stage.people]), rng.choice([*stage.channel_names])
    if open_tables and rng.random() < 0.8:
        table = rng.choice(open_tables)
        user_id = rng.choice([user_id, user_id, table.host_id, table.awaited_id]) or user_id
        channel_id = table.venue.channel_id
    if rng.random() < 0.15 or not stage.can_use(user_id, channel_id):
        channel_id = stage.discord.dm_channels[user_id]
    return user_id, channel_id


async def any_command(stage):
    rng = stage.rng
    name, declared = rng.choice([*_registered(stage).items()])
    user_id, channel_id = _someone_somewhere(stage)
    in_dm = channel_id in stage.discord.dm_owner
    options, kind = [], COMMAND
    for option in declared:
        if (option.get("required") or rng.random() < 0.25) and not (in_dm and option["type"] == CHANNEL):
            options.append({"name": option["name"], "type": option["type"], "value": _value(stage, option)})
            if option.get("autocomplete") and kind == COMMAND and rng.random() < 0.3:
                options[-1]["focused"], kind = True, AUTOCOMPLETE
    await stage.command(user_id, channel_id, name, options, kind)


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
        await stage.tap(*stage.rng.choice(by_verb[stage.rng.choice(sorted(by_verb))]))


async def any_button_ever_posted(stage):
    await _tap_one_of(stage, stage.discord.versions)


async def a_recent_button(stage):
    await _tap_one_of(stage, stage.discord.versions[-8:])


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
    interaction = await sending
    await stage.settle()
    return interaction.message


async def take_turn(stage, table):
    """The awaited person lays a card: from their DM if it offers one, or else by asking for their hand."""
    user_id, turn = table.awaited_id, table.turns_played
    dms = stage.discord.visible(stage.discord.dm_channels[user_id])
    hand = next((each for each in dms if buttons(each, f"ag:pick:{table.id}:{turn}:")), None)
    if stage.can_use(user_id, table.venue.channel_id) and (hand is None or stage.rng.random() < 0.2):
        hand = await answer_to(stage, stage.command(user_id, table.venue.channel_id, "hand"))
    # A play is at most three taps deep.
    for _ in range(3):
        if hand and turn_offered(hand) == turn:
            hand = await answer_to(
                stage, stage.tap(user_id, hand, stage.rng.choice(buttons(hand, "ag:pick:")))
            )


async def get_on_with_a_game(stage):
    """What people who want to play would do. Chance alone would seldom finish a game."""
    rng, (user_id, channel_id) = stage.rng, _someone_somewhere(stage)
    table = max(stage.open_tables(), key=lambda each: each.active_at, default=None)
    if table is None:
        quick = [{"name": "quick", "type": BOOLEAN, "value": True}]
        await stage.command(user_id, channel_id, "aggravation new", quick)
    elif table.status is Status.LOBBY and (len(table.seats) < 2 or rng.random() < 0.35):
        await _join(stage)
    elif table.status is Status.LOBBY or table.pause:
        user_id = table.host_id
        if stage.can_use(user_id, table.venue.channel_id):
            name = "aggravation resume" if table.pause else "aggravation start"
            await stage.command(user_id, table.venue.channel_id, name)
    elif table.awaited_id:
        await take_turn(stage, table)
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
    crossed_answers: 5,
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
    await step(stage)
    await stage.settle()
