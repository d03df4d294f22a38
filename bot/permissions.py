"""The permissions that the bot asks for and needs."""

import discord

SCOPES = ("bot", "applications.commands")
INVITE = discord.Permissions(
    view_channel=True,
    send_messages=True,
    embed_links=True,
    attach_files=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    create_events=True,
)


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=INVITE, scopes=SCOPES)


def app_link(client: discord.Client) -> str:
    """Adds the app to one's account where the application allows that, and otherwise to a server."""
    if client.application and client.application.user_integration_config:
        return f"https://discord.com/oauth2/authorize?client_id={client.application_id}"
    return invite_link(client.application_id or 0)


def missing(
    granted: discord.Permissions, *, in_thread: bool, opening_thread: bool = False, in_voice: bool = False
) -> list[str]:
    """The permissions that a game here would lack, by discord.py's names."""
    needed = ["view_channel", "send_messages_in_threads" if in_thread or opening_thread else "send_messages"]
    needed += ["embed_links", "attach_files", *(["create_public_threads"] if opening_thread else [])]
    needed += ["connect"] if in_voice else []
    return [] if granted.administrator else [name for name in needed if not getattr(granted, name)]


def missing_for_night(granted: discord.Permissions) -> list[str]:
    """A game night posts in its channel, and in a thread for each table."""
    needed = (*missing(granted, in_thread=False), *missing(granted, in_thread=False, opening_thread=True))
    return list(dict.fromkeys(needed))


def may_create_events(granted: discord.Permissions) -> bool:
    """Manage Events is not enough."""
    return granted.administrator or granted.create_events
