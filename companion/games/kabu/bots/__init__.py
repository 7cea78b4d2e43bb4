"""Kabu Game's computer players."""

from companion.autoplay.bots import Bots
from companion.games.kabu.bots import strategies
from companion.games.kabu.bots.report import KabuReport

PART = Bots(
    {"random": strategies.random, "easy": strategies.easy, "hard": strategies.hard},
    pauses={"done": 0.4, "trade": 1.2},
    report=KabuReport,
)
