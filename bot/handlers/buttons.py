"""Routing a tap by its id alone, so that every button ever posted keeps working."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

from bot import button_ids
from bot.button_ids import Verb
from bot.handlers.context import Context
from bot.handlers.guard import Handler, guarded
from bot.tables.core.refusal import Reason, Refusal
from data.records import Table

H = TypeVar("H", bound=Handler)

_HANDLERS: dict[Verb, tuple[Handler, inspect.Signature]] = {}
_DAILY_HANDLERS: dict[Verb, tuple[Handler, inspect.Signature]] = {}


def button(verb: Verb) -> Callable[[H], H]:
    """The handler gets the id's arguments, then a menu's values or a form's text, as it annotates them."""

    def register(handler: H) -> H:
        _HANDLERS[verb] = handler, inspect.signature(handler)
        return handler

    return register


def daily_button(verb: Verb) -> Callable[[H], H]:
    """For a table's button in a daily deal, whose table id is minus the day. The handler gets the day."""

    def register(handler: H) -> H:
        _DAILY_HANDLERS[verb] = handler, inspect.signature(handler)
        return handler

    return register


async def _converted(ctx: Context, kind: object, argument: Any) -> Any:
    if kind in (Table, Table | None):
        return await ctx.table_by_id(int(argument))
    if kind in (int, int | None):
        return int(argument)
    return argument == "1" if kind is bool else argument


def _typed(data: dict[str, Any]) -> list[str]:
    """A form's boxes come wrapped in rows, or each in a label."""
    boxes = [
        box for row in data.get("components", []) for box in row.get("components", [row.get("component")])
    ]
    return [box.get("value") or "" for box in boxes if box]


@guarded
async def route(ctx: Context) -> None:
    data: dict[str, Any] = dict(ctx.interaction.data or {})
    parsed = button_ids.parse(data.get("custom_id", ""))
    if parsed is None:
        raise Refusal(Reason.OLD_BUTTON)
    (verb, arguments), handlers = parsed, _HANDLERS
    if verb in _DAILY_HANDLERS and arguments and arguments[0].startswith("-"):
        arguments[0], handlers = arguments[0].removeprefix("-"), _DAILY_HANDLERS
    handler, signature = handlers[verb]
    call = signature.bind(ctx, *arguments, *data.get("values", []), *_typed(data))
    for name, argument in call.arguments.items():
        call.arguments[name] = await _converted(ctx, signature.parameters[name].annotation, argument)
    await handler(*call.args)
