"""What a phone asks of the whole table: to go back, to end or change the game, or to fill a seat."""
