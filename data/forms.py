"""The parts from which data/format.py is built. A form writes one kind of value as JSON, and reads it."""

import dataclasses
from collections.abc import Callable, Mapping
from enum import StrEnum
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic_core import to_json

_REQUIRED = object()
_CACHED_VALUES = 4096


class Misfit(Exception):
    """A value is not of its form. This holds only the format's own keys, since a value may be a hand."""

    def __init__(self, *path: str) -> None:
        self.path = path

    @property
    def where(self) -> str:
        return ".".join(self.path) or "the top"


class Form(NamedTuple):
    write: Callable[[Any], Any]
    read: Callable[[Any], Any]
    shape: list[str]
    """A line for each key, type and default, so that a test can tell when the format has changed."""


class Renamed(NamedTuple):
    """A field whose name in Python is not its stored key."""

    field: str
    form: Form


def _plain(kind: type, *also: type) -> Form:
    def check(value: Any) -> Any:
        if type(value) is kind:
            return value
        if type(value) in also:
            return kind(value)
        raise Misfit

    return Form(check, check, [f": {kind.__name__}"])


FLAG, INTEGER, NUMBER, TEXT = _plain(bool), _plain(int), _plain(float, int), _plain(str)


def _translator(known: Mapping[Any, Any]) -> Callable[[Any], Any]:
    def translate(value: Any) -> Any:
        try:
            return known[value]
        except (KeyError, TypeError):
            raise Misfit from None

    return translate


def named(values: Mapping[str, Any]) -> Form:
    """One of a fixed set of values, by its name."""
    names = {value: name for name, value in values.items()}
    return Form(_translator(names), _translator(values), [f": {'|'.join(sorted(values))}"])


def by_value(kind: type[StrEnum]) -> Form:
    return named({member.value: member for member in kind})


def words(values: Mapping[str, Any]) -> Form:
    """A tuple of named values, as one string with spaces between the names."""
    names = {value: name for name, value in values.items()}

    def write(items: Any) -> str:
        try:
            return " ".join([names[item] for item in items])
        except (KeyError, TypeError):
            raise Misfit from None

    def read(text: Any) -> tuple[Any, ...]:
        try:
            return tuple([values[name] for name in text.split()])
        except (KeyError, AttributeError):
            raise Misfit from None

    return Form(write, read, [f": words of {'|'.join(sorted(values))}"])


def optional(form: Form) -> Form:
    return Form(
        lambda value: None if value is None else form.write(value),
        lambda raw: None if raw is None else form.read(raw),
        [f"?{line}" for line in form.shape],
    )


def many(collection: type, item: Form) -> Form:
    """A list, tuple or frozenset. A set is written in order, so that equal records have equal text."""
    write_item, read_item, shape = item

    def write(items: Any) -> list[Any]:
        written = list(map(write_item, items))
        return sorted(written) if collection is frozenset else written

    def read(raw: Any) -> Any:
        if type(raw) is not list:
            raise Misfit
        return collection(map(read_item, raw))

    return Form(write, read, [f"[]{line}" for line in shape])


def mapping(key: Form, value: Form) -> Form:
    def read(raw: Any) -> dict[Any, Any]:
        if type(raw) is not dict:
            raise Misfit
        return {key.read(name): value.read(item) for name, item in raw.items()}

    return Form(
        lambda items: {key.write(name): value.write(item) for name, item in items.items()},
        read,
        [*(f".<key>{line}" for line in key.shape), *(f".<value>{line}" for line in value.shape)],
    )


def converted(form: Form, to_stored: Callable[[Any], Any], from_stored: Callable[[Any], Any]) -> Form:
    """A value that is stored as a different one. `from_stored` may raise ValueError or KeyError."""

    def read(raw: Any) -> Any:
        try:
            return from_stored(form.read(raw))
        except (ValueError, KeyError):
            raise Misfit from None

    return Form(lambda value: form.write(to_stored(value)), read, form.shape)


def _defaults(kind: Any) -> dict[str, Any]:
    """Each field of a dataclass or a named tuple, with its default."""
    if not dataclasses.is_dataclass(kind):
        return dict.fromkeys(kind._fields, _REQUIRED) | dict(kind._field_defaults)
    defaults: dict[str, Any] = {}
    for field in dataclasses.fields(kind):
        default = field.default if field.default_factory is dataclasses.MISSING else field.default_factory()
        defaults[field.name] = _REQUIRED if default is dataclasses.MISSING else default
    return defaults


def record(kind: type, /, **keys: Form | Renamed) -> Form:
    """An object with these keys. A field at its default is left out, and a missing key means the default."""
    fields = {key: each if isinstance(each, Renamed) else Renamed(key, each) for key, each in keys.items()}
    defaults = _defaults(kind)
    if unmatched := defaults.keys() ^ {field for field, _ in fields.values()}:
        raise TypeError(f"{kind.__name__} and its stored format differ in: {', '.join(sorted(unmatched))}")
    writers = [(key, field, form.write, defaults[field]) for key, (field, form) in fields.items()]
    readers = {key: (field, form.read) for key, (field, form) in fields.items()}
    required = {key for key, (field, _) in fields.items() if defaults[field] is _REQUIRED}

    def write(value: Any) -> dict[str, Any]:
        if type(value) is not kind:
            raise Misfit
        raw = {}
        for key, field, write_field, default in writers:
            item = getattr(value, field)
            if item is not default and (default is _REQUIRED or item != default):
                try:
                    raw[key] = write_field(item)
                except Misfit as misfit:
                    raise Misfit(key, *misfit.path) from None
        return raw

    def read(raw: Any) -> Any:
        if type(raw) is not dict:
            raise Misfit
        values = {}
        for key, item in raw.items():
            if key not in readers:
                raise Misfit
            field, read_field = readers[key]
            try:
                values[field] = read_field(item)
            except Misfit as misfit:
                raise Misfit(key, *misfit.path) from None
        if not required <= raw.keys():
            raise Misfit(min(required - raw.keys()))
        return kind(**values)

    shape = [f".{key}{line}" for key, (_, form) in fields.items() for line in form.shape]
    for key, _, write_field, default in writers:
        if default is not _REQUIRED:
            shape.append(f".{key} = {'null' if default is None else to_json(write_field(default)).decode()}")
    return Form(write, read, shape)


def tagged(tag_of: Callable[[Any], str | None], /, **records: Form) -> Form:
    """One of several records, which the key "type" tells apart."""
    form_of = _translator(records)

    def write(value: Any) -> dict[str, Any]:
        tag = tag_of(value)
        return {"type": tag, **form_of(tag).write(value)}

    def read(raw: Any) -> Any:
        if type(raw) is not dict:
            raise Misfit
        tag = raw.get("type")
        value = form_of(tag).read({key: item for key, item in raw.items() if key != "type"})
        if tag_of(value) != tag:
            raise Misfit("type")
        return value

    return Form(write, read, [f"<{tag}>{line}" for tag, form in records.items() for line in form.shape])


def cached(form: Form) -> Form:
    """For immutable values that are stored again on every turn.

    Not for one that holds a `tagged` named tuple: two of different types can be equal.
    """
    known: dict[bytes, Any] = {}

    def read(raw: Any) -> Any:
        text = to_json(raw)
        if (value := known.get(text)) is None:
            if len(known) >= _CACHED_VALUES:
                known.clear()
            value = known[text] = form.read(raw)
        return value

    return Form(lru_cache(_CACHED_VALUES, typed=True)(form.write), read, form.shape)
