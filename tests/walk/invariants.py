"""What must hold whenever the bot is at rest, read from Discord's messages and the database."""

import logging

from bot.tables.play import menus
from bot.wording.text.names import face
from data import servers, tables
from data.records import Ending, Inbox, Status
from engine.log import replay
from tests.bot.rig import faces
from tests.loopback.people import buttons, turn_shown


def _about(table, messages, *verbs):
    """The messages that have one of these verbs' buttons for this table, or with no verbs any button."""

    def fits(button):
        _, verb, *arguments = button["custom_id"].split(":")
        # "Your turn in…" is on another game's message.
        return arguments[:1] == [str(table.id)] and (verb in verbs if verbs else verb != "go")

    return [message for message in messages if any(map(fits, buttons(message)))]


def _is_mention(message):
    return not message["attachments"] and "<@" in message["content"]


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
            assert table.host, f"table {table.id} has no host"
            assert table.host.user_id == table.host_id, f"table {table.id} has two hosts"
            if keep_boards:
                self._keeping_boards.add(table.id)
            if not table.venue.has_channel:
                self._the_table_is_in_its_dms_alone(table)
            elif self.stage.bot_in_server:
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
        # A lobby has Start even when it is full. A board has a picture, and the mention under one has none.
        about = _about(table, self.discord.visible(table.venue.channel_id), "start", "hand")
        mentions = [each for each in about if table.game and table.options.one_board and _is_mention(each)]
        posts = [each for each in about if each not in mentions]
        texts = [each["content"] for each in posts]
        is_one = len(posts) == 1 or (posts and table.game and table.id in self._keeping_boards)
        assert is_one, f"table {table.id} has {len(posts)} posts: {texts}"
        assert len(mentions) <= 1, f"table {table.id} has {len(mentions)} mentions under its board"
        if table.game:
            assert turn_shown(posts[-1]) == table.turns_played, f"the board is stale: {texts[-1]}"
        else:
            self._the_lobby_is_current(table, texts[0])

    def _the_lobby_is_current(self, table, text):
        text = text.replace(table.join_code, "")
        shown = {each for each, name in self.stage.people.items() if name in text or str(each) in text}
        assert shown == {table.host_id, *(seat.user_id for seat in table.people)}, (
            f"the lobby is stale: {text}"
        )

    def _the_table_is_in_its_dms_alone(self, table):
        for channel_id in self.discord.channel_guild:
            posts = self.discord.visible(channel_id)
            assert not _about(table, posts), (
                f"table {table.id} is played by DM, and a channel has its buttons"
            )
            assert not any(table.join_code in each["content"] for each in posts), "a join code is public"
        for seat in table.people:
            name = self.stage.people[seat.user_id]
            assert seat.preferences.dms, f"{name} has no way to see table {table.id}"
            if table.game:
                self._the_dm_is_right(table, seat)
            else:
                lobbies = _about(table, self.stage.dms(seat.user_id), "start")
                assert len(lobbies) == 1, f"{name} has {len(lobbies)} lobbies for table {table.id}"
                self._the_lobby_is_current(table, lobbies[0]["content"])

    def _the_dm_is_right(self, table, seat):
        if not seat.preferences.dms or seat.inbox is not Inbox.OPEN or seat.away:
            return
        name, dms = self.stage.people[seat.user_id], _about(table, self.stage.dms(seat.user_id))
        hands = [each for each in dms if faces(each["content"])]
        held = faces(" ".join(map(face, table.game.hands[seat.colour])))
        shown = [faces(each["content"]) for each in hands]
        # In a game with rounds a hand runs out.
        assert shown == ([held] if held else []), f"{name} holds {held}, and their DMs show {shown}"
        assert dms, f"{name} has no DM about table {table.id}"
        offered = [each["custom_id"].split(":") for dm in dms for each in buttons(dm, "ag:pick:")]
        confirming = [each["custom_id"].split(":") for dm in dms for each in buttons(dm, "ag:lay:")]
        if table.awaits(seat.user_id):
            assert offered or confirming, (
                f"{name} is awaited, and their DM offers no play: {dms[-1]['content']}"
            )
        for *_, turn, _, code in offered + confirming:
            is_theirs = seat.colour in table.to_act and int(turn) == table.turns_played
            assert is_theirs and menus.find(table, code), f"{name}'s DM offers a play that they don't have"
