"""Nobody is shown a hand, a private thread's game or a forgotten name that is not theirs to see."""

import re

from bot.tables.core.die import has_die
from tests.walk.watch import faces, has_name
from tests.walk.world import buttons


def _everything_stored(db):
    kept = db.execute("SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'log'").fetchall()
    return {name: repr(db.execute(f"SELECT * FROM {name}").fetchall()) for (name,) in kept}


class Privacy:
    def __init__(self, stage):
        self.stage = stage
        self._forgotten = set()

    def breaches(self, now):
        yield from self._hands(now)
        yield from self._private_thread(now)
        yield from self._forgotten_people(now)
        if any(each.interaction.channel_id == self.stage.foreign_channel for each in now.sent):
            for name, rows in self.stage.query(_everything_stored).items():
                if str(self.stage.foreign_guild) in rows:
                    yield "a server that never added the bot is not stored", f"it is in {name}"

    def _hands(self, now):
        typed = {face for each in now.sent for face in faces(each.words)}
        with_a_die = {str(each.id) for each in now.tables.values() if has_die(each)}
        for shown in now.versions:
            picks = [each["custom_id"].split(":")[2] for each in buttons(shown.message, "ag:pick:")]
            if shown.reader is None and (faces(shown.text) or set(picks) - with_a_die):
                yield "no hand is public", shown.text
            elif shown.reader and set(faces(shown.text)) - typed - now.held[shown.reader]:
                yield "nobody is shown another's cards", f"{now.name(shown.reader)} sees {shown.text!r}"

    def _private_thread(self, now):
        thread = self.stage.private_thread
        insiders = self.stage.discord.private_threads[thread]
        hidden = [each for each in now.tables.values() if each.venue.channel_id == thread]
        for shown in now.versions:
            if shown.channel_id == thread or shown.reader in insiders:
                continue
            # Whoever has been invited from inside may learn of that table, and where it is.
            secret = [each for each in hidden if shown.reader not in each.invited]
            is_pointed_to = str(thread) in shown.text and secret == hidden
            if is_pointed_to or any(now.concerns(shown.message, each) for each in secret):
                yield "outsiders are not shown a private thread's game", shown.text
            elif self._replays_a_hidden_game(now, shown, hidden):
                yield "outsiders are not shown a private thread's replay", shown.text

    def _replays_a_hidden_game(self, now, shown, hidden):
        """A replay doesn't name its game, but names the players and counts the turns."""
        films = [each for each in shown.message["attachments"] if each["filename"].endswith(".gif")]
        said = " ".join([shown.text, *(each.get("description", "") for each in films)])
        cast = {each for each, name in self.stage.people.items() if has_name(said, name)}
        fitting = [
            each
            for each in now.tables.values()
            if each.game
            and cast <= each.members().keys()
            and str(each.turns_played) in re.findall(r"\d+", shown.text)
        ]
        return films and fitting and all(each in hidden for each in fitting)

    def _forgotten_people(self, now):
        # Whoever comes back, or is picked by a friend, is known again.
        self._forgotten = {each for each in self._forgotten if not any(sent.names(each) for sent in now.sent)}
        for user_id in self._forgotten:
            for shown in now.versions:
                if shown.reader == user_id and shown.is_new:
                    yield "a forgotten person gets no DM", f"{now.name(user_id)} gets {shown.text!r}"
                elif has_name(shown.text, now.name(user_id)) or str(user_id) in shown.text:
                    yield "a forgotten name is not shown", shown.text
        for sent in now.sent:
            is_alone = sum(each.names(sent.user_id) for each in now.sent) == 1
            if sent.data.get("custom_id") == f"ag:forget:{sent.user_id}" and is_alone:
                self._forgotten.add(sent.user_id)
        stored = self.stage.query(_everything_stored) if self._forgotten and (now.changed or now.sent) else {}
        for user_id in self._forgotten:
            for name, rows in stored.items():
                if str(user_id) in rows or has_name(rows, now.name(user_id)):
                    yield "a forgotten person is not stored", f"{now.name(user_id)} is in {name}"
