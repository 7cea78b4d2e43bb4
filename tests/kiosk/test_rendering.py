"""Frames at every size of screen, and the atlas that they are drawn from."""

import pytest
from PIL import Image, ImageChops

from companion.kiosk.render import theme
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.style import Style
from companion.typeset.fonts import STANDARD
from tests.helpers import NAMES, start
from tests.kiosk.driver import drive, window
from tests.kiosk.ink import unseen_lines
from tests.kiosk.tour import tour

SENTENCE = "Sealed bids stay secret until the last player has bid. " * 9


def frame(size, draw):
    """The pixels that `draw(p)` paints, on a screen that may be larger than the tests' window."""
    window()
    from kivy.graphics import ClearBuffers, ClearColor, Fbo

    from companion.kiosk.render.batch import new_context
    from companion.kiosk.render.painter import Painter

    draw(p := Painter(*size, STANDARD, style=Style(inches=7)))
    screen, context = Fbo(size=size), new_context()
    context.add(p.finish())
    for instruction in (ClearColor(0, 0, 0, 1), ClearBuffers(), context):
        screen.add(instruction)
    screen.draw()
    return Image.frombytes("RGB", size, screen.pixels, "raw", "RGBX", 0, -1)


def widest_line(p):
    p.text(Rect(0, 0, p.area.w, 30), SENTENCE, 20)


def test_the_largest_sprites_show_whole_as_the_screen_changes_size_and_turns():
    def draw(p):
        widest_line(p)
        p.text(Rect(0, 30, p.area.w, 200), "12", 190, bold=True)
        p.disc(120, 350, 120, theme.WHITE)

    for size in [(800, 480), (1280, 720), (720, 1280), (1024, 600), (3840, 2160), (2160, 3840), (480, 800)]:
        shown, unit = frame(size, draw).convert("L"), min(max(size) / 800, min(size) / 480)
        assert unseen_lines(lambda size=size: frame(size, draw)) == [], size
        left, _, right, _ = shown.crop((0, 0, size[0], round(30 * unit))).getbbox()
        assert left < 3 * unit and right > size[0] - 20 * unit, size
        disc = shown.crop((0, round(228 * unit), *size)).getbbox()
        assert disc == pytest.approx([unit * edge for edge in (0, 2, 240, 242)], abs=2), size


def test_a_line_wider_than_the_atlas_is_drawn_the_same(monkeypatch):
    usual = frame((1280, 720), widest_line)
    monkeypatch.setattr("companion.kiosk.render.atlas.WIDEST", 1024)
    monkeypatch.setattr("companion.kiosk.render.batch.Batch._atlas", None)
    assert ImageChops.difference(frame((1280, 720), widest_line), usual).getbbox() is None


def test_a_resized_kiosk_looks_like_one_that_started_at_that_size(table, tmp_path):
    start(table, "kabu")
    with drive(table, tmp_path, "ja", (1920, 1080)) as ui:
        wanted = ui.screenshot()
    with drive(table, tmp_path, "ja") as ui:
        ui.kiosk.size = (1920, 1080)
        ui.assert_inked("resized")
        assert ImageChops.difference(ui.screenshot(), wanted).getbbox() is None


def test_the_tours_notice_a_line_that_is_drawn_but_leaves_no_ink(table, tmp_path, monkeypatch):
    """OpenGL ignores a sprite that overhangs its texture, and says nothing."""
    window()
    from companion.kiosk.render import atlas

    paste = atlas._paste
    monkeypatch.setattr(
        atlas,
        "_paste",
        lambda bitmap, texture, x, y: paste(bitmap, texture, x + 4096 * (bitmap.width > 400), y),
    )
    start(table, "kabu")
    with drive(table, tmp_path, "en", (1280, 720)) as ui:
        ui.tap("help")
        with pytest.raises(AssertionError, match="help"):
            ui.assert_inked("help")
        unseen = unseen_lines(ui.screenshot)
        assert "Cards" in ui.kiosk.painter.texts and "Cards" not in unseen


@pytest.mark.parametrize("between_frames", [True, False])
def test_a_full_atlas_does_not_change_the_picture(ui, table, monkeypatch, between_frames):
    from companion.kiosk.render.atlas import Atlas
    from companion.kiosk.render.batch import Batch

    start(table, "kabu")
    before, atlas = ui.screenshot().tobytes(), Batch._atlas
    atlas._top, atlas.drawn = atlas.texture.height - 14, {}
    atlas._shelves.clear()
    atlas._sprites = dict(list(atlas._sprites.items())[:40])
    if not between_frames:
        monkeypatch.setattr(Atlas, "make_room", lambda _: None)
    after = ui.screenshot().tobytes()
    assert (Batch._atlas is atlas, Batch._atlas._top < 1500) == (between_frames, True)
    assert sum(a != b for a, b in zip(before, after, strict=True)) < 100


def test_a_frame_of_cached_calls_is_the_frame_drawn_afresh(ui, monkeypatch):
    from companion.kiosk.render.batch import Batch

    def painted():
        ui.kiosk.repaint()
        p = ui.kiosk.painter
        meshes = [mesh for mesh in p.finish().children if hasattr(mesh, "vertices")]
        return p.texts, p.cut, [list(mesh.vertices) for mesh in meshes]

    monkeypatch.setattr(ui, "assert_inked", lambda stop: None)  # which would empty the cache
    for stop in tour(ui, NAMES, 4):
        Batch._atlas._top = 0  # never full: no picture is looked at
        reused, drawn = painted(), Batch._atlas.drawn
        Batch._atlas.drawn = {}
        assert reused == painted(), stop
        Batch._atlas.drawn = drawn
