"""The slash commands and command-line flags on offer, in the form that the pinned lists have."""

import typer

from bot.cli import app


def slash_commands(payloads, prefix=""):
    """Each command's options, from the payloads that register them."""
    found = {}
    for command in payloads:
        name, options = prefix + command["name"], command.get("options") or []
        if any(option["type"] == 1 for option in options):
            found |= slash_commands(options, f"{name} ")
        else:
            found[name] = {
                option["name"]: {
                    "type": option["type"],
                    "required": option.get("required", False),
                    "choices": [choice["value"] for choice in option.get("choices", [])],
                }
                for option in options
            }
    return found


def flags():
    return {
        name: {
            spelling: parameter.required
            for parameter in command.params
            for spelling in (*parameter.opts, *parameter.secondary_opts)
        }
        for name, command in typer.main.get_command(app).commands.items()
    }
