"""Finds the lines of a frame that run into each other, or off the screen."""

from itertools import combinations
from typing import NamedTuple
from unittest.mock import patch

from companion.typeset import shaping


class Line(NamedTuple):
    text: str
    size: int  # like the edges, in pixels
    left: float
    bottom: float
    right: float
    top: float


def lines_of(ui):
    """Every line that shows once the animations have ended, readings included."""
    from companion.kiosk.render.batch import Batch

    lines, letters, box = [], Batch.letters, Batch.box

    def noting_letters(batch, face, text, pixels, at, colour):
        words, (x, y) = text.strip(), at
        left = x + pixels * shaping.width(face, text[: text.index(words)])
        right = left + pixels * shaping.width(face, words)
        lines.append(Line(words, pixels, left, y - 0.05 * pixels, right, y + 0.78 * pixels))
        letters(batch, face, text, pixels, at, colour)

    def noting_box(batch, edges, radius, colour):
        """A notice or a question is meant to hide what lies under it."""
        lines[:] = [line for line in lines if not _meet(line[2:], edges)]
        box(batch, edges, radius, colour)

    ui.settle()
    Batch._atlas.drawn.clear()  # or reused calls would not reach the batch
    with patch.multiple(Batch, letters=noting_letters, box=noting_box):
        ui.screenshot()
    ui.kiosk.repaint()
    return lines


def clashes(lines, size):
    outside = [
        (line.text,) for line in lines if min(*line[2:4], size[0] - line.right, size[1] - line.top) < -1
    ]
    return outside + [(a.text, b.text) for a, b in combinations(lines, 2) if _meet(a[2:], b[2:])]


def _meet(a, b):
    return min(min(a[2], b[2]) - max(a[0], b[0]), min(a[3], b[3]) - max(a[1], b[1])) > 1.5
