"""Records to JSON and back."""

from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError

from data.errors import DamagedRecord

T = TypeVar("T")


class Codec(Generic[T]):
    def __init__(self, kind: type[T]) -> None:
        self._name = kind.__name__
        self._adapter = TypeAdapter(kind)

    def dump(self, value: T) -> str:
        return self._adapter.dump_json(value).decode()

    def load(self, text: str | bytes) -> T:
        try:
            return self._adapter.validate_json(text)
        except ValidationError as error:
            # Pydantic's own message quotes the input, which may hold cards.
            where = ".".join(map(str, error.errors()[0]["loc"])) or "the top"
            raise DamagedRecord(f"a stored {self._name} is damaged at '{where}'") from None

    def load_or(self, text: str | bytes | None, default: T) -> T:
        """For small records that the bot can do without. `aggravation check` names the damaged ones."""
        try:
            return self.load(text) if text else default
        except DamagedRecord:
            return default
