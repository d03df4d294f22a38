"""Tables: lobbies, seats, turns and clocks. Nothing here knows about Discord, or words a sentence.

Each group of a table's fields is written by one module, which docs/contributing.md names.
"""

# These listen to events, so they must be loaded whichever module is used.
from bot.tables import invitations, plans, ratings, seats, stopping

__all__ = ["invitations", "plans", "ratings", "seats", "stopping"]
