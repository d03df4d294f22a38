"""Why something was not done, and what the person can do instead."""

from collections.abc import Iterable, Sequence

from bot.wording import names
from data.records import Seat, Table
from engine import Colour, DrawMode, Game
from engine.refusals import NOTHING_TO_DRAW

NO_TABLE = "There is no game in this channel. Open one with `/aggravation new`."
NO_GAMES = "You aren't in a running game. Open one in a server's channel with `/aggravation new`."
SERVER_ONLY = "Use this command in a server's channel."
CHANNEL_TAKEN = (
    "This channel already has a table. Join it with `/aggravation join`, see it with `/board`, "
    "or open yours in another channel or a thread."
)
TABLE_CLOSED = "That game is over. Open a new one with `/aggravation new`."
TABLE_FORGOTTEN = "That game is no longer stored. Open a new one with `/aggravation new`."
TABLE_FULL = "The table is full. You can watch, or open another game in a different channel or a thread."
TOO_MANY_FOR_CROSS = "The cross has only four seats. Choose the star, or have fewer players."
ALREADY_STARTED = "This game has already started. Tap **Play / My hand** on the board, or use `/hand`."
NOT_STARTED = "The game hasn't started yet. The host starts it with the **Start** button."
ALREADY_SEATED = "You already have a seat. To change colour, use `/aggravation join` with `colour`."
ALREADY_PLAYING = "You already have a seat in this game. `/hand` shows your cards."
ALREADY_GONE = "That player has already left the table."
ALREADY_ADDED = "The seats have just changed, so I added nothing. Tap again for another computer."
TEAM_FULL = "Two people have already chosen that team. Pick another, or ask one of them to move."
NEED_TWO = "A game needs at least two players. Wait for a friend to join, or tap **Add computer**."
NO_SEAT_TO_LEAVE = "You have no seat at this table, so there is nothing to leave."
NOT_YOUR_REMATCH = (
    "Only someone who finished that game can call a rematch. `/aggravation new` opens your own."
)
BOT_REMOVED = "This game is on hold, because I was removed from its server. It goes on if I'm invited back."
ALREADY_ASKED = "You have already asked for a seat. If the host hasn't answered in ten minutes, ask again."
REQUEST_LAPSED = "That request has been answered or has lapsed. They can ask again with `/aggravation join`."
APPLICANT_AT_LIMIT = "They now sit at too many tables. They can leave one and then you can let them in."
NOT_A_PLAYER = "That person has no seat in this game. Leave out `player` and I'll find the idle seat."
NOBODY_IDLE = (
    "A seat can be handed on only when its player has missed a deadline or, in an untimed game, "
    "has kept the table waiting ten minutes."
)
HEIR_HAS_SEEN_CARDS = "That person has already seen a hand in this game, so they can't take another seat."
HEIR_IS_A_BOT = "A bot can't take a seat. Leave out `newcomer` and a computer player takes it."
MAY_NOT_END = "Only the host, a moderator or most of the people playing can end this game."
ALREADY_PAUSED = "The game is already paused. `/aggravation resume` restarts the clock."
NOT_PAUSED = "The game isn't paused. `/aggravation pause` stops the clock."
EVERYONE_AWAY = "Every player is away. The game goes on when one of them comes back."
SOMEONE_ELSES = "That button is another player's. Tap **Play / My hand** for your own."
OLD_BUTTON = "That button is out of date, so nothing was changed. `/hand` and `/board` show the game now."
LEFT_SERVER = "You are no longer in that game's server, so a computer has taken your seat."
NO_HINTS = "No table talk! Hints are off in a game where two people are partners."
NO_REPLAY = "No game has finished in this channel in the last 90 days. A running game has no replay yet."
REPLAYS_BUSY = "I'm making several replays already. Try again in a minute."
MANAGERS_ONLY = "You need the **Manage Server** permission for that. Ask one of this server's managers."
THREAD_FAILED = (
    "Discord wouldn't let me open a thread for the game. Try again, or open one yourself and use it."
)
OLD_COMMAND = "Your Discord app has an outdated form of that command. Restart the app and try again."
OTHER_GAMES_CHOICE = "That choice is from a game in another channel. Pick again from the list."
NO_TURN_ANYWHERE = "It isn't your turn in any of your games. I'll tell you when it is."
TURN_HAS_COME = "That entry isn't a play."
NOT_IN_SERVER = "You are no longer in that game's server. Open a table elsewhere with `/aggravation new`."
NOWHERE_TO_REMATCH = (
    "I can no longer post in that game's channel. Open a table elsewhere with `/aggravation new`."
)
SHUT_OUT = "You can't use that game's channel at the moment. Open a table elsewhere with `/aggravation new`."
SEAT_PROMISED = "The free seat is kept for somebody else for a day. If they don't take it, ask again then."
NO_SEAT_FOR_APPLICANT = "No seat is free any more. Tap **No**, or let them in when one is."
NO_SUCH_TEAM = "This table no longer has that team. Pick another."
TABLE_DAMAGED = (
    "That game's record is damaged, so it has been set aside, and counts for nobody. "
    "Open a new one with `/aggravation new`, and tell whoever runs the bot."
)
ALLOWED_CHANNELS_DELETED = (
    "This server kept its games to channels that have since been deleted. Someone with **Manage Server** can "
    "name another with `/aggravation settings allow_channel`, or allow any with `all_channels`."
)
OWN_REPLAY_UNDER_WAY = "I'm still making your last replay. It will be here in a moment."
STARTED_BEFORE_LEAVING = "The game has just started. To leave it all the same, use `/aggravation leave`."
FAILED = (
    "Something went wrong on my side. Check `/hand` or `/board` to see where things stand, then try again."
)


def not_saved(cause: object) -> str:
    return (
        f"I couldn't save that, because {cause}. Nothing has changed and the game is safe. "
        "Try again shortly, and tell whoever runs the bot if it goes on."
    )


def missing_permissions(missing: Sequence[str]) -> str:
    wanted = names.listed(f"**{name}**" for name in missing)
    return f"I can't run a game here without {wanted}. Ask a moderator to allow that, or use another channel."


def cannot_post(missing: Sequence[str]) -> str:
    return (
        f"⚠️ I can't post the board here without {names.listed(missing)}. Ask a moderator; the game is safe."
    )


def too_many_seats(limit: int) -> str:
    return f"You are at {limit} tables, which is the limit. Finish one, or use `/aggravation leave` there."


def too_many_tables(limit: int) -> str:
    return f"This server has {limit:,} open tables, which is the limit. Finish or end one first."


def channels(channel_ids: Iterable[int], most: int = 40) -> str:
    ids = sorted(channel_ids)
    more = [f"{len(ids) - most} more"] if len(ids) > most else []
    return names.listed([*(f"<#{channel_id}>" for channel_id in ids[:most]), *more])


def wrong_channel(allowed: Iterable[int]) -> str:
    return f"This server keeps its games to {channels(allowed)}. Open yours there."


def playing_elsewhere(tables: Sequence[Table]) -> str:
    places = channels(table.venue.channel_id for table in tables)
    return f"There is no game in this channel. You are playing in {places}."


def host_only(table: Table, host: Seat | None) -> str:
    who = f"the host, {names.name(host)}," if host else "the host"
    if table.game is None:
        return (
            f"Only {who} or a moderator can do that. "
            "If the host is silent for half an hour, the role passes on."
        )
    return f"Only {who} or a moderator can do that. If the host misses a turn, the role passes on."


def bot_not_in_server(invite_link: str) -> str:
    return (
        "My commands are in this server, but I am not, so I can't post a board. "
        f"Someone with **Manage Server** can [add me](<{invite_link}>)."
    )


def tables_in_threads(tables: Sequence[Table]) -> str:
    places = channels(table.venue.channel_id for table in tables)
    return (
        "Games here have threads of their own. "
        f"Use that command in {places}, or `/aggravation new` for another."
    )


def colour_needs_star(colour: Colour) -> str:
    return f"{colour.label} is only on the star, and this table uses the cross. Pick another colour."


def colour_taken(colour: Colour) -> str:
    return f"{colour.label} is taken, or would leave someone without a partner opposite. Pick another colour."


def teams_need(players: int) -> str:
    return (
        f"Teams need four or six players, and there are {players}. "
        "Tap **Add computer**, or choose Singles under **Table options**."
    )


def not_seated(table: Table) -> str:
    if any(seat.vacant and not seat.promised_to for seat in table.seats):
        return "You aren't playing in this game. A seat is free: `/aggravation join` asks for it."
    return "You aren't playing in this game, but you can follow it with `/board`."


def not_your_turn(table: Table) -> str:
    return f"It's not your turn: we're waiting for {names.player(table.seat(table.dealt.turn))}."


def turn_passed(table: Table, seat: Seat) -> str:
    now = "It's your turn again now." if table.dealt.turn == seat.colour else not_your_turn(table)
    return f"That choice was for a turn that has already been played, so nothing was changed. {now}"


def cannot_draw(game: Game, colour: Colour) -> str:
    if game.position.rules.draw is DrawMode.AUTO:
        return "At this table I draw for everyone, so there is no need."
    if len(game.hands[colour]) < 5 and game.may_draw != colour:
        return "Too late: the next card has been laid. Play with four, and then you are dealt two."
    return f"{NOTHING_TO_DRAW}."


def own_seat_only(seat: Seat) -> str:
    seen = f"You have seen {seat.colour.label}'s cards, so that is the only seat you can take"
    return f"{seen}. Join without `colour`." if seat.vacant else f"{seen}, and someone else has it now."


def no_vacancy(vacant: Sequence[Colour]) -> str:
    if vacant:
        return f"That seat isn't free. You can ask for {names.listed((each.label for each in vacant), 'or')}."
    return "This game has started and nobody has left a seat. You can watch, and join the next one."


def which_idler(idle: Sequence[Seat]) -> str:
    return f"{names.listed(map(names.player, idle))} are idle. Name one with `player`."


def _quoted(text: str) -> str:
    return f"“{names.escaped(names.cleaned(text, 40, fallback=' '))}”"


def not_understood(text: str) -> str:
    return f"I can't read {_quoted(text)} as a play. Type a card and then a marble, like `7 2` or `king`."


def not_a_card(text: str) -> str:
    return f"I can't read {_quoted(text)} as one card. Type one, like `9` or `queen`."
