"""Reads an ordinary die in its tray."""
