"""Editions to draw, and a picture as an image from each backend."""

from functools import cache
from io import BytesIO

from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from companion.art import raster
from companion.art.lettering import REGULAR
from companion.printing import lettering
from companion.printing.pen import PdfPen
from companion.storage import editions
from companion.typeset.fonts import STANDARD
from tests.printing.kits import large_kabu

MARKUP = "</text><script>&amp; ]]> \uffff 민준 🦊"


@cache
def edition(name):
    """A game's name gives its shipped edition, and `odd` before it one at the limits."""
    if name == "odd kabu":
        return large_kabu(5, squares=8)
    if name == "odd eco":
        data = {
            "name": {"en": MARKUP},
            "bases": [99, 3, 10, 7],
            "rounds": {"three": 1, "four": 1, "five": 1},
            "cards": [{"value": value, "count": 1} for value in (99, 1, 12, 5, 40, 7)],
            "bonds": {"loan": 3},
        }
        amounts = ("starting_money", "image_ep", "trend_money", "loan_money", "promotion_bid")
        return editions.parse("eco", data | dict.fromkeys(amounts, 99))
    return editions.shipped(name)


def size_of(picture, height):
    return round(height * picture.box.w / picture.box.h), height


def pixels(gallery, id, height):
    size = size_of(picture := gallery.find(id), height)
    return Image.frombytes("RGBA", size, raster.render(gallery, picture, size, STANDARD).rgba, "raw", "RGBa")


def pdf(gallery, ids):
    """A page for each, of the picture's own shape."""
    lettering.load_fonts()
    canvas = Canvas(file := BytesIO(), initialFontName=REGULAR)
    for picture in map(gallery.find, ids):
        x, y, w, h = picture.box
        canvas.setPageSize((w, h))
        canvas.transform(1, 0, 0, -1, -x, y + h)
        picture.draw(PdfPen(canvas, gallery.w, gallery.icons))
        canvas.showPage()
    canvas.save()
    return file.getvalue()
