"""Records to JSON text and back."""

from typing import Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from pydantic_core import from_json, to_json

from data.errors import DamagedRecord
from data.format import FORMATS
from data.forms import Misfit

T = TypeVar("T")


class Codec(Generic[T]):
    """A stored record follows data/format.py. Any other type follows its annotations, as pydantic has it."""

    def __init__(self, kind: type[T]) -> None:
        self._name = kind.__name__
        self._form = FORMATS.get(kind) or TypeAdapter(kind)

    def dump(self, value: T) -> str:
        if isinstance(self._form, TypeAdapter):
            return self._form.dump_json(value).decode()
        try:
            return to_json(self._form.write(value)).decode()
        except Misfit as misfit:
            raise TypeError(f"a {self._name} doesn't fit the stored format at '{misfit.where}'") from None

    def load(self, text: str | bytes) -> T:
        try:
            if isinstance(self._form, TypeAdapter):
                return self._form.validate_json(text)
            value: T = self._form.read(from_json(text))
            return value
        except Misfit as misfit:
            where = misfit.where
        except ValidationError as error:
            # Pydantic's own message quotes the input, which may hold cards.
            where = ".".join(map(str, error.errors()[0]["loc"])) or "the top"
        except (ValueError, TypeError):
            where = "the top"
        raise DamagedRecord(f"a stored {self._name} is damaged at '{where}'")

    def load_or(self, text: str | bytes | None, default: T) -> T:
        """For small records that the bot can do without. `aggravation check` names the damaged ones."""
        try:
            return self.load(text) if text else default
        except DamagedRecord:
            return default
