"""What the reader makes of a text, for someone who speaks a language."""

from bot.tables.parsing.plays import read
from bot.wording.game.plays import action_label
from bot.wording.lexicons.play_words import readers_vocabulary
from bot.wording.text.language import speaking

ASKS, REFUSES = "asks", "refuses"


def understood(seat, text, language="en", *, players=None, discarding=False):
    with speaking(language):
        return read(seat, text, readers_vocabulary(players or {}), discarding=discarding)


def laid(seat, text, language="en", **more):
    found = understood(seat, text, language, **more)
    return found.actions[0] if found.is_sure else None


def offered(seat, text, language="en", **more):
    found = understood(seat, text, language, **more)
    assert not found.is_sure, text
    return [action_label(seat, action) for action in found.actions]


def outcome(seat, text, language="en", **more):
    found = understood(seat, text, language, **more)
    if found.is_sure:
        return action_label(seat, found.actions[0])
    return REFUSES if found.refusal else ASKS
