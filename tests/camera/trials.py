"""Random tables of printed pieces under a poor camera, and a tally of what the reader made of them."""

import math
import random
from collections import Counter
from functools import cache
from typing import NamedTuple

import cv2
import numpy as np

from companion.camera.mat.sightings import Bid
from tests.camera.printed import CARD, printed
from tests.camera.scenes import Glare, Laid, Sprite, View, compose, expose, hand, mapped

WHITED_OUT = 0.8  # a piece under more glare than this is not fully visible
SKINS = (140, 170, 220), (95, 130, 185), (50, 70, 110)
WOODS = (96, 134, 172), (40, 52, 75), (225, 230, 235), (70, 105, 40)


class Truth(NamedTuple):
    what: object  # a Piece or a Bid
    outline: np.ndarray  # in the picture
    visible: bool


def any_view(rng):
    """Where the camera is, and what it finds there."""
    glare = [
        Glare(rng.uniform(-220, 220), rng.uniform(-220, 220), rng.uniform(15, 80), rng.uniform(0.3, 1.1))
        for _ in range(rng.randrange(4))
    ]
    return View(
        centre=(0, 0),
        degrees=rng.uniform(0, 360),
        tilt=rng.uniform(0, 25),
        tilt_towards=rng.uniform(0, 360),
        glare=tuple(glare),
        wood=rng.choice(WOODS),
    )


def any_exposure(rng):
    return View(
        blur=rng.uniform(0.5, 1.6),
        smear=rng.choice([0, 0, 2, 4]),
        light=rng.uniform(0.25, 1.15),
        uneven=rng.uniform(0, 0.6),
        noise=rng.uniform(1, 6),
        jpeg=rng.randint(50, 95),
    )


def trial(kit, seed, exposures=1, pieces=True):
    """Grey frames of one table, and the truth about its pieces. Clutter is under them, hands over them."""
    rng = random.Random(seed)
    view = any_view(rng)
    spots = _spots(view, rng)
    under = [Laid(sprite, *next(spots)) for sprite in rng.sample(clutter(kit.game), 4 if pieces else 16)]
    hands = [Laid(hand(rng.choice(SKINS)), *next(spots)) for _ in range(rng.choice([0, 0, 0, 1, 2]))]
    laid = _scatter(kit, rng, spots, view) if pieces else []
    truths = []
    for what, piece in laid:
        hidden = any(_overlap(piece.outline, each.outline) for each in hands) or _is_whited_out(piece, view)
        truths.append(Truth(what, mapped(view.matrix, piece.outline).astype(np.float32), not hidden))
    table = cv2.cvtColor(compose([*under, *(piece for _, piece in laid), *hands], view), cv2.COLOR_BGR2GRAY)
    return [expose(table, any_exposure(rng), rng.getrandbits(32)) for _ in range(exposures)], truths


def tally(seen, truths):
    """A sighting is wrong unless that very piece lies there. Asking about a clear dial is only a miss."""
    counts, read = Counter(), set()
    for sighting in seen.sightings:
        there = (
            n
            for n, truth in enumerate(truths)
            if cv2.pointPolygonTest(truth.outline, sighting.centre, False) >= 0
        )
        index = next(there, None)
        if index is not None and index not in read and truths[index].what == sighting.what:
            read.add(index)
        elif index is None or not _only_asks(sighting.what, truths[index].what):
            counts["wrong"] += 1
    for index, truth in enumerate(truths):
        kind = "dial" if isinstance(truth.what, Bid) else truth.what.kind
        counts["laid"] += 1
        counts["visible"] += truth.visible
        counts["read"] += truth.visible and index in read
        counts[kind, "visible"] += truth.visible
        counts[kind, "read"] += truth.visible and index in read
    return counts


def _only_asks(seen, true):
    both = isinstance(seen, Bid) and isinstance(true, Bid)
    return both and seen.mark == true.mark and set(true.amounts) < set(seen.amounts)


def _spots(view, rng):
    """Places and angles on the table, evenly over the picture."""
    to_table = np.linalg.inv(view.matrix)
    while True:
        pixels = [[rng.uniform(80, side - 80) for side in view.size] for _ in range(100)]
        for x, y in mapped(to_table, pixels).tolist():
            yield x, y, rng.uniform(0, 360)


def _scatter(kit, rng, spots, view):
    """As many as fit in the picture without overlapping."""
    pieces = kit.part.cards(kit.edition)
    copies = {
        deck: [card for (each, card), at in kit.cards.items() if each == deck for _ in at]
        for deck, _ in kit.cards
    }
    cards = [pieces[code] for deck in copies for _, code in kit.part.coded(kit.edition, deck, copies[deck])]
    wanted = [_any_dial(kit, rng) for _ in range(3 if kit.part.dials else 0)]
    wanted += [(piece, kit.card(*piece[1:])) for piece in rng.choices(cards, k=40)]
    laid, outlines = [], []
    for what, sprite in wanted:
        for _ in range(12):
            piece = Laid(sprite, *next(spots))
            if any(math.dist(piece[1:3], other[1:3]) < 42 for _, other in laid):
                continue
            outline = piece.outline
            seen = mapped(view.matrix, outline)
            if ((seen >= 0) & (seen < view.size)).all() and not any(
                _overlap(outline, other) for other in outlines
            ):
                laid.append((what, piece))
                outlines.append(outline)
                break
    return laid


def _any_dial(kit, rng):
    """Made and set by hand. One in five has a pointer left between two digits."""
    mark, amount = rng.randrange(5), rng.randrange(100)
    off, amounts = [rng.uniform(-0.15, 0.15) for _ in "tu"], {amount}
    if rng.random() < 0.2:
        ring, digits = rng.randrange(2), list(divmod(amount, 10))
        off[ring] = rng.uniform(0.42, 0.58)
        digits[ring] = (digits[ring] + 1) % 10
        amounts.add(10 * digits[0] + digits[1])
    loose = [[rng.uniform(-0.7, 0.7) for _ in "xy"] for _ in "tu"]
    return Bid(mark, tuple(sorted(amounts))), kit.dial(mark, amount, off, loose)


def _overlap(one, other):
    return cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0] > 0


def _is_whited_out(piece, view):
    if not view.glare:
        return False
    grid = np.mgrid[-0.5:0.5:9j, -0.5:0.5:9j].reshape(2, -1).T * (piece.sprite.width, piece.sprite.height)
    points = mapped(piece.matrix, grid)
    return 1 - np.prod([1 - glare.at(points) for glare in view.glare], axis=0).min() > WHITED_OUT


@cache
def clutter(game):
    """What else lies on a table: card backs, the other game's cards, and things with square patterns."""
    kit, other = printed(game), printed("kabu" if game == "eco" else "eco")
    rng = np.random.default_rng(0)
    found = [kit.back(deck) for deck in dict.fromkeys(deck for deck, _ in kit.cards)]
    found += [other.card(*key) for key in list(other.cards)[:8]]
    found += [printed("eco").pdf.front(*at) for at in printed("eco").pdf.find(CARD)[-3:]]  # bases
    qr = cv2.QRCodeEncoder.create().encode("http://192.168.4.1:8080/")
    chequers = np.indices((8, 8)).sum(axis=0) % 2 * 255
    crosswords = [np.pad((rng.random((13, 13)) > dark) * 255, 1) for dark in (0.25, 0.5, 0.7)]
    for cells, width in ((qr, 60), (chequers, 90), *zip(crosswords, (35, 50, 70), strict=True)):
        image = cv2.resize(cells.astype(np.uint8), (5 * width,) * 2, interpolation=cv2.INTER_NEAREST)
        found.append(Sprite(cv2.cvtColor(image, cv2.COLOR_GRAY2BGRA), width))
    return found
