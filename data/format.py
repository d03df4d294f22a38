"""The stored format: every key, name and tag that a record is written with.

Any change here, or to a field's default, needs a new schema: see docs/contributing.md.
"""

from data import night_records, records
from data.forms import (
    FLAG,
    INTEGER,
    NUMBER,
    TEXT,
    Form,
    Renamed,
    by_value,
    cached,
    converted,
    many,
    mapping,
    named,
    optional,
    record,
    tagged,
    words,
)
from engine.board import CENTRE, FRESH, HOME1, START, Board, Colour, Marble
from engine.card_meanings import MEANINGS
from engine.card_table import make_card_table
from engine.cards import DIE, SUITS, Card, Rank
from engine.game import Game, Move
from engine.log import Entry
from engine.plays import Discard, Fold, Give, Kind, Play, Step
from engine.position import Position
from engine.rules import DrawMode, Rules, Shortcut
from engine.variants import ARM_LENGTHS, GAMES

# Names

_COLOURS = {
    "orange": Colour.ORANGE,
    "green": Colour.GREEN,
    "blue": Colour.BLUE,
    "yellow": Colour.YELLOW,
    "black": Colour.BLACK,
    "white": Colour.WHITE,
}
_RANKS = {
    "A": Rank.ACE,
    "2": Rank.TWO,
    "3": Rank.THREE,
    "4": Rank.FOUR,
    "5": Rank.FIVE,
    "6": Rank.SIX,
    "7": Rank.SEVEN,
    "8": Rank.EIGHT,
    "9": Rank.NINE,
    "10": Rank.TEN,
    "J": Rank.JACK,
    "Q": Rank.QUEEN,
    "K": Rank.KING,
}
_SUITS = {"S": "♠", "H": "♥", "D": "♦", "C": "♣"}
_CARDS = {
    **{rank + suit: Card(_RANKS[rank], SUITS.index(_SUITS[suit])) for rank in _RANKS for suit in _SUITS},
    "JOKER1": Card(Rank.JOKER, 0),
    "JOKER2": Card(Rank.JOKER, 1),
    **{f"d{face.rank.value}": face for face in DIE},
}
_PLACES = {
    "start": START,
    "centre": CENTRE,
    "fresh": FRESH,
    **{f"home{depth + 1}": HOME1 + depth for depth in range(max(game.marbles for game in GAMES.values()))},
    **{str(hole): hole for hole in range(Board.STAR * max(ARM_LENGTHS))},
}

COLOUR = named(_COLOURS)
BOARD = named({"cross": Board.CROSS, "star": Board.STAR})
RANK = named(_RANKS | {"JOKER": Rank.JOKER})
CARD, CARDS = named(_CARDS), words(_CARDS)
PLACE, PLACES = named(_PLACES), words(_PLACES)


def _for_each_colour(form: Form) -> Form:
    """A tuple that is indexed by colour, as an object with the colours' names for keys."""
    colours = tuple(Colour)
    return converted(
        mapping(COLOUR, form),
        lambda values: dict(zip(colours, values, strict=False)),
        lambda found: tuple([found[colour] for colour in colours[: len(found)]]),
    )


# A game

CARD_TABLE = converted(
    mapping(RANK, words({meaning: meaning for meaning in MEANINGS})),
    dict,
    lambda entries: make_card_table(entries.items()),
)
RULES = record(
    Rules,
    board=BOARD,
    teams=FLAG,
    shortcut=by_value(Shortcut),
    draw=by_value(DrawMode),
    house=many(frozenset, TEXT),
    cards=CARD_TABLE,
    game=TEXT,
    arm=optional(INTEGER),
)
CUT = converted(mapping(COLOUR, CARD), dict, lambda cards: tuple(sorted(cards.items())))
GAME = record(
    Game,
    position=record(Position, rules=RULES, marbles=_for_each_colour(PLACES)),
    hands=_for_each_colour(CARDS),
    deck=CARDS,
    discards=CARDS,
    turn=COLOUR,
    turns_played=INTEGER,
    may_draw=optional(COLOUR),
    over=FLAG,
    deal_number=INTEGER,
    leader=optional(COLOUR),
    to_give=many(tuple, COLOUR),
    in_transit=CUT,
)
STEP = record(
    Step,
    kind=by_value(Kind),
    colour=COLOUR,
    number=INTEGER,
    origin=PLACE,
    path=PLACES,
    hit=optional(record(Marble, colour=COLOUR, number=INTEGER)),
)
PLAY = record(Play, rank=RANK, steps=many(tuple, STEP), last_resort=FLAG)
DISCARD = record(Discard, rank=RANK)
FOLD = record(Fold)
GIVE = record(Give, colour=COLOUR, rank=RANK)
MOVE = record(Move, colour=COLOUR, card=CARD, play=optional(PLAY), reshuffled=FLAG, dealt=FLAG, folded=CARDS)


# Its log

_ACTION_TAGS: dict[type, str] = {Play: "play", Discard: "discard", Fold: "fold", Give: "give"}
_NO_ACTION = named({})


def _entry_tag(entry: Entry) -> str | None:
    if entry.action is None:
        # The deal shuffles for the cut and again for the hands. A draw shuffles once at most.
        return "deal" if len(entry.shuffles) > 1 else "draw"
    return _ACTION_TAGS.get(type(entry.action))


def _entry(action: Form) -> Form:
    return record(Entry, action=action, draw_at_once=FLAG, shuffles=many(tuple, CARDS))


ENTRY = tagged(
    _entry_tag,
    deal=_entry(_NO_ACTION),
    draw=_entry(_NO_ACTION),
    play=_entry(PLAY),
    discard=_entry(DISCARD),
    fold=_entry(FOLD),
    give=_entry(GIVE),
)


# People and servers

OPTIONS = record(
    records.Options,
    teams=optional(FLAG),
    board=optional(BOARD),
    shortcut=by_value(Shortcut),
    draw=by_value(DrawMode),
    house=many(frozenset, TEXT),
    pace=by_value(records.Pace),
    level=TEXT,
    one_board=FLAG,
    friendly=FLAG,
    cards=CARD_TABLE,
    game=TEXT,
    arm=optional(INTEGER),
)
PREFERENCES = record(
    records.Preferences,
    auto_play=FLAG,
    auto_discard=FLAG,
    dms=FLAG,
    mentions=FLAG,
    text_board=FLAG,
    confirm=FLAG,
    bold_marbles=FLAG,
    holiday_ends_on=optional(NUMBER),
    time_zone=TEXT,
    quiet_hours=many(tuple, INTEGER),
    language=TEXT,
    tutor=FLAG,
    tips=FLAG,
)
STANDING = record(
    records.Standing,
    name=TEXT,
    games=INTEGER,
    wins=INTEGER,
    computer_games=INTEGER,
    computer_wins=INTEGER,
    mu=NUMBER,
    sigma=NUMBER,
)
SERVER_SETTINGS = record(
    records.ServerSettings,
    options=OPTIONS,
    channel_ids=many(frozenset, INTEGER),
    threads=FLAG,
    keep_boards=FLAG,
    channels_deleted=FLAG,
    language=TEXT,
)


# A table

VENUE = record(
    records.Venue,
    server_id=INTEGER,
    channel_id=INTEGER,
    parent_id=INTEGER,
    server_name=TEXT,
    channel_name=TEXT,
)
ACTION = tagged(lambda action: _ACTION_TAGS.get(type(action)), play=PLAY, discard=DISCARD, fold=FOLD)
PLAN = record(records.Plan, action=ACTION, turn=INTEGER, hits=many(tuple, STEP))
PLAYED = cached(record(records.Played, move=MOVE, by=by_value(records.PlayedBy)))
SEAT = record(
    records.Seat,
    colour=COLOUR,
    user_id=optional(INTEGER),
    name=TEXT,
    level=TEXT,
    colour_wish=optional(COLOUR),
    team_wish=optional(INTEGER),
    preferences=PREFERENCES,
    plays_by_dm=FLAG,
    inbox=by_value(records.Inbox),
    missed=INTEGER,
    away=FLAG,
    vacant=FLAG,
    promised_to=optional(INTEGER),
    anonymous=FLAG,
    membership_checked_at=optional(NUMBER),
    hits_given=INTEGER,
    hits_taken=INTEGER,
    promised_at=NUMBER,
    seen_at=optional(NUMBER),
    holiday_ends_at=optional(NUMBER),
    plan=optional(PLAN),
    plan_problem=optional(by_value(records.PlanProblem)),
    giving=optional(
        record(
            records.Giving,
            needs_alert=FLAG,
            since=optional(NUMBER),
            reminded=FLAG,
            held_until=optional(NUMBER),
        )
    ),
    untold=many(tuple, record(records.Untold, turn=INTEGER, played=PLAYED)),
    passed_for_them=optional(RANK),
    received=optional(RANK),
    tip=optional(by_value(records.Tip)),
    tip_for=optional(INTEGER),
)
PARTICIPANT = record(
    records.Participant,
    user_id=INTEGER,
    name=TEXT,
    colour=COLOUR,
    from_the_deal=FLAG,
    left_at=optional(NUMBER),
    has_played=FLAG,
    forfeited=FLAG,
    left_because=optional(by_value(records.News)),
    rating_before=optional(INTEGER),
    rating_after=optional(INTEGER),
)
APPLICANT = record(records.Applicant, user_id=INTEGER, name=TEXT, colour=COLOUR, asked_at=NUMBER)
SITTING = record(
    records.Sitting,
    colour=COLOUR,
    user_id=optional(INTEGER),
    first_turn=INTEGER,
    end_turn=optional(INTEGER),
)
NOTICE = record(
    records.Notice,
    news=by_value(records.News),
    colour=COLOUR,
    turn=INTEGER,
    user_id=optional(INTEGER),
    pace=optional(by_value(records.Pace)),
)
WAIT = record(
    records.Wait,
    user_id=INTEGER,
    reason=by_value(records.Call),
    counted_at=NUMBER,
    counted_on=NUMBER,
    length=optional(NUMBER),
    warning=NUMBER,
    hours=PREFERENCES,
    sleeps=FLAG,
    alert=by_value(records.Alert),
    call=Renamed("post_number", INTEGER),
    spent=optional(NUMBER),
    reminded=FLAG,
    not_before=NUMBER,
)
TABLE = record(
    records.Table,
    id=INTEGER,
    venue=VENUE,
    options=OPTIONS,
    secret=TEXT,
    host_id=optional(INTEGER),
    active_at=NUMBER,
    status=by_value(records.Status),
    revision=INTEGER,
    seats=many(list, SEAT),
    participants=many(list, PARTICIPANT),
    applicants=many(list, APPLICANT),
    end_votes=mapping(converted(TEXT, str, int), NUMBER),
    game=optional(GAME),
    cuts=many(list, CUT),
    log_length=INTEGER,
    recent=many(list, PLAYED),
    notices=many(list, NOTICE),
    had_computers=FLAG,
    call=INTEGER,
    call_reason=by_value(records.Call),
    announced=FLAG,
    awaited_id=optional(INTEGER),
    turn_began_at=NUMBER,
    waiting_since=optional(NUMBER),
    reminded=FLAG,
    pause=optional(by_value(records.Pause)),
    expiry_warned=FLAG,
    started_on=optional(NUMBER),
    ended_on=optional(NUMBER),
    ending=optional(by_value(records.Ending)),
    resigned=optional(COLOUR),
    sittings=many(list, SITTING),
    forgot_someone=FLAG,
    channel_refuses=FLAG,
    clock_offset=NUMBER,
    alert_held_until=optional(NUMBER),
    nudged=FLAG,
    join_code=TEXT,
    invited=mapping(converted(TEXT, str, int), FLAG),
    standing_host=optional(SEAT),
    typed_cards=TEXT,
    waits=many(list, WAIT),
    deadlines_moved=INTEGER,
    turns_timed=INTEGER,
    time_played=NUMBER,
    attended_turn=INTEGER,
    turned_away=mapping(converted(TEXT, str, int), by_value(records.TurnedAway)),
    rematch_of=optional(INTEGER),
    night=optional(
        record(
            records.NightRound,
            night_id=INTEGER,
            ends_at=NUMBER,
            is_warned=FLAG,
            is_time_up=FLAG,
            unscored=many(frozenset, COLOUR),
        )
    ),
    app_link=TEXT,
)


# Its posts

SHOWN = record(
    records.Shown,
    digest=TEXT,
    call=INTEGER,
    turn=INTEGER,
    since_turn=INTEGER,
    disposable=FLAG,
    stage=optional(by_value(records.Stage)),
    hits_taken=INTEGER,
    asked_at=NUMBER,
)
POST = record(
    records.Post,
    channel_id=optional(INTEGER),
    message_id=optional(INTEGER),
    shown=SHOWN,
    pending=optional(record(records.Pending, nonce=TEXT, shown=SHOWN)),
    to_delete=Renamed("litter", many(list, INTEGER)),
    failures=INTEGER,
    retry_at=optional(NUMBER),
    alerted=INTEGER,
)

# A game night

_IDS = many(list, INTEGER)
GUEST = record(
    night_records.Guest,
    name=TEXT,
    is_here=FLAG,
    rounds_played=INTEGER,
    points=INTEGER,
    progress=INTEGER,
    partners=_IDS,
)
LETTER = record(
    night_records.Letter,
    topic=by_value(night_records.Topic),
    nonce=TEXT,
    channel_id=INTEGER,
    user_ids=_IDS,
    silent=FLAG,
    page=INTEGER,
)
NIGHT = record(
    night_records.Night,
    id=INTEGER,
    venue=VENUE,
    options=OPTIONS,
    organiser_id=optional(INTEGER),
    rounds=INTEGER,
    minutes=INTEGER,
    weekly=FLAG,
    phase=by_value(night_records.Phase),
    revision=INTEGER,
    typed_time=TEXT,
    zone=TEXT,
    local_start=TEXT,
    starts_on=NUMBER,
    ended_on=optional(NUMBER),
    is_reminded=FLAG,
    empty_weeks=INTEGER,
    guests=mapping(converted(TEXT, str, int), GUEST),
    round_number=INTEGER,
    phase_ends_at=NUMBER,
    playing=_IDS,
    returning=_IDS,
    thread_ids=_IDS,
    lost_thread_ids=_IDS,
    tables_seated=INTEGER,
    letters=many(list, LETTER),
    post_id=optional(INTEGER),
    post_digest=TEXT,
    wants_event=FLAG,
    event_id=optional(INTEGER),
    event_starts_on=NUMBER,
)

FORMATS: dict[type, Form] = {
    records.Table: TABLE,
    Entry: ENTRY,
    records.Post: POST,
    night_records.Night: NIGHT,
    records.Options: OPTIONS,
    records.Preferences: PREFERENCES,
    records.Standing: STANDING,
    records.ServerSettings: SERVER_SETTINGS,
}
"""The records that have a column to themselves."""
