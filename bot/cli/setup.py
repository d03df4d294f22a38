"""`aggravation setup`: from a pasted token to an invite link."""

import asyncio
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import typer

from bot import logs
from bot.cli.operate import fail
from bot.cli.setup_token import LONGEST_PASTE, is_private, pasted_token, save_privately
from bot.settings import Settings, SettingsError, env_file_with, load, read_env_file, read_token

_FILE = Path(".env")
_NAME = "DISCORD_TOKEN"
_PORTAL = "https://discord.com/developers/applications"
_WHERE = f"""To get a token:
  1. Open {_PORTAL}, press New Application, and name it.
  2. On its Bot page, press Reset Token, then Copy. Leave the privileged intents off.
"""
_UNCHANGED = "Nothing was changed."
_HALF_DONE = (
    "The token is in .env, but Discord has not confirmed the changes to the application. "
    "Run setup again to finish: it will offer the saved token."
)


@contextmanager
def _if_it_stops(outcome: str) -> Iterator[None]:
    """Ends with the cause, and with how things stand."""
    try:
        yield
    except (KeyboardInterrupt, typer.Abort):
        typer.echo(f"\nStopped. {outcome}", err=True)
        raise typer.Exit(130) from None
    except SettingsError as error:
        fail(f"{error} {outcome}")


@contextmanager
def _asking_discord(to: str) -> Iterator[None]:
    from bot import runner
    from bot.delivery.transport import faults

    try:
        yield
    except runner.TokenRefused:
        raise SettingsError(
            "Discord refused that token. On the Bot page, press Reset Token, and give setup the new one."
        ) from None
    except faults.FAULTS as fault:
        raise SettingsError(f"Couldn't {to}, because {faults.describe(fault)}.") from None


def _has_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty())


def _piped_line() -> str:
    """The first line that says something. A token is ASCII, so UTF-16 needs only its zeros dropped."""
    while sys.stdin and (raw := sys.stdin.buffer.readline(4 * LONGEST_PASTE)):
        line = raw.replace(b"\0", b"").decode("utf-8-sig", "ignore").strip()
        if line and not line.startswith("#"):
            return line
    return ""


def _token_in(written: str) -> str | None:
    """None for one that the bot can't read."""
    try:
        return read_token(written)
    except SettingsError:
        return None


def _ask_for_token() -> str:
    saved = _token_in(read_env_file(_FILE).get(_NAME, ""))
    offered = saved or _token_in(os.environ.get(_NAME, "")) or ""
    source = ".env" if saved else "the environment"
    typer.echo(_WHERE)
    if _has_terminal():
        # One hidden prompt, since a token pasted at a yes-or-no question would show.
        keep = f", or press Enter to keep the one in {source}" if offered else ""
        question = f"Paste the token (it won't show){keep}"
        given: str = typer.prompt(
            question, default="" if offered else None, show_default=False, hide_input=True
        )
    else:
        typer.echo("Reading the token from standard input.")
        given = _piped_line()
    if offered and not given.strip():
        typer.echo(f"Using the token in {source}.")
    return given.strip() or offered


def _list(heading: str, lines: list[str]) -> None:
    if lines:
        typer.echo("\n- ".join([f"\n{heading}", *lines]))


def _file_change(content: bytes) -> list[str]:
    where = _FILE.absolute()
    if not _FILE.exists():
        return [f"Save the token in {where}, which only you can read."]
    if _FILE.read_bytes() != content:
        return [f"Save the token in {where}, keep its other lines, and let only you read it."]
    return [] if is_private(_FILE) else [f"Let only you read {where}."]


def _save(content: bytes) -> None:
    try:
        save_privately(_FILE, content)
    except OSError as error:
        raise SettingsError(f"Can't save {_FILE.absolute()}: {error.strerror}.") from None


def _checked_settings() -> Settings:
    if _FILE.is_dir():
        raise SettingsError(
            ".env is a folder here, so the token can't be saved. Rename it, or work elsewhere."
        )
    # A garbled token must not stop the command that replaces it.
    settings = load({**os.environ, _NAME: "unread"})
    return replace(settings, token=pasted_token(_ask_for_token(), any_shape=settings.api_url is not None))


def setup(context: typer.Context) -> None:
    """Ask for the token, save it, prepare the application, and give the invite link.

    With no terminal, the token is read from standard input and no question is asked.
    """
    with _if_it_stops(_UNCHANGED):
        if context.args:  # Typer's own refusal would print them, and one may be the token.
            raise SettingsError("setup takes no arguments. Run it alone, and it asks for the token.")
        settings = _checked_settings()
        logs.set_up(settings.token, logging.ERROR)
        typer.echo("Checking it with Discord.")
        from bot import runner
        from bot.cli import setup_application
        from bot.permissions import invite_link

        with _asking_discord("check the token"):
            application = asyncio.run(runner.application(settings))
        typer.echo(f"The token is good. It belongs to the application {application.name!r}.")
        content = env_file_with(_FILE, _NAME, settings.token)
        to_file, to_application = _file_change(content), setup_application.changes(application)
        plan = to_file + [change.summary for change in to_application]
        _list("Setup will:", plan)
        if plan and _has_terminal() and not typer.confirm("Go ahead?", default=True):
            fail(_UNCHANGED)
        if to_file:
            _save(content)
    if to_application:
        with _if_it_stops(_HALF_DONE), _asking_discord("change the application"):
            asyncio.run(setup_application.apply(settings, to_application))
    typer.echo("Done." if plan else f"Everything that setup sets is already in place. {_UNCHANGED}")
    _list(f"Left for you, at {_PORTAL}/{application.id}:", setup_application.left_to_the_portal(application))
    if _token_in(os.environ.get(_NAME, "")) not in ("", settings.token):
        typer.echo(
            f"\nThe environment has a different {_NAME}, which the bot would use instead of the one in .env. "
            "Unset it before you start the bot."
        )
    typer.echo(
        f"\nInvite link: {invite_link(application.id)}\n"
        "Open it and pick your server. Then start the bot from this folder: `make run` or `aggravation run`."
    )
