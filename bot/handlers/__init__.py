"""Slash commands and buttons: each makes one call to tables, and one to delivery."""
