"""Whose language a message is in: a person's for what only they see, and a server's for the rest."""

from contextlib import suppress
from typing import NamedTuple

from bot.tables.core.transaction import Transaction
from bot.tables.runtime.service import Tables
from data import languages, servers
from data.errors import StorageError
from data.languages import Language
from data.store import Db


class Readers(NamedTuple):
    own: str
    public: str


async def of_interaction(tables: Tables, user_id: int, server_id: int | None, in_discord: Readers) -> Readers:
    """Also remembers what Discord reports, for the DMs and posts that answer no interaction.

    Its public language is empty for a server that has set none.
    """

    def read(db: Db) -> tuple[Language, str, str]:
        if not server_id:
            return languages.of_person(db, user_id), "", ""
        chosen = servers.settings(db, server_id).language
        return languages.of_person(db, user_id), chosen, languages.reported_by_server(db, server_id)

    def remember(txn: Transaction) -> None:
        if person_changed:
            languages.note_person(txn.db, user_id, in_discord.own)
        if server_id and server_changed:
            languages.note_server(txn.db, server_id, in_discord.public)

    person, chosen, reported = await tables.read(read)
    person_changed = person.in_discord != in_discord.own
    server_changed = bool(server_id) and reported != in_discord.public
    if person_changed or server_changed:
        # A full disk must not keep anyone from looking at their hand.
        with suppress(StorageError):
            await tables.transact(remember, durable=False)
    own = person.chosen or in_discord.own
    return Readers(own, (chosen or in_discord.public) if server_id else own)
