"""Everything that players read, kept apart from the handlers."""
