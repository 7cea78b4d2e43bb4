"""Work beside the game: supervised threads, the pipe that wakes them, and worker processes."""
