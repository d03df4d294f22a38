"""From schema 9 to 10: a turn's clock, an exchange's and a rematch's alerts all become waits."""

from typing import Any

Json = dict[str, Any]
_LIMITS = {
    "30s": (30, 0),
    "live": (120, 30),
    "15m": (900, 180),
    "4h": (14_400, 3_600),
    "relaxed": (86_400, 21_600),
    "3d": (259_200, 43_200),
    "untimed": (None, 0),
}


def _turn_wait(table: Json, seat: Json, clock: Json) -> Json:
    """Counted from the old start, at the old offset, so that exactly as much time has been spent."""
    pace, wants = table["options"].get("pace", "relaxed"), seat.get("preferences", {})
    length, warning = (None, 0) if table.get("pause") else _LIMITS[pace]
    is_held, reminded = clock.get("held_until") is not None, clock.get("reminded", False)
    since = None if is_held and not reminded else clock.get("since")
    return {
        "user_id": seat["user_id"],
        "reason": "turn",
        "counted_at": since or 0,
        "counted_on": (since or 0) + table.get("clock_offset", 0),
        "length": length,
        "warning": warning,
        "hours": {key: wants[key] for key in ("quiet_hours", "time_zone") if key in wants},
        "sleeps": pace not in ("30s", "live"),
        "alert": "owed" if is_held else "sending" if clock.get("needs_alert", True) else "given",
        "call": table.get("call", 0),
        "spent": None if since is None else 0,
        "reminded": reminded,
    }


def upgrade_table(table: Json) -> Json:
    turn_clock = {
        "needs_alert": not table.get("announced") or table.get("waiting_since") is None,
        "since": table.get("waiting_since"),
        "reminded": table.get("reminded", False),
        "held_until": table.get("alert_held_until"),
    }
    game = table.get("game") or {}
    if table.get("pause"):
        turn_clock["needs_alert"] = False
    table["attended_turn"] = game.get("turns_played", 0)
    waits = table["waits"] = []
    for seat in (each for each in table.get("seats", []) if each.get("user_id")):
        # A pause used to drop an exchange's waits. To begin them afresh would alert everyone.
        is_paused_giver = table.get("pause") and seat.get("colour", "orange") in game.get("to_give", [])
        if seat.get("giving") is not None:
            waits.append(_turn_wait(table, seat, seat["giving"]))
        elif is_paused_giver or seat["user_id"] == table.get("awaited_id"):
            waits.append(_turn_wait(table, seat, turn_clock))
        elif table.get("call_reason") == "rematch" and seat.get("seen_at") is None:
            asked = {"reason": "rematch", "alert": "sending", "call": table["call"]}
            waits.append({"user_id": seat["user_id"], "counted_at": 0, "counted_on": 0, **asked})
    return table
