"""Everything that happened to my marbles, my cards or my table since I last looked is told to me, once."""

import re
from collections import Counter, defaultdict

from data.records import Pause, PlayedBy, Status
from tests.walk.watch import faces, has_name
from tests.walk.world import buttons, is_about

HIT, MOVED, PASSED = (
    "a hit on my marble is told",
    "another's move of my marble is told",
    "the card that I am passed is told",
)


class Telling:
    def __init__(self, stage):
        self.stage = stage
        self._untold = defaultdict(list)
        """By table and person: the promise, with the marble's number and the move if it is about one."""
        self._hits = Counter()
        """By table and person, since they last laid a card."""
        self._hands = defaultdict(set)
        """By table, the ids of the messages that show a hand."""

    def breaches(self, now):
        for before, table in now.changed:
            if before and before.status is not Status.ENDED:
                yield from self._news(now, before, table)
            # Computers may play, and hit, in the same step as the deal.
            if table.game:
                yield from self._moves(now, before or table, table)
            if before and before.status is Status.PLAYING:
                yield from self._result(now, table)
        for table in now.playing:
            for seat in table.people:
                self._read(now, table, seat.user_id)
            for shown in (each for each in now.versions if each.reader):
                is_hand = faces(shown.text) and is_about(shown.message, table)
                (self._hands[table.id].add if is_hand else self._hands[table.id].discard)(shown.message["id"])
                is_turn = buttons(shown.message, f"ag:pick:{table.id}:{table.turns_played}:")
                if is_turn and shown.text.count("hit **your**") > self._hits[table.id, shown.reader]:
                    yield "a hit is told once", shown.text

    def _moves(self, now, before, table):
        for turn in now.turns[table.id]:
            if turn.by is PlayedBy.PERSON:
                self._hits[table.id, turn.user_id] = 0
                untold = self._untold.pop((table.id, turn.user_id), [])
                # Someone who types a play may not have looked.
                if any(each.user_id == turn.user_id and each.is_on(table, "pick") for each in now.sent):
                    for promise, _, move in untold:
                        yield promise, f"{now.name(turn.user_id)} plays at {table.id}, unaware of {move}"
            for step in turn.move.play.steps if turn.move.play else ():
                for promise, marble in ((HIT, step.hit), (MOVED, step.marble)):
                    if marble and marble.colour != turn.move.colour:
                        owner = table.sitting(marble.colour, turn.number)
                        key = table.id, owner and owner.user_id
                        self._untold[key].append((promise, marble.number, turn.move))
                        self._hits[key] += promise == HIT
        if before.game and before.game.to_give and not table.game.to_give:
            for seat in table.people:
                self._untold[table.id, seat.user_id].append((PASSED, None, None))
        for seat in before.people:
            if not table.seat_of(seat.user_id):
                self._untold.pop((table.id, seat.user_id), None)

    def _read(self, now, table, user_id):
        """Whatever comes to them in private counts, and the board counts when they are there to see it."""
        if not (untold := self._untold[table.id, user_id]):
            return
        seen = [
            each.message
            for each in now.versions
            if each.reader == user_id and now.concerns(each.message, table)
        ]
        # With a die, the board that offers their plays is the one that they read before choosing.
        own_plays = f"ag:pick:{table.id}:{table.turns_played}:{table.seat_of(user_id).colour:d}:"
        seen += [
            each.message for each in now.versions if not each.reader and buttons(each.message, own_plays)
        ]
        seen += now.on_screen(table, user_id) if user_id in now.actors else []
        lines = [line for each in seen for line in each["content"].splitlines()]
        if not now.reads_english(user_id):
            untold.clear()
        untold[:] = [
            each
            for each in untold
            if not any(self._tells(line, now.name(user_id), *each[:2]) for line in lines)
        ]

    def _tells(self, line, name, promise, number):
        if promise == PASSED:
            return re.search(r"(?i)\b(passed|gave|received?|got)\b", line) and "everyone has" not in line
        is_mine = "your" in line.lower() or has_name(line, name)
        return is_mine and f"marble {number}" in line and (promise != HIT or "hit" in line)

    def _happenings(self, now, before, table, user_id):
        """What someone else has just done to this person's table."""
        if table.status is Status.ENDED:
            yield from ["a game's end"] if table.game else []
            return
        # Only the first of a round, or a table of six would be pestered three times.
        if table.end_votes and not before.end_votes:
            yield "a vote to end"
        if before.game and table.awaits(user_id) and table.options.pace is not before.options.pace:
            yield "a change of pace"
        if table.venue.has_channel:
            return
        if table.pause is Pause.ASKED and before.pause is not Pause.ASKED:
            yield "a pause"
        if not table.seat_of(user_id):
            yield "my removal"
        elif table.game and any(not table.seat_of(each.user_id) for each in before.people):
            yield "a friend's leaving"

    def _news(self, now, before, table):
        """An edit notifies nobody, so news needs a new message."""
        for user_id in (each.user_id for each in before.people):
            if not now.actors or user_id in now.actors or now.is_asleep(user_id):
                continue
            if not (now.can_be_alerted(before, user_id) and now.can_be_alerted(table, user_id)):
                continue
            if not any(
                each.is_new
                and (each.reader == user_id if each.reader else each.channel_id == table.venue.channel_id)
                for each in now.versions
            ):
                for happening in self._happenings(now, before, table, user_id):
                    yield (
                        f"{happening} is told by a new message",
                        f"not to {now.name(user_id)}, at table {table.id}",
                    )

    def _result(self, now, table):
        if table.status is not Status.ENDED or not table.winners:
            return
        last = {
            each.message["id"]: each for each in now.versions if each.message["id"] in self._hands[table.id]
        }
        for message_id, shown in last.items():
            is_there = int(message_id) in self.stage.discord.messages[shown.channel_id]
            is_whole = "🏆" in shown.text and all(
                is_about(shown.message, table, each)
                for each in (("replay",) if table.night else ("rematch", "replay"))
            )
            is_shut_out = (
                shown.reader in self.stage.discord.closed_dms
                and shown.channel_id == self.stage.discord.dm_channels[shown.reader]
            )
            if is_there and table.seat_of(shown.reader) and not (is_whole or is_shut_out):
                yield "a game's last private message names the winner, and has its buttons", shown.text
