"""Draws a frame as a few meshes over one atlas of letters, discs and small pictures.

A Kivy instruction for each shape is a draw call for each shape, and a board has some 500. The discs also
give smooth corners and lines without multisampling, which would double the cost of a frame.
"""

from array import array
from collections.abc import Callable, Hashable, Sequence
from itertools import takewhile
from math import hypot, sqrt
from typing import Any

from kivy.graphics import InstructionGroup, Mesh, RenderContext

from companion.kiosk.render.atlas import Atlas, Edges, Full, Sprite
from companion.kiosk.render.theme import WHITE, Colour
from companion.typeset.drawing import Bitmap, text_bitmap
from companion.typeset.fonts import Face
from companion.typeset.shaping import shape

Point = tuple[float, float]

FORMAT = [(b"vPosition", 2, "float"), (b"vTexCoords0", 2, "float"), (b"vColour", 4, "float")]
QUAD = 32  # floats
MOST_QUADS = 8000  # in one mesh, whose indices have 16 bits
INDICES = array("H", [4 * quad + corner for quad in range(MOST_QUADS) for corner in (0, 1, 2, 2, 3, 0)])
VERTEX_SHADER = """
$HEADER$
attribute vec4 vColour;
void main() {
    frag_color = vColour;
    tex_coord0 = vTexCoords0;
    gl_Position = projection_mat * modelview_mat * vec4(vPosition, 0.0, 1.0);
}
"""
# A bitmap's colours are multiplied by their alpha, and Kivy's blending would multiply them again.
FRAGMENT_SHADER = """
$HEADER$
void main() {
    gl_FragColor = frag_color;
    if (tex_coord0.x >= 0.0) {
        vec4 texel = texture2D(texture0, tex_coord0);
        gl_FragColor *= vec4(texel.rgb / max(texel.a, 0.001), texel.a);
    }
}
"""
SOLID = (-1.0, -1.0, -1.0, -1.0)  # in place of a sprite's place in its texture, for plain colour


def new_context() -> Any:
    """What a batch's instructions must be added to."""
    context = RenderContext(use_parent_projection=True, use_parent_modelview=True)
    context.shader.vs, context.shader.fs = VERTEX_SHADER, FRAGMENT_SHADER
    return context


class Batch:
    """Takes pixels, from the bottom left. Shapes are drawn in the order given."""

    _atlas: Atlas | None = None  # shared, so that the next frame finds its letters ready

    def __init__(self, width: int, height: int) -> None:
        self.instructions = InstructionGroup()
        if not Batch._atlas or Batch._atlas.screen != (width, height):
            Batch._atlas = Atlas((width, height))
        self.atlas = Batch._atlas
        self.atlas.make_room()
        self.shapes: list[bytes] = []  # their vertices, for the mesh in hand; each mesh has a new list

    def box(self, edges: Edges, radius: int, colour: Colour) -> None:
        left, bottom, right, top = edges
        radius = int(min(radius, (right - left) / 2, (top - bottom) / 2))
        if radius < 1:
            self._append(_quad(edges, SOLID, colour))
        else:
            disc = self.sprite(_disc, radius)
            self._append(_rounded(edges, radius, disc.uv, colour), disc.texture)

    def rules(self, edges: Edges, parts: int, thickness: int, colour: Colour) -> None:
        left, bottom, right, top = edges
        for part in range(1, parts):
            y = round(top - part * (top - bottom) / parts)
            self._append(_quad((left, y - thickness, right, y), SOLID, colour))

    def line(self, start: Point, end: Point, radius: float, colour: Colour) -> None:
        self._append(_line(start, end, radius, self.sprite(_cross_section, radius).uv, colour))

    def fill(self, points: Sequence[Point], colour: Colour) -> None:
        self._append(_fill(points, colour))

    def letters(self, face: Face, text: str, pixels: int, at: tuple[int, int], colour: Colour) -> None:
        """`at` is where the baseline starts."""
        # One white sprite serves for every colour, unless a tint would spoil an emoji.
        has_emoji = any(run.source.coloured for run in shape(face, text).runs)
        ink, tint = (colour, (1, 1, 1, colour[3])) if has_emoji else (WHITE, colour)
        sprite = self.sprite(_letters, face, text, pixels, ink)
        right, down = sprite.offset
        self.paste(sprite, at[0] + right, at[1] - down - sprite.height, tint)

    def sprite(self, draw: Callable[..., Bitmap], *args: Hashable) -> Sprite:
        """`draw(*args)`, unless that is at hand. Paste it before asking for another."""
        try:
            return self.atlas.sprite(draw, *args)
        except Full:  # within one frame, whose meshes still need the old one
            self.flush()
            self.atlas = Batch._atlas = Atlas(self.atlas.screen)
            return self.atlas.sprite(draw, *args)

    def paste(self, sprite: Sprite, left: float, bottom: float, tint: Colour) -> None:
        edges = (left, bottom, left + sprite.width, bottom + sprite.height)
        self._append(_quad(edges, sprite.uv, tint), sprite.texture)

    def image(self, edges: Edges, texture: Any) -> None:
        left, bottom, _, _, right, top, _, _ = texture.tex_coords
        self._append(_quad(edges, (left, bottom, right, top), WHITE), texture)

    def add(self, instruction: Any) -> None:
        self.flush()
        self.instructions.add(instruction)

    def flush(self) -> None:
        vertices, self.shapes = array("f", b"".join(self.shapes)), []
        for start in range(0, len(vertices), MOST_QUADS * QUAD):
            self._add_mesh(vertices[start : start + MOST_QUADS * QUAD], self.atlas.texture)

    def _append(self, quads: list[float], texture: Any = None) -> None:
        if texture is None or texture is self.atlas.texture:
            self.shapes.append(array("f", quads).tobytes())
        else:
            self.flush()
            self._add_mesh(array("f", quads), texture)

    def _add_mesh(self, vertices: "array[float]", texture: Any) -> None:
        indices = INDICES[: len(vertices) // QUAD * 6]
        self.instructions.add(
            Mesh(vertices=vertices, indices=indices, fmt=FORMAT, mode="triangles", texture=texture)
        )


def _disc(radius: int) -> Bitmap:
    """Only its rim is worked out, and only a quarter of that."""
    rows = []
    for y in range(radius):
        solid = int(sqrt(max(0, (radius - 1) ** 2 - (y + 1) ** 2)))
        rim = (radius + 0.55 - hypot(x + 0.5, y + 0.5) for x in range(solid, radius))
        half = b"\xff" * solid + bytes(round(255 * min(1, part)) for part in takewhile(lambda p: p > 0, rim))
        rows.append(half[::-1].rjust(radius, b"\0") + half.ljust(radius, b"\0"))
    return _white(2 * radius, 2 * radius, b"".join([*reversed(rows), *rows]))


def _cross_section(radius: float) -> Bitmap:
    """Of a line and a pixel on each side, in steps much finer than pixels."""
    offsets = ((radius + 1) * abs(step - 31.5) / 32 for step in range(64))
    return _white(64, 1, bytes(round(255 * min(1.0, max(0.0, radius + 0.5 - x))) for x in offsets))


def _white(width: int, height: int, alpha: bytes) -> Bitmap:
    rgba = bytearray(4 * len(alpha))
    rgba[0::4] = rgba[1::4] = rgba[2::4] = rgba[3::4] = alpha
    return Bitmap(width, height, bytes(rgba))


def _letters(face: Face, text: str, pixels: int, colour: Colour) -> Bitmap:
    return text_bitmap(shape(face, text).runs, pixels, colour[:3])


def _quad(edges: Edges, uv: Edges, colour: Colour) -> list[float]:
    (left, bottom, right, top), (u0, v0, u1, v1), (r, g, b, a) = edges, uv, colour
    return [
        left, bottom, u0, v0, r, g, b, a,
        right, bottom, u1, v0, r, g, b, a,
        right, top, u1, v1, r, g, b, a,
        left, top, u0, v1, r, g, b, a,
    ]  # fmt: skip


def _rounded(edges: Edges, r: int, disc: Edges, colour: Colour) -> list[float]:
    """Three solid bands, and a quarter of a disc in each corner."""
    (left, bottom, right, top), (u0, v0, u1, v1) = edges, disc
    u, v = (u0 + u1) / 2, (v0 + v1) / 2
    quads = _quad((left, bottom + r, right, top - r), SOLID, colour)
    for low, high, v_low, v_high in ((bottom, bottom + r, v0, v), (top - r, top, v, v1)):
        quads += _quad((left, low, left + r, high), (u0, v_low, u, v_high), colour)
        quads += _quad((left + r, low, right - r, high), SOLID, colour)
        quads += _quad((right - r, low, right, high), (u, v_low, u1, v_high), colour)
    return quads


def _line(start: Point, end: Point, radius: float, cross_section: Edges, colour: Colour) -> list[float]:
    """Its cross-section, stretched along it."""
    near, v0, far, v1 = cross_section
    (x0, y0), (x1, y1), v = start, end, (v0 + v1) / 2
    scale = (radius + 1) / (hypot(x1 - x0, y1 - y0) or 1)
    dx, dy = (y0 - y1) * scale, (x1 - x0) * scale
    corners = (
        (x0 - dx, y0 - dy, near),
        (x1 - dx, y1 - dy, near),
        (x1 + dx, y1 + dy, far),
        (x0 + dx, y0 + dy, far),
    )
    return [value for corner in corners for value in (*corner, v, *colour)]


def _fill(points: Sequence[Point], colour: Colour) -> list[float]:
    fan = ((points[0], points[index], points[index + 1], points[0]) for index in range(1, len(points) - 1))
    return [value for corners in fan for corner in corners for value in (*corner, *SOLID[:2], *colour)]
