"""Turns rectangles, text and pictures into a frame."""
