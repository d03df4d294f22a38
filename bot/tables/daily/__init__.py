"""The daily deal: one short game a day, the same for everyone, at a table that nothing else knows of."""
