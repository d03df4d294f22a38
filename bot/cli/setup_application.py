"""What a Discord application lacks for this bot. Whatever it has already is kept."""

import asyncio
from typing import Any, NamedTuple

import discord

from bot import runner
from bot.permissions import INVITE, SCOPES
from bot.settings import Settings
from rendering.icon import icon_png

DESCRIPTION = (
    "A marble race played with cards or a die, for two to six people, with computer players for the empty "
    "seats. Type /aggravation help to begin."
)
_PORTAL_NAMES = {"read_messages": "View Channels", "send_messages_in_threads": "Send Messages in Threads"}


class Change(NamedTuple):
    summary: str
    fields: dict[str, Any]
    """Arguments for `AppInfo.edit`."""


class _Install(NamedTuple):
    """What an install link asks for."""

    scopes: frozenset[str] = frozenset()
    permissions: discord.Permissions = discord.Permissions.none()

    def fields(self, prefix: str) -> dict[str, Any]:
        permissions = {f"{prefix}_permissions": self.permissions} if "bot" in self.scopes else {}
        return {f"{prefix}_scopes": sorted(self.scopes), **permissions}


def _install(params: discord.AppInstallParams | None) -> _Install:
    return _Install(frozenset(params.scopes), params.permissions) if params else _Install()


def _with_the_bot(install: _Install) -> _Install:
    return _Install(install.scopes.union(SCOPES), install.permissions | INVITE)


def _has_user_install(application: discord.AppInfo) -> bool:
    """As it will be after the changes: on, unless the owner chose servers alone."""
    undecided = application.bot_public and not application.guild_integration_config
    return bool(application.user_integration_config) or undecided


def _install_changes(application: discord.AppInfo) -> list[Change]:
    guild, user = (
        _install(config.oauth2_install_params if config else None)
        for config in (application.guild_integration_config, application.user_integration_config)
    )
    link, wanted = _install(application.install_params), _with_the_bot(guild)
    # Discord replaces the two kinds of install together, so each change carries both.
    fields = wanted.fields("guild_install")
    if _has_user_install(application):
        fields |= _Install(user.scopes | {"applications.commands"}).fields("user_install")
    # An application has either Discord's install link or a custom one.
    link_lacks = not application.custom_install_url and link != _with_the_bot(link)
    if link_lacks:
        fields |= _with_the_bot(link).fields("install_params")
    changes = []
    if guild != wanted or link_lacks:
        names = ", ".join(
            _PORTAL_NAMES.get(name, name.replace("_", " ").title()) for name, on in INVITE if on
        )
        changes.append(Change(f"Make Add App bring the bot into a server, and ask for: {names}.", fields))
    if _has_user_install(application) and "applications.commands" not in user.scopes:
        changes.append(Change("Let people add the commands to their own account, to play by DM.", fields))
    return changes


def changes(application: discord.AppInfo) -> list[Change]:
    # Discord refuses install settings for a private application.
    found = _install_changes(application) if application.bot_public else []
    if not (application.description or "").strip():
        found.append(Change(f"Give it a description: {DESCRIPTION}", {"description": DESCRIPTION}))
    if application.icon is None:
        found.append(Change("Give it an icon of four marbles.", {"icon": icon_png()}))
    return found


async def apply(settings: Settings, wanted: list[Change]) -> None:
    """In one request, so that Discord takes all or none."""
    fields = {name: value for change in wanted for name, value in change.fields.items()}
    async with runner.logged_in(settings) as application:
        await asyncio.wait_for(application.edit(**fields), runner.ANSWER_WITHIN)


def left_to_the_portal(application: discord.AppInfo) -> list[str]:
    """What Discord's API can't set, and what the owner chose and may not have meant."""
    notes = [
        runner.endpoint_problem(application),
        application.bot_require_code_grant
        and "On the Bot page, turn off Requires OAuth2 Code Grant. Until then, the invite link fails.",
        not application.privacy_policy_url
        and "On General Information, give a Privacy Policy URL, which Discord asks of every application. "
        "The bot works without one, and docs/privacy.md has the text.",
        not application.bot_public
        and "The bot is private, so its install settings are left alone, and the invite link works only for "
        "you. To let others add it, turn on Public Bot on the Bot page, and run setup again.",
        application.custom_install_url
        and "Add App opens your custom install link. On the Installation page, see that it adds the bot.",
        not _has_user_install(application)
        and "To let people with no server play by DM, tick User Install on the Installation page.",
    ]
    return [note for note in notes if note]
