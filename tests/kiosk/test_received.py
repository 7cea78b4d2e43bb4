"""Accepting an edition at the kiosk."""

import pytest

from companion.storage import editions
from tests.helpers import LONG_NAMES, start, wait_for
from tests.kiosk import tour_received
from tests.kiosk.driver import drive
from tests.kiosk.stops import assert_readable, assert_usable, on_every_screen
from tests.kiosk.tour_received import answer
from tests.playtest.drafts import check_in_this_process, draft


@pytest.fixture(autouse=True)
def _quick(monkeypatch):
    check_in_this_process(monkeypatch)


def send(ui, data):
    return ui.kiosk.services.inbox.send("a", "twelve.toml", data)


def test_an_accepted_edition_can_be_played(ui):
    assert "edition received" not in ui.text
    send(ui, draft())
    assert "edition received" in ui.text
    ui.tap("device", "received")
    assert {"Draft 12", "later_shame: 2 → 3"} <= set(ui.text.splitlines())
    answer(ui, "accept_edition")
    assert "saved as twelve.toml" in ui.text
    ui.tap("back", "new.eco", "more", "editions", "edition.1", "done", "begin")
    assert ui.play.setup.edition.later_shame == 3


def test_an_accepted_edition_can_be_removed_and_put_back(ui):
    send(ui, draft())
    ui.tap("device", "received")
    answer(ui, "accept_edition")
    ui.tap("back", "new.eco", "more", "editions", "edition.1", "editions", "remove.1")
    assert "twelve.toml is removed" in ui.text and "edition.1" not in ui.keys
    assert editions.files_in(ui.table.folder) == []
    ui.tap("back", "done", "option.guided", "begin")
    assert ui.play.setup.edition == editions.shipped("eco")
    ui.tap("menu", "start", "new.eco", "more", "editions", "restore.1", "edition.1", "done", "begin")
    assert ui.play.setup.edition.later_shame == 3


def test_it_waits_in_the_menu_and_leaves_a_game_alone(ui):
    start(ui.table, "eco")
    ui.wait(60)
    before = ui.text, set(ui.keys)
    sent = send(ui, draft())
    assert (ui.text, set(ui.keys)) == before
    ui.tap("menu")
    assert "edition received" in ui.text
    ui.tap("device", "received", "back", "received")
    answer(ui, "refuse_edition")
    assert (sent.status, editions.files_in(ui.table.folder)) == ("refused", [])
    assert "received" not in ui.keys


def test_a_file_that_is_sent_again_must_be_looked_at_again(ui):
    send(ui, draft())
    ui.tap("device", "received")
    send(ui, draft(shame=4))
    assert "accept_edition" not in ui.keys
    assert "sent again" in ui.text
    ui.tap("received")
    assert "later_shame: 2 → 4" in ui.text


def test_one_that_cannot_be_saved_says_why_and_still_waits(ui):
    (in_the_way := ui.table.folder / "editions").touch()
    sent = send(ui, draft())
    ui.tap("device", "received", "accept_edition")
    wait_for(lambda: "Cannot write the file" in ui.text)
    in_the_way.unlink()
    answer(ui, "accept_edition")
    assert sent.status == "accepted"


@on_every_screen()
def test_every_screen_fits(table, tmp_path, lang, size):
    with drive(table, tmp_path, lang, size) as ui:
        for stop in tour_received.tour(ui, LONG_NAMES, 5):
            assert_usable(ui, stop)
            assert_readable(ui, stop)
