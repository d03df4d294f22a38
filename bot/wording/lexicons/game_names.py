"""The games' names, as people type them."""

from bot.tables.parsing.phrases import tokens_of
from bot.wording.game.house_rules import game_name
from bot.wording.text.language import LANGUAGES, speaking
from engine import GAMES


def game_named(text: str) -> str | None:
    """By its option's value, or by its name in any language."""
    wanted = tokens_of(text.replace("&", " and "))
    for language in LANGUAGES:
        with speaking(language):
            for game in GAMES:
                if wanted in (tokens_of(game), tokens_of(game_name(game))):
                    return game
    return None
