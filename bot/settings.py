"""Settings, from the environment or a .env file however an editor saved it."""

import codecs
import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from platformdirs import user_data_path

_QUOTES = "\"'“”‘’"
_LINE = re.compile(r"\s*(?:export\s+|set\s+|\$env:)?(\w+)\s*[=:](.*)")


class SettingsError(Exception):
    pass


@dataclass(frozen=True)
class Settings:
    database: Path
    token: str = field(default="", repr=False)
    computer_pause: float = 1.5
    api_url: str | None = None
    requests_per_second: float = 45


def _decoded(raw: bytes) -> str:
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", "replace")
    if b"\0" in raw:
        return raw.decode("utf-16-be" if raw.startswith(b"\0") else "utf-16-le", "replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        return raw.decode("cp1252", "replace")


def _unquoted(value: str) -> str:
    value = value.replace("\u200b", "").replace("\ufeff", "").strip()
    if quoted := re.fullmatch(f"[{_QUOTES}](.*?)[{_QUOTES}](\\s*#.*)?", value):
        return quoted[1].strip()
    return value


def read_env_file(path: Path) -> dict[str, str]:
    """Not python-dotenv, which would turn the \\n of a quoted "C:\\new" into a line break."""
    try:
        text = _decoded(path.read_bytes())
    except (FileNotFoundError, IsADirectoryError):
        return {}
    except OSError as error:
        raise SettingsError(f"{path.name} can't be read: {error.strerror}.") from None
    values = {}
    for number, line in enumerate(text.replace("\ufeff", "").splitlines(), 1):
        if match := _LINE.fullmatch(line):
            value = (
                match[2] if match[2].strip().startswith(tuple(_QUOTES)) else re.sub(r"\s#.*", "", match[2])
            )
            values[match[1].upper()] = value
        elif line.strip() and not line.strip().startswith("#"):
            # The line itself may be the token, so it isn't quoted.
            raise SettingsError(
                f"Line {number} of {path.name} is not NAME=value. Write DISCORD_TOKEN=your-token."
            )
    return values


def _number(values: Mapping[str, str], name: str, default: float, least: float, most: float) -> float:
    try:
        number = float(values.get(name, default))
    except ValueError:
        number = math.nan
    if not least <= number <= most:
        raise SettingsError(f"{name} must be a number from {least:g} to {most:g}, such as {default:g}.")
    return number


def _api_url(url: str | None) -> str | None:
    if url is None:
        return None
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise SettingsError("DISCORD_API_URL must be an address such as http://127.0.0.1:8080/api/v10.")
    return url.rstrip("/")


def load(environment: Mapping[str, str] = os.environ, folder: Path = Path()) -> Settings:
    """The environment wins over the file; an empty value counts as unset."""
    values = {
        name: value
        for source in (read_env_file(folder / ".env"), environment)
        for name, written in source.items()
        if (value := _unquoted(written))
    }
    token = _unquoted(re.sub(r"(?i)^bot\s+", "", values.get("DISCORD_TOKEN", "")))
    if not re.fullmatch(r"[!-~]*", token):
        raise SettingsError("DISCORD_TOKEN has a space or an odd character inside it. Copy the token again.")
    database = values.get("AGGRAVATION_DB")
    return Settings(
        Path(database).expanduser() if database else user_data_path("aggravation", False) / "aggravation.db",
        token,
        _number(values, "AGGRAVATION_COMPUTER_PAUSE", Settings.computer_pause, 0, 3600),
        _api_url(values.get("DISCORD_API_URL")),
        _number(values, "AGGRAVATION_REQUESTS_PER_SECOND", Settings.requests_per_second, 1, 100_000),
    )
