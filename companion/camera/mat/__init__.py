"""Reads the cards and dials on the mat."""
