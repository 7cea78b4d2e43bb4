"""The menu, and what it changes during a game."""
