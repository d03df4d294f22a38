"""The Discord bot: tables, wording, delivery and the command line."""

from bot import old_names

old_names.install()
