"""Where each released module has gone. Importing an old path gives a stand-in that looks its names up there.

Nothing is imported until a name is asked for, so a drawing process never loads discord.py this way.
"""

import functools
import inspect
import sys
from collections.abc import Callable
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

MOVED = {
    "delivery.admission": "delivery.sync.admission",
    "delivery.courier": "delivery.sync.courier",
    "delivery.drawing": "delivery.workers.drawing",
    "delivery.drawing_worker": "delivery.workers.drawing_worker",
    "delivery.faults": "delivery.transport.faults",
    "delivery.limiter": "delivery.transport.limiter",
    "delivery.members": "delivery.transport.members",
    "delivery.messages": "delivery.transport.messages",
    "delivery.panels": "delivery.sync.panels",
    "delivery.pending": "delivery.sync.pending",
    "delivery.places": "delivery.transport.places",
    "delivery.progress": "delivery.sync.progress",
    "delivery.receipts": "delivery.sync.receipts",
    "delivery.reconcile": "delivery.sync.reconcile delivery.sync.sender",
    "delivery.responses": "delivery.transport.responses",
    "delivery.rest": "delivery.transport.rest",
    "delivery.shares": "delivery.workers.fair_queue",
    "handlers.waiting": "handlers.off_turn",
    "tables.abilities": "tables.core.abilities",
    "tables.alerts": "tables.timing.alerts compat.waiting",
    "tables.clock": "tables.core.clock",
    "tables.codes": "tables.hosting.codes",
    "tables.deadlines": (
        "tables.runtime.deadlines compat.waiting tables.timing.turn_clock "
        "tables.hosting.expiry tables.hosting.lobby tables.timing.paces"
    ),
    "tables.estimates": "tables.hosting.estimates",
    "tables.events": "tables.core.events",
    "tables.exchange": "compat.waiting tables.timing.turn_clock",
    "tables.fitting": "compat.readings",
    "tables.hosts": "tables.hosting.hosts",
    "tables.invitations": "tables.hosting.invitations",
    "tables.labels": "compat.typed",
    "tables.languages": "tables.runtime.languages",
    "tables.lobby": "tables.hosting.lobby",
    "tables.menus": "tables.play.menus",
    "tables.moment": "tables.core.transaction tables.core.refusal",
    "tables.my_games": "tables.play.my_games",
    "tables.news": "tables.people.news",
    "tables.paces": "tables.timing.paces",
    "tables.plans": "tables.play.plans",
    "tables.presence": "tables.people.presence",
    "tables.presets": "tables.hosting.presets",
    "tables.quiet_hours": "tables.timing.quiet_hours",
    "tables.ratings": "tables.results.ratings",
    "tables.readings": "compat.readings",
    "tables.refusal": "tables.core.refusal",
    "tables.reviews": "tables.results.reviews",
    "tables.roster": "tables.people.roster",
    "tables.scheduler": "tables.runtime.scheduler",
    "tables.seating": "tables.people.lobby_seats",
    "tables.seats": "tables.hosting.substitutions tables.people.presence",
    "tables.server_settings": "tables.hosting.server_settings",
    "tables.service": "tables.runtime.service",
    "tables.standings": "tables.results.standings",
    "tables.stopping": "tables.hosting.stopping",
    "tables.times": ("compat.times tables.parsing.times tables.parsing.zones tables.core.time_zones"),
    "tables.tokens": "compat.readings tables.parsing.words tables.parsing.forms",
    "tables.turns": ("tables.play.turns tables.timing.turn_clock tables.timing.alerts tables.people.news"),
    "tables.typed": "compat.typed compat.readings",
    "tables.upkeep": "tables.runtime.upkeep",
    "tables.vocabulary": "compat.readings tables.parsing.words",
    "tables.waiting": "tables.timing.turn_clock compat.waiting",
    "tables.workers": "tables.runtime.workers",
    "wording.board": "wording.screens.board",
    "wording.cards": "wording.game.cards",
    "wording.choices": "wording.game.choices",
    "wording.draft": "wording.text.draft",
    "wording.games": "wording.pages.games",
    "wording.hand": "wording.screens.hand",
    "wording.help": "wording.pages.help",
    "wording.hints": "wording.game.hints",
    "wording.history": "wording.game.history",
    "wording.house_rules": "wording.game.house_rules",
    "wording.language": "wording.text.language",
    "wording.lobby": "wording.screens.lobby",
    "wording.lobby_settings": "wording.pages.lobby_settings",
    "wording.names": "wording.text.names",
    "wording.options": "wording.text.options",
    "wording.our_rules": "wording.pages.our_rules",
    "wording.pictures": "wording.game.pictures",
    "wording.plays": "wording.game.plays",
    "wording.position": "wording.game.position",
    "wording.preferences": "wording.pages.preferences",
    "wording.records": "wording.pages.records",
    "wording.refusals": "wording.pages.refusals",
    "wording.replies": "wording.screens.replies",
    "wording.result": "wording.screens.result",
    "wording.review": "wording.screens.review",
    "wording.rules": "wording.game.rules",
    "wording.status": "wording.game.status",
    "wording.turn": "wording.screens.turn",
    "wording.typed": "wording.screens.typed",
    "wording.vocabulary": "wording.lexicons.play_words",
}
"""Under `bot`. Where there are several new modules, the first that has the name gives it."""
RENAMED = {
    "Moment": "Transaction",
    "Shares": "FairQueue",
    "call": "ask_for_post",
    "tables.alerts:note_announced": "note_all_alerted",
}
"""In any of those modules, or in the one given."""
_replaced: dict[tuple[ModuleType, str], Any] = {}


@functools.cache
def _as_released(function: Callable[..., Any]) -> Callable[..., Any]:
    """The parameter `txn` was released as `moment`."""
    signature = inspect.signature(function)
    if "txn" not in signature.parameters:
        return function
    old = signature.replace(
        parameters=[
            each.replace(name="moment") if each.name == "txn" else each
            for each in signature.parameters.values()
        ]
    )

    @functools.wraps(function)
    def released(*args: Any, **kwargs: Any) -> Any:
        bound = old.bind(*args, **kwargs)
        return function(*bound.args, **bound.kwargs)

    vars(released)["__signature__"] = old
    return released


class _OldModule(ModuleType):
    def _homes(self) -> list[ModuleType]:
        return [import_module(f"bot.{each}") for each in MOVED[self.__name__.removeprefix("bot.")].split()]

    def _find(self, name: str) -> tuple[ModuleType, str]:
        new = RENAMED.get(f"{self.__name__.removeprefix('bot.')}:{name}", RENAMED.get(name, name))
        for home in () if name.startswith("__") else self._homes():
            if hasattr(home, new):
                return home, new
        raise AttributeError(f"module {self.__name__!r} has no attribute {name!r}")

    def __getattr__(self, name: str) -> Any:
        if name == "__all__":
            return dir(self)
        value = getattr(*self._find(name))
        return _as_released(value) if inspect.isfunction(value) else value

    def __setattr__(self, name: str, value: Any) -> None:
        if name.startswith("__"):
            super().__setattr__(name, value)
        else:
            home, new = self._find(name)
            _replaced.setdefault((home, new), getattr(home, new))
            setattr(home, new, value)

    def __delattr__(self, name: str) -> None:
        """This is how `mock.patch` undoes its work on a name that it didn't find in `__dict__`."""
        home, new = self._find(name)
        setattr(home, new, _replaced.pop((home, new)))

    def __dir__(self) -> list[str]:
        names = {name for home in self._homes() for name in vars(home) if not name.startswith("_")}
        return sorted(names | {old for old, new in RENAMED.items() if new in names and ":" not in old})


class _Finder(MetaPathFinder, Loader):
    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        is_old = fullname.startswith("bot.") and fullname.removeprefix("bot.") in MOVED
        return ModuleSpec(fullname, self) if is_old else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        return _OldModule(spec.name)

    def exec_module(self, module: ModuleType) -> None:
        """It has no code of its own."""


def install() -> None:
    sys.meta_path.append(_Finder())
