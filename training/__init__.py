"""Trains the hard player's network by self-play. Run as `python -m training`; not part of the bot."""
