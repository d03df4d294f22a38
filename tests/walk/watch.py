"""What happened between two moments at which the bot was at rest.

The database says what really happened. Discord's messages say what people were shown.
"""

import re
from collections import defaultdict
from datetime import datetime
from functools import cache, partial
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.wording.text import names
from bot.wording.text.language import LANGUAGES, speaking
from data import daily, people, servers, tables
from data.records import Inbox, PlayedBy, Status
from engine import Move
from engine.log import replay
from tests.walk.stage import LOCALES
from tests.walk.world import is_about


def faces(text):
    """The cards that a text shows by their faces, as only a hand does."""
    return sorted(re.findall(r"(?:10|[2-9A-Z])[♠♥♦♣]|🃏", text))


def _in_each_language(word):
    for language in ("en", *LANGUAGES):
        with speaking(language):
            yield word()


@cache
def spellings(cards):
    return [faces(each) for each in _in_each_language(lambda: " ".join(map(names.face, cards)))]


def has_name(text, name):
    return re.search(rf"(?<![A-Za-z]){name}(?![A-Za-z])", text)


class Turn(NamedTuple):
    number: int
    move: Move
    user_id: int | None
    by: PlayedBy | None
    """None if it is too long ago for the table to say."""


class Watch:
    def __init__(self, stage):
        self.stage, self.discord = stage, stage.discord
        self.tables, self.preferences = {}, {}
        self.held = defaultdict(set)
        """By person, the faces of every card that has been theirs."""
        self._versions_seen = 0
        self._titles = {}

    def look(self):
        stage = self.stage
        self.before, self.tables = self.tables, {each.id: each for each in stage.tables()}
        preferences = {
            each: stage.query(lambda db, each=each: people.preferences(db, each)) for each in stage.people
        }
        self.preferences_before, self.preferences = self.preferences or preferences, preferences
        self.server = stage.query(lambda db: servers.settings(db, stage.guild_id))
        self.versions = self.discord.versions[self._versions_seen :]
        self._versions_seen = len(self.discord.versions)
        self.sent, stage.sent = stage.sent, []
        self.actors = {each.user_id for each in self.sent}
        self.changed = [
            (self.before.get(each.id), each)
            for each in self.tables.values()
            if self.before.get(each.id) is not each
        ]
        """Each table that has changed, as it was and as it is."""
        self.playing = [each for each in self.tables.values() if each.status is Status.PLAYING]
        self.turns, self.astray = defaultdict(list), []
        for before, table in self.changed:
            if table.game and not (before and before.game == table.game):
                self._replay(table, before.log_length if before else 0)
            for seat in table.people if table.game else ():
                self._note_hand(seat.user_id, table.game.hands[seat.colour])
        for user_id, day in stage.query(
            lambda db: db.execute("SELECT user_id, day FROM daily_games").fetchall()
        ):
            if user_id in self.actors:
                self._note_hand(
                    user_id, stage.query(partial(daily.try_of, user_id=user_id, day=day)).table.game.hands[0]
                )

    def _note_hand(self, user_id, cards):
        secret = [card for card in cards if not card.is_roll]
        self.held[user_id].update(*(each for card in secret for each in spellings((card,))))

    def _replay(self, table, entries_seen):
        position, by = table.game.position, {turn: played.by for turn, played in table.recent_turns}
        log = self.stage.query(lambda db: tables.read_log(db, table.id))
        for game, move in [*replay(position.rules, position.colours, log)][entries_seen:]:
            for seat in table.people:
                self._note_hand(seat.user_id, game.hands[seat.colour])
            if move:
                turn = game.turns_played - 1
                sitting = table.sitting(move.colour, turn)
                self.turns[table.id].append(Turn(turn, move, sitting and sitting.user_id, by.get(turn)))
        if len(log) <= entries_seen or game != table.game:
            self.astray.append(table)

    def name(self, user_id):
        return self.stage.people[user_id]

    def concerns(self, message, table):
        """Whether the message has this table's buttons, or calls it by its name."""
        if table.id not in self._titles:
            self._titles[table.id] = set(_in_each_language(lambda: names.of_game(table)))
        return is_about(message, table) or any(each in message["content"] for each in self._titles[table.id])

    def reads_english(self, user_id):
        """Promises about wording are checked in English alone."""
        default = LOCALES.get(self.name(user_id), "en")
        chosen = (each[user_id].language or default for each in (self.preferences_before, self.preferences))
        return all(each.startswith("en") for each in chosen)

    def _is_quiet(self, wants):
        if not (wants.quiet_hours and wants.time_zone):
            return False
        (begins, ends), local = (
            wants.quiet_hours,
            datetime.fromtimestamp(self.stage.wall, ZoneInfo(wants.time_zone)),
        )
        return (local.hour * 60 + local.minute - begins) % 1440 < (ends - begins) % 1440

    def is_asleep(self, user_id):
        return self._is_quiet(self.preferences[user_id]) and self._is_quiet(self.preferences_before[user_id])

    def is_on_holiday(self, user_id):
        ends = (each[user_id].holiday_ends_on or 0 for each in (self.preferences_before, self.preferences))
        return min(ends) > self.stage.wall

    def takes_dms(self, table, user_id):
        seat = table.seat_of(user_id)
        is_open = user_id not in self.discord.closed_dms and (seat is None or seat.inbox is Inbox.OPEN)
        return is_open and (self.preferences[user_id].dms or not table.venue.has_channel)

    def sees_channel(self, table, user_id):
        return table.venue.has_channel and self.stage.can_use(user_id, table.venue.channel_id)

    def can_be_alerted(self, table, user_id):
        if table.venue.has_channel and not self.sees_channel(table, user_id):
            return False
        return self.takes_dms(table, user_id) or (
            table.venue.has_channel and self.preferences[user_id].mentions
        )

    def on_screen(self, table, user_id):
        """This person's DMs about the table, and its board."""
        dms = [each for each in self.stage.dms(user_id) if self.concerns(each, table)]
        posts = self.discord.visible(table.venue.channel_id) if self.sees_channel(table, user_id) else []
        boards = [each for each in posts if is_about(each, table, "hand") and each["attachments"]]
        return [*dms[-1:], *boards[-1:]]
