"""The last few pieces of news about a table's people."""

from dataclasses import replace

from data.records import News, Notice, Seat, Table

RECENT_NOTICES = 4


def add_notice(table: Table, news: News, seat: Seat) -> None:
    notice = Notice(news, seat.colour, table.turns_played, seat.user_id)
    table.notices = [*table.notices, notice][-RECENT_NOTICES:]


def add_pace(table: Table) -> None:
    notice = Notice(News.PACE, table.dealt.turn, table.turns_played, pace=table.options.pace)
    table.notices = [*table.notices, notice][-RECENT_NOTICES:]


def forget(table: Table, user_id: int) -> None:
    table.notices = [
        replace(each, user_id=None) if each.user_id == user_id else each for each in table.notices
    ]
