"""A seeded random walk: six people do anything at all, and what must always hold is checked."""
