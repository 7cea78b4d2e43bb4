"""Plays a game again with one entry changed."""
