"""Eco Crazy's pictures.

    card.VALUE   bond.KIND   base.VALUE.MARK   back.card   back.bond   back.base.MARK   cover

MARK is the number of a seat's shape and colour, from 0. All but the cover also have an `ID.small`.
"""

from functools import partial

from companion.art.cards import COVER, backs, forms
from companion.art.palette import GREEN, NAVY, SEATS
from companion.art.part import Art, Picture
from companion.games.eco.art import faces
from companion.games.eco.art.cover import cover
from companion.games.eco.art.icons import ICONS
from companion.games.eco.art.looks import looks
from companion.games.eco.rules.edition import Edition


def pictures(edition: Edition) -> dict[str, Picture]:
    found = {"cover": Picture(COVER, cover)}
    found |= backs("eco", "card", "eco.print.card", GREEN, "leaf")
    found |= backs("eco", "bond", "eco.print.management", NAVY, "loan")
    for value in edition.values:
        full, small = (
            partial(face, edition=edition, value=value) for face in (faces.eco_card, faces.small_eco_card)
        )
        found |= forms(f"card.{value}", full, small)
    for kind, look in looks(edition).items():
        full, small = partial(faces.bond, edition=edition, kind=kind), partial(faces.small_bond, look=look)
        found |= forms(f"bond.{kind}", full, small)
    for mark, (_, colour) in enumerate(SEATS):
        found |= backs("eco", f"base.{mark}", "eco.print.base", colour, "factory")
        for value in edition.bases:
            full, small = (
                partial(face, edition=edition, mark=mark, value=value)
                for face in (faces.base, faces.small_base)
            )
            found |= forms(f"base.{value}.{mark}", full, small)
    return found


PART = Art(pictures, ICONS)
