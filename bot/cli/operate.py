"""The operator's commands. Each imports what it needs itself, so that the small ones start quickly."""

import asyncio
import gc
import importlib.util
import logging
import os
import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, NamedTuple, NoReturn

import typer

from bot import backups, logs
from bot.settings import Settings, SettingsError, load
from data import maintenance
from data.errors import StorageError
from engine import DEFAULT_GAME, GAMES

_GET_A_TOKEN = (
    "To put the bot on Discord, run `aggravation setup` (or `make setup`). "
    "It asks for a token from https://discord.com/developers/applications, and saves it in .env."
)
_TOKEN_REFUSED = (
    "Discord refused DISCORD_TOKEN. On your application's Bot page at "
    "https://discord.com/developers/applications, press Reset Token, and give the new one to "
    "`aggravation setup`."
)
_SILENT_FOR_TOO_LONG = 60
_UNSAVED_FOR_TOO_LONG = 15


def fail(message: str) -> NoReturn:
    typer.echo(message, err=True)
    raise typer.Exit(1)


def _settings() -> Settings:
    try:
        return load()
    except SettingsError as error:
        fail(str(error))


def _no_token() -> str:
    misnamed = " There is a .env.txt here: rename it to .env." if Path(".env.txt").exists() else ""
    # Docker and systemd read the file themselves, and take the last of two lines.
    is_emptied = os.environ.get("DISCORD_TOKEN") == ""
    twice = " If your file has two DISCORD_TOKEN lines, delete the empty one." if is_emptied else ""
    return f"DISCORD_TOKEN is not set. {_GET_A_TOKEN}{misnamed}{twice}"


def _token_problem(settings: Settings) -> str | None:
    if not settings.token:
        return _no_token()
    if settings.api_url is None and not re.fullmatch(r"[\w-]+\.[\w-]+\.[\w-]+", settings.token):
        return f"DISCORD_TOKEN is not a bot token, which has three parts joined by dots. {_GET_A_TOKEN}"
    return None


def _database_problem(settings: Settings, error: StorageError) -> str:
    return f"Can't use the database at {settings.database} (AGGRAVATION_DB): {error}."


@contextmanager
def _database_errors(settings: Settings) -> Iterator[None]:
    try:
        yield
    except StorageError as error:
        fail(_database_problem(settings, error))


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"aggravation {version('aggravation-discord')}")
        raise typer.Exit


def default(
    context: typer.Context,
    _version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Aggravation for Discord. With no command: the bot if a token is set, or else the practice table."""
    if context.invoked_subcommand is not None:
        return
    if _settings().token:
        run()
    else:
        typer.echo(f"{_no_token()}\nMeanwhile, here is the practice table, which needs no token.")
        demo()


def run() -> None:
    """Run the bot."""
    settings = _settings()
    if problem := _token_problem(settings):
        fail(problem)
    from bot import runner

    logs.set_up(settings.token)
    # The database and drawing threads need the interpreter often and briefly; 5 ms a time adds up.
    sys.setswitchinterval(0.001)
    # What is loaded by now lives for good, so the collector needn't keep looking at it.
    gc.freeze()
    with _database_errors(settings):
        try:
            runner.run_fast(runner.serve(settings))
        except runner.TokenRefused:
            fail(_TOKEN_REFUSED)


def demo(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port on this machine; 0 picks a free one.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the address in a browser.")] = True,
    game: Annotated[str, typer.Option(help=f"One of {', '.join(GAMES)}.")] = DEFAULT_GAME,
) -> None:
    """Play at a practice table in your browser, with no token."""
    if (game := game.strip().lower()) not in GAMES:
        fail(f"There is no game called {game!r}. Use one of {', '.join(GAMES)}.")
    if not all(importlib.util.find_spec(module) for module in ("simcord", "linkify_it", "regex")):
        fail(
            'The practice table needs the demo extra. In the project\'s folder: pip install ".[demo]"\n'
            "Or from anywhere: pip install simcord==3.2.1 linkify-it-py regex"
        )
    from bot import practice

    try:
        practice.open_table(port, browser, typer.echo, game=game)
    except practice.PortUnavailable:
        fail(f"Port {port} can't be used. Choose another with --port, or leave it out.")


class _Finding(NamedTuple):
    fine: bool
    report: str


def _check_token(settings: Settings) -> tuple[list[_Finding], int]:
    """The token and any fault in its application, then Discord's count of its servers, or 0 for none."""
    if problem := _token_problem(settings):
        return [_Finding(False, problem)], 0
    from bot import runner
    from bot.delivery.transport import faults
    from bot.permissions import invite_link

    try:
        application = asyncio.run(runner.application(settings))
    except runner.TokenRefused:
        return [_Finding(False, _TOKEN_REFUSED)], 0
    except faults.FAULTS as fault:
        return [_Finding(False, f"Couldn't check the token, because {faults.describe(fault)}.")], 0
    findings = [_Finding(True, f"Token: accepted.\nInvite link: {invite_link(application.id)}")]
    if problem := runner.endpoint_problem(application):
        findings.append(_Finding(False, problem))
    return findings, application.approximate_guild_count


def _counts(found: maintenance.Summary, servers_by_discord: int) -> str:
    servers = (
        f"about {servers_by_discord:,} (Discord's count)"
        if servers_by_discord
        else f"{found.servers:,} (with stored data)"
    )
    return (
        f"Servers: {servers}, open tables: {found.open_tables:,}, "
        f"failing deliveries: {found.failing_deliveries:,}."
    )


def _check_database(settings: Settings, servers_by_discord: int) -> _Finding:
    try:
        found = maintenance.inspect(settings.database)
    except StorageError as error:
        return _Finding(False, _database_problem(settings, error))
    counts = _counts(found or maintenance.Summary(version=0, open_tables=0), servers_by_discord)
    if found and found.damaged:
        listed = "".join(f"\n- {name}" for name in found.damaged)
        return _Finding(
            False,
            f"Database: usable ({settings.database}), but these are damaged. "
            "The bot sets such a table or night aside and keeps it, and uses the defaults for the rest."
            f"{listed}\n{counts}",
        )
    state = f"schema {found.version}" if found else "to be created"
    return _Finding(True, f"Database: fine ({settings.database}, {state}).\n{counts}")


def _check_backups(settings: Settings) -> _Finding:
    if (folder := settings.backup_folder) is None:
        return _Finding(True, "Daily backup: off. Set AGGRAVATION_BACKUP_DIR to turn it on.")
    daily = backups.DailyBackups(settings.database, folder)
    state = ""
    try:
        days = daily.days()
        state = (
            f" The last is {daily.file_for(days[-1]).name}, of {len(days)} kept." if days else " None yet."
        )
        daily.check_folder()
    except backups.FAULTS as fault:
        cause = backups.describe(fault)
        return _Finding(False, f"Can't back up to {folder} (AGGRAVATION_BACKUP_DIR): {cause}.{state}")
    return _Finding(True, f"Daily backup: on ({folder}).{state}")


def check(
    channel: Annotated[
        str | None,
        typer.Option(
            metavar="ID",
            help="Also post, edit and delete each kind of message in this channel (its id or link).",
        ),
    ] = None,
) -> None:
    """Check the settings, database, backups and token, and print counts and the invite link."""
    settings = _settings()
    logs.set_up(settings.token, logging.ERROR)
    typer.echo("Settings: fine.")
    (token, *application), servers_by_discord = _check_token(settings)
    results = [_check_database(settings, servers_by_discord), _check_backups(settings), token, *application]
    for fine, report in results:
        typer.echo(report, err=not fine)
    if channel is not None and token.fine:
        from bot.cli.channel_check import check_channel

        if not check_channel(settings, channel):
            raise typer.Exit(1)
    if not all(fine for fine, _ in results):
        raise typer.Exit(1)


def backup(file: Annotated[Path, typer.Argument(help="Where to write the copy.")]) -> None:
    """Write a consistent copy of the database. Safe while the bot runs."""
    settings = _settings()
    try:
        maintenance.back_up(settings.database, file)
    except StorageError as error:
        fail(f"Can't copy {settings.database} to {file}: {error}.")
    typer.echo(f"Backed up to {file}.")


def health() -> None:
    """Exit with 0 if the running bot is connected and delivering."""
    settings = _settings()
    with _database_errors(settings):
        beat = maintenance.last_heartbeat(settings.database)

    def is_recent(when: float | None, seconds: float = _SILENT_FOR_TOO_LONG) -> bool:
        # A time in the future is from before the machine's clock stepped back.
        return when is not None and abs(time.time() - when) <= seconds

    if not is_recent(beat.connected_on):
        if not is_recent(maintenance.last_sign_of_life(settings.database)):
            fail(
                "Unhealthy: the bot is not running, or has hung. "
                "It has not heard from Discord's gateway for a minute."
            )
        if not is_recent(beat.saved_on, _UNSAVED_FOR_TOO_LONG):
            fail(
                "Unhealthy: the bot is running but can't write to its database. "
                "Is the disk full, or the file locked?"
            )
        fail("Unhealthy: the bot has not been connected to Discord's gateway in the last minute.")
    if beat.delivery_stalled:
        cause = f" The last fault: {beat.delivery_fault}." if beat.delivery_fault else ""
        fail(f"Unhealthy: boards are waiting, and none has been delivered for minutes.{cause}")
    typer.echo("Healthy.")
