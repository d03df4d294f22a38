"""Settings as people really save them."""

import logging
from pathlib import Path

import pytest

from bot import logs
from bot.settings import SettingsError, load

TOKEN = "abc.DEF-1.g_h"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize(
    "line",
    [
        f"DISCORD_TOKEN={TOKEN}",
        f'  DISCORD_TOKEN = " Bot {TOKEN} "  ',
        f"export discord_token='{TOKEN}' # mine",
        f"DISCORD_TOKEN=“{TOKEN}”",
        f"DISCORD_TOKEN=Bot\u00a0{TOKEN}\t# mine",
    ],
)
def test_env_files(tmp_path, encoding, line):
    (tmp_path / ".env").write_bytes(
        f'{line}\r\n\r\n# note\r\nAGGRAVATION_DB="C:\\new\\té #1.db"\r\n'.encode(encoding)
    )
    settings = load({}, tmp_path)
    assert (settings.token, settings.database) == (TOKEN, Path("C:\\new\\té #1.db"))
    assert TOKEN not in repr(settings)


def test_the_environment_wins_unless_it_is_empty(tmp_path):
    (tmp_path / ".env").write_text("DISCORD_TOKEN=file\nAGGRAVATION_COMPUTER_PAUSE=3")
    settings = load({"DISCORD_TOKEN": "", "AGGRAVATION_COMPUTER_PAUSE": "0"}, tmp_path)
    assert (settings.token, settings.computer_pause) == ("file", 0)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("AGGRAVATION_COMPUTER_PAUSE=soon", "AGGRAVATION_COMPUTER_PAUSE must be a number"),
        ("AGGRAVATION_COMPUTER_PAUSE=nan", "AGGRAVATION_COMPUTER_PAUSE must be a number"),
        ("AGGRAVATION_COMPUTER_PAUSE=-1", "AGGRAVATION_COMPUTER_PAUSE must be a number"),
        ("DISCORD_API_URL=localhost:80", "DISCORD_API_URL must be an address"),
        (f"DISCORD_TOKEN={TOKEN} {TOKEN}", "a space or an odd character"),
        (TOKEN, "Line 1 of .env"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(tmp_path, text, cause):
    (tmp_path / ".env").write_text(text)
    with pytest.raises(SettingsError, match=cause) as raised:
        load({}, tmp_path)
    assert TOKEN not in str(raised.value)


def test_the_log_hides_tokens():
    record = logging.makeLogRecord({"msg": f"{TOKEN} at /webhooks/12/aW50ZXJh/messages"})
    assert logs.Redacting(TOKEN).format(record).endswith("[token] at /webhooks/12/[token]/messages")
