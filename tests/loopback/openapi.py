"""Checking requests against Discord's own OpenAPI description, which is not part of the project."""

import json
import os
import re
from pathlib import Path

from jsonschema import Draft202012Validator

_BESIDE_THE_PROJECT = Path(__file__).parents[3] / "shared" / "discord-openapi" / "openapi.json"
DESCRIPTION = Path(os.environ.get("DISCORD_OPENAPI", _BESIDE_THE_PROJECT))


def problems(requests):
    spec = json.loads(DESCRIPTION.read_text("utf-8"))
    spec["components"]["schemas"]["SnowflakeType"] = {"type": ["string", "integer"]}
    # Literal paths first, so that /users/@me is not taken for /users/{user_id}.
    templates = sorted(spec["paths"], key=lambda template: template.count("{"))
    patterns = [(re.compile(re.sub(r"\{\w+\}", "[^/]+", template)), template) for template in templates]
    found = []
    for method, path, body in requests:
        template = next((template for pattern, template in patterns if pattern.fullmatch(path)), None)
        operation = spec["paths"].get(template, {}).get(method.lower())
        if operation is None:
            found.append(f"{method} {path} is not in the description")
        elif body is not None:
            schema = operation["requestBody"]["content"]["application/json"]["schema"]
            validator = Draft202012Validator({**schema, "components": spec["components"]})
            found += [f"{method} {template}: {error.message[:300]}" for error in validator.iter_errors(body)]
    return found
