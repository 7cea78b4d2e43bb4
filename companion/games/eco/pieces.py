"""What a camera can read of Eco Crazy. It uses the codes below 200, and those from 820."""

from math import ceil
from zlib import crc32

from companion.art.geometry import Box
from companion.art.pieces import Dials, Mat, Piece, Pieces, Place
from companion.games.eco.rules.actions import Bid
from companion.games.eco.rules.bonds import DRAFT_11
from companion.games.eco.rules.edition import OFFER_SIZE, Edition

FIRST_BOND = 100
OWN_BONDS = range(104, 150)
BLOCK = 12
BLOCKS = range(820, 1000, BLOCK)  # the first code of each block. All of a block is for copies of one card.
FUND_SLOTS = 3  # a larger fund is tapped in


def cards(edition: Edition) -> dict[int, Piece]:
    """In the edition's order, in which `companion camera cards` lists them."""
    shared, order = _shared(edition), [*edition.values, *edition.kinds]
    found = shared | _copies(edition, shared)
    return dict(sorted(found.items(), key=lambda item: order.index(item[1].card)))


def _shared(edition: Edition) -> dict[int, Piece]:
    """One code for all copies of a card, which is what some kits have.

    An eco card's code is its value, and a bond's comes from its id, so each lasts from draft to draft.
    """
    found = {value: Piece("card", "offer", value) for value in edition.values}
    found |= {code: Piece("bond", "fund", kind) for code, kind in enumerate(DRAFT_11, FIRST_BOND)}
    for kind in edition.kinds:
        if kind not in DRAFT_11:
            first = crc32(kind.encode()) % len(OWN_BONDS)
            code = next(code for code in (*OWN_BONDS[first:], *OWN_BONDS) if code not in found)
            found[code] = Piece("bond", "fund", kind)
    return found


def _copies(edition: Edition, shared: dict[int, Piece]) -> dict[int, Piece]:
    """A code for each copy, so that the camera can tell a discard from a card just drawn.

    Whole blocks are read: copies look alike, so a draft that has fewer may keep any of them. A card's block
    follows from its shared code, or is the next that is free. Every card gets one before any gets two.
    """
    deck = edition.eco_deck + edition.bond_deck
    wanted = sorted(
        (nth, piece.card not in DRAFT_11, code)
        for code, piece in shared.items()
        for nth in range(ceil(deck.count(piece.card) / BLOCK))
    )
    found: dict[int, Piece] = {}
    for nth, _, code in wanted[: len(BLOCKS)]:
        first = next(first for first in (*BLOCKS[code % len(BLOCKS) :], *BLOCKS) if first not in found)
        found |= {first + copy: shared[code]._replace(copy=nth * BLOCK + copy) for copy in range(BLOCK)}
    return found


MAT = Mat(
    width=492,
    first_code=150,
    places=(
        Place("fund", Box(6, 39, 204, 92), FUND_SLOTS),
        Place("offer", Box(40, 148, 136, 92), OFFER_SIZE),
    ),
    dials=Box(213, 4, 114, 244),
)
DIALS = Dials(pointer=180, plates=range(181, 186), action=Bid)
PART = Pieces(cards, MAT, DIALS, Edition.card_name)
