"""Reading the pieces of the real PDFs, in rendered scenes."""

from collections import Counter
from functools import cache

import cv2
import numpy as np
import pytest
from click.testing import CliRunner

from companion.art.gallery import gallery
from companion.art.pieces import Piece
from companion.camera.mat.markers import DICTIONARY
from companion.camera.mat.reader import PieceReader
from companion.camera.mat.sightings import Bid
from companion.camera.mat.tracker import STILL, Look
from companion.cli import main
from companion.storage import editions
from tests.art.helpers import edition, pixels
from tests.camera.printed import Printed, printed
from tests.camera.scenes import Glare, Laid, Sprite, View, hand, mapped, render
from tests.camera.trials import tally, trial

NEAR = View(centre=(0, 0), field=156, size=(576, 400), tilt=20, tilt_towards=70)  # a part of a 1080p picture
each_game = pytest.mark.parametrize("game", ["eco", "kabu"])


@cache
def reader(game):
    return PieceReader(printed(game).part, printed(game).edition)


def read(game, image):
    return [sighting.what for sighting in reader(game).read(image).sightings]


def near(sprite, degrees=0, *others):
    return render([Laid(sprite, 0, 0, degrees), *others], NEAR)


def tried(game, seeds):
    trials = (trial(printed(game), seed) for seed in seeds)
    return sum((tally(reader(game).read(frame), truths) for (frame,), truths in trials), Counter())


@each_game
def test_every_card_is_read_as_what_is_written_on_it(game):
    kit = printed(game)
    assert len(kit.cards) == {"eco": 8, "kabu": 54}[game]
    for turn, (deck, card) in enumerate(kit.cards):
        assert [what[1:3] for what in read(game, near(kit.card(deck, card), 37 * turn))] == [(deck, card)]


@each_game
@pytest.mark.parametrize("tables", [4, pytest.param(150, marks=pytest.mark.slow)])
def test_tables_under_a_poor_camera(game, tables):
    counts = tried(game, range(tables))
    assert counts["wrong"] == 0 and counts["read"] >= 0.995 * counts["visible"] > 4 * tables


@each_game
def test_clutter_and_the_other_games_cards_give_nothing(game):
    (frame,), _ = trial(printed(game), 0, pieces=False)
    assert reader(game).read(frame) == ((), (), None, ())


@pytest.mark.parametrize(("game", "ids"), [("eco", ["card.4", "bond.loan"]), ("kabu", ["event.4", "tile.3"])])
def test_a_card_on_a_screen_is_not_read(game, ids):
    for id in ids:
        shown = np.array(pixels(gallery(game, editions.shipped(game), "en"), id, 300).convert("L"))
        assert read(game, np.pad(shown, 20, constant_values=255)) == []


def test_a_card_is_read_once_at_any_size():
    image = cv2.cvtColor(printed("kabu").card("tile", 3).image, cv2.COLOR_BGRA2BGR)
    for zoom in (0.4, 0.7, 1, 1.3, 2, 3, 6):
        assert read("kabu", cv2.resize(image, None, fx=zoom, fy=zoom)) == [Piece("tile", "tile", 3)], zoom


def test_each_copy_of_a_card_and_of_a_sticker_has_a_marker_of_its_own():
    kit = printed("eco")
    cards = [kit.card(*key, copy) for key, copies in kit.cards.items() for copy in range(len(copies))]
    for sprites in (cards, [sticker for _, sticker in kit.stickers]):
        greys = [cv2.cvtColor(sprite.image, cv2.COLOR_BGRA2GRAY) for sprite in sprites]
        for images in (greys, [cv2.flip(grey, 1) for grey in greys]):
            pieces = {piece for image in images for piece in read("eco", image)}
            assert Counter(piece.card for piece in pieces) == Counter(
                kit.edition.eco_deck + kit.edition.bond_deck
            )


def marker(code):
    return np.pad(
        cv2.aruco.getPredefinedDictionary(DICTIONARY).generateImageMarker(code, 70), 30, constant_values=255
    )


def test_a_kit_whose_copies_share_a_marker_is_read():
    """These are the codes that release e021aff printed."""
    shared = {2: 2, 3: 3, 4: 4, 6: 6, 100: "image", 101: "trend", 102: "loan", 103: "refund"}
    pieces = read("eco", np.hstack([marker(code) for code in shared for _ in range(2)]))
    assert [piece[2:] for piece in pieces] == [(card, None) for card in shared.values() for _ in range(2)]


@pytest.mark.parametrize("axis", [0, 1])
def test_a_mirrored_picture_is_read_as_the_true_one(axis):
    kit = printed("eco")
    things = [*kit.in_place("offer", 4, 6), *kit.in_place("fund", "loan"), *kit.in_dials({0: 7, 3: 41})]
    frame = render([kit.laid_mat, *things])
    true, mirrored = (
        Look.of(reader("eco").read(each), kit.part.mat) for each in (frame, cv2.flip(frame, axis))
    )
    assert len(true.lying) == 5 and mirrored.bare == true.bare
    assert all(
        one.what == other.what and one.is_near(other, STILL)
        for one, other in zip(true.lying, mirrored.lying, strict=True)
    )


def test_a_marker_that_shows_through_a_face_down_card_is_not_read():
    image = np.hstack([marker(2), marker(3), cv2.flip(marker(4), 1)])
    assert [[piece.card for piece in read("eco", each)] for each in (image, cv2.flip(image, 1))] == [
        [2, 3]
    ] * 2


def test_a_symmetric_marker_is_read_in_either_picture():
    image = np.hstack([marker(code) for code in (2, 3, 948)])
    assert [len(read("eco", each)) for each in (image, cv2.flip(image, 1))] == [3, 3]


@pytest.mark.parametrize("shape", [(1, 1), (1, 5000, 3), (32, 32), (40, 3000)])
def test_a_picture_too_small_for_a_marker(shape):
    assert read("eco", np.zeros(shape, np.uint8)) == []


def test_glare_and_shadow_across_a_marker():
    view = View((0, 0), 156, (576, 400), light=0.4, uneven=0.6, glare=(Glare(26, -27, 20, 0.9),))
    assert read("eco", render([Laid(printed("eco").card("offer", 4), 0, 0)], view)) == [
        Piece("card", "offer", 4, 0)
    ]


def test_each_dial_shows_whose_it_is_and_every_digit():
    for step in range(10):
        mark, amount = step % 5, 10 * step + (3 * step + 1) % 10
        dial = printed("eco").dial(mark, amount, off=(0.15, -0.15), loose=((0.7, -0.7), (-0.7, 0.7)))
        assert read("eco", near(dial, 180 * step + 3 * step)) == [Bid(mark, (amount,))]


@pytest.mark.parametrize(
    ("amount", "off", "amounts"),
    [
        (12, (0, 0.5), (12, 13)),
        (19, (0, 0.4), (10, 19)),
        (5, (-0.4, 0), (5, 95)),
        (12, (0.6, 0.5), (12, 13, 22, 23)),
    ],
)
def test_a_pointer_between_two_digits_is_never_guessed(amount, off, amounts):
    (bid,) = read("eco", near(printed("eco").dial(2, amount, off)))
    assert (bid.amount, bid.amounts) == (None, amounts)


def test_a_dial_face_down_half_hidden_or_uncut_shows_nothing():
    kit = printed("eco")
    assert read("eco", near(kit.dial_back(1))) == []
    assert read("eco", near(kit.dial(1, 25), 0, Laid(hand(), 55, -15))) == []
    assert read("eco", kit.pdf.raster(kit.dial_strips[0][0])) == []


@each_game
def test_the_mat_is_found_wherever_it_lies_and_shows_its_empty_slots(game):
    kit = printed(game)
    mat, (deck, card) = kit.part.mat, next(iter(kit.cards))
    (place,) = (place for place in mat.places if place.deck == deck)
    view = View(centre=mat.box.centre, field=600, degrees=184, tilt=12)
    seen = reader(game).read(render([kit.laid_mat, *kit.in_place(deck, card)], view))
    assert len(seen.mat_corners) == 4
    assert np.allclose(seen.pose.outline(mat.tray), mapped(view.matrix, mat.tray.corners), atol=2)
    (sighting,) = seen.sightings
    assert [each for each in mat.places if seen.pose.is_in(sighting, each.box)] == [place]
    assert set(mat.slots.values()) - set(seen.bare) == {place.slots[0]}


def test_the_mat_is_found_with_two_corners_hidden_but_not_guessed_from_one_end():
    kit = printed("eco")
    hands = [Laid(hand(), x, y - 20) for x, y in ((15, 15), (477, 237))]
    seen = reader("eco").read(render([kit.laid_mat, *hands]))
    assert len(seen.mat_corners) == 2
    assert np.allclose(
        seen.pose.outline(kit.part.mat.box), mapped(View().matrix, kit.part.mat.box.corners), atol=3
    )
    one_end = reader("eco").read(render([kit.laid_mat])[:, :420])
    assert len(one_end.mat_corners) == 2 and one_end.bare and one_end.pose is None


def test_a_mat_with_its_panels_out_of_order_is_not_found():
    kit = printed("eco")
    first, second, third = np.hsplit(kit.mat.image, 3)
    muddled = kit.laid_mat._replace(sprite=Sprite(np.hstack([first, third, second]), kit.mat.width))
    seen = reader("eco").read(render([muddled]))
    assert len(seen.mat_corners) == 4 and seen.pose is None


@each_game
def test_each_card_has_a_sticker_that_is_read_as_its_caption(game):
    kit = printed(game)
    assert len(kit.stickers) == {"eco": 36, "kabu": 54}[game]
    for caption, sticker in dict(kit.stickers).items():
        (piece,) = read(game, cv2.cvtColor(sticker.image, cv2.COLOR_BGRA2GRAY))
        written = {"card": "eco {}", "bond": "{}"}.get(piece.kind, piece.kind + " {}")
        assert caption.lower() == written.format(piece.card)


@pytest.mark.parametrize("game", [pytest.param("eco", marks=pytest.mark.slow), "kabu"])
def test_an_edition_at_the_limits(game):
    kit = Printed(game, edition(f"odd {game}"))
    odd = PieceReader(kit.part, kit.edition)
    assert len(kit.cards) == {"eco": 7, "kabu": 10}[game]
    for key in kit.cards:
        assert [each.what[1:3] for each in odd.read(near(kit.card(*key), 20)).sightings] == [key]


@pytest.mark.parametrize("game", ["eco", pytest.param("kabu", marks=pytest.mark.slow)])
def test_a_cheap_draft_is_read_too(game):
    kit = Printed(game, editions.shipped(game), sides="front", ink="low")
    for key in kit.cards:
        assert [what[1:3] for what in read(game, near(kit.card(*key), 20))] == [key]
    dials = kit.in_dials({1: 47}) if kit.part.dials else []
    seen = reader(game).read(render([kit.laid_mat, *dials]))
    assert seen.pose and [each.what for each in seen.sightings] == [Bid(1, (47,))] * len(dials)


def cards(*args):
    return CliRunner().invoke(main, ["camera", "cards", *map(str, args)])


def test_the_command_lists_each_piece_and_goes_on_past_a_bad_file(tmp_path):
    kit, table, empty, bad = printed("eco"), *(tmp_path / name for name in ("卓.jpg", "empty.png", "bad.png"))
    things = [*kit.in_place("offer", 4, 4), *kit.in_place("fund", "loan"), *kit.in_dials({0: 7, 3: 40})]
    table.write_bytes(cv2.imencode(".jpg", render([*things, Laid(kit.dial(1, 3, (0, 0.5)), 420, 100)]))[1])
    cv2.imwrite(str(empty), render([], NEAR))
    bad.write_text("no picture")
    done = cards("eco", bad, empty, table)
    pieces = "card 4", "card 4", "bond loan", "bid 0 7", "bid 1 ?", "bid 3 40"
    assert done.stdout.splitlines() == [f"{table}\t{piece}" for piece in pieces]
    assert done.exit_code == 1 and done.stderr.startswith(f"{bad}: This is not an image")


def test_the_command_reads_a_mirrored_photo(tmp_path):
    cv2.imwrite(str(photo := tmp_path / "photo.png"), cv2.flip(near(printed("eco").dial(2, 38), 20), 1))
    assert cards("eco", photo).stdout == f"{photo}\tbid 2 38\n"


def test_the_command_reads_only_the_cards_of_the_edition_given(tmp_path):
    photo, mine = tmp_path / "photo.png", tmp_path / "mine.toml"
    cv2.imwrite(str(photo), near(printed("eco").card("offer", 6)))
    mine.write_text(editions.source("eco").replace("value = 6", "value = 7"), "utf-8")
    assert cards("eco", photo).stdout == f"{photo}\tcard 6\n"
    done = cards("eco", "--edition", mine, photo)
    assert (done.exit_code, done.output) == (0, "")
    assert cards("kabu", "--edition", mine, photo).exit_code == 1
