"""Amending an entry: the Log's entries, the board as it was then, and the preview."""
