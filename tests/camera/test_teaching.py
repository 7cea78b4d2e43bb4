import json

import numpy as np
import pytest

from companion.camera.die.detection import Blob
from companion.camera.die.store import LEARNT_A_FACE, Store
from companion.camera.die.teaching import Lesson
from companion.core import D12
from companion.games.kabu.rules.turns import DIE
from companion.text import Words
from tests.camera.helpers import BLACK, WHITE, lesson_dice, photo_of, taught_store
from tests.camera.render import Die, Light, Scene


def offer(lesson, die, **scene):
    lesson.offer(photo_of(Scene((die,), **scene)), Blob(die.x, die.y, die.radius, 1, False), 640)
    return lesson.warning and (
        lesson.warning.key.removeprefix("camera.warn."),
        *lesson.warning.values.values(),
    )


def lesson_after(count, taught=D12, **looks):
    lesson = Lesson(taught)
    assert [offer(lesson, die) for die in lesson_dice(**looks)[:count]] == [None] * count
    return lesson


def test_glare_blur_a_contradiction_and_the_same_spot_are_warned_of_and_not_taken():
    lesson = lesson_after(7)
    assert offer(lesson, Die(3, 200, 130), glare=(196, 125)) == ("glare",)
    assert offer(lesson, Die(3, 200, 130), light=Light(blur=2.5)) == ("blur",)
    assert offer(lesson, Die(2, 200, 130)) == ("other", 2)
    assert offer(lesson, Die(10, 200, 130)) == ("unlike", 3)
    assert offer(lesson, Die(3, 330, 250, 90)) == ("spot",)
    assert lesson.taken[:4] == (3, 3, 1, 0)
    lesson.keep()
    assert (lesson.taken[2], lesson.warning) == (2, None)
    lesson.again(1)
    assert (lesson.face, lesson.taken[:3]) == (1, (0, 3, 2))


def test_a_white_die_is_not_glare():
    assert offer(Lesson(D12), Die(1, body=WHITE, ink=BLACK), light=Light(level=1.3)) is None


def test_a_die_marked_0_to_6_may_repeat_a_mark_but_not_show_another():
    lesson = lesson_after(18, DIE, stickers=True)
    assert offer(lesson, Die(2, angle=10, stickers=True)) == ("other", 2)
    assert offer(lesson, Die(7, angle=10, stickers=True)) is None


def test_learning_is_bounded_and_keeps_the_taught_photos(tmp_path):
    store = taught_store(tmp_path)
    taught = die = store.dice["d12"]
    for level in range(10):
        die = die.with_photo(np.full((90, 90), level, np.uint8), 4)
    store.set_die("d12", die)
    photos = Store(tmp_path).dice["d12"].photos
    assert photos[:36] == taught.photos
    assert [photo.grey[0] for photo in photos[36:]] == list(range(10))[-LEARNT_A_FACE:]


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (lambda data: json.dumps(data | {"format": 2}), "format 2 is not known"),
        (lambda data: json.dumps(data)[:5000], "not valid JSON"),
        (lambda data: json.dumps(data | {"photos": [{"face": 1, "grey": "AAAA"}] * 2}), "photos[0].grey"),
    ],
)
def test_a_newer_or_damaged_file_is_named_and_left_alone(tmp_path, change, said):
    taught_store(tmp_path)
    path = tmp_path / "d12.json"
    assert json.loads(path.read_text())["format"] == 1
    path.write_text(text := change(json.loads(path.read_text())))
    store = Store(tmp_path)
    assert store.marks and not store.dice
    assert said in Words("en").say(store.faults["d12"].message)
    assert path.read_text() == text


def test_a_taught_die_that_no_game_has_is_left_alone(tmp_path):
    taught_store(tmp_path, "gone")
    store = Store(tmp_path)
    assert (store.dice, store.faults) == ({}, {})
    assert (tmp_path / "gone.json").exists()
