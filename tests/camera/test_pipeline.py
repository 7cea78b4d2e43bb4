"""From frames to the game, on the camera's own thread."""

from types import SimpleNamespace

import pytest
from msgspec.structs import replace

from companion.camera import service
from companion.camera.die.pipeline import DiePipeline
from companion.camera.die.store import Photo, Store
from companion.core import Roll
from companion.dice import router as routing
from companion.table.commands import Undo
from tests.camera.helpers import GLARED, LEANING, await_roll, fed_camera, photo_of, rolls, taught_store
from tests.camera.render import Die, Light, Scene, hold, reach, render, throw
from tests.helpers import answer, chance, start, wait_for


@pytest.fixture(autouse=True)
def _hurried(monkeypatch):
    monkeypatch.setattr(routing, "QUIET_SECONDS", 0)
    monkeypatch.setattr(service, "RETRY_SECONDS", 0.01)


@pytest.fixture
def rig(table, tmp_path):
    taught_store(tmp_path)
    await_roll(table)
    with fed_camera(table, tmp_path) as (camera, feed, router):
        feed.show([Scene()])
        yield SimpleNamespace(camera=camera, feed=feed, router=router)


def learnt(folder):
    return [photo.face for photo in Store(folder).dice["d12"].photos if photo.learnt]


def state(router):
    return router.states[0].key.removeprefix("camera.").removeprefix("state.")


def test_the_same_face_twice_is_two_rolls_and_a_die_left_lying_is_none(table, rig, tmp_path):
    six = Die(6, 400, 200, 30)  # with no shares to sell, the next roll is due at once
    rig.feed.show(throw(six, rest=1) + reach(six, take=False) + hold(Scene((six,)), 0.4))
    assert rolls(table) == [(6, "camera")]
    rig.feed.show(reach(six, take=True) + throw(Die(6, 250, 150, 200)))
    assert rolls(table) == [(6, "camera")] * 2
    assert learnt(tmp_path) == []


def test_nothing_is_decoded_while_no_roll_is_due_and_a_throw_then_is_never_queued(table, rig):
    answer(table, Roll(1))
    assert not table.snapshot.roll_due
    rig.feed.idle()
    decoded, rig.feed.frame = rig.feed.decoded, render(Scene((Die(5),)))
    rig.feed.idle()
    assert rig.feed.decoded == decoded
    table.do(Undo())
    rig.feed.show(hold(Scene((Die(5),)), 0.6))
    assert rolls(table) == []


@pytest.mark.parametrize(
    ("scenes", "why"),
    [
        (throw(Die(3, 220, 150), Die(8, 420, 300)), "several"),
        (throw(Die(5, sides=6)), "stranger"),
        (GLARED, "glare"),
        (throw(Die(5), rest=0) + hold(Scene(), 0.4), "empty"),
    ],
)
def test_it_asks_and_does_not_guess_or_learn(table, rig, tmp_path, scenes, why):
    rig.feed.show(scenes)
    assert rig.camera.status.question.why.key == f"camera.ask.{why}"
    assert rolls(table) == []
    answer(table, Roll(5))
    rig.feed.idle()
    assert (rig.camera.status.question, learnt(tmp_path)) == (None, [])


def test_a_tap_teaches_the_doubtful_photo_and_undo_takes_that_back(table, rig, tmp_path):
    rig.feed.show(LEANING)
    assert rig.camera.status.question.why.key == "camera.ask.unsure"
    answer(table, Roll(3))
    wait_for(lambda: learnt(tmp_path) == [3])
    table.do(Undo())
    wait_for(lambda: learnt(tmp_path) == [])
    answer(table, Roll(5))
    wait_for(lambda: learnt(tmp_path) == [5])
    await_roll(table)
    rig.feed.show(LEANING)
    assert rolls(table) == [(5, "camera")]


def test_an_auto_roll_teaches_nothing(table, rig, tmp_path):
    rig.feed.show(LEANING)
    assert rig.camera.status.question
    chance(table)
    rig.feed.idle()
    assert learnt(tmp_path) == []


def test_a_doubtful_die_is_read_once_it_can_be_seen(table, rig):
    rig.feed.show(GLARED + hold(Scene(GLARED[0].dice), 0.4))
    assert (rolls(table), rig.camera.status.question) == ([(4, "camera")], None)


def test_taking_one_of_two_dice_out_is_no_roll(table, rig):
    kept, taken = Die(3, 200, 130), Die(8, 420, 300)
    rig.feed.show([*throw(kept, taken), Scene((kept,), hand=(420, 300)), *hold(Scene((kept,)), 0.4)])
    assert (rolls(table), rig.camera.status.question) == ([], None)


def test_a_throw_is_read_once_the_fingertips_have_left_the_wall(table, rig):
    die = Die(3, 400, 130)
    rig.feed.show(throw(die, hand=(250, 500)))
    assert rolls(table) == []
    rig.feed.show(hold(Scene((die,)), 0.4))
    assert rolls(table) == [(3, "camera")]


def test_a_misread_put_right_is_learnt_but_not_an_unrelated_face(table, tmp_path):
    store, nine = taught_store(tmp_path), Die(9, 400, 200, 30)
    die = store.dice["d12"]
    mislabelled = Photo(6, photo_of(Scene((nine,))).tobytes())
    others = [photo for photo in die.photos if photo.face != 9]
    poor = Photo(9, photo_of(Scene((Die(9, 180, 380),), light=Light(blur=1.6))).tobytes())
    store.set_die("d12", replace(die, photos=(*others, mislabelled, poor)))
    await_roll(table)
    with fed_camera(table, tmp_path) as (_, feed, _):
        feed.show([Scene(), *throw(nine)])
        assert rolls(table) == [(6, "camera")]
        for face, expected in ((1, []), (9, [9])):
            table.do(Undo())
            answer(table, Roll(face))
            feed.idle()
            assert learnt(tmp_path) == expected


def test_a_die_marked_0_to_6_is_read_in_kabu_alone(table, tmp_path):
    taught_store(tmp_path, "0-6")
    with fed_camera(table, tmp_path) as (_, feed, router):
        for face, counts_as in ((12, 12), (8, 2), (2, 2)):
            await_roll(table, die="0-6")
            feed.idle()
            feed.show(hold(Scene(), 0.3) + throw(Die(face, 400, 200, 30, stickers=True)))
            assert rolls(table) == [(counts_as, "camera")]
        start(table, "eco", die="0-6")
        feed.idle()
        assert state(router) == "untaught"


def test_a_die_marked_0_to_6_on_trial_is_not_judged_as_a_d12(table, tmp_path):
    taught_store(tmp_path, "0-6")
    await_roll(table)
    with fed_camera(table, tmp_path) as (_, feed, router):
        router.try_out(True)
        feed.show(hold(Scene(), 0.3) + throw(Die(12, 400, 200, 30, stickers=True)))
        assert (router.sources[0].last, router.histogram("camera", trial=True).rolls) == (0, 0)
        start(table, "kabu", die="0-6")
        assert router.histogram("camera", trial=True).bars[0].seen == 1


def test_the_dice_screen_may_close_in_the_middle_of_a_frame(table, tmp_path, monkeypatch):
    taught_store(tmp_path, "0-6")  # which is read on trial, though the game awaits the other die
    await_roll(table)
    router = routing.RollRouter(table)
    router.trying, pipeline = True, DiePipeline(router, tmp_path)
    follow_game = pipeline.follow_game
    monkeypatch.setattr(pipeline, "follow_game", lambda: (follow_game(), router.try_out(False))[0])
    for now in (0, 1):
        pipeline.see(render(Scene()), now)
    assert pipeline.fault.key == "camera.fault.untaught"


@pytest.mark.parametrize("fault", ["missing", "busy"])
def test_a_lost_camera_gets_one_notice_and_comes_back(table, rig, fault):
    rig.feed.fault = f"camera.fault.{fault}"
    wait_for(lambda: state(rig.router) == fault)
    notice = rig.router.notice
    assert notice.key == "dice.failed"
    rig.feed.frame, rig.feed.fault = render(Scene((Die(2),))), None
    rig.feed.show(hold(Scene((Die(2),)), 0.4) + throw(Die(11, 400, 200)))
    assert (state(rig.router), rolls(table)) == ("ready", [(11, "camera")])
    assert rig.router.notice is notice


def test_a_dark_picture_gets_a_notice_and_recovers(table, rig):
    rig.feed.show(hold(Scene(light=Light(level=0.08)), 2.3))
    assert (state(rig.router), rig.router.notice.key) == ("dark", "dice.failed")
    rig.feed.show(hold(Scene((Die(2),)), 0.4) + throw(Die(11, 400, 200)))
    assert (state(rig.router), rolls(table)) == ("ready", [(11, "camera")])


def test_a_moved_tray_gets_a_notice_and_is_followed_once_all_of_it_is_in_view(table, rig, tmp_path):
    rig.feed.show(hold(Scene((Die(2),), shift=(0, 150)), 2.3))
    assert (state(rig.router), rig.router.notice.key) == ("moved", "dice.failed")
    rig.feed.show(hold(Scene((Die(2),), shift=(100, 0)), 1.6))
    assert (state(rig.router), rig.router.notice.key, rolls(table)) == ("ready", "camera.followed", [])
    assert Store(tmp_path).marks.box.left == pytest.approx(230 / 640, abs=0.01)
    rig.feed.show(throw(Die(11, 470, 200), shift=(100, 0)))
    assert rolls(table) == [(11, "camera")]


def test_a_disk_that_refuses_is_said_and_the_camera_reads_on(table, rig, tmp_path):
    (tmp_path / "d12.json").unlink()
    (tmp_path / "d12.json").mkdir()
    rig.feed.show(LEANING)
    answer(table, Roll(5))
    assert wait_for(lambda: rig.router.notice).values["fault"].key == "file.unwritable"
    await_roll(table)
    rig.feed.show(hold(Scene(), 0.3) + throw(Die(11)))
    assert rolls(table) == [(11, "camera")]
