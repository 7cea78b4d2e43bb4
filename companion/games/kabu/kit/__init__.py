"""Kabu Game's kit: the summary, cards, tiles, time track, die stickers, mat, and parts for no kiosk."""

from functools import partial

from companion.art.cards import CARD
from companion.art.geometry import Box, around, polar
from companion.art.lettering import BOLD, LEADING, REGULAR
from companion.art.palette import GOLD, GREY, INK, NAVY, TEAL, UP, WHITE
from companion.art.part import Draw
from companion.art.pen import LEFT, Pen
from companion.core import FACES
from companion.games.kabu import pieces
from companion.games.kabu.art import faces, pictures
from companion.games.kabu.art.faces import TILE
from companion.games.kabu.kit import no_kiosk, track
from companion.games.kabu.rules.edition import Edition, Event, Tile
from companion.games.kabu.rules.turns import DIE
from companion.printing import summary
from companion.printing.kit import Kit
from companion.printing.mat import Look, print_mat
from companion.printing.sheets import AREA, Piece, Press
from companion.printing.stickers import Sticker
from companion.text import Words

SECTIONS = {
    "setup": "trend",
    "roll": "die",
    "cards": "news",
    "trade": "coin",
    "markers": "converge",
    "end": "flag",
}
STICKERS = Box(0, 0, AREA.w, 80)
DIE_SIZES = (16, 20, 30)  # from a face to the one opposite
CORNER = 0.382  # from a face's middle to its corner, on a d12 of size 1
LIST_SIZE = 3


def print_kit(press: Press, edition: Edition, credit: str) -> None:
    w = press.pen.w
    values = {
        "edition": edition,
        "cash": edition.starting_cash,
        "fee": edition.fee,
        "sale": edition.forced_sale,
    }
    sections = [(icon, w(f"kabu.print.rules.{key}", **values)) for key, icon in SECTIONS.items()]
    sections.append(("scissors", w("kabu.print.making")))
    press.pages([partial(summary.draw, game="kabu", colour=NAVY, sections=sections, credit=credit)])

    drawn = {id: picture.draw for id, picture in pictures(edition).items()}
    events, tiles = _codes(edition)
    fronts = [
        partial(faces.event, edition=edition, card=card, code=events[card.id]) for card in edition.events
    ]
    press.pieces(CARD, [Piece(front, drawn["back.event"]) for front in fronts])
    fronts = [partial(faces.tile, edition=edition, card=card, code=tiles[card.id]) for card in edition.tiles]
    press.pieces(TILE, [Piece(front, drawn["back.tile"]) for front in fronts])
    press.pieces(track.PANEL, track.panels(edition, credit))
    press.pieces(STICKERS, [Piece(partial(_die_stickers, die=die)) for die in DIE_SIZES])
    looks = {
        "tile": Look(w("kabu.print.place.tile"), "clock", TEAL, TILE),
        "event": Look(w("kabu.print.place.event"), "news", NAVY, CARD),
    }
    print_mat(press, pieces.MAT, "kabu", NAVY, looks, w("kabu.print.mat"))
    no_kiosk.print_parts(press, edition)
    press.pages(_long_effects(press.pen, edition))


def stickers(edition: Edition, w: Words) -> list[Sticker]:
    events, tiles = _codes(edition)
    return [
        *(
            Sticker(events[card.id], w("kabu.print.sticker.event", id=card.id), faces.COLOURS[card.colour])
            for card in edition.events
        ),
        *(Sticker(tiles[id], w("kabu.print.sticker.tile", id=id), TEAL) for id in edition.tile_ids),
    ]


def _codes(edition: Edition) -> tuple[dict[int, int], dict[int, int]]:
    """Of the events and of the tiles, by id."""
    coded = partial(pieces.PART.coded, edition)
    return dict(coded("event", edition.event_ids)), dict(coded("tile", edition.tile_ids))


def _die_stickers(pen: Pen, die: int) -> None:
    pen.label(Box(6, 5, 177, 6), pen.w("kabu.print.stickers", size=die), 4.2, NAVY, LEFT)
    radius = 0.92 * CORNER * die  # short of the die's rounded edges
    for index, face in enumerate(FACES):
        x, y, result = 22 + index % 6 * 29, 27 + index // 6 * 31, DIE.mark(face)
        fill, ink = {5: (GOLD, INK), 6: (UP, WHITE)}.get(result, (WHITE, INK))
        pen.shape([polar(x, y, radius, corner / 5) for corner in range(5)], fill, INK, 0.2)
        pen.label(around(x, y, radius * 1.4), str(result), radius * 1.1, ink)
        caption = pen.w("kabu.print.covers", face=face)
        pen.label(Box(x - 13, y + radius + 2, 26, 0), caption, 2.6, GREY, font=REGULAR)


def _long_effects(pen: Pen, edition: Edition) -> list[Draw]:
    """Pages for the effects that are too long for their cards. Most editions need none."""
    w = pen.w
    lines: list[tuple[str, str]] = []
    deck: list[Event | Tile] = [*edition.events, *edition.tiles]
    for card in deck:
        box = faces.MARKED_TILE_TEXT if isinstance(card, Tile) else faces.EVENT_TEXT
        if not faces.has_room(pen, card, edition, box):
            heading = w("kabu.tile" if isinstance(card, Tile) else "kabu.event", id=card.id, card=card.name)
            for text, font in ((heading, BOLD), (faces.wording(card, edition, w) + "\n", REGULAR)):
                lines += [(line, font) for line in pen.lettering.wrap(text, font, LIST_SIZE, AREA.w)]
    rows = int((AREA.h - 12) / (LIST_SIZE * LEADING))
    return [partial(_list, lines=lines[first : first + rows]) for first in range(0, len(lines) - 1, rows)]


def _list(pen: Pen, lines: list[tuple[str, str]]) -> None:
    pen.label(Box(0, 0, AREA.w, 8), pen.w("kabu.print.long_effects"), 6, NAVY, LEFT)
    for row, (line, font) in enumerate(lines):
        pen.label(Box(0, 14 + row * LIST_SIZE * LEADING, AREA.w, 0), line, LIST_SIZE, INK, LEFT, font)


PART = Kit(print_kit, stickers)
