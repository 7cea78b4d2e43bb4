"""What a game's board is built from."""
