"""Who must be notified of a table's latest call, and by which means they can be."""

from data.records import Call, Inbox, Seat, Status, Table


def to_alert(table: Table) -> list[Seat]:
    if table.status is Status.ENDED:
        return []
    if table.call_reason is Call.REMATCH:
        return [seat for seat in table.people if seat.seen_at is None]
    if table.call_reason is Call.EXPIRY:
        return [seat for seat in table.people if table.game or seat.user_id == table.host_id]
    return [seat for seat in table.people if seat.user_id == table.awaited_id]


def takes_dms(seat: Seat) -> bool:
    return seat.preferences.dms and seat.inbox is Inbox.OPEN


def prefers_dm(seat: Seat) -> bool:
    return takes_dms(seat) and (seat.plays_by_dm or not seat.preferences.mentions)


def may_mention(table: Table, seat: Seat) -> bool:
    """Mentions that are off give way where no DM can stand in. Turning both off silences only turns."""
    if seat.preferences.mentions:
        return True
    return not takes_dms(seat) and (seat.preferences.dms or table.call_reason in (Call.EXPIRY, Call.REMATCH))
