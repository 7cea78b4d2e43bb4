import pytest

from companion.storage.journal import FILE
from tests.helpers import open_table, start
from tests.kiosk.driver import drive
from tests.kiosk.monkey import monkey


def broken(*_):
    raise ZeroDivisionError


def test_random_taps_among_phones_dice_and_undo_never_crash_it_or_leave_it_stuck(ui):
    assert monkey(ui, taps=500, seed=1).total() == 500
    assert ui.table.snapshot.stored


def test_a_fault_in_a_page_is_logged_and_the_board_comes_back(ui, table, monkeypatch, caplog):
    start(table, "kabu")
    monkeypatch.setattr("companion.kiosk.pages.log.LogPage.draw", broken)
    ui.tap("log")
    assert "The game is safe" in ui.text
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [ZeroDivisionError]
    caplog.clear()
    ui.tap("face.12")
    assert ui.play.head.prompt.kind == "trade"


@pytest.mark.parametrize("method", ["__init__", "draw"])
def test_a_broken_board_gives_way_to_the_start_page_at_each_start(
    table, tmp_path, monkeypatch, caplog, method
):
    def reaches_the_start_page(ui):
        ui.wait(0.1)
        return "new.eco" in ui.keys and "cannot be shown" in ui.text

    monkeypatch.setattr(f"companion.games.kabu.kiosk.board.KabuBoard.{method}", broken)
    with drive(table, tmp_path) as ui:
        start(table, "kabu")
        assert reaches_the_start_page(ui)
    with drive(table, tmp_path) as ui:
        assert reaches_the_start_page(ui)
        ui.tap("resume")
        assert reaches_the_start_page(ui)
        ui.tap("new.eco", "option.guided", "begin", "deal")
        assert ui.play.record.actions
    assert {record.exc_info[0] for record in caplog.records} == {ZeroDivisionError}
    caplog.clear()


def test_a_frames_meshes_are_let_go_when_the_next_is_shown(ui, table):
    start(table, "kabu")
    ui.tap("face.7")
    frame = ui.kiosk.painter.finish()
    assert frame.children
    ui.kiosk.repaint()
    assert not frame.children


def test_a_restored_backup_is_announced_once(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "kabu")
    (tmp_path / FILE).write_bytes(b"spoiled" * 1000)
    with open_table(tmp_path) as table, drive(table, tmp_path) as ui:
        assert "backup" in ui.text
        assert not ui.kiosk.painter.cut
        ui.tap("continue", "face.12")
        assert "all_done" in ui.keys
