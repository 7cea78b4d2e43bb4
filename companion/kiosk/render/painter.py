"""Draws one frame. A screen is painted afresh after each change, so it can never show a stale figure.

Only what can be tapped is a widget: a widget for each figure would make a Pi wait after every tap.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import wraps
from itertools import pairwise
from typing import Any, Concatenate, Literal, NamedTuple, ParamSpec, TypeVar, cast

from kivy.graphics import PopMatrix, PushMatrix

from companion.art import raster
from companion.art.gallery import Gallery, icon_gallery
from companion.art.part import Picture
from companion.art.pen import BASELINE
from companion.kiosk.render import ruby, sunburst, theme
from companion.kiosk.render.atlas import Drawn, Edges
from companion.kiosk.render.batch import Batch
from companion.kiosk.render.fitting import (
    LARGE,
    LEAST_ENLARGED,
    SMALLEST,
    Line,
    Type,
    enlarged,
    fit_line,
    fit_paragraph,
)
from companion.kiosk.render.fitting import Span as Span
from companion.kiosk.render.motion import Animation, Motion, Mover
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.ruby import Ruby
from companion.kiosk.render.style import USUAL, Style
from companion.kiosk.render.theme import Colour
from companion.typeset.fonts import Font
from companion.typeset.wrapping import JAPANESE

Align = Literal["left", "centre", "right"]
Press = Callable[[], object]
ALIGNMENTS = {"left": 0, "centre": 0.5, "right": 1}
LEADING = 1.25
AT_REST = float("inf")

P = ParamSpec("P")
R = TypeVar("R")


class Look(NamedTuple):
    fill: Colour
    text: Colour = theme.TEXT
    sub: Colour = theme.MUTED
    border: Colour | None = None


PLAIN = Look(theme.KEY)
PRIMARY = Look(theme.GOLD, theme.INK, theme.INK)
CHOSEN = Look(theme.KEY, theme.GOLD, theme.TEXT, theme.GOLD)
DIMMED = Look(theme.SUNKEN, theme.FAINT, theme.FAINT)


class Target(NamedTuple):
    """Something to tap."""

    name: str
    rect: Rect
    press: Press
    repeats: bool  # is meant to be tapped twice running, like a digit
    edges: Edges


def cached(draw: Callable[Concatenate["Painter", P], R]) -> Callable[Concatenate["Painter", P], R]:
    """Later frames reuse what this drew, while its arguments are equal.

    So its picture must rest on them alone, and it must add nothing to tap.
    """

    @wraps(draw)
    def reusing(p: "Painter", /, *args: P.args, **kwargs: P.kwargs) -> R:
        batch, key = p._batch, (draw, p._type, p._style, args, *kwargs.items())
        known = batch.atlas.drawn.get(key)
        if known and known.rests_at <= p._time:
            batch.shapes += known.shapes
            p.texts += known.texts
            p.cut += known.cut
            p.sizes += known.sizes
            p._rests_at = max(p._rests_at, known.rests_at)
            return cast(R, known.result)
        mesh, start, texts, cut = batch.shapes, len(batch.shapes), len(p.texts), len(p.cut)
        outer, p._rests_at, sizes = p._rests_at, 0.0, len(p.sizes)
        result = draw(p, *args, **kwargs)
        # Not if it needed another texture, or still moves.
        if batch.shapes is mesh and p._rests_at <= p._time:
            drawn = Drawn(mesh[start:], p.texts[texts:], p.sizes[sizes:], p.cut[cut:], p._rests_at, result)
            batch.atlas.drawn[key] = drawn
        p._rests_at = max(outer, p._rests_at)
        return result

    return reusing


class Painter:
    def __init__(
        self, width: int, height: int, font: Font, time: float = AT_REST, style: Style = USUAL
    ) -> None:
        """`time` is the seconds since the scene began: a move, or a moment."""
        self.portrait = height > width
        self.large = style.large  # text grows to fill its rectangle, so a screen should show less
        self.roomy = style.roomy(width, height)  # the area is about 1100×640, so a screen can show more
        self.smallest = LARGE if self.large else SMALLEST  # the size to lay out small print for
        self.unit = style.unit(width, height)
        self.ruby = style.ruby  # the height that a reading needs above its word
        self.area = Rect(0, 0, width / self.unit, height / self.unit)
        self.targets: list[Target] = []
        self.texts: list[str] = []
        self.sizes: list[tuple[str, float]] = []  # of each span, as it was drawn
        self.cut: list[str] = []  # what did not fit
        self.motion = Motion(time)
        self._type = Type(font, self.unit)
        self._batch = Batch(width, height)
        self._time = time
        self._rests_at = 0.0  # when the last animation in the cached call under way ends
        self._style = style
        if self.large:
            self.box(self.area, theme.NIGHT, 0)

    def finish(self) -> Any:
        """The frame's instructions, for a context from `batch.new_context`."""
        self._batch.flush()
        return self._batch.instructions

    def _edges(self, rect: Rect) -> Edges:
        (x, y, w, h), unit, height = rect, self.unit, self.area.h
        return (
            round(x * unit),
            round((height - y - h) * unit),
            round((x + w) * unit),
            round((height - y) * unit),
        )

    def _point(self, x: float, y: float) -> tuple[float, float]:
        return (x * self.unit, (self.area.h - y) * self.unit)

    # Shapes

    @cached
    def box(
        self, rect: Rect, fill: Colour, radius: float = 8, border: Colour | None = None, line: float = 2
    ) -> None:
        if border:
            self._batch.box(self._edges(rect), round(radius * self.unit), border)
            rect, radius = rect.inset(line), max(0, radius - line)
        self._batch.box(self._edges(rect), round(radius * self.unit), self._style.fill(fill))

    @cached
    def panel(self, rect: Rect, stripe: Colour, border: Colour | None = None) -> None:
        """A panel with a coloured top edge, or a border all round when it is the one in play."""
        if border:
            self.box(rect, theme.PANEL, border=border)
        else:
            self.box(rect._replace(h=20), stripe)
            self.box(rect._replace(y=rect.y + 4, h=rect.h - 4), theme.PANEL, 7)

    @cached
    def rules(self, rect: Rect, parts: int, colour: Colour) -> None:
        """Thin lines that cut a rectangle into rows."""
        self._batch.rules(self._edges(rect), parts, max(1, round(self.unit)), colour)

    @cached
    def disc(self, x: float, y: float, radius: float, fill: Colour) -> None:
        left, bottom, *_ = self._edges(Rect(x - radius, y - radius, 2 * radius, 2 * radius))
        pixels = round(radius * self.unit)
        self._batch.box((left, bottom, left + 2 * pixels, bottom + 2 * pixels), pixels, fill)

    @cached
    def polygon(self, points: tuple[tuple[float, float], ...], fill: Colour) -> None:
        """A convex one. The outline smooths its edges."""
        self._batch.fill([self._point(*point) for point in points], fill)
        self.line([*points, points[0]], fill, 0.6)

    def line(self, points: Sequence[tuple[float, float]], colour: Colour, width: float = 1) -> None:
        """It reaches `width` to each side."""
        for start, end in pairwise(points):
            self._batch.line(self._point(*start), self._point(*end), width * self.unit, colour)

    def image(self, rect: Rect, texture: Any) -> None:
        self._batch.image(self._edges(rect), texture)

    @cached
    def rays(self, rect: Rect, centre: tuple[float, float], colour: Colour, radius: float = 8) -> None:
        """A backdrop in that colour, with lighter rays that spread from `centre`."""
        self.box(rect, colour, radius)
        for ray in sunburst.rays(rect, centre, radius):
            self._batch.fill(
                [self._point(*point) for point in ray], sunburst.lighter(self._style.fill(colour))
            )

    # Pictures

    @cached
    def picture(self, rect: Rect, gallery: Gallery, id: str, degrees: float = 0) -> Rect | None:
        """As large as fits in the rectangle, turned clockwise. Returns what it covers: None if unknown."""
        picture = gallery.find(id)
        return self._paste(rect, gallery, picture, degrees, theme.WHITE) if picture else None

    @cached
    def icon(self, rect: Rect, name: str, colour: Colour, game: str | None = None) -> None:
        """One of the shared silhouettes, or of that game's."""
        gallery = icon_gallery(game)
        if picture := gallery.find(f"icon.{name}"):
            self._paste(rect, gallery, picture, 0, colour)

    def _paste(self, rect: Rect, gallery: Gallery, picture: Picture, degrees: float, tint: Colour) -> Rect:
        """It is drawn at the very size and angle at which it is shown."""
        across, down = picture.box.turned(degrees)
        scale = max(0, min(rect.w / across, rect.h / down))
        covered = rect.middle(across * scale, down * scale)
        # The size does not depend on the place, so that equal pictures share a sprite.
        size = round(covered.w * self.unit), round(covered.h * self.unit)
        if min(size) > 0:
            sprite = self._batch.sprite(raster.render, gallery, picture, size, self._type.font, degrees)
            left, bottom, *_ = self._edges(covered)
            self._batch.paste(sprite, left, bottom, tint)
        return covered

    # Motion

    def until(self, time: float) -> bool:
        """Whether the scene has not yet reached that time."""
        self._rests_at = max(self._rests_at, time)
        return self._time < time

    @contextmanager
    def animated(self, rect: Rect, animation: Animation, when: bool = True) -> Iterator[None]:
        """Move what is drawn inside, about the rectangle's centre. Keys stay put, and work from the start."""
        if not (when and self.until(animation.end)):
            yield
            return
        mover = Mover(animation, self._point(*rect.centre), self.unit)
        mover.advance(self._time)
        self._batch.add(PushMatrix())
        self._batch.add(mover.instruction)
        yield
        self._batch.add(PopMatrix())
        self.motion.add(mover)

    @contextmanager
    def still(self, unless: bool) -> Iterator[None]:
        """Hold back the animations inside, so that old news does not make its entrance again."""
        time, self._time = self._time, self._time if unless else AT_REST
        yield
        self._time = time

    # Text

    def width(self, span: Span, size: float) -> float:
        return self._type.width(span, size)

    def lines(self, span: Span, size: float, width: float) -> tuple[str, ...]:
        return self._type.lines(span, size, width)

    def text(
        self,
        rect: Rect,
        content: str | Sequence[Span],
        size: float = 16,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        bold: bool = False,
        least: float = SMALLEST,
        grows: bool = True,
    ) -> float:
        """One line, shrunk to fit, but never below `least`. Returns its width.

        Large text `grows` as far as the rectangle allows. The lines of one paragraph should not.
        """
        spans = (Span(content, bold=bold),) if isinstance(content, str) else tuple(content)
        return self._text(rect, spans, size, self._style.grown(size) if grows else size, colour, align, least)

    @cached
    def _text(
        self,
        rect: Rect,
        spans: tuple[Span, ...],
        size: float,
        grown: float,
        colour: Colour,
        align: Align,
        least: float,
    ) -> float:
        whole = "".join([span.text for span in spans if not span.icon])
        if not whole:
            return 0
        self.texts.append(whole)
        if grown > size:
            spans, size, least = enlarged(self._type, spans, size, grown, rect, least)
        line, rubies = self._with_readings(rect, spans, size, align, least)
        spans, size, cut = line
        if cut:
            self.cut.append(whole)
        x = rect.x + (rect.w - self._line_width(spans, size)) * ALIGNMENTS[align]
        # Spans of different sizes share a baseline.
        tallest, middle = max([self._type.size_of(span, size) for span in spans]), rect.centre[1]
        if rubies or (self.ruby and JAPANESE.search(whole) and rect.h >= tallest + self.ruby - 1):
            middle = max(middle, rect.y + self.ruby + tallest / 2 - 0.5)  # lines with no term keep in step
        for each in rubies:
            at = (
                round((x + each.x) * self.unit),
                self._baseline(middle - (tallest + self.ruby) / 2, self.ruby),
            )
            ink = self._style.ink(each.span.colour or colour)
            self._batch.letters(self._type.font.regular, each.kana, round(self.ruby * self.unit), at, ink)
        for span in spans:
            if span.icon:
                side = self._type.size_of(span, size)
                square = Rect(x, middle - side / 2, side, side)
                self.icon(square, span.icon, self._style.ink(span.colour or colour))
            elif span.text.strip():
                self.sizes.append((span.text, self._type.size_of(span, size)))
                face, pixels = self._type.font.face(span.bold), self._type.pixels(span, size)
                at = round(x * self.unit), self._baseline(middle, tallest)
                self._batch.letters(face, span.text, pixels, at, self._style.ink(span.colour or colour))
            x += self.width(span, size)
        return self._line_width(spans, size)

    def _line_width(self, spans: Sequence[Span], size: float) -> float:
        return sum(self.width(span, size) for span in spans)

    def _baseline(self, middle: float, size: float) -> int:
        return int((self.area.h - middle - BASELINE * size) * self.unit)

    def _with_readings(
        self, rect: Rect, spans: tuple[Span, ...], size: float, align: Align, least: float
    ) -> tuple[Line, list[Ruby]]:
        """The line shrinks to make room for them. Where there is none, its terms are spelt in kana."""
        plain, glossary = fit_line(self._type, spans, size, rect.w, least), self._style.glossary
        if not (glossary and self.has_terms(*(span.text for span in plain.spans))):
            return plain, []
        lower = int((rect.h - self.ruby + 1) / max(span.scale for span in spans))
        floor = min(plain.size, LEAST_ENLARGED) if self.large else SMALLEST
        if lower >= max(floor, min(least, size), 0.6 * plain.size):
            line = plain._replace(size=min(plain.size, lower))
            left = (self._line_width(line.spans, line.size) - rect.w) * ALIGNMENTS[align]
            rubies = [*ruby.over(self._type, glossary, line.spans, line.size, self.ruby)]
            if placed := ruby.spread(rubies, left, left + rect.w):
                return line, placed
        spelt = tuple(span._replace(text=glossary.in_kana(span.text)) for span in spans)
        line = fit_line(
            self._type,
            spelt,
            plain.size,
            rect.w,
            max(least, floor, 0.8 * plain.size),
        )
        return line if line.spans == spelt and not line.cut else plain, []

    def has_terms(self, *texts: str) -> bool:
        """Whether any of these would get a reading."""
        glossary = self._style.glossary
        return bool(glossary and any(any(glossary.find(text)) for text in texts))

    def stop_readings(self) -> None:
        """For the rest of this frame."""
        self._style, self.ruby = self._style._replace(glossary=None), 0

    @cached
    def paragraph(
        self,
        rect: Rect,
        text: str,
        size: float = 16,
        colour: Colour = theme.TEXT,
        align: Align = "left",
        bold: bool = False,
        leading: float = LEADING,
        least: float = SMALLEST,
    ) -> None:
        """Wrapped at words or phrases, shrunk to fit, and centred from top to bottom."""
        size = max(size, min(self._style.grown(size), int(rect.h)))
        above = self.ruby if self.has_terms(text) else 0
        lines, size, pitch = fit_paragraph(
            self._type, Span(text, bold=bold), size, leading, rect.w, rect.h, least, above
        )
        top = rect.y + (rect.h - len(lines) * pitch) / 2
        for index, line in enumerate(lines):
            row = Rect(rect.x, top + index * pitch, rect.w, pitch)
            self._text(row, (Span(line, bold=bold),), size, size, colour, align, least)

    # Things to tap

    def touch(self, rect: Rect, name: str, press: Press, repeats: bool = False) -> None:
        self.targets.append(Target(name, rect, press, repeats, self._edges(rect)))

    def key(
        self,
        rect: Rect,
        name: str,
        label: str | Sequence[Span],
        press: Press | None,
        sub: str = "",
        look: Look = PLAIN,
        size: float = 18,
        repeats: bool = False,
    ) -> None:
        """A button. `sub` says what it would bring. With nothing to `press`, it is dimmed."""
        frozen = label if isinstance(label, str) else tuple(label)
        self._key(rect, frozen, sub, look if press else DIMMED, size)
        if press:
            self.touch(rect, name, press, repeats)

    @cached
    def _key(self, rect: Rect, label: str | tuple[Span, ...], sub: str, look: Look, size: float) -> None:
        outline = theme.LINE if self.large and look is not DIMMED and look.fill[3] else None
        self.box(rect, look.fill, border=look.border or outline)
        inner = rect.inset(4, 2)
        if sub:
            small = SMALLEST
            lines = 2 if inner.h >= size + 2.6 * small and self.width(Span(sub), small) > inner.w else 1
            heights = [size * 1.2, small * LEADING * lines]
            # What is left goes to large text and to readings, in this order.
            wanted = (
                (1, (self.smallest - small) / 2 * lines),
                (0, self._style.grown(size) - size + self.ruby),
                (1, (self.smallest - small + self.ruby * self.has_terms(sub)) * lines),
            )
            for row, more in wanted:
                heights[row] += max(0, min(more, inner.h - 1 - sum(heights)))
            top, bottom = inner.middle(inner.w, sum(heights) + 1).rows(*heights, gap=1)
            self.text(top, label, size, look.text, "centre", bold=True)
            self.paragraph(bottom, sub, small, look.sub, "centre")
        elif isinstance(label, str):
            self.paragraph(inner, label, size, look.text, "centre", bold=True, leading=1.15)
        else:
            self.text(inner, label, size, look.text, "centre")
