"""A game's real PDF, rasterised, cut out and put together as a person would."""

import math
import subprocess
from functools import cache, cached_property
from io import BytesIO

import cv2
import numpy as np
from pypdf import PdfReader

from companion.art import dial
from companion.art.pieces import Pieces
from companion.core.registry import load_part
from companion.printing import dials, kit
from companion.printing.choices import Choices
from companion.printing.mat import PANEL_WIDTH
from companion.printing.stickers import STICKER
from companion.storage import editions
from companion.text import Words
from tests.camera.scenes import Laid, Sprite
from tests.printing.kits import page_pieces

SCALE = 6  # pixels to a millimetre
CARD, TILE = (63, 88), (42, 42)


@cache
def printed(game, lang="en"):
    return Printed(game, editions.shipped(game), lang)


class Pdf:
    """A page is rasterised only when something on it is wanted."""

    def __init__(self, data):
        self.data = data
        self.pages = PdfReader(BytesIO(data)).pages
        self.step = 1 if PdfReader(BytesIO(data)).viewer_preferences.duplex == "/Simplex" else 2
        self.raster = cache(self._raster)
        self.pieces = cache(lambda page: page_pieces(self.pages[page]))

    def _raster(self, page):
        command = f"pdftoppm -r {SCALE * 25.4} -f {page + 1} -l {page + 1} -".split()
        ppm = subprocess.run(command, input=self.data, capture_output=True, check=True).stdout
        return cv2.imdecode(np.frombuffer(ppm, np.uint8), cv2.IMREAD_COLOR)

    def find(self, size):
        """The page and the piece, for each of this size, in order."""
        pages = range(0, len(self.pages), self.step)
        return [(page, piece) for page in pages for piece in self.pieces(page) if (piece.w, piece.h) == size]

    def cut(self, page, x, y, w, h):
        centre = (x + w / 2) * SCALE - 0.5, (y + h / 2) * SCALE - 0.5
        image = cv2.getRectSubPix(self.raster(page), (round(w * SCALE), round(h * SCALE)), centre)
        return Sprite(cv2.cvtColor(image, cv2.COLOR_BGR2BGRA), w)

    def front(self, page, piece):
        return self.cut(page, piece.x, piece.y, piece.w, piece.h)

    def behind(self, page, x, y, w, h):
        return self.cut(page + 1, self.raster(page + 1).shape[1] / SCALE - x - w, y, w, h)


class Printed:
    """Each piece is found by what a person reads on it, and never by its marker."""

    def __init__(self, game, edition, lang="en", **choices):
        self.game, self.edition, self.w = game, edition, Words(lang)
        self.choices = choices
        self.part = load_part(game, "pieces", Pieces)
        self.pdf = Pdf(kit.make(game, edition, self.w, Choices(**choices))[0])
        self.card, self.back, self._dial_parts = cache(self._card), cache(self._back), cache(self._dial_parts)

    @cached_property
    def cards(self):
        """Where each copy of a card is in the PDF, by the deck and the card."""
        if self.game == "kabu":
            decks = {"event": self.pdf.find(CARD), "tile": self.pdf.find(TILE)}
            return {(deck, int(at[1].largest[0])): [at] for deck, found in decks.items() for at in found}
        names = {self.w.show(kind.name): ("fund", kind.id) for kind in self.edition.kinds_in_deck}
        names |= {str(value): ("offer", value) for value in self.edition.values}
        drawn = self.pdf.find(CARD)[: len(self.edition.eco_deck) + len(self.edition.bond_deck)]
        return {key: [at for at in drawn if at[1].largest[0] == name] for name, key in names.items()}

    def _card(self, deck, card, copy=0):
        copies = self.cards[deck, card]
        return self.pdf.front(*copies[(copy or 0) % len(copies)])

    def _back(self, deck):
        page, piece = next(at[0] for key, at in self.cards.items() if key[0] == deck)
        return self.pdf.behind(page, piece.x, piece.y, piece.w, piece.h)

    @cached_property
    def stickers(self):
        """Each sticker's caption and picture."""
        pdf = Pdf(kit.make(self.game, self.edition, self.w, Choices(what="stickers", **self.choices))[0])
        return [(piece.lines[0][0], pdf.front(page, piece)) for page, piece in pdf.find(STICKER[2:])]

    @cached_property
    def mat(self):
        panels = [self.pdf.front(*at).image for at in self.pdf.find((PANEL_WIDTH, self.part.mat.box.h))]
        return Sprite(np.hstack(panels), PANEL_WIDTH * len(panels))

    @property
    def laid_mat(self):
        """With its top left corner at the table's origin."""
        return Laid(self.mat, *self.part.mat.box.centre)

    def dial(self, mark, amount, off=(0, 0), loose=((0, 0), (0, 0))):
        """`off` turns the tens and the ones on by parts of a digit. `loose` pins each off centre, in mm."""
        plate, pointers = self._dial_parts(mark)
        image = plate.image.copy()
        digits = np.add(divmod(amount, 10), off)
        for pointer, pivot, digit, slip in zip(pointers, dial.PIVOTS.values(), digits, loose, strict=True):
            middle = (pointer.image.shape[0] - 1) / 2
            matrix = cv2.getRotationMatrix2D((middle, middle), -36 * digit, 1)
            centre = np.add(pivot, slip) * SCALE
            matrix[:, 2] += centre - 0.5 - middle
            turned = cv2.warpAffine(
                pointer.image, matrix, image.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
            )
            disc = np.zeros(image.shape[:2], np.uint8)
            cv2.circle(disc, np.rint(centre).astype(int).tolist(), math.floor(dials.RADIUS * SCALE), 255, -1)
            cv2.copyTo(turned, disc, image)
        return Sprite(image, plate.width)

    @cached_property
    def dial_strips(self):
        return self.pdf.find(dials.STRIP[2:])

    def _dial_parts(self, mark):
        page, strip = self.dial_strips[mark]
        plate = self.pdf.cut(page, strip.x + dials.PLATE.x, strip.y + dials.PLATE.y, *dials.PLATE[2:])
        return plate, [
            self.pdf.cut(page, strip.x + x - 13, strip.y + y - 13, 26, 26) for x, y in dials.POINTERS
        ]

    def dial_back(self, mark):
        page, strip = self.dial_strips[mark]
        return self.pdf.behind(page, strip.x + dials.PLATE.x, strip.y + dials.PLATE.y, *dials.PLATE[2:])

    def in_place(self, deck, *cards, drawn=()):
        """From the left. Each is the next copy, after those already `drawn`."""
        (place,) = (place for place in self.part.mat.places if place.deck == deck)
        return [
            Laid(self.card(deck, card, [*drawn, *cards[:at]].count(card)), *slot.centre)
            for at, (card, slot) in enumerate(zip(cards, place.slots, strict=False))
        ]

    def in_dials(self, amounts):
        """By mark. A dial whose amount is None lies face down."""
        slots = self.part.mat.dial_slots
        return [
            Laid(self.dial_back(mark) if amount is None else self.dial(mark, amount), *slots[mark].centre)
            for mark, amount in amounts.items()
        ]
