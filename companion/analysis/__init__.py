"""Why a game was won and lost: everyone's chances, the decisions that mattered, and luck."""
