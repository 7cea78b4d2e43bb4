"""The pages behind Past games: one game, its moves, everyone's wins, and two editions compared."""
