"""Bringing the channel, the DMs and private panels up to what is stored."""
