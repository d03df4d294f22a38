"""One of each kind of message, from a made-up table, for `aggravation check --channel` to try."""

import random
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from bot.tables.core.clock import DAY, Clock
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person
from bot.tables.daily import deals
from bot.tables.hosting import presets
from bot.tables.hosting.stopping import Way
from bot.tables.learning.lesson import course_for
from bot.tables.parsing.phrases import Unclear
from bot.tables.people import lobby_seats
from bot.tables.play import menus
from bot.tables.results.reviews import Progress
from bot.tables.results.standings import Record
from bot.wording.game import pictures, rules
from bot.wording.pages import our_rules, preferences, records, refusals, table_actions
from bot.wording.pages.games import list_of_games
from bot.wording.pages.help import home, how_to_play, privacy
from bot.wording.pages.lobby_settings import settings
from bot.wording.screens import board, daily, hand, lesson, replies, review
from bot.wording.screens.lobby import application, invitation
from bot.wording.screens.night_samples import night_samples
from bot.wording.text.draft import Draft, Menu, Row
from data.daily import Placing
from data.people import Standing
from data.records import (
    Applicant,
    Call,
    Ending,
    Inbox,
    Options,
    Participant,
    Pause,
    Plan,
    Played,
    PlayedBy,
    Preferences,
    Seat,
    Sitting,
    Status,
    Table,
    Venue,
    Wait,
)
from data.results import Tally
from data.saved_rules import Saved
from data.servers import ServerSettings
from engine import DEFAULT_GAME, GAMES, HOUSE_RULES, DrawMode, Game, Rank, shuffler
from engine.players import Level, advise
from engine.review import Decision, Hit, Review, TurningPoint
from rendering import Scene

_NAMES = ("Sample Ann", "Sample Zoë 🎲", "Sample *Ben*", "Sample Dev")

_UNCLEAR = Unclear(Refusal(Reason.UNREADABLE_HOURS, typed="10-7", limit=12), [(1320, 420), (600, 1140)])


class Sample(NamedTuple):
    name: str
    draft: Draft
    replay: tuple[Scene, ...] = ()
    """The frames of an attached animation."""


def _lobby() -> Table:
    options = Options(teams=False, draw=DrawMode.MANUAL, house=frozenset(list(HOUSE_RULES)[:7]))
    # No Discord account has an id this small.
    seats = [Seat(user_id=user_id, name=name) for user_id, name in enumerate(_NAMES, 1)]
    lobby_seats.arrange(options, seats)
    return Table(1, Venue(1, 1, 1, "Sample server", "sample"), options, "sample", 1, 0, seats=seats)


def _game(lobby: Table) -> Iterator[Table]:
    """The table after each turn of one game, played at random."""
    rng = random.Random(1)
    shuffle, colours = shuffler(rng), [seat.colour for seat in lobby.seats]
    game, cuts = Game.deal(lobby_seats.rules_for(lobby.options, lobby.seats), colours, shuffle)
    sittings = [Sitting(seat.colour, seat.user_id, 0) for seat in lobby.seats]
    table = replace(lobby, status=Status.PLAYING, cuts=cuts, sittings=sittings)
    while not game.over:
        game, move = game.apply(rng.choice(game.turn_view.actions), shuffle)
        recent = [*table.recent[-len(colours) :], Played(move, PlayedBy.PERSON)]
        table = replace(table, game=game, recent=recent, awaited_id=table.seat(game.turn).user_id)
        yield table
        if game.may_draw is not None and not game.over:
            game = game.draw(game.may_draw, shuffle)


def _other_game(lobby: Table, game: str, clock: Clock) -> list[Sample]:
    lobby = replace(lobby, options=Options(teams=False, game=game))
    table = max(islice(_game(lobby), 30), key=lambda each: len(each.dealt.turn_view.actions))
    return [
        Sample(f"Lobby ({game})", board.channel_post(lobby, clock)),
        Sample(f"Hand on turn ({game})", hand.panel(table, table.awaited_id or 0, clock)),
        *(
            [Sample(f"Board with plays ({game})", board.channel_post(table, clock))]
            if GAMES[game].has_die
            else []
        ),
    ]


def _reviews(won: Table, table: Table) -> list[Sample]:
    """With made-up chances, in which the winner gains steadily."""
    view, wants, sides = table.dealt.turn_view, Preferences(), won.dealt.position.sides
    mistake = Decision(table.turns_played, view, [0.2] + [0.3] * (len(view.actions) - 1), view.actions[0])
    gained = [turn / won.turns_played for turn in range(won.turns_played + 1)]
    chances = {side: [(1 - by) / len(sides) + by * (side == won.winners) for by in gained] for side in sides}
    loser = next(side[0] for side in sides if side != won.winners)
    points = [
        TurningPoint(10, won.winners, 0.25, 0.3, None),
        TurningPoint(40, won.winners, 0.3, 0.4, Hit(40, won.winners[0], loser)),
    ]
    made = Review(chances, points, luck=0.12, choices=20, cost=0.1, mistakes=[mistake])
    return [
        Sample("Review", review.overview(won, table.awaited_id or 0, made, wants)),
        Sample("Play to try again", review.puzzle(won, mistake, wants)),
        Sample("The better play", review.solution(won, made, mistake, wants, mistake.played)),
    ]


def _daily(clock: Clock) -> list[Sample]:
    """From a seed of its own, so that it gives nothing of the real deal away."""
    day = deals.day_of(clock.wall())
    first, *_, done = deals.played_by(Level.RANDOM, deals.seated(deals.dealt("sample", day), 1))
    named = replace(first.table, seats=[replace(first.table.seats[0], name=_NAMES[0]), first.table.seats[1]])
    placings = [Placing(user_id, name, 100 - 9 * user_id) for user_id, name in enumerate(_NAMES, 1)]
    return [
        Sample("Daily deal", daily.choosing(first._replace(table=named), clock)),
        Sample("Daily result", daily.result(done, 3, placings, day)),
        Sample("Shared daily result", daily.shared(done, _NAMES[0])),
        Sample("Daily post", daily.post(day, placings)),
    ]


def samples(clock: Clock) -> list[Sample]:
    """A new kind of message gets a line here. The first is plain text, which any usable channel takes."""
    lobby = _lobby()
    turns = list(_game(lobby))
    table = max(turns[:-1], key=lambda each: len(each.dealt.turn_view.actions))
    players = [Participant(s.user_id or 0, s.name, s.colour, True, has_played=True) for s in lobby.seats]
    won = replace(turns[-1], status=Status.ENDED, ending=Ending.WON, awaited_id=None, participants=players)
    frames = tuple(
        scene for each in turns if isinstance(scene := pictures.with_board(Draft(""), each).scene, Scene)
    )
    view = table.dealt.turn_view
    on_turn, last = table.awaited_id or 0, table.seat(table.recent[-1].move.colour).user_id or 0
    most_plays = max(menus.by_card(view.plays), key=lambda card: len(card.plays))
    by_text = [replace(s, preferences=Preferences(text_board=True), inbox=Inbox.CLOSED) for s in table.seats]
    planned = replace(
        table,
        seats=[replace(each, plan=Plan(table.dealt.view(each.colour).actions[0], 0)) for each in table.seats],
    )
    planned = replace(
        planned, deadlines_moved=1, waits=[Wait(on_turn, Call.TURN, clock.now(), clock.wall(), spent=DAY)]
    )
    forced = next(each for each in turns if len(each.dealt.turn_view.plays) <= 1)
    on_holiday = replace(table, seats=[replace(each, holiday_ends_at=DAY) for each in table.seats])
    teams = replace(lobby, options=replace(lobby.options, teams=True))
    standing = Standing(_NAMES[1], games=3, wins=2, computer_games=1, mu=27)
    replay_caption = Draft(records.replay_caption(won), alt_text=records.replay_alt_text(won))
    return [
        Sample("Plain answer", Draft(refusals.explain(Refusal(Reason.NO_TABLE)))),
        Sample("Lobby", board.channel_post(teams, clock)),
        Sample("Lobby settings", settings(lobby, may_change=True, may_invite=True)),
        Sample(
            "Our rules",
            our_rules.overview(
                lobby, [*presets.BUILT_IN, Saved(_NAMES[0], lobby.options)], manages_server=True
            ),
        ),
        Sample("Question about saved rules", our_rules.ask_to_delete(lobby, Saved(_NAMES[0], lobby.options))),
        Sample("One card's meanings", our_rules.one_card(lobby, Rank.JACK)),
        Sample("Board length", our_rules.arm_lengths(lobby)),
        Sample("Rules left behind", Draft(our_rules.left_behind(replace(lobby.options, arm=20)))),
        Sample("Invitation", replace(invitation(lobby, _NAMES[0], [9]), silent=True)),
        Sample("Greeting", replies.greeting()),
        Sample("My games", list_of_games([table, replace(lobby, id=2)], on_turn, [table])),
        Sample("Offer of a DM table", list_of_games([], on_turn)),
        Sample("Board", board.channel_post(table, clock)),
        Sample("Paused board", board.channel_post(replace(table, pause=Pause.ASKED), clock)),
        Sample("Hand on turn", hand.panel(table, on_turn, clock)),
        Sample("One card's plays", hand.panel(table, on_turn, clock, opened=most_plays)),
        Sample("Preview of a play", hand.panel(table, on_turn, clock, preview=most_plays.plays[0])),
        Sample(
            "Tutor's question",
            hand.panel(table, on_turn, clock, preview=most_plays.plays[0], note=review.second_thoughts(0.08)),
        ),
        Sample("Hand with a text board", hand.panel(replace(table, seats=by_text), on_turn, clock)),
        Sample("Waiting hand", hand.panel(table, last, clock)),
        Sample("Hint", hand.panel(table, on_turn, clock, advice=advise(view))),
        Sample("Turn with no choice", hand.panel(forced, forced.awaited_id or 0, clock)),
        Sample("Hand on holiday", hand.panel(on_holiday, last, clock)),
        Sample("Planning", hand.panel(table, last, clock, planning=True)),
        Sample("Held up", hand.panel(replace(planned, seats=table.seats), last, clock, with_board=True)),
        Sample("Planned", hand.panel(planned, last, clock, with_board=True)),
        Sample("Choice of game", replies.which_game([(table, None)])),
        Sample("Choice of table", replies.which_table([table], "leave")),
        Sample("Request for a seat", application(table, Applicant(9, "Sample Eve", view.colour, 0))),
        Sample("Question before ending", replies.confirm_end(table, Way.RESIGN, on_turn, 0)),
        Sample("Result", board.channel_post(won, clock)),
        Sample("Replay", replay_caption, frames),
        *_reviews(won, table),
        *_daily(clock),
        *(sample for game in GAMES if game != DEFAULT_GAME for sample in _other_game(lobby, game, clock)),
        Sample("Home screen", home()),
        Sample("Lesson", lesson.first(course_for(DEFAULT_GAME), Seat(user_id=1, name=_NAMES[0]))),
        Sample("End of the lesson", lesson.finished(course_for(DEFAULT_GAME), "")),
        Sample("Table's actions", table_actions.overview(table, Person(1, _NAMES[0]), 0, None)),
        Sample("Question before leaving", table_actions.confirm_leaving(table)),
        Sample("How to play", how_to_play(view.position.rules, table.id)),
        Sample("Privacy", Draft(privacy(None))),
        Sample("Rules", rules.table_rules(view.position.rules, table.options.pace, at_table=True)),
        Sample(
            "Stats",
            records.stats(
                standing.name,
                Record(standing, {"easy": Tally(0, 1)}, [(_NAMES[0], 2, 1)]),
                skill=review.progress(Progress(5, 0.004, 0.007, is_clear=True)),
                by_game=dict.fromkeys(GAMES, Tally(1, 2)),
            ),
        ),
        Sample("Leaderboard", records.leaderboard({1: standing})),
        *(Sample(*each) for each in night_samples(lobby, clock).items()),
        Sample("Preferences", preferences.overview(Preferences(), 0)),
        Sample("Holiday", preferences.holiday()),
        Sample("Unclear time", preferences.questions([_UNCLEAR], "Europe/Paris", 0)),
        Sample("Quiet hours", preferences.quiet_hours(Preferences())),
        Sample("Server settings", replies.server_settings(ServerSettings(), ServerSettings())),
        Sample("Question before forgetting", replies.confirm_forget(on_turn)),
    ]


def harmless(draft: Draft) -> Draft:
    """It pings nobody, and a running bot answers a tap on it as it does any id that it doesn't know."""

    def disarmed(row: Row) -> Row:
        if isinstance(row, Menu):
            return replace(row, id=row.id.upper())
        return [replace(each, id=each.id.upper()) for each in row]

    # In capitals an id keeps its length, and no longer has the prefix that taps are routed by.
    return replace(draft, ping=(), rows=[disarmed(row) for row in draft.rows])
