"""A table waits for somebody who has been told, or for a stated time, and the clock is fair to them."""

import re

from data.records import News, Pace, Pause, PlayedBy
from tests.walk.watch import has_name
from tests.walk.world import is_about

LEEWAY = 2
"""Seconds, since a deadline is shown rounded."""
LONGEST_FOR_A_COMPUTER = 60
_FAST = (Pace.HALF_MINUTE, Pace.LIVE)
_DEADLINE = re.compile(r"^[^\w⏳🔔🗳\s-].* · .*<t:(\d+):R>", re.MULTILINE)
"""In the line that says whose turn it is, in any language."""


def _turn(table):
    return table.turns_played, bool(table.game.to_give)


class Clock:
    def __init__(self, stage):
        self.stage = stage
        self._told = set()
        """Each table, person and turn of which they have been told, or could not be."""
        self._deadlines = {}
        """By table and person, the latest that is on their screen."""
        self._back = set()
        """Each table and person that has come to it since last missing a turn."""
        self._awaiting_nobody = {}

    def breaches(self, now):
        for shown in now.versions:
            for user_id in filter(now.is_asleep, shown.sounds_for):
                kind = "a DM" if shown.reader else "a mention"
                yield f"{kind} makes no sound in quiet hours", f"{now.name(user_id)} gets {shown.text!r}"
        # First, since a turn that is missed in the same step may have come after the tap.
        self._note_arrivals(now)
        for before, table in now.changed:
            if before and before.game:
                yield from self._timeouts(now, before, table)
                yield from self._replacements(now, before, table)
        self._deadlines = {}
        for table in now.playing:
            yield from self._holidays(now, table)
            yield from self._waiting(now, table)

    def _note_arrivals(self, now):
        for table in (each for each in now.playing if each.pause is not Pause.BOT_REMOVED):
            for sent in now.sent:
                if sent.is_on(table, "plan", "hand", "show", "pick") and table.seat_of(sent.user_id):
                    self._back.add((table.id, sent.user_id))

    def _timeouts(self, now, before, table):
        # A card that is passed too late is a miss, but no turn.
        for seat in before.people:
            if (after := table.seat_of(seat.user_id)) and after.missed > seat.missed:
                self._back.discard((table.id, seat.user_id))
        for turn in now.turns[table.id]:
            if turn.user_id is None:
                continue
            key, who = (table.id, turn.user_id), f"{now.name(turn.user_id)}, at table {table.id}"
            ends = [
                each[turn.user_id].holiday_ends_on or 0 for each in (now.preferences, now.preferences_before)
            ]
            if turn.by is PlayedBy.HOLIDAY and max(ends) < self.stage.wall:
                yield "the computer plays for nobody whose holiday is over", who
            if turn.by is not PlayedBy.TIMEOUT:
                continue
            self._back.discard(key)
            if (*key, (turn.number, False)) not in self._told:
                yield "nobody is timed out before an alert", who
            if (early := self._deadlines.get(key, 0) - self.stage.wall) > LEEWAY:
                yield "nobody is timed out before the deadline on their screen", f"{who}, {early:.0f} s early"
            if now.is_on_holiday(turn.user_id):
                yield "nobody is timed out on holiday", who

    def _replacements(self, now, before, table):
        for seat in before.people:
            key, who = (table.id, seat.user_id), f"{now.name(seat.user_id)}, at table {table.id}"
            past = table.participant(seat.user_id)
            if table.seat_of(seat.user_id) or not past or past.left_because is not News.REPLACED:
                continue
            if not seat.missed and (*key, _turn(before)) not in self._told:
                yield "nobody is replaced before an alert", who
            if key in self._back and before.options.pace is not Pace.UNTIMED:
                yield "nobody who has come back is replaced", who
            if now.is_on_holiday(seat.user_id):
                yield "nobody is replaced on holiday", who
        is_deposed = before.host_id != table.host_id and table.seat_of(before.host_id)
        if is_deposed and before.host_id not in now.actors and now.is_on_holiday(before.host_id):
            yield "a host keeps the role on holiday", f"{now.name(before.host_id)}, at table {table.id}"

    def _holidays(self, now, table):
        for seat in table.people if table.pause is Pause.ALL_AWAY else ():
            if (
                not seat.away
                and (now.preferences[seat.user_id].holiday_ends_on or 0) < self.stage.wall - LEEWAY
            ):
                yield (
                    "a holiday ends on its date",
                    f"table {table.id} is still paused for {now.name(seat.user_id)}",
                )

    def _is_told(self, now, table, user_id):
        """By a new message, or by one that they are looking at."""
        # A fast game goes on in their quiet hours, when a post may name them but must not ping.
        name_will_do = table.options.pace in _FAST and now.is_asleep(user_id)
        return any(
            now.concerns(each.message, table)
            and (
                user_id in each.addressed
                or (each.reader == user_id and (user_id in now.actors or len(table.people) == 1))
                or (each.reader is None and user_id in now.actors)
                or (
                    name_will_do
                    and each.is_new
                    and not each.reader
                    and has_name(each.text, now.name(user_id))
                )
            )
            for each in now.versions
        )

    def _waiting(self, now, table):
        awaited = [each.user_id for each in table.people if table.awaits(each.user_id)]
        for user_id in awaited:
            key, who = (table.id, user_id), f"{now.name(user_id)}, at table {table.id}"
            if self._is_told(now, table, user_id) or not now.can_be_alerted(table, user_id):
                self._told.add((*key, _turn(table)))
            if (*key, _turn(table)) not in self._told and not (table.pause or now.is_asleep(user_id)):
                yield "a table waits only for somebody who has been told", who
            yield from self._deadline(now, table, user_id, who)
        if awaited or table.pause:
            self._awaiting_nobody.pop((table.id, _turn(table)), None)
        else:
            since = self._awaiting_nobody.setdefault((table.id, _turn(table)), self.stage.clock.now())
            if self.stage.clock.now() - since > LONGEST_FOR_A_COMPUTER:
                yield "a table that waits for nobody goes on", f"table {table.id}"

    def _deadline(self, now, table, user_id, who):
        if table.pause is Pause.BOT_REMOVED:
            return
        # In an exchange the board's deadline is only the first of several.
        screens = [
            each
            for each in now.on_screen(table, user_id)
            if (
                now.takes_dms(table, user_id)
                if is_about(each, table, "pick")
                else not table.game.to_give and is_about(each, table, "hand")
            )
        ]
        shown = [int(when) for each in screens for when in _DEADLINE.findall(each["content"])]
        if shown:
            self._deadlines[table.id, user_id] = max(shown)
            if (late := self.stage.wall - min(shown)) > LEEWAY and not self.stage.is_in_grace(table.id):
                yield "a deadline on screen is the real one", f"{who}: it passed {late:.0f} s ago"
            elif max(shown) - min(shown) > LEEWAY:
                yield "the board and the DM show one deadline", f"{who}: {shown}"
