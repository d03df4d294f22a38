"""Why something was not done, and what the person can do instead."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from bot.tables.core.refusal import Reason, Refusal
from bot.wording.game.house_rules import game_name
from bot.wording.text import names
from bot.wording.text.language import N_, _, number
from data.errors import StorageError
from engine.refusals import Explanation

SENTENCES = {
    Reason.NO_TABLE: N_("There is no game in this channel. Open one with `/aggravation new`."),
    Reason.NO_GAMES: N_("You aren't in a running game. Open one with `/aggravation new`."),
    Reason.SERVER_ONLY: N_("Use this command in a server's channel."),
    Reason.PLAYING_ELSEWHERE: N_("There is no game in this channel. You are playing in {channels}."),
    Reason.TABLES_IN_THREADS: N_(
        "Games here have threads of their own. "
        "Use that command in {channels}, or `/aggravation new` for another."
    ),
    Reason.TABLE_CLOSED: N_("That game is over. Open a new one with `/aggravation new`."),
    Reason.TABLE_FORGOTTEN: N_("That game is no longer stored. Open a new one with `/aggravation new`."),
    Reason.TABLE_DAMAGED: N_(
        "That game's record is damaged, so it has been set aside, and counts for nobody. "
        "Open a new one with `/aggravation new`, and tell whoever runs the bot."
    ),
    Reason.DAILY_GONE: N_("I no longer have that daily deal. `/aggravation daily` opens today's."),
    Reason.OLD_BUTTON: N_(
        "That button is out of date, so nothing was changed. `/hand` and `/board` show the game now."
    ),
    Reason.OLD_COMMAND: N_(
        "Your Discord app has an outdated form of that command. Restart the app and try again."
    ),
    Reason.SOMEONE_ELSES_BUTTON: N_("That button is another player's. Tap **Play / My hand** for your own."),
    Reason.CHANNEL_TAKEN: N_(
        "This channel already has a table. "
        "Join it with `/aggravation join`, see it with `/board`, or open yours in another channel or a "
        "thread."
    ),
    Reason.WRONG_CHANNEL: N_("This server keeps its games to {channels}. Open yours there."),
    Reason.ALLOWED_CHANNELS_DELETED: N_(
        "This server kept its games to channels that have since been deleted. "
        "Someone with **Manage Server** can name another with `/aggravation settings allow_channel`, or "
        "allow any with `all_channels`."
    ),
    Reason.TOO_MANY_TABLES: N_(
        "This server has {limit} open tables, which is the limit. Finish or end one first."
    ),
    Reason.TOO_MANY_SEATS: N_(
        "You are at {limit} tables, which is the limit. Finish one, or use `/aggravation leave` there."
    ),
    Reason.MISSING_PERMISSIONS: N_(
        "I can't run a game here without {permissions}. "
        "Ask a moderator to allow that, or use another channel."
    ),
    Reason.BOT_NOT_IN_SERVER: N_(
        "I'm not in this server, so I can't post a board here. "
        "You can play by DM instead, or someone with **Manage Server** can [add me](<{link}>)."
    ),
    Reason.THREAD_FAILED: N_(
        "Discord wouldn't let me open a thread for the game. Try again, or open one yourself and use it."
    ),
    Reason.ORGANISERS_ONLY: N_(
        "Planning or changing a game night needs **Manage Events** or **Manage Messages**."
    ),
    Reason.NIGHT_NEEDS_THREADS: N_(
        "Each table gets a thread, so plan the night in an ordinary text channel."
    ),
    Reason.TOO_MANY_NIGHTS: N_(
        "This server has {limit} game nights planned, which is the limit. Cancel one first."
    ),
    Reason.UNREADABLE_START: N_(
        "I can't read {typed} as a time in the next {limit} days. Try `now`, `in 20 minutes` or `Friday 8pm`."
    ),
    Reason.NIGHT_FULL: N_("This game night is full, with {limit} people. Try again if someone leaves."),
    Reason.NIGHT_NEEDS_TWO: N_("A game night needs two people. Wait for more to tap **Join**."),
    Reason.NIGHT_BEGUN: N_("That game night has begun. Its post links to the tables."),
    Reason.NO_MORE_ROUNDS: N_("The last round has been seated. `/aggravation night` shows the next night."),
    Reason.NIGHT_OVER: N_("That game night is over. `/aggravation night` shows the next one."),
    Reason.NIGHT_KEEPS_SEATS: N_(
        "Nobody is replaced at a game night. A computer takes over after three missed turns. "
        "Latecomers tap **Join** on the night's post."
    ),
    Reason.NIGHT_KEEPS_TIME: N_(
        "A game night's tables share one clock, so you can't pause, slow or end one. `/aggravation leave` "
        "gives up your seat."
    ),
    Reason.NOT_YOUR_REMATCH: N_(
        "Only someone who finished that game can call a rematch. `/aggravation new` opens your own."
    ),
    Reason.NOWHERE_TO_REMATCH: N_(
        "I can no longer post in that game's channel. Open a table elsewhere with `/aggravation new`."
    ),
    Reason.NOT_IN_SERVER: N_(
        "You are no longer in that game's server. Open a table elsewhere with `/aggravation new`."
    ),
    Reason.SHUT_OUT: N_(
        "You can't use that game's channel at the moment. Open a table elsewhere with `/aggravation new`."
    ),
    Reason.CODE_NEEDED: N_(
        "To join a friend's table from here, give its `code`. "
        "To join one in a server, use this in its channel."
    ),
    Reason.NO_LOBBY_BY_DM: N_(
        "You have no lobby here to start. `/aggravation new` opens one, and a server's is started in its "
        "channel."
    ),
    Reason.WRONG_CODE: N_("No open table has the code {typed}. Check it with whoever gave it to you."),
    Reason.TOO_MANY_WRONG_CODES: N_("That is too many wrong codes. Try again in an hour."),
    Reason.DM_UNREACHABLE: N_(
        "That table is played by DM, and I can't send you one, so you have no seat yet. "
        "Unblock me if need be. Then tap my name and **Add App**, or turn on **Direct Messages** for a "
        "server that we share, and try again."
    ),
    Reason.DISCORD_FAILED: N_(
        "Discord didn't let me send you a DM just now, so you have no seat yet. Try again in a minute."
    ),
    Reason.NOBODY_TO_INVITE: N_(
        "Nobody new was invited: bots can't play, and the others are seated or have been invited already."
    ),
    Reason.TOO_MANY_INVITATIONS: N_(
        "A table can invite {limit} people at most. Anyone else can still tap **Join**."
    ),
    Reason.NOT_AT_TABLE: N_("Only someone at this table can invite people to it. Tap **Join** first."),
    Reason.NOT_INVITED: N_("You have no open invitation to this table."),
    Reason.NEED_A_PERSON: N_("A game needs at least one person. Tap **Join**, or wait for a friend to."),
    Reason.ONLY_WITH_A_CHANNEL: N_("That is only for a table in a server's channel."),
    Reason.EXPECTING_GUESTS: N_(
        "While invitations are open, only the host, {person}, or a moderator can do that."
    ),
    Reason.NOT_LOBBY_HOST: N_(
        "Only the host, {person}, or a moderator can do that. "
        "If the host is silent I alert them, and half an hour later the role can pass on."
    ),
    Reason.TABLE_FULL: N_(
        "The table is full. You can watch, or open another game in a different channel or a thread."
    ),
    Reason.TOO_MANY_FOR_CROSS: N_("The cross has only four seats. Choose the star, or have fewer players."),
    Reason.ALREADY_SEATED: N_(
        "You already have a seat. To change colour, use `/aggravation join` with `colour`."
    ),
    Reason.ALREADY_ADDED: N_(
        "The seats have just changed, so I added nothing. Tap again for another computer."
    ),
    Reason.ALREADY_GONE: N_("That player has already left the table."),
    Reason.ALREADY_STARTED: N_("This game has already started."),
    Reason.STARTED_BEFORE_LEAVING: N_(
        "The game has just started. To leave it all the same, use `/aggravation leave`."
    ),
    Reason.COLOUR_NEEDS_STAR: N_(
        "{colour} is only on the star, and this table uses the cross. Pick another colour."
    ),
    Reason.COLOUR_TAKEN: N_(
        "{colour} is taken, or would leave someone without a partner opposite. Pick another colour."
    ),
    Reason.NO_SUCH_TEAM: N_("This table no longer has that team. Pick another."),
    Reason.TEAM_FULL: N_("That team is full. Pick another, or ask one of its players to move."),
    Reason.NEED_TWO: N_(
        "A game needs at least two players. Wait for a friend to join, or add a computer under **Settings**."
    ),
    Reason.UNEVEN_TEAMS: N_(
        "Teams need four or six players, and there are {players}. "
        "Add a computer, or choose Singles, under **Settings**."
    ),
    Reason.UNKNOWN_PRESET: N_("There are no rules called {typed} here. Choose from {listed}."),
    Reason.NO_SUCH_ARM: N_("In {game} an arm has {listed} holes. Choose one of those."),
    Reason.NO_WILD_JOKER: N_("In {game} a Joker can't be any card. Give it up to four meanings instead."),
    Reason.HITS_OUTRUN_MOVES: N_(
        "Nobody would get home with those cards: most can only hit, and none moves more than one hole. "
        "Let more of them move a marble."
    ),
    Reason.NAME_RESERVED: N_(
        "Rules can't be saved as {typed}, which is empty or a preset's name. Choose another."
    ),
    Reason.TOO_MANY_SAVED: N_(
        "There is room for {limit} saved sets of rules. Delete one, or save over it by using its name."
    ),
    Reason.WAITING_FOR_CARDS: N_("You have passed your card. We're waiting for {seats}."),
    Reason.NOTHING_TO_PLAN: N_("You can plan once you have your next hand."),
    Reason.NOT_HOST: N_(
        "Only the host, {person}, or a moderator can do that. If the host misses a turn, the role passes on."
    ),
    Reason.NOT_SEATED: N_("You aren't playing in this game, but you can follow it with `/board`."),
    Reason.NOT_SEATED_BUT_SEAT_FREE: N_(
        "You aren't playing in this game. A seat is free: `/aggravation join` asks for it."
    ),
    Reason.NO_SEAT_TO_LEAVE: N_("You have no seat at this table, so there is nothing to leave."),
    Reason.LEFT_SERVER: N_("You are no longer in that game's server, so a computer has taken your seat."),
    Reason.ALREADY_PLAYING: N_("You already have a seat in this game. `/hand` shows your cards."),
    Reason.OWN_SEAT_ONLY: N_(
        "You have seen {colour}'s cards, so that is the only seat you can take. Join without `colour`."
    ),
    Reason.OWN_SEAT_TAKEN: N_(
        "You have seen {colour}'s cards, so that is the only seat you can take, and someone else has it now."
    ),
    Reason.NO_VACANCY: N_(
        "This game has started and nobody has left a seat. You can watch, and join the next one."
    ),
    Reason.OTHER_SEATS_FREE: N_("That seat isn't free. You can ask for {colours}."),
    Reason.SEAT_PROMISED: N_(
        "The free seat is kept for somebody else for a day. If they don't take it, ask again then."
    ),
    Reason.ALREADY_ASKED: N_(
        "You have already asked for a seat. If the host hasn't answered in ten minutes, ask again."
    ),
    Reason.REQUEST_LAPSED: N_(
        "That request has been answered or has lapsed. They can ask again with `/aggravation join`."
    ),
    Reason.APPLICANT_AT_LIMIT: N_(
        "They now sit at too many tables. They can leave one and then you can let them in."
    ),
    Reason.NO_SEAT_FOR_APPLICANT: N_("No seat is free any more. Tap **No**, or let them in when one is."),
    Reason.NOT_A_PLAYER: N_(
        "That person has no seat in this game. Leave out `player` and I'll find the idle seat."
    ),
    Reason.NOBODY_IDLE: N_(
        "A seat can be handed on only when its player has missed a deadline or, in an untimed game, has "
        "kept the table waiting ten minutes."
    ),
    Reason.SEVERAL_IDLE: N_("{seats} are idle. Name one with `player`."),
    Reason.HEIR_HAS_SEEN_CARDS: N_(
        "That person has already seen a hand in this game, so they can't take another seat."
    ),
    Reason.HEIR_IS_A_BOT: N_("A bot can't take a seat. Leave out `newcomer` and a computer player takes it."),
    Reason.HEIR_CANNOT_SEE: N_(
        "That person can't see this channel. Leave out `newcomer` and a computer player takes the seat."
    ),
    Reason.NOT_STARTED: N_("The game hasn't started yet. The host starts it with the **Start** button."),
    Reason.BOT_REMOVED: N_(
        "This game is on hold, because I was removed from its server. It goes on if I'm invited back."
    ),
    Reason.NOT_YOUR_TURN: N_("It's not your turn: we're waiting for {seat}."),
    Reason.TURN_PASSED: N_(
        "That choice was for a turn that has already been played, so nothing was changed. "
        "It's not your turn: we're waiting for {seat}."
    ),
    Reason.TURN_PASSED_AND_CAME_AGAIN: N_(
        "That choice was for a turn that has already been played, so nothing was changed. "
        "It's your turn again now."
    ),
    Reason.AGAINST_THE_RULES: N_("{explanation}."),
    Reason.DRAWN_FOR_YOU: N_("At this table I hand out all the cards, so there is no need to draw."),
    Reason.TOO_LATE_TO_DRAW: N_(
        "Too late: the next card has been laid. Play with four, and then you are dealt two."
    ),
    Reason.NO_HINTS: N_("No table talk! Hints are off where two people are partners, and at a game night."),
    Reason.PLAN_ON_TURN: N_("It's your turn now, so there is nothing to plan: just play."),
    Reason.PLAN_OUT_OF_DATE: N_(
        "The board has changed since that list was made, so your plan is as it was. Pick again with `/plan`."
    ),
    Reason.NOBODY_TO_NUDGE: N_("That turn isn't waiting for anyone else."),
    Reason.TOO_SOON_TO_NUDGE: N_("This turn has only just begun. You can nudge once it has run long."),
    Reason.ALREADY_NUDGED: N_("They have had a nudge this turn already."),
    Reason.NUDGE_IN_QUIET_HOURS: N_("These are their quiet hours. I'll alert them afterwards."),
    Reason.UNREADABLE_PLAY: N_(
        "I can't read {typed} as a play. Type a card and then a marble, like `7 2` or `king`."
    ),
    Reason.UNREADABLE_CARD: N_("I can't read {typed} as one card. Type one, like `9` or `queen`."),
    Reason.UNREADABLE_MOVE: N_("I can't read {typed} as a move. Type its letter, or a marble's number."),
    Reason.NO_PLANS_WITH_A_DIE: N_("With a die there is nothing to plan: you don't know your next roll yet."),
    Reason.NO_CARDS_WITH_A_DIE: N_(
        "With a die there is nothing to draw or discard. I roll for you, and pass when you can't move."
    ),
    Reason.UNSURE: N_("I can't read that for certain, so nothing has been played."),
    Reason.NOT_A_PLAY: N_("That entry isn't a play."),
    Reason.OTHER_CHANNELS_CHOICE: N_(
        "That choice is from a game in another channel. Pick again from the list."
    ),
    Reason.OTHER_GAMES_CHOICE: N_("That choice is from another game. Pick again from the list."),
    Reason.ALREADY_PAUSED: N_("The game is already paused. `/aggravation resume` restarts the clock."),
    Reason.NOT_PAUSED: N_("The game isn't paused. `/aggravation pause` stops the clock."),
    Reason.EVERYONE_AWAY: N_("Every player is away. The game goes on when one of them comes back."),
    Reason.MAY_NOT_END: N_("Only the host, a moderator or most of the people playing can end this game."),
    Reason.UNKNOWN_TIME_ZONE: N_(
        "I can't tell which time zone {typed} is, so nothing was changed. "
        "Pick a city from the list, or type an offset like `UTC+2`."
    ),
    Reason.UNREADABLE_HOURS: N_(
        "I can't read {typed} as quiet hours of up to {limit} hours, so nothing was changed. "
        "Type them like `22-7` or `10pm-7am`, or `off`."
    ),
    Reason.UNREADABLE_HOLIDAY: N_(
        "I can't read {typed} as a day in the next {limit}, so nothing was changed. "
        "Type it like `10 days`, `Monday` or `4 January`, or `off`."
    ),
    Reason.MANAGERS_ONLY: N_(
        "You need the **Manage Server** permission for that. Ask one of this server's managers."
    ),
    Reason.NO_REPLAY: N_("No game has finished here in the last 90 days. A running game has no replay yet."),
    Reason.OWN_REPLAY_UNDER_WAY: N_("I'm still making your last replay. It will be here in a moment."),
    Reason.REPLAYS_BUSY: N_("I'm making several replays already. Try again in a minute."),
    Reason.NO_REVIEW: N_("You have no finished game here to review. Games are kept for 90 days."),
    Reason.NOT_YOURS_TO_REVIEW: N_("You can review only a finished game in which you laid a card."),
    Reason.OWN_REVIEW_UNDER_WAY: N_("I'm still making your last review. It will be here in a moment."),
    Reason.REVIEW_TOO_COSTLY: N_("That game has too many turns and possible plays for me to review."),
    Reason.REVIEW_STOPPED: N_("The program that makes reviews stopped before it was done. Try again later."),
    Reason.TURNS_UNKNOWN: N_(
        "That game began before I noted who had a seat on each turn, and yours changed hands. "
        "A review could show you somebody else's cards."
    ),
    Reason.REVIEWS_BUSY: N_("I'm making several reviews already. Try again in a minute."),
}
_ONE_SEAT_EACH = N_("Whoever has had a seat in this game can take only that one again, while it is free.")
_WITH_A_DIE = {
    Reason.ALREADY_PLAYING: N_("You already have a seat in this game."),
    Reason.OWN_SEAT_ONLY: _ONE_SEAT_EACH,
    Reason.OWN_SEAT_TAKEN: _ONE_SEAT_EACH,
    Reason.HEIR_HAS_SEEN_CARDS: _ONE_SEAT_EACH,
    Reason.NOT_YOURS_TO_REVIEW: N_("You can review only a finished game in which you chose a move."),
}
"""In place of the sentences that speak of cards."""
_WITH_NO_CHANNEL = {
    Reason.TABLE_FULL: N_("The table is full."),
    Reason.NO_VACANCY: N_("This game has started and nobody has left a seat."),
    Reason.NOT_SEATED: N_("You no longer have a seat in this game."),
}
"""In place of those that offer to let them watch."""
PERMISSIONS = {
    "view_channel": N_("View Channel"),
    "send_messages": N_("Send Messages"),
    "send_messages_in_threads": N_("Send Messages in Threads"),
    "embed_links": N_("Embed Links"),
    "attach_files": N_("Attach Files"),
    "create_public_threads": N_("Create Public Threads"),
    "connect": N_("Connect"),
}
"""As Discord's settings name them."""


def channels(channel_ids: Iterable[int], most: int = 40) -> str:
    ids = sorted(channel_ids)
    more = [_("{count} more", count=len(ids) - most)] if len(ids) > most else []
    return names.listed([*(f"<#{channel_id}>" for channel_id in ids[:most]), *more])


def _quoted(text: str) -> str:
    return _("“{text}”", text=names.escaped(names.cleaned(text, 40, fallback=" ")))


def _by_the_rules(explanation: Explanation) -> str:
    # These sentences put their own quotation marks round what was typed.
    words = _FACTS | {"typed": lambda text: names.escaped(names.cleaned(text, 40, fallback=" "))}
    return ". ".join(_filled(why.value, facts, words) for why, facts in explanation.parts)


_FACTS: dict[str, Callable[[Any], str]] = {
    "a_card": names.a_card,
    "cards": lambda ranks: names.alternatives(map(names.a_card, ranks)),
    "channels": channels,
    "listed": lambda texts: names.alternatives(map(names.escaped, texts)),
    "colour": names.colour,
    "colours": lambda colours: names.alternatives(map(names.colour, colours)),
    "explanation": _by_the_rules,
    "game": game_name,
    "limit": number,
    "permissions": lambda permissions: names.listed(f"**{_(PERMISSIONS[each])}**" for each in permissions),
    "person": names.escaped,
    "rank": names.rank,
    "seat": names.player,
    "seats": lambda seats: names.listed(map(names.player, seats)),
    "typed": _quoted,
}
"""How each fact is put into words, by its name. Any other is a plain number or link."""


def _filled(
    sentence: str, facts: Mapping[str, Any], words: Mapping[str, Callable[[Any], str]] = _FACTS
) -> str:
    return _(sentence, **{name: words.get(name, str)(fact) for name, fact in facts.items()})


def explain(refusal: Refusal, *, with_die: bool = False, by_dm: bool = False) -> str:
    if isinstance(refusal.reason, Reason):
        sentences = SENTENCES | (_WITH_A_DIE if with_die else {}) | (_WITH_NO_CHANNEL if by_dm else {})
        return _filled(sentences[refusal.reason], refusal.facts)
    return str(refusal.reason)


def failed() -> str:
    return _(
        "Something went wrong on my side. Check `/hand` or `/board` to see where things stand, then try "
        "again."
    )


def not_saved(error: StorageError) -> str:
    """The cause stays in English: it is for passing on to the operator."""
    return _(
        "I couldn't save that, because {cause}. Nothing has changed and the game is safe. "
        "Try again shortly, and tell whoever runs the bot if it goes on.",
        cause=error,
    )


def cannot_post(permissions: Sequence[str]) -> str:
    return _(
        "⚠️ I can't post the board here without {permissions}. Ask a moderator; the game is safe.",
        permissions=names.listed(_(PERMISSIONS[each]) for each in permissions),
    )
