"""Hints, and the reasons for the computers' moves."""
