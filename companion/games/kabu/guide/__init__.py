"""Teaches Kabu Game."""

from companion.core.guide import Guide
from companion.games.kabu.guide.lessons import LESSONS, OPENING
from companion.games.kabu.guide.pieces import decks, layout
from companion.games.kabu.guide.steps import steps

PART = Guide(steps, decks, layout, LESSONS, OPENING)
