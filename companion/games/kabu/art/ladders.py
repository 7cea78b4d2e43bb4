"""A stock's ladder as the board shows it, with its two markers named, for teaching."""

from functools import partial

from companion.art.geometry import Box
from companion.art.palette import WHITE, mix, rgb
from companion.art.part import Picture
from companion.art.pen import Pen
from companion.games.kabu.art import stocks
from companion.games.kabu.rules.edition import Edition, Stock

PANEL = Box(0, 0, 72, 88)
RUNGS = Box(27, 24, 18, 59)
NIGHT, RUNG, BLACK = rgb("1b2530"), rgb("4a5d71"), rgb("000000")
PRICE, FAIR = rgb("5ab4ff"), rgb("ffab45")


def pictures(edition: Edition) -> dict[str, Picture]:
    found = {}
    for stock, icon in zip(edition.stocks, stocks.icons(edition).values(), strict=True):
        zones = edition.sectors[stock.sector]
        top = len(zones.ladder) - 1
        markers = {
            "": (stock.price, stock.fair),
            ".black": (max(0, zones.black - 1), stock.fair),
            ".orange": (stock.price, min(top, max(0, zones.orange - 1))),
            ".top": (top, stock.fair),
        }
        for form, (price, fair) in markers.items():
            draw = partial(_ladder, edition=edition, stock=stock, icon=icon, price=price, fair=fair)
            id = f"ladder.{stock.id}{form}"
            found[id] = Picture(PANEL, draw)
            found[f"{id}.small"] = Picture(PANEL, partial(draw, named=False))
    return found


def _ladder(
    pen: Pen, edition: Edition, stock: Stock, icon: str, price: int, fair: int, named: bool = True
) -> None:
    zones, colour = edition.sectors[stock.sector], stocks.COLOURS[stock.sector]
    pen.box(PANEL, mix(NIGHT, colour, 0.15), 4)
    with pen.at(PANEL.centre[0], 12, scale=0.45):
        stocks.badge(pen, icon, colour)
    pitch, width = RUNGS.h / len(zones.ladder), RUNGS.w / 2 - 0.5

    def middle(step: int) -> float:
        return RUNGS.y + RUNGS.h - (step + 0.5) * pitch

    for step in range(len(zones.ladder)):
        left = Box(RUNGS.x, middle(step) - 0.4 * pitch, width, 0.8 * pitch)
        stops_paying = step < zones.orange and stock.sector != "volatile"
        pen.box(left, mix(FAIR, NIGHT, 0.4) if stops_paying else RUNG)
        fill, edge = (BLACK, WHITE) if step < zones.black else (RUNG, RUNG)
        pen.box(left._replace(x=left.x + width + 1), fill, edge=edge, width=0.4)
    x, y = RUNGS.x + 4, middle(fair)
    pen.shape([(x, y), (x - 9, y - 4), (x - 9, y + 4)], FAIR)
    if named:
        pen.text(Box(1, min(y, 76) - 16, 25, 12), pen.w("kabu.fair"), 6, FAIR)
    x, y = RUNGS.x + RUNGS.w - 2, middle(price)
    pen.disc(x, y, 3.8, PRICE, WHITE, 0.9)
    if named:
        pen.text(Box(48, y - 4, 23, 8), pen.w("kabu.price"), 6, PRICE)
