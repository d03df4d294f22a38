"""Takes a token as people paste it, and saves it in .env."""

import os
import re
import tempfile
from contextlib import suppress
from pathlib import Path

from bot.settings import SettingsError, read_token

LONGEST_PASTE = 1000
# A terminal's marks round a paste, the Ctrl-V that a Windows console passes on, and letters of no width.
_UNSEEN = re.compile("\x1b\\[20[01]~|[\x16\xad\u200b-\u200f\u2060\ufeff]")
_LABEL = re.compile(r"(?i)^(?:export\s+|set\s+|\$env:)?(?:(?:discord|bot)[_ ])?token\s*[=:]")
_WRAPPING = " \t\r\n\xa0`<>|*,;"


def pasted_token(pasted: str, *, any_shape: bool = False) -> str:
    """A proxy or a stand-in may take a token of any shape. No refusal quotes what was pasted."""
    if len(pasted) > LONGEST_PASTE:
        raise SettingsError("That is far too long for a token. Copy the token alone.")
    bare = re.sub(r"\s#.*", "", _LABEL.sub("", _UNSEEN.sub("", pasted).strip(_WRAPPING)))
    # Nothing shows at the prompt, so people paste again.
    token = re.sub(r"^(.{20,}?)(?:\s*\1)+$", r"\1", bare.strip(_WRAPPING))
    token = read_token(token).strip(_WRAPPING)
    if not token:
        raise SettingsError("No token was given.")
    if not re.fullmatch(r"[\w.-]+" if any_shape else r"[\w-]+\.[\w-]+\.[\w-]+", token):
        raise SettingsError(
            "That is not a bot token, which has three parts joined by dots. "
            "It is on the Bot page, and is not the Application ID, the Public Key or the Client Secret."
        )
    return token


def is_private(path: Path) -> bool:
    """Windows has no such modes: there, a file takes its folder's permissions."""
    return os.name == "nt" or not path.stat().st_mode & 0o077


def save_privately(path: Path, content: bytes) -> None:
    """All or nothing, and never readable by others, even for a moment. A link stays a link."""
    path = Path(os.path.realpath(path))
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f"{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            file.write(content)
            file.flush()
            os.fsync(handle)
        if hasattr(os, "chown"):
            # Under sudo, the file's owner must still be able to read it.
            with suppress(OSError):
                os.chown(draft, path.stat().st_uid, path.stat().st_gid)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
