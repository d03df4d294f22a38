"""Every Python name, button verb, command, option and flag that a release offered is still offered."""

import enum
import importlib
import inspect
import json
from functools import reduce
from pathlib import Path

import pytest

from tests.bot.rig import Rig
from tests.released import offered


def pinned(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text("utf-8"))


def resolve(path):
    """Imports the module by its whole path: an old path may not be an attribute of its package."""
    module, names = path.split(":")
    return reduce(getattr, names.split("."), importlib.import_module(module))


def _required(parameters):
    return [each for each in parameters if not each.endswith("=")]


def check_call(value, parameters):
    """In the list, `/` marks positional-only, `:` keyword-only, `*` variadic, and `=` a default."""
    signature = inspect.signature(value)
    by_position = [each.strip("/=") for each in parameters if each[0] not in ":*"]
    never_named = [each for each in parameters if each[0] == "/"]
    named = [each for each in parameters if each[0] not in "/*"]
    assert list(signature.parameters)[: len(by_position)] == by_position
    assert {each.strip("/:=*") for each in parameters} <= signature.parameters.keys()
    signature.bind_partial(*by_position)
    signature.bind(*never_named, **{each.strip(":="): None for each in named})
    signature.bind(*_required(never_named), **{each.strip(":"): None for each in _required(named)})


def test_python_names():
    for path, released in pinned("names").items():
        value = resolve(path)
        try:
            if isinstance(released, list):
                check_call(value, released)
            elif isinstance(value, enum.Enum) and released is not None:
                assert value.value == released
            elif released is not None:
                assert " ".join(value) == released
        except (AssertionError, TypeError) as error:
            pytest.fail(f"{path} was {released}: {error}")


def test_no_released_tuple_grows():
    """A program may unpack one, so even a new field with a default would break it."""
    for path, released in pinned("names").items():
        value = resolve(path)
        if inspect.isclass(value) and issubclass(value, tuple):
            assert list(value._fields) == [field.rstrip("=") for field in released], path


@pytest.mark.parametrize(
    "changed", [lambda b, a=0: 0, lambda a: 0, lambda a, b: 0, lambda a, b=0, *, c: 0, lambda a, *, b=0: 0]
)
def test_a_changed_signature_is_noticed(changed):
    check_call(lambda a, b=0, c=0: 0, ["a", "b="])
    with pytest.raises((AssertionError, TypeError)):
        check_call(changed, ["a", "b="])


async def test_slash_commands(tmp_path):
    async with Rig(tmp_path / "bot.db") as rig:
        tree = rig.bot.tree
        commands = offered.slash_commands([command.to_dict(tree) for command in tree.get_commands()])
    for name, released in pinned("commands").items():
        options = commands[name]
        for option, was in released.items():
            assert options[option]["type"] == was["type"], (name, option)
            assert set(was["choices"]) <= set(options[option]["choices"]), (name, option)
        for option, now in options.items():
            assert not now["required"] or released[option]["required"], (name, option)


def test_flags():
    commands = offered.flags()
    for name, released in pinned("flags").items():
        assert released.keys() <= commands[name].keys(), name
        assert all(released[flag] for flag, required in commands[name].items() if required), name
