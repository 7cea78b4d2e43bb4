"""Eco Crazy's computer players."""

from companion.autoplay.bots import Bots
from companion.games.eco.bots import strategies
from companion.games.eco.bots.report import EcoReport

PART = Bots(
    {"random": strategies.random, "easy": strategies.easy, "hard": strategies.hard},
    listed=("place", "act"),
    pauses={"bid": 0.3, "offer": 0.6},
    report=EcoReport,
)
