"""Redraws only what has moved. That matters where the processor draws, and pays for every pixel."""

import os
from collections.abc import Iterable
from math import ceil, floor

from kivy.core.window import Window
from kivy.graphics import opengl as gl

from companion.kiosk.atlas import Edges

PASS_PIXELS = 15_000  # cost about as much as going through the frame's meshes once more


def keeps_frames() -> bool:
    """Mesa's software renderer has one buffer on X11. A GPU swaps several, and needs no help."""
    return os.environ.get("SDL_VIDEODRIVER") == "x11" and b"llvmpipe" in gl.glGetString(gl.GL_RENDERER)


def redraw(boxes: Iterable[Edges]) -> None:
    gl.glEnable(gl.GL_SCISSOR_TEST)
    for left, bottom, right, top in merged(boxes):
        x, y = floor(left) - 1, floor(bottom) - 1
        gl.glScissor(x, y, ceil(right) + 1 - x, ceil(top) + 1 - y)
        draw()
    gl.glDisable(gl.GL_SCISSOR_TEST)


def draw() -> None:
    """The window's own drawing also clears depth and stencil buffers, which we never use."""
    gl.glClearColor(*Window.clearcolor)
    gl.glClear(gl.GL_COLOR_BUFFER_BIT)
    Window.render_context.draw()


def merged(boxes: Iterable[Edges]) -> list[Edges]:
    kept: list[Edges] = []
    for box in boxes:
        near = [each for each in kept if _area(around((box, each))) < _area(box) + _area(each) + PASS_PIXELS]
        kept = [*(each for each in kept if each not in near), around((box, *near))]
    return kept


def around(boxes: Iterable[Edges]) -> Edges:
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    return (min(lefts), min(bottoms), max(rights), max(tops))


def _area(box: Edges) -> float:
    return (box[2] - box[0]) * (box[3] - box[1])
