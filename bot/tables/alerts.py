"""Calls for a fresh post: who must be notified, how they can be, and what delivery found out."""

from dataclasses import replace

from data.records import Call, Inbox, Preferences, Seat, Status, Table


def call(table: Table, reason: Call) -> None:
    """Ask for a fresh post, which alerts whoever is awaited."""
    table.call += 1
    table.call_reason, table.announced = reason, False


def to_alert(table: Table) -> list[Seat]:
    if table.status is Status.ENDED:
        return []
    if table.call_reason is Call.REMATCH:
        return [seat for seat in table.people if seat.seen_at is None]
    if table.call_reason is Call.EXPIRY:
        return table.people if table.game else [table.host] if table.host else []
    if table.call_reason is Call.NEWCOMER:
        return [table.host] if table.host else []
    return [
        seat
        for seat in table.people
        if seat.user_id == table.awaited_id or (seat.giving and seat.giving.needs_alert)
    ]


def preferences_at(table: Table, chosen: Preferences) -> Preferences:
    """With no channel, everything has to come by DM."""
    return chosen if table.venue.has_channel else replace(chosen, dms=True, mentions=False)


def takes_dms(seat: Seat) -> bool:
    return seat.preferences.dms and seat.inbox is Inbox.OPEN


def prefers_dm(seat: Seat) -> bool:
    return takes_dms(seat) and (seat.plays_by_dm or not seat.preferences.mentions)


def may_mention(table: Table, seat: Seat) -> bool:
    """Mentions that are off give way where no DM can stand in. Turning both off silences only turns."""
    if seat.preferences.mentions:
        return True
    return not takes_dms(seat) and (seat.preferences.dms or table.call_reason in (Call.EXPIRY, Call.REMATCH))


def note_announced(table: Table) -> None:
    table.announced = True


def note_channel(table: Table, *, refuses: bool) -> None:
    table.channel_refuses = refuses


def note_playing_by_dm(seat: Seat, by_dm: bool) -> None:
    seat.plays_by_dm = by_dm


def note_dms_closed(table: Table, user_id: int) -> None:
    if (seat := table.seat_of(user_id)) and seat.inbox is Inbox.OPEN:
        seat.inbox = Inbox.CLOSED_UNTOLD


def note_told_of_closed_dms(table: Table, user_id: int) -> None:
    if (seat := table.seat_of(user_id)) and seat.inbox is Inbox.CLOSED_UNTOLD:
        seat.inbox = Inbox.CLOSED


def try_dms_again(seat: Seat) -> None:
    seat.inbox = Inbox.OPEN
