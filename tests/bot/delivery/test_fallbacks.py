"""A picture or a translation that fails stops no message."""

import shutil
import threading
from dataclasses import replace

import pytest

from bot.delivery import replays
from bot.delivery.transport import messages
from bot.delivery.workers import picture_queue
from bot.delivery.workers.drawing import DrawingFailed
from bot.wording.game.position import text_board
from bot.wording.game.unpictured import in_words
from bot.wording.pages.help import how_to_play
from bot.wording.screens import hand
from bot.wording.text import language
from bot.wording.text.draft import MAX_TEXT, fits
from bot.wording.text.language import LANGUAGES, _, ngettext, speaking
from engine import Rules
from tests.bot.rig import faces, picks, said


def fail(scene):
    raise DrawingFailed("the drawing process is out of memory")


def draw_with(monkeypatch, function):
    monkeypatch.setattr(messages, "draw_board", function)
    monkeypatch.setattr(messages, "_draw_and_keep", function)


async def test_a_game_goes_on_in_words_until_pictures_are_back(rig, monkeypatch, caplog):
    with monkeypatch.context() as patch:
        draw_with(patch, fail)
        await rig.game(2)
        for _turn in range(4):
            mark = rig.mark()
            await rig.take_turn("dm")
            person, table = await rig.on_turn(), await rig.table()
            assert len(rig.alerts(person, mark)) == 1
            assert picks(rig.dm(person))
            assert text_board(table.game.position, table.game.turn) in rig.dm(person).content
            assert text_board(table.game.position, None) in rig.post().content
            assert not faces(rig.post().content)
    assert caplog.text.count("out of memory") == 2, "once for boards, and once for answers"
    await rig.take_turn("dm")
    assert rig.post().attachments


async def test_a_hung_drawing_is_waited_for_only_once(monkeypatch, caplog):
    may_go_on, asked = threading.Event(), []
    draw_with(monkeypatch, lambda scene: asked.append(scene) or may_go_on.wait(30))
    monkeypatch.setattr(picture_queue, "PATIENCE", 0.05)
    builder, draft = messages.MessageBuilder("boards"), how_to_play(Rules())
    try:
        for _turn in range(3):
            message = await builder.build(draft)
            await builder.caught_up()
            assert not message.files
            assert draft.alt_text in message.content
    finally:
        may_go_on.set()
        builder.close()
    assert (len(asked), caplog.text.count("none was drawn")) == (1, 1)


async def test_the_words_are_in_the_drafts_language_and_fit(rig):
    await rig.game(6)
    table = await rig.table()
    for name in LANGUAGES:
        with speaking(name):
            draft = hand.panel(table, table.awaited_id, rig.clock)
            board = text_board(table.game.position, table.game.turn)
        first, *rest = draft.text.split("\n")
        text = in_words(replace(draft, text="\n".join([first, *["An earlier move"] * 90, *rest])))
        assert fits(text, MAX_TEXT)
        assert all(part in text for part in (first, *rest, board))


async def test_a_replay_that_cannot_be_drawn_says_so(rig, monkeypatch, caplog):
    monkeypatch.setattr(replays, "draw_replay", fail)
    await rig.game(2)
    await rig.confirm_end(rig.ann)
    assert "couldn't draw the replay" in said(await rig.command(rig.ann, "aggravation replay"))
    assert "out of memory" in caplog.text


@pytest.fixture
def german(tmp_path, monkeypatch):
    """A copy of the German catalogue, in use."""
    monkeypatch.setattr(language, "CATALOGUES", shutil.copytree(language.CATALOGUES, tmp_path / "locales"))
    language._compiled.cache_clear()
    language._report_once.cache_clear()
    with speaking("de"):
        yield language.CATALOGUES / "de.po"
    language._compiled.cache_clear()


@pytest.mark.parametrize(
    "slip", ["{Name}", "{name", "name}", "[name]", "{}", "{name:d}", "{name} {name.x}", "{name} {name[9]}"]
)
def test_a_slip_costs_only_its_own_sentence(german, caplog, slip):
    entries = f'msgid "Hi {{name}}"\nmsgstr "Hallo {slip}"\n\nmsgid "Bye {{name}}"\nmsgstr "Ade {{name}}"\n'
    german.write_text(entries, "utf-8")
    assert [_("Hi {name}", name="Ann") for _turn in range(3)] == ["Hi Ann"] * 3
    assert _("Bye {name}", name="Ann") == "Ade Ann"
    (record,) = caplog.records
    assert "'Hi {name}'" in record.message
    assert "de.po" in record.message


def test_a_slip_in_a_plural_gives_the_english_plural(german):
    german.write_text(
        'msgid "{count} cat"\nmsgid_plural "{count} cats"\nmsgstr[0] "eine Katze"\nmsgstr[1] "{n} Katzen"\n'
    )
    assert [ngettext("{count} cat", "{count} cats", count) for count in (1, 2)] == ["eine Katze", "2 cats"]


@pytest.mark.parametrize("harm", ["deleted", "saved as Latin-1"])
def test_a_catalogue_that_cannot_be_read_gives_english(german, caplog, harm):
    if harm == "deleted":
        german.unlink()
    else:
        german.write_bytes(german.read_text("utf-8").encode("latin-1", "replace"))
    assert [_("How to play"), _("Refresh")] == ["How to play", "Refresh"]
    assert caplog.text.count("de.po can't be read") == 1
