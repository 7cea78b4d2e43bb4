"""Turns a game's pictures into pixels, at the very size and angle at which they are shown."""

from collections import OrderedDict
from typing import Any, NamedTuple

from kivy.graphics.texture import Texture

from companion.art import raster
from companion.art.gallery import Gallery
from companion.art.part import Picture
from companion.art.raster import available as available
from companion.kiosk.lettering import Font, Mask
from companion.kiosk.rect import Rect


class Drawing(NamedTuple):
    gallery: Gallery
    picture: Picture
    width: int
    height: int
    degrees: float
    font: Font


def fit(picture: Picture, rect: Rect, degrees: float) -> Rect:
    width, height = picture.box.turned(degrees)
    scale = max(0, min(rect.w / width, rect.h / height))
    return rect.middle(width * scale, height * scale)


def mask(drawing: Drawing) -> Mask:
    gallery, picture, width, height, degrees, font = drawing
    rgba = raster.render(gallery, picture, (width, height), (font.regular, font.bold), degrees)
    return Mask(width, height, rgba, coloured=True)


class Textures:
    """Keeps the large pictures that were used last."""

    def __init__(self, most_pixels: int) -> None:
        self._most_pixels = most_pixels
        self._kept: OrderedDict[Drawing, Any] = OrderedDict()

    def get(self, drawing: Drawing) -> Any:
        if drawing in self._kept:
            self._kept.move_to_end(drawing)
            return self._kept[drawing]
        texture = self._kept[drawing] = Texture.create(size=(drawing.width, drawing.height), colorfmt="rgba")
        texture.min_filter = texture.mag_filter = "nearest"
        texture.blit_buffer(mask(drawing).ink, colorfmt="rgba")
        while sum(kept.width * kept.height for kept in self._kept) > self._most_pixels:
            self._kept.popitem(last=False)
        return texture


TEXTURES = Textures(1_500_000)  # 6 MB
