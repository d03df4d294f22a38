"""Every Python name, command, option and flag that a release offered is still offered."""

import enum
import inspect
import json
import pkgutil
from pathlib import Path

import pytest

from tests.bot.rig import Rig
from tests.released import offered


def pinned(name):
    return json.loads(Path(__file__).with_name(f"{name}.json").read_text("utf-8"))


def check_call(value, parameters):
    """In the list, `:` marks a keyword-only parameter, `*` a variadic one, and `=` a default."""
    signature = inspect.signature(value)
    named = [each.strip(":=") for each in parameters if not each.startswith("*")]
    by_position = [each.rstrip("=") for each in parameters if each[0] not in ":*"]
    required = [each.strip(":") for each in parameters if each[0] != "*" and not each.endswith("=")]
    assert list(signature.parameters)[: len(by_position)] == by_position
    assert {each.strip(":=*") for each in parameters} <= signature.parameters.keys()
    signature.bind_partial(*by_position)
    signature.bind(**dict.fromkeys(named))
    signature.bind(**dict.fromkeys(required))


def test_python_names():
    for path, released in pinned("names").items():
        value = pkgutil.resolve_name(path)
        try:
            if isinstance(value, enum.Enum):
                assert value.value == released
            elif released is not None:
                check_call(value, released)
        except (AssertionError, TypeError) as error:
            pytest.fail(f"{path} was {released}: {error}")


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
