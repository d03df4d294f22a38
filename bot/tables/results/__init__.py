"""What finished games add up to: ratings, standings and reviews."""
