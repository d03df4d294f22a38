"""Bringing each audience of a table up to what is stored."""
