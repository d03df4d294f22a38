"""Tokens as people paste them, and .env files as people save them."""

import os
import sys

import pytest

from bot.cli.setup_token import pasted_token, save_privately
from bot.settings import SettingsError, env_file_with, load
from tests.loopback.server import TOKEN


@pytest.mark.parametrize(
    "form",
    [
        " {0}\r\n",
        '"{0}"',
        "“Bot {0}”",
        "`{0}`",
        "<{0}>",
        "||{0}||",
        "\ufeff{0}\u200b\xa0",
        "\x1b[200~{0}\x1b[201~",
        "\x16{0}",
        "DISCORD_TOKEN={0}",
        "export DISCORD_TOKEN='{0}' # mine",
        '$env:DISCORD_TOKEN = "{0}";',
        "Token: {0}",
        "{0}{0}",
        "{0} {0} {0}",
    ],
)
def test_a_token_is_found_however_it_is_pasted(form):
    assert pasted_token(form.format(TOKEN)) == TOKEN


@pytest.mark.parametrize(
    ("pasted", "cause"),
    [
        ("1234567890123456789", "Application ID"),
        ("ab12" * 7 + "secret", "Client Secret"),
        (f"{TOKEN} and more", "a space"),
        (f"{TOKEN}é", "odd character"),
        ("DISCORD_TOKEN=", "No token"),
        (TOKEN * 100, "too long"),
    ],
)
def test_what_is_no_token_is_refused_unquoted(pasted, cause):
    with pytest.raises(SettingsError, match=cause) as refusal:
        pasted_token(pasted)
    assert pasted not in str(refusal.value)


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("encoding", "mark"),
    [
        ("cp1252", ""),
        *((each, mark) for each in ("utf-8", "utf-16-le", "utf-16-be") for mark in ("", "\ufeff")),
    ],
)
@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# Zoë’s\nA=1", "# Zoë’s\nA=1\nDISCORD_TOKEN={}\n"),
        ("DISCORD_TOKEN=\n\n# Zoë’s\n", "DISCORD_TOKEN={}\n\n# Zoë’s\n"),
        ("export discord_token = 'old' # é\nA=1\nDISCORD_TOKEN=\n", "export DISCORD_TOKEN={} # é\nA=1\n"),
        (
            "#DISCORD_TOKEN=old\nMY_DISCORD_TOKEN=é\n",
            "#DISCORD_TOKEN=old\nMY_DISCORD_TOKEN=é\nDISCORD_TOKEN={}\n",
        ),
    ],
)
def test_only_the_tokens_line_changes(tmp_path, before, after, encoding, mark, newline):
    file = tmp_path / ".env"
    file.write_bytes((mark + before).replace("\n", newline).encode(encoding))
    content = env_file_with(file, "DISCORD_TOKEN", TOKEN)
    assert content == (mark + after.format(TOKEN)).replace("\n", newline).encode(encoding)
    file.write_bytes(content)
    assert load({}, tmp_path).token == TOKEN
    assert env_file_with(file, "DISCORD_TOKEN", TOKEN) == content


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX modes and links")
def test_a_link_is_saved_through(tmp_path):
    (tmp_path / "real").write_text("old")
    (tmp_path / ".env").symlink_to("real")
    save_privately(tmp_path / ".env", b"new")
    assert (tmp_path / ".env").is_symlink()
    assert (tmp_path / "real").read_text() == "new"
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize("fault", [OSError, KeyboardInterrupt])
def test_a_save_that_stops_leaves_the_old_file_and_no_other(tmp_path, monkeypatch, fault):
    def stop(_):
        raise fault

    (tmp_path / ".env").write_text("old")
    monkeypatch.setattr(os, "fsync", stop)
    with pytest.raises(fault):
        save_privately(tmp_path / ".env", b"new")
    assert {each.name: each.read_text() for each in tmp_path.iterdir()} == {".env": "old"}
