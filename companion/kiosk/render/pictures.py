"""Turns a game's pictures into pixels, at the very size and angle at which they are shown."""

from collections import OrderedDict
from typing import Any, NamedTuple

from kivy.graphics.texture import Texture

from companion.art import raster
from companion.art.gallery import Gallery
from companion.art.part import Picture
from companion.art.raster import available as available
from companion.kiosk.render.lettering import Font, Mask
from companion.kiosk.render.rect import Rect

MOST_SMALL = 200


class Drawing(NamedTuple):
    gallery: Gallery
    picture: Picture
    width: int
    height: int
    degrees: float
    font: Font


_small: OrderedDict[Drawing, Mask] = OrderedDict()
_textures: OrderedDict[Drawing, Any] = OrderedDict()


def fit(picture: Picture, rect: Rect, degrees: float) -> Rect:
    width, height = picture.box.turned(degrees)
    scale = max(0, min(rect.w / width, rect.h / height))
    return rect.middle(width * scale, height * scale)


def is_drawn(drawing: Drawing) -> bool:
    return drawing in _small or drawing in _textures


def small_mask(drawing: Drawing) -> Mask:
    """The latest are kept, so that an emptied atlas is soon filled again."""
    kept = _small[drawing] = _small.get(drawing) or mask(drawing)
    _small.move_to_end(drawing)
    if len(_small) > MOST_SMALL:
        _small.popitem(last=False)
    return kept


def mask(drawing: Drawing) -> Mask:
    gallery, picture, width, height, degrees, font = drawing
    rgba = raster.render(gallery, picture, (width, height), (font.regular, font.bold), degrees)
    return Mask(width, height, rgba, coloured=True)


def texture(drawing: Drawing, most_pixels: int) -> Any:
    """Those used last are kept, up to `most_pixels` in all."""
    if drawing in _textures:
        _textures.move_to_end(drawing)
        return _textures[drawing]
    new = Texture.create(size=(drawing.width, drawing.height), colorfmt="rgba")
    new.min_filter = new.mag_filter = "nearest"
    new.blit_buffer(mask(drawing).ink, colorfmt="rgba")
    _textures[drawing] = new
    while sum(kept.width * kept.height for kept in _textures) > most_pixels:
        _textures.popitem(last=False)
    return new
