"""The running game: the one writer, undo and the seats."""
