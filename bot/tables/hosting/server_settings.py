"""A manager's changes to a server's settings."""

from dataclasses import dataclass, field, fields, replace

from bot.tables.hosting import lobby
from data import daily, servers
from data.records import Options
from data.servers import ServerSettings
from data.store import Db
from engine import HOUSE_RULES

EVERYTHING, CHANNELS, HOUSE = "everything", "channels", "house_rules"
DAILY_CHANNEL = "daily_channel"
SWITCHES = ("threads", "keep_boards")
_NOT_SET_ALONE = ("house", "friendly", "cards", "arm")
_OPTIONS = tuple(each.name for each in fields(Options) if each.name not in _NOT_SET_ALONE)
RESETTABLE = (EVERYTHING, *_OPTIONS, HOUSE, CHANNELS, *SWITCHES, DAILY_CHANNEL)


@dataclass(frozen=True)
class Changes:
    choices: lobby.Choices = field(default_factory=dict)
    switches: dict[str, bool] = field(default_factory=dict)
    allow_channel: int | None = None
    remove_channel: int | None = None
    all_channels: bool = False
    reset: str | None = None
    language: str | None = None


def _after_reset(settings: ServerSettings, name: str | None) -> ServerSettings:
    default = ServerSettings()
    if name in _OPTIONS:
        return replace(settings, options=replace(settings.options, **{name: getattr(default.options, name)}))
    if name in SWITCHES:
        return replace(settings, **{name: getattr(default, name)})
    if name == HOUSE:
        return replace(
            settings, options=lobby.with_choices(settings.options, dict.fromkeys(HOUSE_RULES, False))
        )
    if name == CHANNELS:
        return replace(settings, channel_ids=frozenset(), channels_deleted=False)
    return default if name == EVERYTHING else settings


def change(db: Db, server_id: int, changes: Changes) -> tuple[ServerSettings, ServerSettings]:
    """The settings before and after."""
    old = servers.settings(db, server_id)
    new = _after_reset(old, changes.reset)
    if changes.all_channels:
        new = _after_reset(new, CHANNELS)
    allowed = new.channel_ids | ({changes.allow_channel} if changes.allow_channel else set())
    new = replace(
        new,
        options=lobby.with_choices(new.options, changes.choices),
        channel_ids=allowed - {changes.remove_channel},
        channels_deleted=new.channels_deleted and not allowed,
        language=new.language if changes.language is None else changes.language,
        **changes.switches,
    )
    servers.save_settings(db, server_id, new)
    if changes.reset in (EVERYTHING, DAILY_CHANNEL):
        daily.clear_channel(db, server_id)
    if changes.choices or changes.reset in (EVERYTHING, HOUSE, *_OPTIONS):
        # Or each channel's last rules would hide the new defaults.
        servers.clear_last_options(db, server_id)
    return old, new
