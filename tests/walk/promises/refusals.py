"""Nobody who has declined is seated or alerted again from that game."""

from collections import defaultdict

from data.records import Status


class Refusals:
    def __init__(self, stage):
        self._origin = {}
        """For a rematch, the game from which it was called."""
        self._declined = defaultdict(set)

    def breaches(self, now):
        for before, table in now.changed:
            if before is None:
                pasts = (
                    past for past in now.tables.values() for each in now.sent if each.is_on(past, "rematch")
                )
                self._origin[table.id] = next(pasts, table).id
            declined = self._declined[self._origin[table.id]]
            for user_id in sorted(declined):
                is_seated = table.seat_of(user_id) and not (before and before.seat_of(user_id))
                if any(each.names(user_id) for each in now.sent):
                    if (
                        is_seated
                        or table.invited.get(user_id)
                        or user_id in (each.user_id for each in table.applicants)
                    ):
                        declined.remove(user_id)
                elif is_seated:
                    yield (
                        "nobody who has declined is seated again",
                        f"{now.name(user_id)}, at table {table.id}",
                    )
                elif user_id != table.host_id and not table.seat_of(user_id):
                    yield from self._alerts(now, table, user_id)
            if before and before.status is not Status.ENDED:
                declined |= {each for each in now.actors if self._has_said_no(before, table, each)}

    def _alerts(self, now, table, user_id):
        for shown in now.versions:
            if user_id in shown.sounds_for and now.concerns(shown.message, table):
                yield "nobody who has declined is alerted again", f"{now.name(user_id)} gets {shown.text!r}"

    def _has_said_no(self, before, table, user_id):
        was_asked = before.seat_of(user_id) or (before.invited.get(user_id) and table.status is Status.LOBBY)
        is_out = not (table.seat_of(user_id) or table.invited.get(user_id) or user_id == table.host_id)
        return was_asked and is_out
