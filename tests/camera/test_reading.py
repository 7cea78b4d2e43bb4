import numpy as np
import pytest

from companion.camera.die.detection import scan_tray
from companion.core import FACES
from tests.camera.helpers import BLACK, EVENING, TRAY, WHITE, photo_of, reader_of, taught_photos
from tests.camera.render import Die, Light, Scene, anywhere, render


@pytest.fixture(scope="module")
def reader():
    return reader_of(taught_photos())


def read_all(reader, light, floor, looks):
    rng = np.random.default_rng(7)
    scenes = {face: Scene((anywhere(rng, face, **looks),), light=light, **floor) for face in FACES}
    return {face: reader.read(photo_of(scene, face)).face for face, scene in scenes.items()}


@pytest.mark.parametrize(
    ("floor", "looks"),
    [
        ({}, {}),
        ({}, {"body": BLACK}),
        ({"floor": (200, 200, 200)}, {"body": WHITE, "ink": BLACK}),
    ],
    ids=["red", "black", "white on white"],
)
def test_any_colour_is_read_anywhere_at_any_angle_and_in_other_light(floor, looks):
    reader = reader_of(taught_photos(**floor, **looks))
    for light, least in ((Light(), 12), (EVENING, 10)):
        read = read_all(reader, light, floor, looks)
        assert all(got in (face, None) for face, got in read.items())
        assert sum(got == face for face, got in read.items()) >= least


@pytest.mark.parametrize("place", [(166, 86), (474, 86), (166, 394), (474, 394), (320, 84), (476, 240)])
def test_a_die_in_a_corner_or_against_a_wall(reader, place):
    assert reader.read(photo_of(Scene((Die(9, *place, 77),)))).face == 9


def test_a_die_under_the_shadow_of_a_hand(reader):
    assert reader.read(photo_of(Scene((Die(6, angle=200),), shadow=(350, 330)))).face == 6


def test_a_die_is_read_when_the_picture_has_been_mirrored_since_it_was_taught(reader):
    rng = np.random.default_rng(7)
    photos = [photo_of(Scene((anywhere(rng, face),)), face) for face in FACES]
    assert [reader.read(np.fliplr(photo)).face for photo in photos] == [*FACES]


def test_a_face_that_was_never_taught_is_not_taken_for_another():
    rng = np.random.default_rng(3)
    ignorant = reader_of([(face, photo) for face, photo in taught_photos() if face not in (1, 8, 9)])
    photos = [photo_of(Scene((anywhere(rng, face),))) for face in (1, 8, 9) * 3]
    assert [ignorant.read(photo).face for photo in photos] == [None] * 9


@pytest.mark.parametrize("sides", [6, 20])
def test_another_kind_of_die_is_not_read(reader, sides):
    photos = [photo_of(Scene((Die(face, angle=40 * face, sides=sides),))) for face in range(1, 7)]
    assert [reader.read(photo).face for photo in photos] == [None] * 6


@pytest.mark.parametrize("level", [0, 128, 255])
def test_a_blank_photo_is_not_read_and_teaches_nothing(reader, level):
    blank = np.full((90, 90), level, np.uint8)
    assert reader.read(blank).face is None
    assert reader_of([(1, blank), (1, blank), (2, blank)]).read(taught_photos()[0][1]).face is None


def test_two_photos_taught_as_different_faces_leave_both_in_doubt():
    photos = taught_photos()
    muddled = reader_of([*photos, (5, photos[0][1])])
    reading = muddled.read(photos[0][1])
    assert reading.face is None
    assert set(reading.guesses[:2]) == {1, 5}


@pytest.mark.parametrize("dice", [(), (Die(1, 200), Die(2, 400)), (Die(1, 300), Die(2, 365))])
def test_no_die_is_found_in_an_empty_tray_or_among_two(dice):
    assert scan_tray(render(Scene(dice)), TRAY).die is None
