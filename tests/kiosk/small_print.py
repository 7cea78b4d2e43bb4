"""Finds text inside the kiosk's pictures that is too small to read from a seat."""

from contextlib import contextmanager, nullcontext
from functools import cache

from companion.art.lettering import screen_lettering
from companion.art.pen import Pen
from companion.typeset.fonts import STANDARD


class MeasuringPen(Pen):
    def __init__(self, words, font):
        super().__init__(screen_lettering(font), words, {})
        self.scale, self.sizes = 1, []

    @contextmanager
    def at(self, x, y, degrees=0, scale=1):
        self.scale *= scale
        yield
        self.scale /= scale

    def icon(self, *_):
        pass

    def _clip(self, path):
        return nullcontext()

    def _paint(self, *_):
        pass

    def _write(self, runs, x, baseline, font, size):
        text = "".join(run for run, _ in runs)
        if any(map(str.isalnum, text)):  # a player's shape is not read
            self.sizes.append((text, size * self.scale))


def watch_print(ui, monkeypatch):
    """Returns a list that gains each text under 14 px in a picture, from now on."""
    from companion.kiosk.render.painter import Painter

    found, paste = [], Painter._paste

    @cache
    def sizes(picture):
        picture.draw(pen := MeasuringPen(ui.kiosk.host.words, STANDARD))
        return pen.sizes

    def measuring(p, rect, gallery, picture, degrees, tint):
        covered = paste(p, rect, gallery, picture, degrees, tint)
        scale = covered.w / picture.box.turned(degrees)[0]
        found.extend((text, round(size * scale, 1)) for text, size in sizes(picture) if size * scale < 14)
        return covered

    monkeypatch.setattr(Painter, "_paste", measuring)
    return found
