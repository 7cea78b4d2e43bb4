"""A USB stick at the kiosk. The virtual machine's suite has a real one."""

import random
import shutil

import pytest

from companion import files
from companion.core import Refusal
from companion.system import sticks
from tests.helpers import open_table, play_on, start
from tests.kiosk.tour_device import look, on_pi, plug_in
from tests.system.pi import FakePi


@pytest.fixture
def kiosk(table, tmp_path):
    with on_pi(FakePi(tmp_path / "pi"), table) as ui:
        yield ui


def names(stick):
    return sorted(path.name.partition("-")[2] for path in (stick / sticks.FOLDER).iterdir())


def finish_a_game(ui, seed):
    start(ui.table, "eco", 3)
    play_on(ui.table, random.Random(seed))
    look(ui)


def test_it_asks_once_and_then_backs_up_after_each_game_and_a_fresh_pi_restores(kiosk, tmp_path):
    stick = plug_in(kiosk)
    (stick / "holiday.jpg").write_text("ours")
    kiosk.tap("close")
    finish_a_game(kiosk, 0)
    assert not (stick / sticks.FOLDER).exists()
    plug_in(kiosk)
    kiosk.tap("back_up")
    look(kiosk)
    assert "Backed up" in kiosk.text
    kiosk.tap("close")
    look(kiosk)
    assert names(stick) == ["1.zip"]
    for seed in (1, 2):
        finish_a_game(kiosk, seed)
    plug_in(kiosk)
    assert (names(stick), "back_up" in kiosk.keys) == (["3.zip", "4.zip"], False)
    assert (stick / "holiday.jpg").read_text() == "ours"

    latest = next(stick.rglob("*-4.zip"))
    latest.write_bytes(latest.read_bytes()[:999])  # as if the stick had been pulled out
    with open_table(tmp_path / "fresh") as table, on_pi(FakePi(tmp_path / "fresh pi"), table) as fresh:
        shutil.copytree(stick, fresh.pi.root / sticks.MOUNTS / "sda1")
        stick = plug_in(fresh)
        fresh.tap("restore")
        look(fresh)
        assert "Restored 3 games" in fresh.text and "restart" in fresh.keys
        assert table.snapshot.play.record == kiosk.play.record
        fresh.tap("back_up")
        look(fresh)
        assert names(stick) == ["3.zip", "4.zip", "5.zip"]  # the other table's stay


def test_a_failed_write_is_said_and_spares_the_older_backups(kiosk, monkeypatch):
    def full(*_):
        raise Refusal("file.unwritable", cause="No space left on device")

    stick = plug_in(kiosk)
    kiosk.tap("back_up")
    look(kiosk)
    kiosk.tap("close")
    finish_a_game(kiosk, 0)
    monkeypatch.setattr(files, "write_bytes", full)
    finish_a_game(kiosk, 1)
    assert ("No space left" in kiosk.text.replace("\n", " "), names(stick)) == (True, ["1.zip", "2.zip"])


def test_everyone_is_told_of_a_backup_in_mid_game(kiosk):
    start(kiosk.table, "eco")
    play_on(kiosk.table, random.Random(0), lambda play: len(play.record.actions) > 5)
    plug_in(kiosk)
    kiosk.tap("back_up")
    look(kiosk)
    assert kiosk.table.snapshot.news[-1].message.key == "stick.copied"


def test_a_strangers_stick_in_place_of_ours_gets_nothing(kiosk):
    stick = plug_in(kiosk)
    kiosk.tap("back_up")
    look(kiosk)
    shutil.rmtree(stick / sticks.FOLDER)
    finish_a_game(kiosk, 0)
    assert list(stick.iterdir()) == []


def test_a_drive_that_cannot_be_mounted_is_explained(kiosk):
    kiosk.pi.write(f"{sticks.DEVICES}/sda1", "")
    for _ in range(sticks.MOST_LOOKS):
        look(kiosk)
    assert "FAT32" in kiosk.text
