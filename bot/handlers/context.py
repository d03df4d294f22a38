"""What a handler is given: who is asking, from where, and the ways to act and to answer."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Concatenate, ParamSpec, Protocol, TypeVar, cast

import discord

from bot import permissions
from bot.app import App
from bot.delivery.answers import Answer
from bot.delivery.transport.places import may_be_shown, missing_permissions, place_of
from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Person, PlaceKind, Transaction
from bot.tables.hosting import substitutions
from bot.tables.people import presence
from bot.tables.play import my_games
from bot.tables.runtime import languages
from bot.wording.text import names
from bot.wording.text.language import ENGLISH, _, language_of, locale
from data import tables
from data.errors import StorageError
from data.languages import of_table
from data.records import Status, Table, Venue

P = ParamSpec("P")
T = TypeVar("T")


class _HasApp(Protocol):
    app: App


def person_of(member: discord.Member) -> Person:
    return Person(member.id, names.cleaned(member.display_name), username=names.cleaned(member.name))


class Context:
    def __init__(self, interaction: discord.Interaction) -> None:
        app = cast(_HasApp, interaction.client).app
        self.interaction = interaction
        self.tables, self.clock, self.members, self.replays = app.tables, app.clock, app.members, app.replays
        self.rest, self.one_offs, self.computer_executor = app.rest, app.one_offs, app.computer_executor
        self.reviews = app.reviews
        self.dealer, self.daily_posts = app.dealer, app.daily_posts
        self.nights = app.nights
        self.answer = Answer(interaction, app.answer_builder, app.courier)
        self.person = Person(
            interaction.user.id,
            names.cleaned(interaction.user.display_name),
            moderator=interaction.permissions.manage_messages or interaction.permissions.administrator,
            username=names.cleaned(interaction.user.name),
            place=place_of(interaction),
        )
        self.table: Table | None = None
        """The table concerned, once known, for the log and for a refusal's button."""
        self.server_has_language = False
        self._courier, self._up_since = app.courier, app.up_since
        self._has_checked = False

    async def adopt_language(self) -> None:
        """From here on this task's wording is in the person's language."""
        asked, reported = self.interaction, language_of(str(self.interaction.guild_locale))
        # Discord says English of every server that isn't a Community one.
        is_set = reported != ENGLISH or (asked.guild is not None and "COMMUNITY" in asked.guild.features)
        in_discord = languages.Readers(language_of(str(asked.locale)), reported if is_set else "")
        own, public = await languages.of_interaction(self.tables, self.person.id, self.server_id, in_discord)
        self.answer.public_language, self.server_has_language = public or ENGLISH, bool(public)
        locale.set(own)

    async def now_at(self, table: Table) -> Table:
        """The table concerned from here on. Where the server has chosen no language, its people do."""
        self.table = table
        if not self.server_has_language:
            self.answer.public_language = await self.tables.read(of_table, table)
        return table

    @property
    def venue(self) -> Venue:
        guild, channel = self.interaction.guild, self.interaction.channel
        if guild is None or channel is None:
            raise Refusal(Reason.SERVER_ONLY)
        if self.interaction.client.get_guild(guild.id) is None:
            raise Refusal(
                Reason.BOT_NOT_IN_SERVER, link=permissions.invite_link(self.interaction.application_id)
            )
        return Venue(
            guild.id,
            channel.id,
            channel.parent_id if isinstance(channel, discord.Thread) else channel.id,
            names.cleaned(guild.name or "", fallback=_("a server")),
            names.cleaned(getattr(channel, "name", None) or "", fallback=_("game")),
        )

    @property
    def manages_server(self) -> bool:
        granted = self.interaction.permissions
        return self.server_id is not None and (granted.manage_guild or granted.administrator)

    @property
    def server_id(self) -> int | None:
        """None too in a server that has not added the bot, of which nothing may be stored."""
        server = self.interaction.client.get_guild(self.interaction.guild_id or 0)
        return server.id if server and self.person.in_server else None

    def act_as_visitor(self) -> None:
        """For a table that is not this server's, where their nickname and powers here count for nothing."""
        if self.person.in_server:
            name = names.cleaned(self.interaction.user.global_name or self.interaction.user.name)
            self.person = replace(self.person, name=name, moderator=False, place=PlaceKind.OTHER)

    def _about(self, table: Table) -> Table:
        self.table = table
        if self.person.in_server and not missing_permissions(self.interaction):
            self._courier.retry(table_id=table.id)
        return table

    async def table_by_id(self, table_id: int) -> Table:
        table = await self.tables.get(table_id)
        if self.interaction.guild_id not in (None, table.venue.server_id):
            if self.person.id not in table.members():
                raise Refusal(Reason.OLD_BUTTON)
            self.act_as_visitor()
        return self._about(table)

    async def table_here(self) -> Table:
        venue = self.venue
        if table := await self.tables.in_channel(venue.channel_id):
            return self._about(table)
        below = await self.tables.read(tables.open_under_channel, venue.server_id, venue.channel_id)
        if in_threads := [each for each in below if may_be_shown(self.interaction, each)]:
            meant = [each for each in in_threads if each.seat_of(self.person.id)] or in_threads
            raise Refusal(Reason.TABLES_IN_THREADS, channels=[each.venue.channel_id for each in meant])
        venues = [each.venue for each in await self.tables.seating(self.person.id)]
        if nearby := [each.channel_id for each in venues if each.server_id == venue.server_id]:
            raise Refusal(Reason.PLAYING_ELSEWHERE, channels=nearby)
        raise Refusal(Reason.NO_TABLE)

    async def games(self, *, lobbies_too: bool = False) -> list[Table]:
        """The tables that a command could mean: the channel's or, outside a server, all of the person's."""
        if self.person.in_server:
            return [await self.table_here()]
        seated = await self.tables.seating(self.person.id)
        games = [each for each in seated if lobbies_too or each.status is Status.PLAYING]
        if not games:
            raise Refusal(Reason.NO_GAMES)
        self.table = games[0] if len(games) == 1 else None
        return games

    async def in_mind(self) -> my_games.InMind:
        seen = self._courier.dependencies.panels.last_seen(self.person.id, self.interaction.channel_id or 0)
        return await self.tables.read(my_games.in_mind, self.person, seen, self._up_since)

    async def act(
        self,
        table: Table,
        change: Callable[Concatenate[Table, Transaction, Person, P], object],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> Table:
        """Have this person make a change. Returns the table as it is afterwards."""
        return (await self.act_for(table, change, *args, **kwargs))[0]

    async def act_for(
        self,
        table: Table,
        change: Callable[Concatenate[Table, Transaction, Person, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> tuple[Table, T]:
        """As `act`, with what the change returned."""
        await self.check_membership(table)
        table, result = await self.tables.act(
            table.id, self.person, lambda table, txn: change(table, txn, self.person, *args, **kwargs)
        )
        return await self.now_at(table), result

    async def note_coming(self) -> None:
        """A look, or something that was refused, shows that they are there as well as a change does."""
        if self.table and presence.is_missed(self.table, self.person.id, self.clock.now()):
            with suppress(Refusal, StorageError):
                await self.act(self.table, lambda table, txn, person: None)

    async def check_membership(self, table: Table) -> None:
        """Where the table wants to know, ask Discord whether this player is still in its server."""
        if self._has_checked or not presence.needs_membership_check(table, self.person, self.clock.now()):
            return
        self._has_checked = True
        found = await self.members.find(table.venue.server_id, [self.person.id])
        member, is_member = found.members.get(self.person.id), self.person.id not in found.departed
        person = person_of(member) if member else self.person

        def note(table: Table, txn: Transaction) -> None:
            substitutions.note_membership(table, txn, person, is_member=is_member)

        if is_member:
            await self.tables.note(table.id, note)
        else:
            self.table = await self.tables.change(table.id, note)
            raise Refusal(Reason.LEFT_SERVER)
