"""Released names that the bot itself no longer uses. `bot/old_names.py` serves them at their old paths."""
