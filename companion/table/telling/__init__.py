"""A game as people are told it: its story, lessons, charts and ledger."""
