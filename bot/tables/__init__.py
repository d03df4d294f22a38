"""Tables: lobbies, seats, turns and clocks. Nothing here knows about Discord, or words a sentence."""

from bot.tables.runtime import listeners

listeners.connect()
