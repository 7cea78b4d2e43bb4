"""Readers on serial ports."""
