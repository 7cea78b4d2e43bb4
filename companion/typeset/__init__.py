"""Fonts, and the shaping, measuring and wrapping of text."""
