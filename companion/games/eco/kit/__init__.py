"""Eco Crazy's kit: the summary, three kinds of card, the bid dials, the mat, and parts for no kiosk."""

from functools import partial

from companion.art.cards import CARD
from companion.art.palette import GREEN, NAVY, SEATS
from companion.games.eco import effects, pieces
from companion.games.eco.art import faces, pictures
from companion.games.eco.art.looks import looks
from companion.games.eco.kit import no_kiosk
from companion.games.eco.rules.bonds import Pay
from companion.games.eco.rules.edition import Edition
from companion.printing import summary
from companion.printing.dials import print_dials
from companion.printing.kit import Kit
from companion.printing.mat import Look, print_mat
from companion.printing.sheets import Piece, Press
from companion.printing.stickers import Sticker
from companion.text import Words

SECTIONS = {"setup": "leaf", "bid": "coin", "place": "sprout", "act": "loan", "end": "flag"}


def print_kit(press: Press, edition: Edition, credit: str) -> None:
    w = press.pen.w
    values = {
        "edition": edition,
        "pardon": effects.pardon(edition),
        "penalty": effects.penalty(edition),
        "price": w("eco.print.rules.price") if any(kind.does(Pay) for kind in edition.kinds_in_deck) else "",
    }
    sections = [(icon, w(f"eco.print.rules.{key}", **values)) for key, icon in SECTIONS.items()]
    sections.append(("scissors", w("eco.print.making")))
    press.pages([partial(summary.draw, game="eco", colour=GREEN, sections=sections, credit=credit)])

    drawn = {id: picture.draw for id, picture in pictures(edition).items()}
    deck = [
        Piece(partial(faces.eco_card, edition=edition, value=value, code=code), drawn["back.card"])
        for value, code in pieces.PART.coded(edition, "offer", edition.eco_deck)
    ]
    deck += [
        Piece(partial(faces.bond, edition=edition, kind=kind, code=code), drawn["back.bond"])
        for kind, code in pieces.PART.coded(edition, "fund", edition.bond_deck)
    ]
    for mark in range(len(SEATS)):
        deck += [Piece(drawn[f"base.{value}.{mark}"], drawn[f"back.base.{mark}"]) for value in edition.bases]
    press.pieces(CARD, deck)
    print_dials(press, pieces.DIALS)
    places = {
        "fund": Look(w("eco.print.place.fund"), "loan", NAVY, CARD),
        "offer": Look(w("eco.print.place.offer"), "leaf", GREEN, CARD),
    }
    print_mat(press, pieces.MAT, "eco", GREEN, places, w("eco.print.mat"))
    no_kiosk.print_parts(press, edition)


def stickers(edition: Edition, w: Words) -> list[Sticker]:
    return [
        *(
            Sticker(code, w("eco.print.sticker", value=value), faces.scene(edition, value)[1])
            for value, code in pieces.PART.coded(edition, "offer", edition.eco_deck)
        ),
        *(
            Sticker(code, w.show(edition.kinds[kind].name), looks(edition)[kind].colour)
            for kind, code in pieces.PART.coded(edition, "fund", edition.bond_deck)
        ),
    ]


PART = Kit(print_kit, stickers)
