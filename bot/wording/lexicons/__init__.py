"""The words that people may type in each language, for `bot.tables.parsing` to read by."""
