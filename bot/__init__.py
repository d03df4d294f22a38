"""The Discord bot: tables, wording, delivery and the command line."""
