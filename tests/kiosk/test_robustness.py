import pytest

from companion.storage.journal import FILE
from tests.helpers import NAMES, open_table, start
from tests.kiosk.driver import drive
from tests.kiosk.monkey import monkey
from tests.kiosk.tour import tour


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


@pytest.mark.parametrize("between_frames", [True, False])
def test_a_full_atlas_does_not_change_the_picture(ui, table, monkeypatch, between_frames):
    from companion.kiosk.render.atlas import Atlas, DrawnCache
    from companion.kiosk.render.batch import Batch

    start(table, "kabu")
    before, atlas = ui.screenshot().tobytes(), Batch._atlas
    atlas._top, atlas.drawn = atlas.texture.height - 14, DrawnCache()
    atlas._shelves.clear()
    atlas._sprites = dict(list(atlas._sprites.items())[:40])
    monkeypatch.setattr(Atlas, "crowded", Atlas.crowded if between_frames else False)
    after = ui.screenshot().tobytes()
    assert (Batch._atlas is atlas, Batch._atlas._top < 1500) == (between_frames, True)
    assert sum(a != b for a, b in zip(before, after, strict=True)) < 100


def test_a_frame_of_reused_parts_is_the_frame_drawn_afresh(ui):
    from companion.kiosk.render.atlas import DrawnCache
    from companion.kiosk.render.batch import Batch

    def painted():
        ui.kiosk.repaint()
        p = ui.kiosk.painter
        meshes = [mesh for mesh in p.finish().children if hasattr(mesh, "vertices")]
        return p.texts, p.cut, [list(mesh.vertices) for mesh in meshes]

    for stop in tour(ui, NAMES, 4):
        Batch._atlas._top = 0  # never full: no picture is looked at
        reused, parts = painted(), Batch._atlas.drawn
        Batch._atlas.drawn = DrawnCache()
        assert reused == painted(), stop
        Batch._atlas.drawn = parts


def test_a_frames_meshes_are_let_go_when_the_next_is_shown(ui, table):
    start(table, "kabu")
    ui.tap("face.7")
    frame = ui.kiosk.painter.finish()
    assert frame.children
    ui.kiosk.repaint()
    assert not frame.children


def test_a_damaged_system_font_is_passed_over(ui, tmp_path, monkeypatch):
    from companion.kiosk.render import lettering

    good, bad = lettering.find_font(None), tmp_path / "bad.ttf"
    bad.write_bytes(b"spoiled" * 100)
    for found, japanese in (([(good.regular, str(bad))], False), ([(str(bad),) * 2, good[:2]], True)):
        monkeypatch.setattr(lettering, "japanese_fonts", found.copy)
        font = lettering.find_font(None)
        assert (font.japanese, str(bad) in font) == (japanese, False)


def test_a_restored_backup_is_announced_once(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "kabu")
    (tmp_path / FILE).write_bytes(b"spoiled" * 1000)
    with open_table(tmp_path) as table, drive(table, tmp_path) as ui:
        assert "backup" in ui.text
        assert not ui.kiosk.painter.cut
        ui.tap("continue", "face.12")
        assert "all_done" in ui.keys
