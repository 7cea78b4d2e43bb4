"""Setting up a game: its players, edition and options."""
