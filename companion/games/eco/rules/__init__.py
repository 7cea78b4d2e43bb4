"""Eco Crazy's rules and nothing else: no I/O, clock, randomness or wording."""
