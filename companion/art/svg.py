"""The pen's SVG backend, for the phones. It uses no style sheet, script or link, so any page may show it."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from html import escape

from companion.art.gallery import Gallery, gallery
from companion.art.geometry import Path
from companion.art.lettering import BOLD, screen_lettering
from companion.art.palette import Colour
from companion.art.pen import Pen, Runs
from companion.text.words import Language
from companion.typeset.fonts import STANDARD

FAMILIES = "BIZ UDPGothic,Hiragino Sans,sans-serif"
NOT_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def svg(game: str, edition: object, id: str, lang: Language) -> bytes | None:
    """None if there is no such picture. Any thread may call it."""
    pictures = gallery(game, edition, lang)
    picture = pictures.find(id)
    if not picture:
        return None
    picture.draw(pen := SvgPen(pictures))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{_numbers(picture.box)}" xml:lang="{lang}"'
        f' fill-rule="evenodd" stroke-linejoin="round" font-family="{FAMILIES}"'
        f' text-rendering="geometricPrecision">{"".join(pen.elements)}</svg>'
    ).encode()


class SvgPen(Pen):
    def __init__(self, pictures: Gallery) -> None:
        super().__init__(screen_lettering(STANDARD), pictures.w, pictures.icons)
        self.elements: list[str] = []

    @contextmanager
    def at(self, x: float, y: float, degrees: float = 0, scale: float = 1) -> Iterator[None]:
        turn = f" rotate({degrees:g})" if degrees else ""
        self.elements.append(f'<g transform="translate({_numbers((x, y))}){turn} scale({scale:.4g})">')
        yield
        self.elements.append("</g>")

    @contextmanager
    def _clip(self, path: Path) -> Iterator[None]:
        id = f"c{len(self.elements)}"
        self.elements.append(
            f'<clipPath id="{id}"><path d="{_data(path)}"/></clipPath><g clip-path="url(#{id})">'
        )
        yield
        self.elements.append("</g>")

    def _paint(self, path: Path, fill: Colour | None, edge: Colour | None, width: float) -> None:
        inside = f"#{fill.code}" if fill else "none"
        stroke = f' stroke="#{edge.code}" stroke-width="{width:.3g}"' if edge else ""
        self.elements.append(f'<path d="{_data(path)}" fill="{inside}"{stroke}/>')

    def _write(self, runs: Runs, x: float, baseline: float, font: str, size: float) -> None:
        """Each run is given its printed length, so that it fits in whatever font the phone has."""
        weight = ' font-weight="bold"' if font == BOLD else ""
        for text, fill in runs:
            # SVG drops the spaces at either end.
            start = x + self.lettering.measure(text[: len(text) - len(text.lstrip())], font) * size
            if length := self.lettering.measure(text.strip(), font) * size:
                self.elements.append(
                    f'<text x="{start:.4g}" y="{baseline:.4g}" font-size="{size:.3g}"{weight}'
                    f' fill="#{fill.code}" textLength="{length:.4g}" lengthAdjust="spacingAndGlyphs">'
                    f"{escape(NOT_XML.sub('?', text.strip()))}</text>"
                )
            x += self.lettering.measure(text, font) * size


def _data(path: Path) -> str:
    return "".join(letter + _numbers(numbers) for step in path for letter, numbers in _plain(*step))


def _plain(letter: str, numbers: Sequence[float]) -> Path:
    """A step in SVG's own commands, which have no circle or rectangle."""
    match letter, numbers:
        case "O", (x, y, r):
            halves = [("a", (r, r, 0, 0, 0, across, 0)) for across in (2 * r, -2 * r)]
            return [("M", (x - r, y)), *halves, ("z", ())]
        case "R", (x, y, w, h):
            return [("M", (x, y)), ("h", (w,)), ("v", (h,)), ("h", (-w,)), ("z", ())]
        case "R", (x, y, w, h, r):
            sides = [("h", (w - 2 * r,)), ("v", (h - 2 * r,)), ("h", (2 * r - w,)), ("v", (2 * r - h,))]
            corners = [("a", (r, r, 0, 0, 1, *to)) for to in ((r, r), (-r, r), (-r, -r), (r, -r))]
            around = [step for pair in zip(sides, corners, strict=True) for step in pair]
            return [("M", (x + r, y)), *around, ("z", ())]
    return [(letter, numbers)]


def _numbers(numbers: Sequence[float]) -> str:
    return " ".join(f"{round(number, 2):g}" for number in numbers)
