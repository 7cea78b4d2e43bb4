"""The pages that teach a game, and the lessons of a guided one."""
