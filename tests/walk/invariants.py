"""What must hold whenever the bot is at rest: everyone has an answer, and what they see is current."""

import re

from bot.tables.core.die import has_die
from bot.tables.play import menus
from bot.tables.timing import alerts
from data import servers
from data.records import Inbox, Status
from tests.walk.watch import faces, has_name, spellings
from tests.walk.world import buttons, is_about


def _about(table, messages, *verbs):
    return [message for message in messages if is_about(message, table, *verbs)]


def _is_mention(message):
    """In quiet hours it has the name instead."""
    return not message["attachments"] and re.search(r"<@|\*\*", message["content"])


def _turn_shown(board):
    found = re.search(r"(\d+)$", board["content"])
    return found and int(found[1]) - 1


class Invariants:
    def __init__(self, stage):
        self.stage, self.discord = stage, stage.discord
        self._keeping_boards = set()

    def breaches(self, now):
        for sent in now.sent:
            # A tap may be acknowledged and no more, when the board shows what it did.
            tapped, answer = sent.interaction.tapped, sent.interaction.message
            acknowledged = tapped and answer and answer["id"] == tapped["id"]
            if not (sent.interaction.finished.is_set() or acknowledged):
                yield "everything gets an answer", sent.words
        while self.discord.violations:
            yield "Discord's limits are kept", self.discord.violations.pop()
        keep_boards = self.stage.query(lambda db: servers.settings(db, self.stage.guild_id)).keep_boards
        for table in (each for each in now.tables.values() if each.status is not Status.ENDED):
            if keep_boards:
                self._keeping_boards.add(table.id)
            try:
                self._check(table)
            except AssertionError as broken:
                # Up to its colon, a message says what kind of thing is wrong.
                yield str(broken).partition(":")[0], f"table {table.id}, {broken}"

    def _check(self, table):
        assert table.host and table.host.user_id == table.host_id, "a table has one host"
        if not table.venue.has_channel:
            self._the_table_is_in_its_dms_alone(table)
        elif self.stage.bot_in_server:
            self._the_channel_has_one_current_post(table)
            for seat in table.people if table.game else ():
                self._the_dm_is_right(table, seat)

    def _the_channel_has_one_current_post(self, table):
        # A lobby has Start even when it is full. A board has a picture, and the mention under one has none.
        about = _about(table, self.discord.visible(table.venue.channel_id), "start", "hand")
        mentions = [each for each in about if table.game and table.options.one_board and _is_mention(each)]
        posts = [each for each in about if each not in mentions]
        texts = [each["content"] for each in posts]
        is_one = len(posts) == 1 or (posts and table.game and table.id in self._keeping_boards)
        assert is_one, f"a table has one post: {texts}"
        assert len(mentions) <= 1, f"a board has one mention at most: {len(mentions)}"
        if table.game:
            assert _turn_shown(posts[-1]) == table.turns_played, f"the board is current: {texts[-1]}"
        else:
            self._the_lobby_is_current(table, texts[0])

    def _the_lobby_is_current(self, table, text):
        text = text.replace(table.join_code, "")
        people = self.stage.people.items()
        shown = {each for each, name in people if has_name(text, name) or str(each) in text}
        at_table = {table.host_id, *(seat.user_id for seat in table.people)}
        assert at_table <= shown <= at_table | table.invited.keys(), f"the lobby is current: {text}"

    def _the_table_is_in_its_dms_alone(self, table):
        for channel_id in self.discord.channel_guild:
            posts = self.discord.visible(channel_id)
            assert not _about(table, posts), "no channel has the buttons of a table by DM"
            assert not any(table.join_code in each["content"] for each in posts), "no join code is public"
        for seat in table.people:
            name = self.stage.people[seat.user_id]
            assert seat.preferences.dms, f"a table by DM sends DMs: not to {name}"
            if table.game:
                self._the_dm_is_right(table, seat)
            else:
                lobbies = _about(table, self.stage.dms(seat.user_id), "start")
                assert len(lobbies) == 1, f"each guest has one lobby: {name} has {len(lobbies)}"
                self._the_lobby_is_current(table, lobbies[0]["content"])

    def _the_dm_is_right(self, table, seat):
        if not seat.preferences.dms or seat.inbox is not Inbox.OPEN or seat.away:
            return
        name, dms = self.stage.people[seat.user_id], _about(table, self.stage.dms(seat.user_id))
        hands = [each for each in dms if faces(each["content"])]
        if has_die(table) and table.venue.has_channel and not dms and not alerts.prefers_dm(seat):
            if table.awaits(seat.user_id) and not table.channel_refuses:
                posts = self.discord.visible(table.venue.channel_id)
                picks = f"ag:pick:{table.id}:{table.turns_played}:"
                assert any(buttons(each, picks) for each in posts), f"the board offers {name}'s plays"
            return
        held = spellings(tuple(card for card in table.game.hands[seat.colour] if not card.is_roll))
        shown = [faces(each["content"]) for each in hands]
        is_preview = any(buttons(each, "ag:lay:") for each in dms) and not shown
        # In a game with rounds a hand runs out.
        assert is_preview or shown in [[each] if each else [] for each in held], (
            f"a DM shows the hand, once: {name} holds {held[0]}, and sees {shown}"
        )
        assert dms, f"each player has a DM: {name} has none"
        offered = [each["custom_id"].split(":") for dm in dms for each in buttons(dm, "ag:pick:")]
        confirming = [each["custom_id"].split(":") for dm in dms for each in buttons(dm, "ag:lay:")]
        if table.awaits(seat.user_id):
            assert offered or confirming, (
                f"a DM offers the plays on its turn: {name} sees {dms[-1]['content']}"
            )
        for *_, turn, _, code in offered + confirming:
            is_theirs = seat.colour in table.to_act and int(turn) == table.turns_played
            assert is_theirs and menus.find(table, code), f"a DM offers only real plays: {name}'s"
