"""The rules of docs/contributing.md that import-linter can't hold."""

import ast
import re
from dataclasses import fields
from pathlib import Path
from string import Formatter

import pytest

import bot
from bot.tables.refusal import Reason, Refusal
from bot.wording.refusals import SENTENCES, explain
from data.records import Seat, Table

ROOT = Path(bot.__file__).parent
SOURCES = {
    path.relative_to(ROOT).as_posix(): ast.parse(path.read_text("utf-8")) for path in ROOT.rglob("*.py")
}
MUTATORS = {"append", "extend", "insert", "remove", "pop", "clear", "sort", "update"}


def owners():
    """From the guide's table, so that it stays true."""
    guide = (ROOT.parent / "docs" / "contributing.md").read_text("utf-8")
    rows = re.findall(r"^\| `(\w+\.py)` \| (.*) \|$", guide, re.MULTILINE)
    return {field: f"tables/{module}" for module, listed in rows for field in re.findall(r"`(\w+)`", listed)}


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


def test_each_field_is_written_by_its_owner_alone():
    stored, owner = {each.name for kind in (Table, Seat) for each in fields(kind)}, owners()
    written = {
        (name, field)
        for name, tree in SOURCES.items()
        for holder, field in attributes_written(tree)
        if field in stored and re.search(r"table|seat|idle|other|each|known", holder)
    }
    assert len(written) > 35
    assert {(name, field) for name, field in written if owner.get(field) != name} == set()
    assert owner.keys() <= stored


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
