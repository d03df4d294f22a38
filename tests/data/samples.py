"""Records to store, with most fields away from their defaults."""

import random

from data import records
from data.records import Applicant, Notice, Options, Participant, Played, Preferences, Seat, Sitting, Table
from engine import HOUSE_RULES, Board, Colour, DrawMode, Game, Rules, Shortcut, shuffler
from engine.log import Entry, Recorder

OPTIONS = Options(
    True,
    Board.STAR,
    Shortcut.EXACT,
    DrawMode.MANUAL,
    frozenset({"quick", "jokers"}),
    records.Pace.LIVE,
    "hard",
)
PREFERENCES = Preferences(True, True, False, False, True)
SHOWN = records.Shown("digest", 3, 4, 2, False, records.Stage.HAND)
SMALL_RECORDS = [
    OPTIONS,
    PREFERENCES,
    records.Post(1, 2, SHOWN, records.Pending("nonce", SHOWN), [5, 6], 1, 2.5, 3),
    records.Standing("Zoë", 4, 3, 2, 1, 26.1, 7.3),
    records.ServerSettings(OPTIONS, frozenset({9, 8}), True, True, True),
]


def played(seed, turns=300):
    """A table and its log. The seed picks the board, the seats and the rules too."""
    rng, board = random.Random(seed), list(Board)[seed % 2]
    colours = board.colours if seed % 3 else board.default_seats(2)
    house = frozenset(list(HOUSE_RULES)[:7]) - {"no_passing", "safe_start"} if seed % 4 < 2 else frozenset()
    rules = Rules(board, len(colours) > 2, Shortcut.EXACT, DrawMode.MANUAL, house)
    shuffle = Recorder(shuffler(rng))
    game, cuts = Game.deal(rules, colours, shuffle)
    log, recent = [Entry(shuffles=shuffle.outcomes)], []
    while game.turns_played < turns and not game.over:
        shuffle, at_once = Recorder(shuffler(rng)), rng.random() < 0.3
        if game.may_draw is not None and rng.random() < 0.8:
            game = game.draw(game.may_draw, shuffle)
            log.append(Entry(shuffles=shuffle.outcomes))
        else:
            action = rng.choice(game.turn_view.actions)
            game, move = game.apply(action, shuffle, draw_at_once=at_once)
            log.append(Entry(action, at_once, shuffle.outcomes))
            recent.append(Played(move, rng.choice(list(records.PlayedBy))))
    last, news = colours[-1], records.News.LEFT
    seat = (
        1,
        "Zoë",
        "hard",
        Colour.ORANGE,
        1,
        PREFERENCES,
        True,
        records.Inbox.CLOSED,
        2,
        True,
        True,
        3,
        True,
    )
    table = Table(
        id=seed,
        venue=records.Venue(1, 2, 3, "Server", "channel"),
        options=OPTIONS,
        secret="secret",
        host_id=None,
        active_at=1.5,
        status=records.Status.PLAYING,
        seats=[Seat(colour, *seat, 1.5, 2, 3, 4.5, 5.5) for colour in colours],
        participants=[Participant(1, "Zoë", last, True, 2.5, True, True, news)],
        applicants=[Applicant(2, "Ben", last, 3.5)],
        end_votes={2**62: 4.5},
        game=game,
        cuts=cuts,
        recent=recent,
        notices=[Notice(news, last, 3, 1)],
        pause=records.Pause.ASKED,
        resigned=Colour.ORANGE,
        sittings=[Sitting(last, None, 0, 3)],
    )
    return table, log
