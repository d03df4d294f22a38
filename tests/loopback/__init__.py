"""A stand-in for Discord on loopback, for the real process."""
