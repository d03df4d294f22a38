"""What people do on purpose. Chance alone would seldom fill a table or finish a game."""

import re

from bot.tables.core.clock import HOUR, MINUTE
from data.records import Status
from engine import GAMES
from tests.walk.steps import (
    answer_to,
    awaited,
    clock_jump,
    follow_on,
    options,
    posts_for,
    registered,
    say,
    tap_something_on,
    tap_through,
)
from tests.walk.world import buttons, is_about

OPENINGS = (
    # Whether by DM, and the options. Only partners pass cards, so an exchange needs four or six.
    (True, {"draw": "manual"}),
    (True, {"preset": "tock", "computers": 2}),
    (False, {"sit": False, "preset": "sheet"}),
    (False, {"preset": "keezen", "computers": 1}),
    (False, {"preset": "tock", "computers": 2}),
    (True, {}),
    (False, {"draw": "manual"}),
    (True, {"teams": True, "computers": 2}),
    (False, {"preset": "sheet", "draw": "manual"}),
    (True, {"preset": "jackaroo", "computers": 1}),
    (False, {"preset": "pegs", "sit": False, "computers": 2}),
    *(
        (bool(number % 2), {"game": game, "arm": variant.arm_lengths[-number % 3], "computers": 2})
        for number, (game, variant) in enumerate(GAMES.items())
    ),
)
MOST_TAPS_TO_PLAY = 7
HABITS = (
    {"quiet_hours": "20-8", "time_zone": "Europe/Paris"},
    {"quiet_hours": "22:00-12:00", "time_zone": "Asia/Tokyo"},
    {"quiet_hours": "off"},
    {"play_for_me_until": "2 days"},
    {"play_for_me_until": "off"},
    {"auto_discard": True, "auto_play": True},
    {"auto_discard": False, "auto_play": False, "confirm": True},
    {"dms": True, "mentions": True, "confirm": False},
)
PACES = ("30s", "live", "15m", "4h", "relaxed", "relaxed", "untimed")


async def look_around(stage):
    """A newcomer tries each command that needs no option."""
    for name, declared in registered(stage).items():
        if not any(each.get("required") for each in declared) and name != "aggravation new":
            await answer_to(stage, stage.command(stage.moderator, next(iter(stage.channel_names)), name))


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
        path = rng.choice(
            [[], ["ag:invite:"], ["ag:ours:"], ["ag:ours:", "ag:cards:"], ["ag:ours:", "ag:save:"]]
        )
    elif table.status is Status.PLAYING:
        first, path = f"ag:{'hand' if table.venue.has_channel else 'show'}:{table.id}", ["ag:plan:"] * 3
    else:
        first, path = f"ag:review:{table.id}", ["ag:again:"]
    if stage.can_use(user_id, stage.place(table, user_id)):
        screen = await tap_through(stage, user_id, posts_for(stage, table, user_id), first, *path)
        await answer_to(stage, follow_on(stage, tap_something_on(stage, screen)))


def _is_near(stage, table, user_id):
    return stage.can_use(user_id, stage.place(table, user_id))


def _a_player(stage, tables):
    """One of these tables, and somebody at it."""
    found = [
        (table, seat.user_id)
        for table in tables
        for seat in table.people
        if _is_near(stage, table, seat.user_id)
    ]
    return stage.rng.choice(found or [(None, None)])


async def change_a_habit(stage):
    """Together, as a family would, or alone."""
    table, user_id = _a_player(stage, stage.open_tables())
    habit = options(**stage.rng.choice(HABITS))
    everyone = [seat.user_id for seat in table.people] if table else [*stage.people]
    for each in [user_id] if table and stage.rng.random() < 0.6 else everyone:
        await answer_to(
            stage, stage.command(each, stage.discord.dm_channels[each], "aggravation preferences", habit)
        )


async def run_the_table(stage):
    table, user_id = _a_player(stage, [each for each in stage.open_tables() if each.game])
    if table is None:
        return
    name = stage.rng.choice(["pace", "pace", "replace", "replace", "pause", "end"])
    if name in ("pace", "replace") and _is_near(stage, table, table.host_id):
        user_id = table.host_id
    given = options(pace=stage.rng.choice(PACES)) if name == "pace" else []
    answer = await say(stage, user_id, table, f"aggravation {name}", given)
    await tap_through(stage, user_id, [answer], "ag:end:")


async def wait_for_a_deadline(stage):
    """Until just before or just after a time that somebody has been shown."""
    shown = (re.findall(r"<t:(\d+)", each.text) for each in stage.screens[-20:])
    waits = sorted(
        {int(when) - stage.wall for times in shown for when in times if int(when) > stage.wall + 10}
    )
    await clock_jump(stage, stage.rng.choice(waits[:2]) + stage.rng.choice([-5, 5]) if waits else 11 * MINUTE)


async def look_in(stage):
    """Off turn, after a while, to plan or to nudge."""
    table, user_id = _a_player(stage, [each for each in stage.open_tables() if each.game])
    if table:
        await answer_to(stage, clock_jump(stage, stage.rng.choice([2 * MINUTE, 7 * HOUR, 13 * HOUR])))
        hand = await say(stage, user_id, table, "hand")
        for show in buttons(hand, "ag:show:")[:1] if hand else ():
            await answer_to(stage, follow_on(stage, stage.tap(user_id, hand, show)))


async def open_a_second_table(stage):
    """From then on, a command by DM could mean either."""
    table, user_id = _a_player(stage, stage.open_tables())
    if table:
        dm = stage.discord.dm_channels[user_id]
        await answer_to(stage, stage.command(user_id, dm, "aggravation new"))
        which = await answer_to(stage, stage.command(user_id, dm, "aggravation end"))
        await tap_through(stage, user_id, [which], "ag:do:", "ag:end:")


async def call_a_rematch(stage):
    """Sometimes a guest would rather not, and then the caller may give up too."""
    past, caller = _a_player(
        stage, [each for each in stage.tables() if each.game and each.status is Status.ENDED][-2:]
    )
    if past is None:
        return
    known = len(stage.tables())
    results = [each for each in stage.dms(caller) + posts_for(stage, past, caller) if is_about(each, past)]
    await tap_through(stage, caller, results, f"ag:rematch:{past.id}")
    for table in stage.tables()[known:]:
        for user_id in sorted((seat.user_id for seat in table.people), key=lambda each: each == caller):
            if stage.rng.random() < 0.4 or not _is_near(stage, table, user_id):
                return
            await say(stage, user_id, table, "aggravation leave")
        await tap_through(stage, caller, results, f"ag:rematch:{past.id}")


async def take_turn(stage, table, user_id):
    """An awaited person lays or passes a card: from their DM if it offers one, or else from their hand."""
    picks, confirming = (f"ag:{verb}:{table.id}:{table.turns_played}:" for verb in ("pick", "lay"))
    hand = next((each for each in stage.dms(user_id) if buttons(each, picks)), None)
    if stage.can_use(user_id, stage.place(table, user_id)) and (hand is None or stage.rng.random() < 0.2):
        # With a die, the plays are under the board.
        board = next((each for each in posts_for(stage, table, user_id) if buttons(each, picks)), None)
        hand = board if board and table.venue.has_channel else await say(stage, user_id, table, "hand")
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
    if stage.rng.random() < 0.3 and stage.can_use(user_id, stage.private_thread):
        channel_id = stage.private_thread
    if by_dm or not stage.bot_in_server:
        channel_id = stage.discord.dm_channels[user_id]
    lobby = await answer_to(
        stage, stage.command(user_id, channel_id, "aggravation new", options(quick=True, **given))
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
    others = [each for each in stage.people if not table.seat_of(each)]
    user_id = stage.rng.choice([each for each in others if _is_near(stage, table, each)] or [table.host_id])
    if table.join_code:
        place = stage.rng.choice([stage.place(table, user_id), *stage.channel_names])
        place = place if stage.can_use(user_id, place) else stage.place(table, user_id)
        await stage.command(user_id, place, "aggravation join", options(code=table.join_code))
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
