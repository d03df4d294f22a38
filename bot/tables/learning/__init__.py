"""Teaching the game: tips during a first game, and the positions of the lesson."""
