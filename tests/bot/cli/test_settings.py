"""Settings as people really save them."""

import logging
import sys
from pathlib import Path

import pytest

from bot import logs
from bot.settings import SettingsError, load, read_env_file

TOKEN = "abc.DEF-1.g_h"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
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
        ("AGGRAVATION_DB=$GAMES/a.db", "GAMES, which is not set"),
        pytest.param(
            "AGGRAVATION_DB=~Documents/a.db",
            "~Documents, which is nobody's home",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="Windows takes any name for a user"),
        ),
        (f"AGGRAVATION_DB={'x' * 250}", "too long"),
        (f"AGGRAVATION_DB=new/{'x' * 300}/a.db", "too long"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(tmp_path, text, cause):
    (tmp_path / ".env").write_text(text)
    with pytest.raises(SettingsError, match=cause) as raised:
        load({}, tmp_path)
    assert TOKEN not in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_short_files_are_not_misread(tmp_path, encoding):
    for text in ("", "\n", "#", "# Øyvind", "#\r\n# ÉTÉ"):
        (tmp_path / ".env").write_bytes(text.encode(encoding))
        assert read_env_file(tmp_path / ".env") == {}
    for value in ("1", "½", "€", "à", "Zoë’s", "Müller", "игры", "游戏", "🎲"):
        if encoding != "cp1252" or value.encode(encoding, "ignore"):
            (tmp_path / ".env").write_bytes(f"A={value}".encode(encoding))
            assert read_env_file(tmp_path / ".env") == {"A": value}


def test_a_comment_in_another_code_page_does_no_harm(tmp_path):
    (tmp_path / ".env").write_bytes(f"# 設定、メモ\nDISCORD_TOKEN={TOKEN}".encode("cp932"))
    assert load({}, tmp_path).token == TOKEN


@pytest.mark.parametrize("first_line", ["# odd\n", "# even.\n", "DISCORD_TOKEN=\r\n"])
@pytest.mark.parametrize("encodings", [("utf-8", "utf-16-le"), ("utf-8", "utf-16"), ("utf-16", "utf-8")])
def test_a_file_in_two_encodings_is_named_as_such(tmp_path, first_line, encodings):
    halves = map(str.encode, (first_line, f"DISCORD_TOKEN={TOKEN}\r\n"), encodings)
    (tmp_path / ".env").write_bytes(b"".join(halves))
    with pytest.raises(SettingsError, match="mixes two encodings"):
        load({}, tmp_path)


@pytest.mark.parametrize("home", ["~", "$HOME", "${HOME}", "%UserProfile%", "$env:USERPROFILE"])
def test_the_database_path_is_expanded(tmp_path, home):
    (tmp_path / ".env").write_text(f"AGGRAVATION_DB={home}/100%/a$.db")
    variables = dict.fromkeys(["HOME", "USERPROFILE"], str(Path.home()))
    assert load(variables, tmp_path).database == Path.home() / "100%/a$.db"


@pytest.mark.parametrize("written", ["$HOME/a.db", "$UNSET/a.db"])
def test_a_database_already_at_the_literal_path_is_kept(tmp_path, monkeypatch, written):
    monkeypatch.chdir(tmp_path)
    Path(written).parent.mkdir()
    Path(written).touch()
    assert load({"AGGRAVATION_DB": written, "HOME": "/elsewhere"}).database == Path(written)


def test_the_log_hides_tokens():
    record = logging.makeLogRecord({"msg": f"{TOKEN} at /webhooks/12/aW50ZXJh/messages"})
    assert logs.Redacting(TOKEN).format(record).endswith("[token] at /webhooks/12/[token]/messages")


@pytest.mark.parametrize("empty", ["", " ", '""', " # paste it here"])
def test_an_empty_line_does_not_undo_one_above_it(tmp_path, empty):
    example = (Path(__file__).parents[3] / ".env.example").read_text("utf-8")
    above = f"DISCORD_TOKEN={TOKEN}\nAGGRAVATION_BACKUP_DIR=copies\n"
    (tmp_path / ".env").write_text(f"{above}{example}DISCORD_TOKEN={empty}\n", "utf-8")
    settings = load({}, tmp_path)
    assert (settings.token, settings.backup_folder) == (TOKEN, Path("copies"))
