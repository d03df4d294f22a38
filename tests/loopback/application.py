"""The stand-in's application, and Discord's Edit Current Application."""

import base64
import hashlib


def plain():
    texts = dict.fromkeys(("name", "description", "verify_key"), "Aggravation")
    return {**texts, "bot_public": True, "bot_require_code_grant": False, "icon": None}


def _stored(params):
    """Permissions may come as a number, and always go back as text."""
    return {"scopes": params["scopes"], "permissions": str(params["permissions"])}


def edit(application, body):
    """Each field that is sent is replaced whole. False, with nothing changed, where Discord would refuse."""
    changed = dict(body)
    if not application["bot_public"] and body.keys() & {"install_params", "integration_types_config"}:
        return False
    if "install_params" in body:
        changed["install_params"] = _stored(body["install_params"])
    if "integration_types_config" in body:
        changed["integration_types_config"] = {
            kind: {"oauth2_install_params": _stored(config["oauth2_install_params"])}
            for kind, config in body["integration_types_config"].items()
        }
    if "icon" in body:
        picture = base64.b64decode(body["icon"].removeprefix("data:image/png;base64,"), validate=True)
        changed["icon"] = hashlib.sha256(picture).hexdigest()[:32]
    application.update(changed)
    return True
