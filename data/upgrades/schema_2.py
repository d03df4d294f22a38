"""From schema 1 to 2: who sat where and when, and for whom a game counts."""

from typing import Any

Json = dict[str, Any]
_DEPARTURES = ("left", "left_server", "replaced")


def _sittings(table: Json, turns_played: int) -> list[Json]:
    """Schema 1 kept the last few notices only.

    An earlier change of seat is put before the moves still shown.
    """
    long_ago, sittings = turns_played - len(table["recent"]), []
    for each in table["participants"]:
        colour = each["colour"]
        news = [notice for notice in table["notices"] if notice["colour"] == colour]
        sat = [notice["turn"] for notice in news if notice["news"] == "sat_down"]
        left = [notice["turn"] for notice in news if notice["news"] in _DEPARTURES]
        first = 0 if each["from_the_deal"] else max(sat, default=long_ago)
        end = (
            None
            if each["left_at"] is None
            else min((turn for turn in left if turn >= first), default=long_ago)
        )
        sittings.append({"colour": colour, "user_id": each["user_id"], "first_turn": first, "end_turn": end})
    return sittings + [
        {"colour": seat["colour"], "user_id": None, "first_turn": 0}
        for seat in table["seats"]
        if seat["anonymous"]
    ]


def upgrade_table(table: Json, turns: list[tuple[int, bool]]) -> Json:
    for seat in table["seats"]:
        seat["seen_at"] = seat["promised_at"] = table["active_at"]
    if table["game"] is None:
        return table
    turns_played, colours = table["game"]["turns_played"], [seat["colour"] for seat in table["seats"]]
    starter = colours.index(max(table["cuts"][-1], key=lambda cut: cut[1][0])[0])
    by_people = [turn for turn, (_, by_person) in enumerate(sorted(turns)) if by_person]
    table["sittings"] = _sittings(table, turns_played)
    for each, sitting in zip(table["participants"], table["sittings"], strict=False):
        first, end = (
            sitting["first_turn"],
            turns_played if sitting["end_turn"] is None else sitting["end_turn"],
        )
        each["forfeited"] = each["left_at"] is not None
        each["has_played"] = any(
            first <= turn < end and colours[(starter + turn) % len(colours)] == each["colour"]
            for turn in by_people
        )
    for notice in table["notices"]:
        there = [each for each in table["sittings"] if each["colour"] == notice["colour"]]
        there = [each for each in there if each["first_turn"] <= notice["turn"]]
        if notice["news"] != "sat_down":
            there = [
                each
                for each in there
                if each.get("end_turn") is not None and each["end_turn"] >= notice["turn"]
            ] or there
        notice["user_id"] = there[-1]["user_id"] if there else None
    dealt_to = {each["colour"] for each in table["participants"] if each["from_the_deal"]}
    table["forgot_someone"] = any(
        seat["colour"] not in dealt_to and (seat["vacant"] or seat["user_id"] is not None)
        for seat in table["seats"]
    )
    return table
