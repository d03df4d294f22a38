"""The settings, from the environment or from a .env file in any common encoding."""

import codecs
import math
import os
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

import charset_normalizer
from platformdirs import user_data_path

_QUOTES = "\"'“”‘’"
_LINE = re.compile(r"\s*(?:export\s+|set\s+|\$env:)?(\w+)\s*[=:](.*)")
_UTF_16 = ["utf_16", "utf_16_le", "utf_16_be"]
# Latin-1 stands in for cp1252 where a comment holds one of the five bytes that cp1252 lacks.
_EIGHT_BIT = ["utf_8", "cp1252", "latin_1"]
_VARIABLE = re.compile(r"(?i)\$(?:env:)?([a-z_]\w*)|\$\{(?:env:)?(\w+)\}|%([a-z_]\w*)%")
_LONGEST_NAME = 255
_PAUSE = "AGGRAVATION_COMPUTER_PAUSE"


USUAL_PAUSE = 1.5
"""The computer players' pause when none is set. It is skipped at a table with one person."""


class SettingsError(Exception):
    pass


@dataclass(frozen=True)
class Settings:
    database: Path
    token: str = field(default="", repr=False)
    computer_pause: float | None = None
    api_url: str | None = None
    requests_per_second: float = 45
    backup_folder: Path | None = None


def _oddness(text: str) -> tuple[int, int]:
    return len(re.findall(r"[^\t-~]", text)), len(re.findall(r"[\x80-\x9f]", text))


def _decoded(path: Path) -> tuple[str, str]:
    """The file's text, with any byte order mark, and the encoding that gives its bytes back."""
    try:
        raw = path.read_bytes()
    except (FileNotFoundError, IsADirectoryError):
        raw = b""
    except OSError as error:
        raise SettingsError(f"{path.name} can't be read: {error.strerror}.") from None
    wide = b"\0" in raw or raw in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    readings = charset_normalizer.from_bytes(
        raw, cp_isolation=_UTF_16 if wide else _EIGHT_BIT, threshold=math.inf, preemptive_behaviour=False
    )
    # The library's own ranking is for prose, and garbles some short files. Settings are nearly all ASCII.
    best = min(readings, key=lambda reading: _oddness(str(reading)), default=None)
    encoding = best.encoding if best else "latin_1"
    if encoding == "utf_16":
        encoding = "utf_16_be" if raw.startswith(codecs.BOM_UTF16_BE) else "utf_16_le"
    text = raw.decode(encoding)
    lines = text.replace("\ufeff", "").splitlines()
    # Eight-bit text in a UTF-16 file either can't be read, or comes out as a line of ideographs.
    if wide and not (readings and all(line.strip()[:1].isascii() for line in lines)):
        raise SettingsError(
            f"{path.name} mixes two encodings, as happens when PowerShell's >> adds a line. "
            "Write it afresh in an editor, and save it as UTF-8."
        )
    return text, encoding


def _unquoted(value: str) -> str:
    value = value.replace("\u200b", "").replace("\ufeff", "").strip()
    if quoted := re.fullmatch(f"[{_QUOTES}](.*?)[{_QUOTES}](\\s*#.*)?", value):
        return quoted[1].strip()
    return value


def read_env_file(path: Path) -> dict[str, str]:
    """Not python-dotenv, which would turn the \\n of a quoted "C:\\new" into a line break."""
    text, _ = _decoded(path)
    values: dict[str, str] = {}
    for number, line in enumerate(text.replace("\ufeff", "").splitlines(), 1):
        if match := _LINE.fullmatch(line):
            value = (
                match[2] if match[2].strip().startswith(tuple(_QUOTES)) else re.sub(r"\s#.*", "", match[2])
            )
            # An empty line, as in .env.example, doesn't undo one that was added above it.
            if _unquoted(value) or match[1].upper() not in values:
                values[match[1].upper()] = value
        elif line.strip() and not line.strip().startswith("#"):
            # The line itself may be the token, so it isn't quoted.
            raise SettingsError(
                f"Line {number} of {path.name} is not NAME=value. Write DISCORD_TOKEN=your-token."
            )
    return values


def env_file_with(path: Path, name: str, value: str) -> bytes:
    """The file with that setting on one line, since Docker reads the last. Every other byte is kept."""
    text, encoding = _decoded(path)
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    newline = found[0] if (found := re.search(r"\r\n|\n|\r", text)) else "\n"
    lines, is_written = [], False
    for line in text.removeprefix(mark).splitlines(keepends=True):
        (body,) = line.splitlines()
        match = _LINE.fullmatch(body.replace("\ufeff", ""))
        if not match or match[1].upper() != name:
            lines.append(line)
        elif not is_written:
            export = "export " if body.split()[0] == "export" else ""
            comment = found[0] if (found := re.search(r"\s+#.*", body)) else ""
            lines.append(f"{export}{name}={value}{comment}{line.removeprefix(body)}")
            is_written = True
    if not is_written:
        unfinished = bool(lines) and not lines[-1].endswith(("\n", "\r"))
        lines.append(f"{newline if unfinished else ''}{name}={value}{newline}")
    return "".join([mark, *lines]).encode(encoding)


def read_token(written: str) -> str:
    token = _unquoted(re.sub(r"(?i)^bot\s+", "", _unquoted(written)))
    if not re.fullmatch(r"[!-~]*", token):
        raise SettingsError("DISCORD_TOKEN has a space or an odd character inside it. Copy the token again.")
    return token


def _number(values: Mapping[str, str], name: str, default: float, least: float, most: float) -> float:
    if name not in values:
        return default
    try:
        number = float(values[name])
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


def _path(setting: str, variables: Mapping[str, str], is_there: Callable[[str], bool]) -> Path | None:
    """The path with ~, $NAME and %NAME% filled in, unless it is there as it stands."""
    if (written := variables.get(setting)) is None:
        return None

    def value_of(variable: re.Match[str]) -> str:
        name = variable[1] or variable[2] or variable[3]
        if value := variables.get(name) or variables.get(name.upper()):
            return value
        raise SettingsError(f"{setting} uses {variable[0]}, which is not set. Write the path in full.")

    # Path's own methods raise for an unknown user or an overlong name, and these don't.
    if is_there(literal := os.path.expanduser(written)):  # noqa: PTH111
        return Path(literal)
    path = Path(os.path.expanduser(_VARIABLE.sub(value_of, written)))  # noqa: PTH111
    if written.startswith("~") and str(path).startswith("~"):
        raise SettingsError(
            f"{setting} starts with {path.parts[0]}, which is nobody's home folder. "
            "Start it with ~/ for your own, or write the path in full."
        )
    try:
        # SQLite keeps files beside the database, under longer names.
        longest = max(len(os.fsencode(name)) for name in Path(f"{path}-journal").parts)
    except UnicodeEncodeError:
        raise SettingsError(f"{setting} has a letter that this locale lacks. Set PYTHONUTF8=1.") from None
    if longest > _LONGEST_NAME:
        raise SettingsError(f"{setting} has a file or folder name that is too long. Shorten it.")
    return path


def load(environment: Mapping[str, str] = os.environ, folder: Path = Path()) -> Settings:
    """The environment wins over the file; an empty value counts as unset."""
    values = {
        name: value
        for source in (read_env_file(folder / ".env"), environment)
        for name, written in source.items()
        if (value := _unquoted(written))
    }
    token = read_token(values.get("DISCORD_TOKEN", ""))
    return Settings(
        _path("AGGRAVATION_DB", values, os.path.isfile)
        or user_data_path("aggravation", False) / "aggravation.db",
        token,
        _number(values, _PAUSE, USUAL_PAUSE, 0, 3600) if values.get(_PAUSE) else None,
        _api_url(values.get("DISCORD_API_URL")),
        _number(values, "AGGRAVATION_REQUESTS_PER_SECOND", Settings.requests_per_second, 1, 100_000),
        _path("AGGRAVATION_BACKUP_DIR", values, os.path.isdir),
    )
