"""Why a change was refused, as a reason and its facts. bot/wording/pages/refusals.py has the sentences."""

import pkgutil
from enum import Enum, auto
from typing import Any


class Reason(Enum):
    """Each comment names the facts that go with it."""

    # Finding the table
    NO_TABLE = auto()
    NO_GAMES = auto()
    SERVER_ONLY = auto()
    PLAYING_ELSEWHERE = auto()  # channels
    TABLES_IN_THREADS = auto()  # channels
    TABLE_CLOSED = auto()
    TABLE_FORGOTTEN = auto()
    TABLE_DAMAGED = auto()
    OLD_BUTTON = auto()
    OLD_COMMAND = auto()
    SOMEONE_ELSES_BUTTON = auto()

    # Opening one
    CHANNEL_TAKEN = auto()
    WRONG_CHANNEL = auto()  # channels
    ALLOWED_CHANNELS_DELETED = auto()
    TOO_MANY_TABLES = auto()  # limit
    TOO_MANY_SEATS = auto()  # limit
    MISSING_PERMISSIONS = auto()  # permissions
    BOT_NOT_IN_SERVER = auto()  # link
    THREAD_FAILED = auto()
    NOT_YOUR_REMATCH = auto()
    NOWHERE_TO_REMATCH = auto()
    NOT_IN_SERVER = auto()
    SHUT_OUT = auto()

    # Codes and invitations
    CODE_NEEDED = auto()
    NO_LOBBY_BY_DM = auto()
    WRONG_CODE = auto()  # typed
    TOO_MANY_WRONG_CODES = auto()
    DM_UNREACHABLE = auto()
    DISCORD_FAILED = auto()
    NOBODY_TO_INVITE = auto()
    TOO_MANY_INVITATIONS = auto()  # limit
    NOT_AT_TABLE = auto()
    NOT_INVITED = auto()
    NEED_A_PERSON = auto()
    ONLY_WITH_A_CHANNEL = auto()

    # The lobby
    NOT_LOBBY_HOST = auto()  # person
    TABLE_FULL = auto()
    TOO_MANY_FOR_CROSS = auto()
    ALREADY_SEATED = auto()
    ALREADY_ADDED = auto()
    ALREADY_GONE = auto()
    ALREADY_STARTED = auto()
    STARTED_BEFORE_LEAVING = auto()
    COLOUR_NEEDS_STAR = auto()  # colour
    COLOUR_TAKEN = auto()  # colour
    NO_SUCH_TEAM = auto()
    TEAM_FULL = auto()
    NEED_TWO = auto()
    UNEVEN_TEAMS = auto()  # players

    # A table's own rules
    UNKNOWN_PRESET = auto()  # typed, listed
    NAME_RESERVED = auto()  # typed
    TOO_MANY_SAVED = auto()  # limit

    # Seats in a game
    NOT_HOST = auto()  # person
    NOT_SEATED = auto()
    NOT_SEATED_BUT_SEAT_FREE = auto()
    NO_SEAT_TO_LEAVE = auto()
    LEFT_SERVER = auto()
    ALREADY_PLAYING = auto()
    OWN_SEAT_ONLY = auto()  # colour
    OWN_SEAT_TAKEN = auto()  # colour
    NO_VACANCY = auto()
    OTHER_SEATS_FREE = auto()  # colours
    SEAT_PROMISED = auto()
    ALREADY_ASKED = auto()
    REQUEST_LAPSED = auto()
    APPLICANT_AT_LIMIT = auto()
    NO_SEAT_FOR_APPLICANT = auto()
    NOT_A_PLAYER = auto()
    NOBODY_IDLE = auto()
    SEVERAL_IDLE = auto()  # seats
    HEIR_HAS_SEEN_CARDS = auto()
    HEIR_IS_A_BOT = auto()

    # Turns
    NOT_STARTED = auto()
    BOT_REMOVED = auto()
    WAITING_FOR_CARDS = auto()  # seats
    NOTHING_TO_PLAN = auto()
    NOT_YOUR_TURN = auto()  # seat
    TURN_PASSED = auto()  # seat
    TURN_PASSED_AND_CAME_AGAIN = auto()
    AGAINST_THE_RULES = auto()  # explanation
    DRAWN_FOR_YOU = auto()
    TOO_LATE_TO_DRAW = auto()
    NO_HINTS = auto()
    PLAN_ON_TURN = auto()
    PLAN_OUT_OF_DATE = auto()
    NOBODY_TO_NUDGE = auto()
    TOO_SOON_TO_NUDGE = auto()
    ALREADY_NUDGED = auto()
    NUDGE_IN_QUIET_HOURS = auto()

    # Typed plays
    UNREADABLE_PLAY = auto()  # typed
    UNREADABLE_CARD = auto()  # typed
    UNSURE = auto()
    NOT_A_PLAY = auto()
    OTHER_CHANNELS_CHOICE = auto()
    OTHER_GAMES_CHOICE = auto()

    # Pausing and ending
    ALREADY_PAUSED = auto()
    NOT_PAUSED = auto()
    EVERYONE_AWAY = auto()
    MAY_NOT_END = auto()

    # The rest
    UNKNOWN_TIME_ZONE = auto()  # typed
    UNREADABLE_HOURS = auto()  # typed, limit
    UNREADABLE_HOLIDAY = auto()  # typed, limit
    MANAGERS_ONLY = auto()
    NO_REPLAY = auto()
    OWN_REPLAY_UNDER_WAY = auto()
    REPLAYS_BUSY = auto()
    NO_REVIEW = auto()
    NOT_YOURS_TO_REVIEW = auto()
    OWN_REVIEW_UNDER_WAY = auto()
    REVIEWS_BUSY = auto()
    REVIEW_TOO_COSTLY = auto()
    REVIEW_STOPPED = auto()
    TURNS_UNKNOWN = auto()

    # Added last, since released values stay
    EXPECTING_GUESTS = auto()  # person
    NO_SUCH_ARM = auto()  # game, listed
    NO_WILD_JOKER = auto()  # game
    NO_PLANS_WITH_A_DIE = auto()
    NO_CARDS_WITH_A_DIE = auto()
    UNREADABLE_MOVE = auto()  # typed
    DAILY_GONE = auto()
    ORGANISERS_ONLY = auto()
    NIGHT_NEEDS_THREADS = auto()
    TOO_MANY_NIGHTS = auto()  # limit
    UNREADABLE_START = auto()  # typed, limit
    NIGHT_FULL = auto()  # limit
    NIGHT_NEEDS_TWO = auto()
    NIGHT_BEGUN = auto()
    NO_MORE_ROUNDS = auto()
    NIGHT_OVER = auto()
    NIGHT_KEEPS_TIME = auto()
    NIGHT_KEEPS_SEATS = auto()
    HITS_OUTRUN_MOVES = auto()
    HEIR_CANNOT_SEE = auto()


class Refusal(Exception):
    """Undoes the change. It is explained privately to whoever asked, and never in a log.

    Finished text can stand in for a reason, and is then shown as it is.
    """

    def __init__(self, reason: Reason | str = "", /, **facts: Any) -> None:
        super().__init__(reason)
        self.reason = reason
        self.facts = facts

    def __str__(self) -> str:
        """For programs that print a refusal. Looked up late, because wording is built on this package."""
        return str(pkgutil.resolve_name("bot.wording.pages.refusals:explain")(self))
