"""What Kabu Game asks at the bottom of the board: the roll, the cards and the trades."""
