"""The dice screen and its sub-pages."""
