"""What every message is made of: its language, names, options and drafts."""
