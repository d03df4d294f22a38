"""Sets of rules that have a name: the built-in presets, and those that people and servers save."""

from collections.abc import Callable, Iterable

from bot.tables.core.refusal import Reason, Refusal
from bot.tables.core.transaction import Transaction
from bot.tables.hosting.choices import Choices, with_choices
from bot.tables.parsing.phrases import tokens_of
from data import saved_rules, servers
from data.records import Options
from data.saved_rules import Saved
from data.store import Db
from engine import GAMES, HOUSE_RULES, PRESETS

MOST_SAVED = 10
LONGEST_NAME = 32
_KEPT = ("game", "arm", "shortcut", "draw", "cards")
"""The options that a set of rules has, besides its house rules."""
_OTHER_NAMES = {"sheet": ("standard", "standard rules"), "pegs": ("Pegs and Jokers", "Pegs & Jokers")}

BUILT_IN = [
    Saved(name, Options(shortcut=each.shortcut, house=each.house, cards=each.cards))
    for name, each in PRESETS.items()
]
STANDARD = BUILT_IN[0]


def available(db: Db, user_id: int, server_id: int | None) -> list[Saved]:
    return [*BUILT_IN, *saved_rules.of(db, user_id, server_id)]


def offered(known: Iterable[Saved]) -> list[Saved]:
    """For menus. A preset that only imitates one of the games is left out, and still works by name."""
    return [each for each in known if not (each in BUILT_IN and each.name in GAMES)]


def handle(saved: Saved) -> str:
    """Names it in a menu, even where a person and their server have used the same name."""
    return f"{saved.name} #" if saved.server_id else saved.name


def find(
    db: Db,
    user_id: int,
    server_id: int | None,
    typed: str,
    printed: Callable[[Saved], Iterable[str]] = lambda saved: (),
) -> Saved:
    """By its handle or its name or, if that leaves no doubt, by anything that is printed for it."""
    known, wanted = available(db, user_id, server_id), " ".join(typed.split()).casefold()
    for name_of in (handle, lambda each: each.name):
        for each in known:
            if name_of(each).casefold() == wanted:
                return each

    def spellings(saved: Saved) -> Iterable[str]:
        return saved.name, *printed(saved), *(_OTHER_NAMES.get(saved.name, ()) if saved in BUILT_IN else ())

    tokens = tokens_of(typed.strip().removeprefix("-# "))
    fits = [each for each in known if tokens and tokens in map(tokens_of, spellings(each))]
    if len(fits) == 1:
        return fits[0]
    raise Refusal(Reason.UNKNOWN_PRESET, typed=typed, listed=[each.name for each in fits or known])


def removable(db: Db, user_id: int, server_id: int | None, wanted: str) -> Saved:
    """By its handle alone, so that a second tap can't fall on other rules with a like name."""
    known = available(db, user_id, server_id)
    for each in known:
        if handle(each) == wanted and each not in BUILT_IN:
            return each
    raise Refusal(Reason.UNKNOWN_PRESET, typed=wanted, listed=[handle(each) for each in known])


def choices_of(saved: Saved) -> Choices:
    """A built-in preset leaves open whether the game is a quick one."""
    house = {name: name in saved.options.house for name in HOUSE_RULES}
    if saved in BUILT_IN:
        del house["quick"]
    return {name: getattr(saved.options, name) for name in _KEPT} | house


def choices_at(options: Options, saved: Saved) -> Choices:
    """At a table that is already open, the standard rules are those of its own game."""
    return {**choices_of(saved), "game": options.game} if saved == STANDARD else choices_of(saved)


def matching(options: Options, known: list[Saved] = BUILT_IN) -> Saved | None:
    """Saved rules before a built-in preset, since they say more."""
    return next(
        (each for each in reversed(known) if with_choices(options, choices_at(options, each)) == options),
        None,
    )


def namesake(db: Db, user_id: int, server_id: int | None, name: str) -> Saved | None:
    """The rules that saving under this name would replace."""
    key = _trimmed(name).casefold()
    return next((each for each in _owned(db, user_id, server_id) if each.name.casefold() == key), None)


def _trimmed(name: str) -> str:
    return name.rstrip("# ")


def _owned(db: Db, user_id: int, server_id: int | None) -> list[Saved]:
    return [each for each in saved_rules.of(db, user_id, server_id) if each.server_id == server_id]


def save(txn: Transaction, user_id: int, server_id: int | None, name: str, options: Options) -> Saved:
    """For the server if one is given, and otherwise for the person."""
    name = _trimmed(name)
    if not name or name.casefold() in PRESETS:
        raise Refusal(Reason.NAME_RESERVED, typed=name)
    others = _owned(txn.db, user_id, server_id)
    if sum(each.name.casefold() != name.casefold() for each in others) >= MOST_SAVED:
        raise Refusal(Reason.TOO_MANY_SAVED, limit=MOST_SAVED)
    if server_id:
        servers.mark_present(txn.db, server_id)
    rules = Options(house=options.house, **{each: getattr(options, each) for each in _KEPT})
    saved = Saved(name, rules, server_id)
    saved_rules.save(txn.db, user_id, saved)
    return saved
