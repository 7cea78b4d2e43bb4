"""Eco Crazy's computer players."""

from companion.autoplay.bots import Bots
from companion.games.eco.bots import reasons, strategies
from companion.games.eco.bots.report import EcoReport
from companion.games.eco.rules import view

PART = Bots(
    {
        "random": strategies.random,
        "easy": strategies.easy,
        "hard": strategies.hard,
        "hint": strategies.hint,
    },
    known=view.known,
    pauses={"bid": 0.3, "offer": 0.6},
    explain=reasons.explain,
    report=EcoReport,
)
