"""Which marker each piece gets, and where the mat has them."""

import random
from itertools import combinations

import cv2
import numpy as np
import pytest
from msgspec.structs import replace

from companion.art import markers
from companion.art.geometry import Box
from companion.art.pieces import Pieces
from companion.camera.mat.markers import DICTIONARY
from companion.core.registry import load_part
from companion.games.eco.rules.edition import Cards
from companion.printing.mat import PANEL_WIDTH
from companion.storage import editions

ECO, KABU = (load_part(game, "pieces", Pieces) for game in ("eco", "kabu"))


def kabu_with(ids):
    shipped = editions.shipped("kabu")
    tiles, events = (tuple(replace(deck[0], id=id) for id in ids) for deck in (shipped.tiles, shipped.events))
    return replace(shipped, tiles=tiles, events=events)


def test_the_printed_patterns_are_opencvs():
    dictionary = cv2.aruco.getPredefinedDictionary(DICTIONARY)
    for code in range(1000):
        drawn = np.zeros((7, 7), np.uint8)
        for cell in markers.light_cells(Box(0, 0, 7, 7), code):
            drawn[int(cell.y), int(cell.x)] = 255
        assert (drawn == dictionary.generateImageMarker(code, 7)).all(), code


def test_printed_kits_keep_their_codes():
    eco, kabu = editions.shipped("eco"), editions.shipped("kabu")
    shared = {piece.card: code for code, piece in ECO.cards(eco).items() if piece.copy is None}
    assert shared == {2: 2, 3: 3, 4: 4, 6: 6, "image": 100, "trend": 101, "loan": 102, "refund": 103}
    firsts = {piece.card: code for code, piece in ECO.cards(eco).items() if piece.copy == 0}
    assert firsts == {2: 844, 3: 856, 4: 868, 6: 892, "image": 940, "trend": 952, "loan": 964, "refund": 976}
    assert (ECO.dials.pointer, ECO.dials.plates) == (180, range(181, 186))
    assert KABU.coded(kabu, "event", range(1, 33)) == [(id, 200 + id) for id in range(1, 33)]
    assert KABU.coded(kabu, "tile", range(1, 23)) == [(id, 500 + id) for id in range(1, 23)]
    assert [*ECO.mat.markers, *KABU.mat.markers] == [*range(150, 164), *range(800, 806)]


@pytest.mark.parametrize(
    "ids", [range(200), range(9800, 10000), range(0, 10000, 50), random.Random(0).sample(range(10000), 200)]
)
def test_no_two_things_in_any_editions_share_a_code(ids):
    eco = replace(editions.shipped("eco"), cards=tuple(Cards(value, 1) for value in range(1, 100)))
    cards = KABU.cards(kabu_with(ids))
    assert {piece[1:3] for piece in cards.values()} == {
        (deck, id) for deck in ("tile", "event") for id in ids
    }
    codes = [
        *cards,
        *KABU.mat.markers,
        *ECO.cards(eco),
        *ECO.mat.markers,
        ECO.dials.pointer,
        *ECO.dials.plates,
    ]
    assert len(set(codes)) == len(codes) and set(codes) <= set(range(1000))


def test_adding_removing_or_reordering_cards_changes_no_small_ids_code():
    editions = map(kabu_with, ([1, 2, 7, 299], [307, 299, 7, 3, 599]))
    before, after = (KABU.coded(edition, "event", [7, 299]) for edition in editions)
    assert before == after


def eco_with(counts):
    return replace(editions.shipped("eco"), cards=tuple(Cards(*each) for each in counts.items()))


def test_a_draft_with_other_counts_reads_every_copy_that_it_may_have_kept():
    old, new = eco_with({2: 7, 3: 7, 4: 5, 6: 5}), eco_with({1: 4, 2: 3, 3: 20, 6: 5, 17: 2})
    kept = [(card, code) for card, code in ECO.coded(old, "offer", old.eco_deck) if card != 4]
    assert [(ECO.cards(new)[code].card, code) for _, code in kept] == kept
    assert len({code for _, code in ECO.coded(new, "offer", new.eco_deck)}) == 34


def test_a_deck_with_more_copies_than_there_are_codes_shares_some():
    huge = eco_with(dict.fromkeys(range(1, 7), 99))
    coded = ECO.coded(huge, "offer", huge.eco_deck)
    assert [ECO.cards(huge)[code].card for _, code in coded] == list(huge.eco_deck)


@pytest.mark.parametrize("mat", [ECO.mat, KABU.mat])
def test_a_mat_fits_the_field_with_nothing_overlapping_and_no_marker_on_a_join(mat):
    assert mat.box.w <= 500 and mat.box.h <= 270 and mat.width % PANEL_WIDTH == 0
    parts = [mat.tray, *mat.slots.values(), *map(markers.margin, mat.corners.values())]
    for one, other in combinations((part.inset(0.01) for part in parts), 2):
        assert not cv2.intersectConvexConvex(np.float32(one.corners), np.float32(other.corners))[0]
    for box in map(markers.margin, mat.markers.values()):
        assert box.x // PANEL_WIDTH == (box.x + box.w) // PANEL_WIDTH
