"""One of each of a game night's messages, for `check --channel`."""

from dataclasses import replace

from bot.tables.core.clock import DAY, Clock
from bot.wording.screens import night as wording
from bot.wording.text.draft import Draft
from data.night_records import Guest, Letter, Night, Phase, Topic
from data.records import Table


def night_samples(table: Table, clock: Clock) -> dict[str, Draft]:
    guests = {number: Guest(seat.name) for number, seat in enumerate(table.seats, 1)}
    scored = {key: replace(each, rounds_played=1, points=6 * key) for key, each in guests.items()}
    night = Night(1, table.venue, table.options, 1, 3, 20, True, Phase.PLANNED, guests=guests)
    night.starts_on = clock.wall() + DAY
    playing = replace(night, phase=Phase.ROUND, round_number=2, guests=scored, tables_seated=1)
    over = replace(playing, phase=Phase.FINISHED, ended_on=clock.wall())
    return {
        "Game night": wording.post(night, clock),
        "Question about a time zone": wording.which_zone(night),
        "Question about a start": wording.which_time(night, [night.starts_on], ""),
        "Moving or cancelling a night": wording.manage(night),
        "Reminder of a night": wording.letter(night, Letter(Topic.REMINDER, "", 1, [*guests]), clock),
        "Call to a table": wording.letter(playing, Letter(Topic.SEATS, "", 1, [*guests]), clock),
        "Game night under way": wording.post(playing, clock),
        "End of a weekly night": wording.letter(over, Letter(Topic.CHANNEL_NOT_ALLOWED, "", 1), clock),
        "Final standings": wording.letter(over, Letter(Topic.OUTCOME, "", 1), clock),
        "Season": Draft(wording.season([(each.name, each.points) for each in reversed(scored.values())])),
    }
