"""One game's history, as pure data: its events, moves, line-up and notes, and what has been shown."""
