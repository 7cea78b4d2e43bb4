"""Amending an entry: the ways in, the board as it was then, and the preview."""
