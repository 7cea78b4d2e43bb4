"""Kabu Game's computer players."""

from companion.autoplay.bots import Bots
from companion.games.kabu.bots import reasons, strategies
from companion.games.kabu.bots.report import KabuReport
from companion.games.kabu.rules import view

PART = Bots(
    {"random": strategies.random, "easy": strategies.easy, "hard": strategies.hard},
    known=view.known,
    pauses={"done": 0.4, "trade": 1.2},
    explain=reasons.explain,
    report=KabuReport,
)
