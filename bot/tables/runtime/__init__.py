"""Applying changes to stored tables, and carrying out what falls due."""
