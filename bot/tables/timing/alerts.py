"""Who must be alerted, by which means, and what delivery has found out about reaching them."""

from dataclasses import replace

from data.records import Alert, Call, Inbox, Preferences, Seat, Table


def ask_for_post(table: Table, reason: Call) -> None:
    """A fresh one, since an edit alerts nobody."""
    table.call += 1
    table.call_reason = reason


def _recipient(table: Table, user_id: int) -> Seat:
    """Someone who has no seat is mentioned if there is a channel, and otherwise sent a DM."""
    seat = table.host if user_id == table.host_id else table.seat_of(user_id)
    return seat or Seat(user_id=user_id, preferences=preferences_at(table, Preferences(dms=False)))


def posts_due(table: Table) -> dict[int, int]:
    """Each person who is to be alerted, and the number of the first post that would do."""
    sending = sorted(
        (each for each in table.waits if each.alert is Alert.SENDING), key=lambda each: each.post_number
    )
    return {each.user_id: each.post_number for each in sending}


def to_alert(table: Table) -> list[Seat]:
    return [_recipient(table, user_id) for user_id in posts_due(table)]


def preferences_at(table: Table, chosen: Preferences) -> Preferences:
    """With no channel, everything has to come by DM."""
    if table.night:
        # They have said that they are here, and the round's call was their one mention.
        mentions = chosen.mentions and not chosen.dms
        chosen = replace(chosen, quiet_hours=(), holiday_ends_on=None, mentions=mentions)
    return chosen if table.venue.has_channel else replace(chosen, dms=True, mentions=False)


def takes_dms(seat: Seat) -> bool:
    return seat.preferences.dms and seat.inbox is Inbox.OPEN


def prefers_dm(seat: Seat) -> bool:
    return takes_dms(seat) and (seat.plays_by_dm or not seat.preferences.mentions)


def may_mention(table: Table, seat: Seat) -> bool:
    """Mentions that are off give way where no DM can stand in. Turning both off silences only turns."""
    if seat.preferences.mentions:
        return True
    is_no_turn = any(each.user_id == seat.user_id and each.reason is not Call.TURN for each in table.waits)
    return not takes_dms(seat) and (seat.preferences.dms or is_no_turn)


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
