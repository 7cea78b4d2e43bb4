"""From pictures of the printed kit to the game and the kiosk, on the cameras' own threads."""

from contextlib import contextmanager
from functools import cache
from unittest import mock

import cv2
import numpy as np
import pytest

from companion import settings
from companion.camera import service, sources
from companion.camera.mat import pictures as mat_pictures
from companion.camera.mat.reader import PieceReader
from companion.camera.mat.tracker import Look
from companion.camera.service import Camera
from companion.core import Roll
from companion.dice.router import RollRouter
from companion.games.eco.rules.actions import Bid, Fund
from companion.games.kabu.rules.actions import Done, DrawEvent
from companion.table.commands import Undo
from tests.camera.helpers import Feed, await_roll, rolls, taught_store
from tests.camera.printed import printed
from tests.camera.render import Die, throw
from tests.camera.scenes import Glare, Laid, hand
from tests.camera.table_top import picture
from tests.helpers import answer, open_table, start, wait_for
from tests.kiosk.driver import FakeServices, drive

UNTRACKED = {"track_cards": False}


@pytest.fixture(autouse=True)
def searches(monkeypatch):
    """The pictures searched for markers. A feed repeats its last, which is really searched only once."""
    pictures, found, read = [], {}, PieceReader.read

    def remembering(reader, image):
        pictures.append(image)
        if id(image) not in found:
            found[id(image)] = read(reader, image)
        return found[id(image)]

    monkeypatch.setattr(PieceReader, "read", remembering)
    monkeypatch.setattr(service, "RETRY_SECONDS", 0.01)
    return pictures


@contextmanager
def cameras(table, folder, source="usb", mat="same"):
    feeds, router = {"usb": Feed(), "usb2": Feed()}, RollRouter(table)
    with (
        mock.patch.object(sources, "open_source", lambda name: feeds[name].open(name)),
        Camera(router, source, folder / "camera", mat) as camera,
    ):
        yield camera, feeds, router


@contextmanager
def kiosk(table, folder, source="usb"):
    with (
        cameras(table, folder, source) as (camera, feeds, router),
        drive(table, folder, services=FakeServices(router=router, camera=camera)) as ui,
    ):
        yield ui, feeds["usb"]


def hold(feed, frame, seconds=0.3):
    feed.play([frame] * round(seconds * 15))


@cache
def event(*ids):
    return picture("kabu", *printed("kabu").in_place("event", *ids))


@cache
def unclear_dial():
    """Ben's is between 4 and 5."""
    kit = printed("eco")
    dials = kit.in_dials({0: 1, 1: 4, 2: 3, 3: 2})
    dials[1] = dials[1]._replace(sprite=kit.dial(1, 4, off=(0, 0.5)))
    return picture("eco", *dials)


@cache
def fund(*cards):
    return picture("eco", *printed("eco").in_place("fund", *cards))


def await_event(table, *drawn):
    start(table, "kabu")
    for id in drawn:
        answer(table, Roll(5), DrawEvent(id))
        answer(table, *map(Done, table.snapshot.play.head.state.traders))
    answer(table, Roll(5))


def actions(table):
    return table.snapshot.play.record.actions


def test_only_a_card_in_its_own_place_is_on_the_mat():
    kit = printed("eco")
    (astray,), (placed,) = kit.in_place("fund", "loan"), kit.in_place("offer", 4)
    things = [astray._replace(sprite=kit.card("offer", 3)), placed, Laid(kit.card("offer", 6), 400, 120)]
    seen = PieceReader(kit.part, kit.edition).read(picture("eco", *things))
    assert len(seen.sightings) == 3
    assert [each.what.card for each in Look.of(seen, kit.part.mat).lying] == [4]


def test_no_frame_is_decoded_or_searched_while_no_read_is_due_and_none_is_stored(table, tmp_path, searches):
    await_event(table)
    files = set(tmp_path.iterdir())
    with cameras(table, tmp_path) as (_, feeds, _):
        hold(feed := feeds["usb"], event(7))
        assert actions(table)[-1] == DrawEvent(7)
        counts = feed.decoded, len(searches)
        hold(feed, event(8), 1)
        assert (feed.decoded, len(searches)) == counts
    assert {path.name for path in set(tmp_path.iterdir()) - files} <= {"backups"}


def test_a_hand_and_a_nudged_camera_do_not_move_an_undone_card(table, tmp_path):
    await_event(table)
    (card,) = printed("kabu").in_place("event", 7)
    with cameras(table, tmp_path) as (_, feeds, _):
        hold(feed := feeds["usb"], event(7))
        table.do(Undo())
        hold(feed, event(7), 2)
        hold(feed, picture("kabu", card, Laid(hand(), card.x, card.y)), 2)
        hold(feed, picture("kabu", card, centre=(110, 120), degrees=4, tilt=6), 1)
        assert actions(table) == [Roll(5)]
        hold(feed, picture("kabu", card._replace(y=card.y + 8)))
    assert actions(table) == [Roll(5), DrawEvent(7)]


def test_a_second_camera_reads_the_mat_while_the_first_reads_the_die(table, tmp_path):
    taught_store(tmp_path / "camera")
    await_roll(table)
    with cameras(table, tmp_path, mat="usb2") as (camera, feeds, router):
        feeds["usb"].show(throw(Die(5, 400, 200)))
        hold(feeds["usb"], event(8))
        hold(feeds["usb2"], event(7))
        assert (rolls(table), actions(table)[-1]) == ([(5, "camera")], DrawEvent(7))
        feeds["usb2"].fault = "camera.fault.missing"
        assert wait_for(lambda: router.notice).key == "camera.fault.missing"
        camera.mat.choose("usb")
        wait_for(lambda: camera.mat.status.working)


def test_a_table_with_a_tray_and_no_mat_is_only_glanced_at_and_hears_nothing(
    table, tmp_path, searches, monkeypatch
):
    monkeypatch.setattr(service, "GLANCE_SECONDS", 1000)
    taught_store(tmp_path / "camera")
    await_event(table)
    with cameras(table, tmp_path) as (camera, feeds, router):
        hold(feeds["usb"], feeds["usb"].frame, 3)
        assert (len(searches), camera.mat.status.hint, router.notice) == (1, None, None)
        feeds["usb"].frame = event(7)
        monkeypatch.setattr(service, "GLANCE_SECONDS", 0)
        wait_for(lambda: actions(table)[-1] == DrawEvent(7))


def test_a_mat_that_is_taken_away_is_mentioned_once(table, tmp_path):
    await_event(table)
    with cameras(table, tmp_path) as (_, feeds, router):
        feed, nothing = feeds["usb"], feeds["usb"].frame
        hold(feed, event())
        hold(feed, nothing, 2.3)
        assert (notice := router.notice).key == "mat.problem.lost"
        await_event(table)
        hold(feed, nothing, 2.3)
        assert router.notice is notice


def test_with_no_kiosk_cards_and_dials_are_read_and_a_doubt_goes_to_the_phones(tmp_path):
    with open_table(tmp_path, headless=True) as table, cameras(table, tmp_path) as (_, feeds, _):
        start(table, "eco", phone_entry=True)
        hold(feed := feeds["usb"], fund("loan", "trend", "loan"))
        hold(feed, picture("eco", *printed("eco").in_place("offer", 4, 2)))
        hold(feed, unclear_dial(), 1.2)
        assert [action.kind for action in actions(table)] == ["fund", "offer", "bid", "bid", "bid"]
        assert [news.message.key for news in table.snapshot.news] == ["mat.problem.between"]


def test_each_card_is_shown_and_heard_and_half_a_tapped_draw_is_not_added_to_it(table, tmp_path):
    start(table, "eco")
    with kiosk(table, tmp_path) as (ui, feed), mock.patch.object(ui.kiosk.speaker, "play") as sound:
        hold(feed, fund())
        assert "lay them face up on the mat" in ui.text
        hold(feed, fund("loan"))
        assert ("2 more" in ui.text, sound.call_count) == (True, 1)
        ui.tap("card.loan")
        hold(feed, fund("loan", "trend", "loan"))
        ui.wait(0.1)
        assert (actions(table), sound.call_count) == ([Fund(("loan", "trend", "loan"))], 2)
        assert "clear" not in ui.keys
        ui.tap("card.4", after=0.6)  # aimed at the last of the three, a moment too late
        assert "clear" not in ui.keys


def test_the_kiosk_asks_about_an_unclear_dial(table, tmp_path):
    start(table, "eco", options=UNTRACKED)
    with kiosk(table, tmp_path) as (ui, feed):
        hold(feed, fund())
        hold(feed, unclear_dial(), 1.2)
        assert [name for name in sorted(ui.keys) if name.startswith("amount")] == ["amount.4", "amount.5"]
        ui.tap("amount.5")
        assert (actions(table)[-1], ui.kiosk.pages) == (Bid(1, 5, open=True), [])


@pytest.mark.parametrize(("key", "page"), [("correct", "KabuCorrections"), ("log", "LogPage")])
def test_a_card_that_is_not_in_the_deck_leads_to_a_correction(table, tmp_path, key, page):
    await_event(table, 7)
    with kiosk(table, tmp_path) as (ui, feed):
        hold(feed, event())
        hold(feed, event(7), 0.8)
        assert "Not in the deck" in ui.text
        ui.tap(key)
        assert [type(each).__name__ for each in ui.kiosk.pages] == [page]
        ui.tap("back")
        assert '"7" cannot be in the deck' in ui.text and not ui.kiosk.pages
        hold(feed, event(8))
        assert actions(table)[-1] == DrawEvent(8)


def test_the_set_up_page_shows_what_is_recognised_but_no_bid_and_sends_nothing(table, tmp_path):
    start(table, "eco", options=UNTRACKED)
    with kiosk(table, tmp_path, "none") as (ui, feed):
        mat = ui.kiosk.services.camera.mat
        ui.tap("menu", "device", "dice", "source.camera", "page", "mat", "camera.usb")
        hold(feed, fund("loan"), 0.1)
        assert ("Ready" in ui.text, mat.status.cards) == (True, (("bond.loan", True),))
        previews = []
        for amount in (2, 8):
            hold(feed, picture("eco", *printed("eco").in_dials({0: amount}), noise=0), 0.1)
            previews.append(mat.picture)
            assert mat.status.dials == ((0, ()),)
        assert previews[0] == previews[1]
        hold(feed, unclear_dial())
        ui.tap("back", "back", "back", "back")
        hold(feed, unclear_dial())
        assert (actions(table), mat.picture) == ([], None)
    assert settings.load(tmp_path / "settings.toml").camera == settings.Camera("none", "usb")


def test_the_dice_pages_picture_is_too_blurred_to_read_a_dial_while_bids_are_due(table, tmp_path):
    def contrast(frame):
        hold(feeds["usb"], frame, 0.1)
        grey = np.frombuffer(camera.picture.rgb, np.uint8)[::3].reshape(camera.picture.height, -1)
        return np.abs(np.diff(grey.astype(int))).max()

    start(table, "eco", options=UNTRACKED)
    with cameras(table, tmp_path) as (camera, feeds, _):
        camera.watched = True
        assert table.snapshot.play.head.prompt.kind == "bid"
        assert contrast(unclear_dial()) < 10
        camera.mat.choose("none")
        assert contrast(unclear_dial()) > 100


def test_switching_the_camera_off_takes_its_picture_away(table, tmp_path):
    start(table, "eco")
    with cameras(table, tmp_path) as (camera, feeds, _):
        camera.mat.watched = True
        hold(feeds["usb"], fund(), 0.1)
        assert camera.mat.picture
        camera.mat.choose("none")
        wait_for(lambda: not camera.mat.status.working)
        feeds["usb"].idle()
        assert (camera.mat.picture, camera.mat.status.working) == (None, False)


@pytest.mark.parametrize(
    ("view", "flaw"),
    [
        ({"tilt": 10, "light": 0.5}, None),
        ({"light": 1.2}, None),
        ({"light": 0.15}, "dark"),
        ({"field": 800}, "far"),
        ({"size": (1280, 720)}, "far"),
        ({"glare": (Glare(118, 131, 25, 2),)}, "glare"),
        ({"centre": (-180, 220)}, "corners"),
        ({"centre": (900, 126)}, "no_mat"),
    ],
)
def test_it_says_what_is_wrong_with_the_picture(view, flaw):
    kit, frame = printed("kabu"), picture("kabu", **view)
    assert mat_pictures.flaw(frame, PieceReader(kit.part, kit.edition).read(frame), kit.part.mat) == flaw


def test_a_burnt_out_patch_is_glare_and_a_card_face_down_is_not():
    kit = printed("kabu")
    frame = picture("kabu", Laid(kit.back("event"), 118, 131))
    seen = PieceReader(kit.part, kit.edition).read(frame)
    assert mat_pictures.flaw(frame, seen, kit.part.mat) is None
    cv2.circle(frame, [round(each) for each in seen.pose.to_picture((100, 100))], 30, (255, 255, 255), -1)
    assert mat_pictures.flaw(frame, seen, kit.part.mat) == "glare"
