"""A rising market over the city at night, made from the cards' own parts."""

from itertools import pairwise

from companion.art.cards import COVER
from companion.art.geometry import Box
from companion.art.palette import DOWN, GOLD, GREEN, INK, NAVY, PURPLE, UP, WHITE, mix, pale, rgb
from companion.art.pen import Pen
from companion.games.kabu.art.stocks import badge

SKYLINE = (16, 25, 13, 20, 11, 17, 24, 14, 29, 19, 35, 23, 42, 30)
PRICES = (76, 66, 71, 59, 50, 58, 68, 56, 45, 50, 37, 26)  # from the top
RISE = rgb("f2655a")  # the cards' red is too dark for a night sky


def cover(pen: Pen) -> None:
    with pen.inside(COVER, 4):
        pen.box(COVER, NAVY)
        pen.rays(174, 22, 210, mix(NAVY, WHITE, 0.08), 18)
        for index, tall in enumerate(SKYLINE):
            _building(pen, Box(index * 14.4, 100 - tall, 13, tall), index)
    for index, (before, after) in enumerate(pairwise(PRICES)):
        x, (top, bottom) = 14 + index * 13.6, sorted((before, after))
        colour = RISE if after < before else pale(DOWN, 0.45)
        pen.shape([(x, top - 5), (x, bottom + 5)], None, colour, 1.1)
        pen.box(Box(x - 4.2, top - 1, 8.4, bottom - top + 2), colour, 1)
    pen.disc(176, 22, 17, GOLD)
    pen.disc(176, 22, 14.4, None, pale(GOLD, 0.6), 1)
    pen.icon("up", 175.5, 22, 19, UP)
    for icon, colour, x, y in (("rail", UP, 23, 33), ("motors", GREEN, 60, 22), ("space", PURPLE, 99, 24)):
        with pen.at(x, y, scale=0.66):
            badge(pen, icon, colour)


def _building(pen: Pen, box: Box, index: int) -> None:
    pen.box(box, mix(NAVY, INK, 0.75))
    for window in range(3 * int(box.h / 4.5)):
        if (window * window + 3 * index) % 7 < 2:
            row, column = divmod(window, 3)
            pen.box(Box(box.x + 2 + 3.5 * column, box.y + 2.5 + 4.5 * row, 2, 2), mix(GOLD, NAVY, 0.35))
