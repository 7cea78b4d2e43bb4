"""Teaches Eco Crazy."""

from companion.core.guide import Guide
from companion.games.eco.guide.lessons import LESSONS, OPENING
from companion.games.eco.guide.pieces import decks, layout
from companion.games.eco.guide.steps import steps

PART = Guide(steps, decks, layout, LESSONS, OPENING)
