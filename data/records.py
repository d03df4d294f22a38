"""The records that are stored. data/format.py says how each field is written.

Fields named *_at are on the bot's clock, *_on in Unix time.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum

from engine import Action, Board, CardTable, Colour, DrawMode, Game, Move, Rank, Shortcut, Step
from engine.game import Cut

_FIRST_MU, _FIRST_SIGMA = 25, 25 / 3


NO_SERVER = 0
"""The server of a table that is played by DM alone."""


class Pace(StrEnum):
    RELAXED = "relaxed"
    LIVE = "live"
    UNTIMED = "untimed"
    HALF_MINUTE = "30s"
    QUARTER_HOUR = "15m"
    FOUR_HOURS = "4h"
    THREE_DAYS = "3d"


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    ENDED = "ended"


class Ending(StrEnum):
    WON = "won"
    STOPPED = "stopped"
    RESIGNED = "resigned"
    ABANDONED = "abandoned"
    EXPIRED = "expired"
    CHANNEL_DELETED = "channel_deleted"
    TOO_LONG = "too_long"
    TIME_UP = "time_up"


class Pause(StrEnum):
    ASKED = "asked"
    ALL_AWAY = "all_away"
    BOT_REMOVED = "bot_removed"


class Call(StrEnum):
    """Why somebody is alerted, or the table wants a fresh post."""

    TURN = "turn"
    REMINDER = "reminder"
    EXPIRY = "expiry"
    REMATCH = "rematch"
    NUDGE = "nudge"
    NEWCOMER = "newcomer"
    HOST = "host"
    INVITATION = "invitation"
    NEWS = "news"


class Alert(StrEnum):
    OWED = "owed"
    """Held back by quiet hours."""
    SENDING = "sending"
    GIVEN = "given"


class Inbox(StrEnum):
    OPEN = "open"
    CLOSED_UNTOLD = "closed_untold"
    CLOSED = "closed"


class PlayedBy(StrEnum):
    PERSON = "person"
    COMPUTER = "computer"
    PREFERENCE = "preference"
    TIMEOUT = "timeout"
    PLAN = "plan"
    HOLIDAY = "holiday"


class PlanProblem(StrEnum):
    """Why a plan was not laid."""

    MARBLE_MOVED = "marble_moved"
    CHANGED = "changed"
    NEW_HIT = "new_hit"


class Tip(StrEnum):
    """What a newcomer is told on a turn."""

    AIM = "aim"
    COMING_OUT = "coming_out"
    HIT = "hit"
    OWN_HIT = "own_hit"
    BACKWARD = "backward"
    EXACT_HOME = "exact_home"
    CENTRE = "centre"
    FOR_PARTNER = "for_partner"
    HOP = "hop"
    ROLL_AGAIN = "roll_again"
    SWAP = "swap"
    SPLIT = "split"
    SWEEP = "sweep"
    JUMP = "jump"
    BUMP = "bump"
    FOLD = "fold"
    EXCHANGE = "exchange"
    BLOCKED_START = "blocked_start"
    NO_PASSING = "no_passing"
    ALWAYS = "always"
    OTHERS_TURNS = "others_turns"
    GAME_NAME = "game_name"


class TurnedAway(StrEnum):
    """Why somebody has no seat."""

    DECLINED = "declined"
    REMOVED = "removed"
    REFUSED = "refused"


class News(StrEnum):
    LEFT = "left"
    LEFT_SERVER = "left_server"
    REPLACED = "replaced"
    SAT_DOWN = "sat_down"
    AWAY = "away"
    BACK = "back"
    NEW_HOST = "new_host"
    RESTORED = "restored"
    PACE = "pace"


@dataclass(frozen=True, slots=True)
class Options:
    """What a lobby has chosen. None leaves the choice to the number of players."""

    teams: bool | None = None
    board: Board | None = None
    shortcut: Shortcut = Shortcut.ACE
    draw: DrawMode = DrawMode.AUTO
    house: frozenset[str] = frozenset()
    pace: Pace = Pace.RELAXED
    level: str = "normal"
    one_board: bool = False
    friendly: bool = False
    cards: CardTable = ()
    game: str = "cards"
    arm: int | None = None


@dataclass(frozen=True, slots=True)
class Preferences:
    auto_play: bool = False
    auto_discard: bool = False
    dms: bool = True
    mentions: bool = True
    text_board: bool = False
    confirm: bool = False
    bold_marbles: bool = False
    holiday_ends_on: float | None = None
    time_zone: str = ""
    quiet_hours: tuple[int, ...] = ()
    """None, or when they begin and end, in minutes after midnight."""
    language: str = ""
    """Empty to follow Discord."""
    tutor: bool = False
    tips: bool = True


@dataclass(frozen=True, slots=True, repr=False)
class Plan:
    """A seat's next play, chosen ahead. It is as secret as the hand."""

    action: Action
    turn: int
    """How many turns had been played when it was made."""
    hits: tuple[Step, ...] = ()
    """Those that were on offer then."""


@dataclass(slots=True)
class Wait:
    """Waiting for one person: their alert, and how much of their time has gone."""

    user_id: int
    reason: Call
    counted_at: float
    counted_on: float
    """With `counted_at`, the last moment up to which `spent` was counted."""
    length: float | None = None
    """How many seconds they have, if there is a limit."""
    warning: float = 0
    """How long before the end they are reminded, if at all."""
    hours: Preferences = Preferences()
    """Only their quiet hours and zone, as they were at the last count."""
    sleeps: bool = True
    """Whether quiet hours stop the count and hold back the alert. If not, the alert is only silenced."""
    alert: Alert = Alert.OWED
    post_number: int = 0
    """Of the post that carries the alert."""
    spent: float | None = None
    """None until they have been alerted."""
    reminded: bool = False
    not_before: float = 0
    """In Unix time, the latest deadline that they may have been shown."""


@dataclass(frozen=True, slots=True)
class Giving:
    """A summary of one person's `Wait` in an exchange, for programs built on an earlier release."""

    needs_alert: bool = True
    since: float | None = None
    """When they were alerted, which is when their clock starts."""
    reminded: bool = False
    held_until: float | None = None
    """The end of their quiet hours."""


@dataclass(frozen=True, slots=True)
class Venue:
    server_id: int
    channel_id: int
    parent_id: int
    """A thread's channel, or else the channel itself."""
    server_name: str = ""
    channel_name: str = ""

    @property
    def has_channel(self) -> bool:
        return self.server_id != NO_SERVER


@dataclass(slots=True)
class Seat:
    colour: Colour = Colour.ORANGE
    user_id: int | None = None
    """None for a computer player."""
    name: str = ""
    level: str = "normal"
    colour_wish: Colour | None = None
    team_wish: int | None = None
    preferences: Preferences = Preferences()
    plays_by_dm: bool = False
    inbox: Inbox = Inbox.OPEN
    missed: int = 0
    """Deadlines missed in a row."""
    away: bool = False
    vacant: bool = False
    """A person left this seat, and another may ask for it."""
    promised_to: int | None = None
    anonymous: bool = False
    membership_checked_at: float | None = None
    hits_given: int = 0
    hits_taken: int = 0
    promised_at: float = 0
    seen_at: float | None = None
    """When its person last did something at this table."""
    holiday_ends_at: float | None = None
    """Set while the computer plays for its person at their request."""
    plan: Plan | None = None
    plan_problem: PlanProblem | None = None
    giving: Giving | None = None
    untold: tuple["Untold", ...] = ()
    passed_for_them: Rank | None = None
    received: Rank | None = None
    """These two are cards of the last exchange, kept until the person has played."""
    tip: Tip | None = None
    tip_for: int | None = None
    """Which of the game's choices `tip` was chosen for."""


@dataclass(slots=True)
class Participant:
    """Someone who has seen a seat's cards."""

    user_id: int
    name: str
    colour: Colour
    from_the_deal: bool
    left_at: float | None = None
    has_played: bool = False
    """Whether they have laid a card themselves, without which the game doesn't count for them."""
    forfeited: bool = False
    """Whether their leaving is a loss."""
    left_because: News | None = None
    rating_before: int | None = None
    rating_after: int | None = None
    """Both are set when the game ends, if it was rated for them."""


@dataclass(slots=True)
class Sitting:
    """A run of turns for which one person had a seat. A computer had it for any other turn."""

    colour: Colour
    user_id: int | None
    """None once they have been forgotten."""
    first_turn: int
    end_turn: int | None = None
    """The first turn after they left."""


@dataclass(frozen=True, slots=True)
class Applicant:
    user_id: int
    name: str
    colour: Colour
    asked_at: float


@dataclass(frozen=True, slots=True)
class Played:
    move: Move
    by: PlayedBy


@dataclass(frozen=True, slots=True)
class Untold:
    """What somebody did to a person's marbles since they last played, too long ago to be in `recent`."""

    turn: int
    played: Played


@dataclass(frozen=True, slots=True)
class Notice:
    news: News
    colour: Colour
    turn: int
    user_id: int | None = None
    """Who it was about, unless they have been forgotten."""
    pace: Pace | None = None


@dataclass(frozen=True, slots=True)
class NightRound:
    """What a table knows of the game night that seated it."""

    night_id: int
    ends_at: float
    is_warned: bool = False
    is_time_up: bool = False
    unscored: frozenset[Colour] = frozenset()
    """The seats that a computer has played."""


@dataclass(slots=True, repr=False)
class Table:
    id: int
    venue: Venue
    options: Options
    secret: str
    """Keys the codes in button ids, so that they tell nothing of a hand."""
    host_id: int | None
    active_at: float
    """When a person last did something here."""
    status: Status = Status.LOBBY
    revision: int = 0
    seats: list[Seat] = field(default_factory=list)
    participants: list[Participant] = field(default_factory=list)
    applicants: list[Applicant] = field(default_factory=list)
    end_votes: dict[int, float] = field(default_factory=dict)

    game: Game | None = None
    cuts: list[Cut] = field(default_factory=list)
    log_length: int = 0
    recent: list[Played] = field(default_factory=list)
    notices: list[Notice] = field(default_factory=list)
    had_computers: bool = False

    call: int = 0
    """The released name of `post_number`."""
    call_reason: Call = Call.TURN
    announced: bool = False
    awaited_id: int | None = None
    """The person whose choice the table is waiting for."""
    turn_began_at: float = 0
    waiting_since: float | None = None
    """This, `announced`, `reminded`, `clock_offset` and `alert_held_until` only summarise `waits`."""
    reminded: bool = False
    pause: Pause | None = None
    expiry_warned: bool = False

    started_on: float | None = None
    ended_on: float | None = None
    ending: Ending | None = None
    resigned: Colour | None = None

    sittings: list[Sitting] = field(default_factory=list)
    forgot_someone: bool = False
    """Somebody who saw a hand has been forgotten, so any newcomer could be them."""
    channel_refuses: bool = False
    """Discord turned down the last post in the channel."""
    clock_offset: float = 0
    alert_held_until: float | None = None
    nudged: bool = False
    join_code: str = ""
    invited: dict[int, bool] = field(default_factory=dict)
    """Each person who has been invited, and whether they have yet to answer."""
    standing_host: Seat | None = None
    """The host, while they have no seat of their own."""
    typed_cards: str = ""
    """A card table that was refused, kept so that it can be corrected."""
    waits: list[Wait] = field(default_factory=list)
    deadlines_moved: int = 0
    """Goes up each time a deadline that is on screen needs correcting."""
    turns_timed: int = 0
    time_played: float = 0
    """How long those turns took, without pauses and downtime."""
    attended_turn: int = 0
    """The last turn on which a person chose anything."""
    turned_away: dict[int, TurnedAway] = field(default_factory=dict)
    rematch_of: int | None = None
    app_link: str = ""
    """With no channel: where a friend adds the app, so as to be able to send it the code."""
    night: NightRound | None = None

    @property
    def post_number(self) -> int:
        """Goes up each time a fresh post is wanted, rather than an edit."""
        return self.call

    @property
    def people(self) -> list[Seat]:
        return [seat for seat in self.seats if seat.user_id is not None]

    @property
    def dealt(self) -> Game:
        if self.game is None:
            raise ValueError(f"table {self.id} has not been dealt")
        return self.game

    @property
    def turns_played(self) -> int:
        return self.game.turns_played if self.game else 0

    @property
    def recent_turns(self) -> list[tuple[int, Played]]:
        return list(enumerate(self.recent, self.turns_played - len(self.recent)))

    @property
    def winners(self) -> tuple[Colour, ...]:
        """A resignation gives the game away only where there is one other side to give it to."""
        position = self.dealt.position
        if self.resigned is None:
            return position.winners
        others = [side for side in position.sides if self.resigned not in side]
        return others[0] if len(others) == 1 else ()

    def copy(self) -> "Table":
        """One that can be changed freely. The game and the other immutable parts are shared."""
        return replace(
            self,
            seats=[replace(each) for each in self.seats],
            participants=[replace(each) for each in self.participants],
            sittings=[replace(each) for each in self.sittings],
            waits=[replace(each) for each in self.waits],
            applicants=[*self.applicants],
            end_votes={**self.end_votes},
            invited={**self.invited},
            turned_away={**self.turned_away},
            standing_host=self.standing_host and replace(self.standing_host),
            cuts=[*self.cuts],
            recent=[*self.recent],
            notices=[*self.notices],
        )

    def sitting(self, colour: Colour, turn: int) -> Sitting | None:
        for each in self.sittings:
            if (
                each.colour == colour
                and each.first_turn <= turn
                and (each.end_turn is None or turn < each.end_turn)
            ):
                return each
        return None

    def seat(self, colour: Colour) -> Seat:
        return next(seat for seat in self.seats if seat.colour == colour)

    def seat_of(self, user_id: int | None) -> Seat | None:
        return next((seat for seat in self.people if seat.user_id == user_id), None)

    @property
    def host(self) -> Seat | None:
        return self.standing_host or self.seat_of(self.host_id)

    def awaits(self, user_id: int | None) -> bool:
        """Whether that person has a choice to make now."""
        return user_id is not None and (user_id == self.awaited_id or self.wait_for(user_id) is not None)

    def wait_for(self, user_id: int | None, reason: Call = Call.TURN) -> Wait | None:
        return next((each for each in self.waits if (each.user_id, each.reason) == (user_id, reason)), None)

    def waits_about(self, reason: Call) -> list[Wait]:
        return [each for each in self.waits if each.reason is reason]

    @property
    def to_act(self) -> tuple[Colour, ...]:
        """The colour on turn or, in an exchange, those that have yet to pass a card."""
        return self.dealt.to_give or (self.dealt.turn,)

    def participant(self, user_id: int | None) -> Participant | None:
        return next((each for each in self.participants if each.user_id == user_id), None)

    def members(self) -> dict[int, bool]:
        """Everyone this table names, and whether they are sitting at it now."""
        named = [
            *(each.user_id for each in self.participants),
            *(each.user_id for each in self.applicants),
            *(seat.promised_to for seat in self.seats),
            *self.invited,
            *self.turned_away,
            self.standing_host.user_id if self.standing_host else None,
        ]
        members = {user_id: False for user_id in named if user_id is not None}
        is_open = self.status is not Status.ENDED
        return members | {seat.user_id: is_open for seat in self.seats if seat.user_id is not None}


class Stage(StrEnum):
    """What a DM is about. A new stage can deserve a new message, since an edit notifies nobody."""

    LOBBY = "lobby"
    HAND = "hand"
    UNSEATED = "unseated"
    RESULT = "result"


@dataclass(frozen=True, slots=True)
class Shown:
    digest: str = ""
    call: int = -1
    turn: int = 0
    since_turn: int = 0
    """Where the message's list of moves begins."""
    disposable: bool = True
    stage: Stage | None = None
    hits_taken: int = 0
    asked_at: float = 0
    """Just after the latest request for a seat that it shows was made, or 0 if it shows none."""

    @property
    def post_number(self) -> int:
        """The table's, when this was shown. `call` is its released name."""
        return self.call


@dataclass(frozen=True, slots=True)
class Pending:
    """A send that Discord may or may not have received."""

    nonce: str
    shown: Shown


@dataclass(slots=True)
class Post:
    channel_id: int | None = None
    message_id: int | None = None
    shown: Shown = Shown()
    pending: Pending | None = None
    litter: list[int] = field(default_factory=list)
    """The released name of `to_delete`."""
    failures: int = 0
    retry_at: float | None = None
    alerted: int = -1
    """The last `post_number` of which this person was notified, here or by a mention."""

    @property
    def to_delete(self) -> list[int]:
        """Replaced messages that are still to be deleted."""
        return self.litter


@dataclass(frozen=True, slots=True)
class ServerSettings:
    options: Options = field(default_factory=Options)
    channel_ids: frozenset[int] = frozenset()
    """Where games may be opened; empty means anywhere."""
    threads: bool = False
    keep_boards: bool = False
    channels_deleted: bool = False
    """Every allowed channel has been deleted, which is no reason to allow all the others."""
    language: str = ""
    """Empty to follow Discord."""


@dataclass(slots=True)
class Standing:
    """One person's record in one server."""

    name: str = ""
    games: int = 0
    wins: int = 0
    computer_games: int = 0
    computer_wins: int = 0
    mu: float = _FIRST_MU
    sigma: float = _FIRST_SIGMA

    @property
    def is_rated(self) -> bool:
        """False while their only games were in seats taken over from someone else."""
        return (self.mu, self.sigma) != (_FIRST_MU, _FIRST_SIGMA)

    @property
    def rating(self) -> int:
        """openskill's cautious estimate, on a scale that starts at 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))
