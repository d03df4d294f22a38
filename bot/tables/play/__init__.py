"""Taking turns: the choices on offer, plays and plans."""
