"""Running a table: its lobby, its rules, its host, changes of player, and closing it."""
