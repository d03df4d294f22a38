"""Functions that the migration scripts call.

They work on plain JSON and import no record or format, so that they mean the same in every later release.
"""

import json
from collections.abc import Callable
from typing import Any

from data.upgrades import schema_2, schema_3, schema_10

_to_text = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def _on_json(upgrade: Callable[..., Any]) -> Callable[..., str | bytes]:
    def upgrade_text(text: bytes, *more: str) -> str | bytes:
        try:
            upgraded = _to_text(upgrade(json.loads(text), *map(json.loads, more)))
            upgraded.encode()  # Half of a surrogate pair would fail in SQLite, and stop the migration.
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            # A damaged row stays as it is, and is set aside when it is next read.
            return text
        return upgraded

    return upgrade_text


FUNCTIONS = {
    "table_to_schema_2": _on_json(schema_2.upgrade_table),
    "table_to_schema_3": _on_json(schema_3.upgrade_table),
    "entry_to_schema_3": _on_json(schema_3.upgrade_entry),
    "post_to_schema_3": _on_json(schema_3.upgrade_post),
    "options_to_schema_3": _on_json(schema_3.upgrade_options),
    "settings_to_schema_3": _on_json(schema_3.upgrade_settings),
    "table_to_schema_10": _on_json(schema_10.upgrade_table),
}
