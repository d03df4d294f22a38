"""Commands' descriptions and choices in each language. Their names stay, so that help holds everywhere."""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Part

from bot.wording.text.language import ENGLISH, language_of, speaking, verbatim
from bot.wording.text.options import CHOICE_NAMES

_DESCRIPTIONS = (Part.command_description, Part.group_description, Part.parameter_description)


class Translator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if language_of(str(locale)) == ENGLISH:
            return None
        with speaking(str(locale)):
            if context.location is Part.choice_name:
                return verbatim(CHOICE_NAMES.get(string.message, string.message))
            return verbatim(string.message) if context.location in _DESCRIPTIONS else None
