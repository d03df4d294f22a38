"""Reduces a player's name to text that the font can draw."""

import unicodedata
from functools import lru_cache

from engine import Colour
from rendering.lettering import can_draw
from rendering.scene import Scene

_LONGEST_NAME = 128
"""In code points: Discord allows 32 characters, but does not count as Python does."""


def _drawable_form(character: str) -> str:
    """The character, its bare letter where only the accent is missing, a space, or nothing."""
    category = unicodedata.category(character)
    if character.isspace():
        return " "
    # Accents that could join a letter already have. The rest would pile up over other text.
    if category[0] in "MC":
        return ""
    for form in (character, unicodedata.normalize("NFD", character)[0]):
        if can_draw(form):
            return form
    return " "


@lru_cache(maxsize=4096)
def drawable(name: str) -> str:
    """The name without what cannot be drawn; empty if too little is left to know it by."""
    plain = unicodedata.normalize("NFKC", name)
    kept = " ".join("".join(map(_drawable_form, plain)).split())
    letters, kept_letters = (sum(map(str.isalnum, text)) for text in (plain, kept))
    whole = kept == plain.strip()
    return kept if whole or kept_letters >= 3 or 2 * kept_letters > letters else ""


def shown_name(scene: Scene, colour: Colour) -> str:
    return drawable(dict(scene.names).get(colour, "")[:_LONGEST_NAME]) or scene.words.colours[colour]
