"""One folder for each game. docs/developing/adding-a-game.md says what goes in it."""
