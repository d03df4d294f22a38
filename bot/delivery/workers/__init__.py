"""Slow work, kept off the event loop: drawing, replays and reviews."""
