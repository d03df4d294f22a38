"""A moved module still works at its old path."""

import importlib
import subprocess
import sys

from bot import old_names
from bot.tables.core.transaction import Transaction
from bot.tables.hosting import lobby
from data.records import Options, Table, Venue


def test_every_old_path_leads_somewhere():
    for old in old_names.MOVED:
        assert dir(importlib.import_module(f"bot.{old}")), old


def test_a_renamed_class_and_parameter_answer_to_their_old_names():
    from bot.tables.moment import Moment

    from bot.tables import turns

    table = Table(1, Venue(1, 1, 1), Options(), "", 1, active_at=0)
    turns.note_activity(table, moment=Moment(None, 5, 6, None))
    assert (Moment, table.active_at) == (Transaction, 5)


def test_setting_a_name_at_the_old_path_reaches_the_bot(monkeypatch):
    monkeypatch.setattr("bot.tables.lobby.MAX_TABLES_PER_PERSON", 3)
    assert lobby.MAX_TABLES_PER_PERSON == 3


def test_a_drawing_process_loads_no_discord_by_an_old_path():
    program = (
        "import sys; from bot.delivery.drawing_worker import draw_board; print('discord' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "False"
