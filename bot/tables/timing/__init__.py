"""Waiting for people: alerts, quiet hours, and whose time is running."""
