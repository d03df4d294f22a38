"""Slash commands and buttons: thin, and all behind one guard."""
