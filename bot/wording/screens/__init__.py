"""Messages that show a table as it stands, and the answers to what is done there."""
