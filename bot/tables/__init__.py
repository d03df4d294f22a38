"""Tables: lobbies, seats, turns and clocks. Nothing here knows about Discord."""
