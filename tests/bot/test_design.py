"""The rules of docs/contributing.md that import-linter can't hold."""

import ast
import re
from collections import Counter, defaultdict
from dataclasses import fields, is_dataclass
from pathlib import Path
from string import Formatter

import pytest

import bot
from bot import old_names
from bot.delivery.sync import panels
from bot.tables.core.refusal import Reason, Refusal
from bot.wording.pages.refusals import SENTENCES, explain
from data import night_records, records
from data.records import Seat, Table

ROOT = Path(bot.__file__).parent
SOURCES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8")) for path in ROOT.rglob("*.py")
}
MUTATORS = {"append", "extend", "insert", "remove", "pop", "clear", "sort", "update"}


def attributes_written(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "attr", None) in MUTATORS:
            target = node.func.value
        elif isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            target = node.value if isinstance(node, ast.Subscript) else node
        else:
            continue
        if isinstance(target, ast.Attribute):
            yield ast.unparse(target.value), target.attr


def test_each_field_of_a_table_or_a_seat_is_written_by_one_module_of_tables():
    """A field whose name another record shares is left out, since the syntax doesn't say whose it is."""
    kinds = {
        each
        for module in (records, night_records, panels)
        for each in vars(module).values()
        if is_dataclass(each)
    }
    names = Counter(each.name for kind in kinds for each in fields(kind))
    own = {each.name for kind in (Table, Seat) for each in fields(kind) if names[each.name] == 1}
    writers = defaultdict(set)
    for name, tree in SOURCES.items():
        for holder, field in attributes_written(tree):
            if field in own and holder != "self" and not name.startswith("compat/"):
                writers[field].add(name)
    assert len(writers) > 35
    assert {field: found for field, found in writers.items() if len(found) > 1} == {}
    assert all(name.startswith("tables/") for found in writers.values() for name in found)


def test_a_room_states_its_job_and_has_about_a_dozen_files():
    rooms = [
        each.parent
        for layer in ("tables", "wording", "delivery")
        for each in ROOT.glob(f"{layer}/*/__init__.py")
    ]
    assert len(rooms) > 12
    for room in rooms:
        assert ast.get_docstring(ast.parse((room / "__init__.py").read_text("utf-8"))), room
        assert len(list(room.glob("[!_]*.py"))) <= 13, room


def test_the_bot_itself_uses_no_old_path():
    for name, tree in SOURCES.items():
        for node in ast.walk(tree):
            if isinstance(node, ast.ImportFrom):
                paths = {node.module, *(f"{node.module}.{each.name}" for each in node.names)}
                assert not paths & {f"bot.{each}" for each in old_names.MOVED}, name


def test_each_refusal_is_raised_with_the_facts_that_its_sentence_needs():
    raised = set()
    for name, tree in SOURCES.items():
        for call in ast.walk(tree):
            if isinstance(call, ast.Call) and getattr(call.func, "id", "") in (
                "Refusal",
                "Unreadable",
                "HostNeeded",
            ):
                reasons = re.findall(r"Reason\.(\w+)", ast.unparse(call.args[0]))
                assert reasons, f"{name}:{call.lineno} gives no reason"
                for reason in reasons:
                    needed = {place for _, place, *_ in Formatter().parse(SENTENCES[Reason[reason]]) if place}
                    assert {each.arg for each in call.keywords} == needed, reason
                raised.update(reasons)
    assert raised | {"UNSURE"} == set(Reason.__members__)


@pytest.mark.parametrize("text", ["No.", "Braces {stay} as they are", ""])
def test_a_refusal_of_plain_text_is_shown_as_it_is(text):
    assert str(Refusal(text)) == explain(Refusal(text)) == text


def test_a_typed_refusal_prints_as_its_sentence():
    assert str(Refusal(Reason.TOO_MANY_TABLES, limit=1000)).startswith("This server has 1,000 open tables")


def test_private_parts_of_libraries_are_used_in_one_module():
    def is_private(node):
        if isinstance(node, ast.ImportFrom):
            return node.module in ("discord.http", "discord.gateway", "discord.state")
        if not isinstance(node, ast.Attribute):
            return False
        hidden = re.fullmatch(r"_(?!_|replace$|asdict$)\w+", node.attr) and ast.unparse(node.value) not in (
            "self",
            "os",
        )
        return bool(hidden) or node.attr == "http"

    assert {name for name, tree in SOURCES.items() if any(map(is_private, ast.walk(tree)))} == {
        "internals.py"
    }
