"""Who is at a table, whether they are still there, and what they have yet to be told."""
