"""What must hold whenever the bot is at rest, read from Discord's messages and the database."""

import logging

from bot.tables import menus
from bot.wording.names import face
from data import servers, tables
from data.records import Ending, Inbox, Status
from engine.log import replay
from tests.bot.rig import faces
from tests.loopback.people import buttons, turn_shown


def _about(table, messages, *verbs):
    """The messages that have one of these verbs' buttons for this table, or with no verbs any button."""

    def fits(button):
        _, verb, *arguments = button["custom_id"].split(":")
        return arguments[:1] == [str(table.id)] and (not verbs or verb in verbs)

    return [message for message in messages if any(map(fits, buttons(message)))]


class Invariants:
    def __init__(self, stage, caplog):
        self.stage, self.discord, self.caplog = stage, stage.discord, caplog
        self.won = set()
        self._versions_seen = 0
        self._replayed = {}
        self._keeping_boards = set()

    def check(self):
        self._every_interaction_is_answered()
        self._nothing_is_logged_as_an_error()
        assert not self.discord.violations, f"a limit of Discord's is broken: {self.discord.violations}"
        self._no_hand_is_public()
        keep_boards = self.stage.query(lambda db: servers.settings(db, self.stage.guild_id)).keep_boards
        for table in self.stage.tables():
            self._the_log_replays(table)
            if table.ending is Ending.WON:
                self.won.add(table.id)
            if table.status is Status.ENDED:
                continue
            assert table.seat_of(table.host_id), f"table {table.id} has no seated host"
            if keep_boards:
                self._keeping_boards.add(table.id)
            if self.stage.bot_in_server:
                self._the_channel_has_one_current_post(table)
                for seat in table.people if table.game else ():
                    self._the_dm_is_right(table, seat)

    def _every_interaction_is_answered(self):
        for step, interaction in self.stage.sent:
            # A tap may be acknowledged and no more, when the board shows what it did.
            tapped, answer = interaction.tapped, interaction.message
            acknowledged = tapped and answer and answer["id"] == tapped["id"]
            assert interaction.finished.is_set() or acknowledged, f"no answer to: {step}"
        self.stage.sent.clear()

    def _nothing_is_logged_as_an_error(self):
        errors = [each for each in self.caplog.records if each.levelno >= logging.ERROR]
        assert not errors, self.caplog.handler.format(errors[0])

    def _no_hand_is_public(self):
        for message, reader in self.discord.versions[self._versions_seen :]:
            shows_cards = faces(message["content"]) or buttons(message, "ag:pick:")
            assert reader or not shows_cards, f"a hand is public: {message['content']}"
        self._versions_seen = len(self.discord.versions)

    def _the_log_replays(self, table):
        if table.game and self._replayed.get(table.id) != table.game:
            position, log = table.game.position, self.stage.query(lambda db: tables.read_log(db, table.id))
            *_, (game, _) = replay(position.rules, position.colours, log)
            assert game == table.game, f"table {table.id}'s log leads to another game"
            self._replayed[table.id] = game

    def _the_channel_has_one_current_post(self, table):
        posts = _about(table, self.discord.visible(table.venue.channel_id), "join", "hand")
        texts = [each["content"] for each in posts]
        is_one = len(posts) == 1 or (posts and table.game and table.id in self._keeping_boards)
        assert is_one, f"table {table.id} has {len(posts)} posts: {texts}"
        if table.game:
            assert turn_shown(posts[-1]) == table.turns_played, f"the board is stale: {texts[-1]}"
        else:
            shown = {
                each for each, name in self.stage.people.items() if name in texts[0] or str(each) in texts[0]
            }
            assert shown == {seat.user_id for seat in table.people}, f"the lobby is stale: {texts[0]}"

    def _the_dm_is_right(self, table, seat):
        if not seat.preferences.dms or seat.inbox is not Inbox.OPEN or seat.away:
            return
        name, dms = (
            self.stage.people[seat.user_id],
            self.discord.visible(self.discord.dm_channels[seat.user_id]),
        )
        hands = [each for each in _about(table, dms) if faces(each["content"])]
        held = faces(" ".join(map(face, table.game.hands[seat.colour])))
        shown = [faces(each["content"]) for each in hands]
        assert shown == [held], f"{name} holds {held}, and their DMs show {shown}"
        offered = [each["custom_id"].split(":") for each in buttons(hands[0], "ag:pick:")]
        if table.awaited_id == seat.user_id:
            assert offered, f"it is {name}'s turn, and their DM offers no play: {hands[0]['content']}"
        for *_, turn, _, code in offered:
            is_theirs = table.game.turn == seat.colour and int(turn) == table.turns_played
            assert is_theirs and menus.find(table, code), f"{name}'s DM offers a play that they don't have"
