"""Everything that follows from a change to a table, in the order in which it runs."""

from bot.tables.core import events
from bot.tables.hosting import expiry, hosts, invitations, stopping, substitutions
from bot.tables.learning import tips
from bot.tables.nights import scoring
from bot.tables.people import news, presence
from bot.tables.play import plans
from bot.tables.results import ratings
from bot.tables.timing import turn_clock, waits

BEFORE_ANY_CHANGE = (waits.count, presence.note_downtime, presence.keep_holidays)
AFTER_ANY_CHANGE = (
    hosts.keep_a_host,
    invitations.note_answers,
    stopping.count_votes,
    presence.keep_holidays,
    scoring.keep_time,
    turn_clock.keep_in_step,
    plans.lay_due,
    tips.keep,
    expiry.keep,
    waits.keep,
)
_ON_EVENTS = {
    events.dealt: (invitations.close, stopping.drop_votes),
    events.seat_left: (stopping.drop_leavers_votes,),
    events.turn_taken: (turn_clock.time_the_turn, plans.forget_movers_plan),
    events.ended: (
        turn_clock.await_nobody,
        news.alert_of_the_result,
        invitations.close,
        plans.forget_all,
        ratings.record,
        scoring.score,
        substitutions.drop_applicants,
        stopping.drop_votes,
    ),
}


def connect() -> None:
    for event, functions in _ON_EVENTS.items():
        for function in functions:
            event.listener(function)
