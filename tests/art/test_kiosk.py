"""Pictures on the real kiosk."""

import pytest
from PIL import ImageChops

from companion.art import raster
from companion.art.gallery import gallery
from companion.kiosk.render.rect import Rect
from tests.art.helpers import edition, pixels
from tests.helpers import start
from tests.kiosk.driver import drive


def show(ui, draw):
    """Opens a page that `draw(screen, p)` paints. Returns the screen's pixels, and what that returned."""
    from companion.kiosk.screen import Screen

    results = []

    class Page(Screen):
        def draw(self, p, area):
            p.rays(Rect(0, 440, 40, 40), (20, 460), (0.5, 0.2, 0.1, 1))
            p.text(Rect(700, 440, 90, 30), "Page")
            results.append(draw(self, p))

    ui.settle()
    ui.kiosk.host.open(Page(ui.kiosk.host))
    return ui.screenshot(), results[-1]


def draw_calls(ui):
    return sum(hasattr(each, "vertices") for each in ui.kiosk.painter.finish().children)


@pytest.mark.parametrize("scale", [1, 2])
@pytest.mark.parametrize(("id", "height"), [("event.4", 48), ("tile.19", 200)])
def test_a_picture_is_drawn_pixel_for_pixel_at_any_screen_size(table, tmp_path, scale, id, height):
    start(table, "kabu")
    with drive(table, tmp_path, "ja", (800 * scale, 480 * scale)) as ui:
        shot, covered = show(ui, lambda screen, p: screen.picture(p, Rect(10, 20, height + 100, height), id))
    assert covered == pytest.approx(Rect(60, 20, height, height))
    wanted = pixels(gallery("kabu", edition("kabu"), "ja"), f"{id}.small", height * scale)
    behind = shot.crop([scale * edge for edge in (60, 20, 60 + height, 20 + height)])
    over = behind.copy()
    over.paste(wanted, mask=wanted.getchannel("A").point(lambda alpha: 255 * (alpha == 255)))
    assert ImageChops.difference(over, behind).getbbox() is None


def test_a_turned_picture_stays_in_its_rectangle(ui, table):
    start(table, "eco")
    art = gallery("eco", edition("eco"), "en")
    blank, unknown = show(ui, lambda _, p: p.picture(Rect(100, 50, 200, 200), art, "card.5"))
    shot, (x, y, w, h) = show(ui, lambda _, p: p.picture(Rect(100, 50, 200, 200), art, "card.6", 80))
    assert unknown is None and (x, w) == pytest.approx((100, 200)) and h < w
    assert ImageChops.difference(shot, blank).getbbox() == pytest.approx((x, y, x + w, y + h), abs=3)


def test_forty_small_pictures_share_one_draw_call_and_are_rendered_once(ui, table, monkeypatch):
    start(table, "kabu")
    ui.settle()
    rendered, render = [], raster.render
    monkeypatch.setattr(raster, "render", lambda *args: rendered.append(args) or render(*args))

    def draw(screen, p):
        for index, cell in enumerate(p.area.grid(40, 10)):
            screen.picture(p, cell.middle(48, 48), f"tile.{index % 20 + 1}.small")
        p.icon(Rect(0, 0, 20, 20), "rail", (1, 0, 0, 1), "kabu")

    show(ui, draw)
    ui.kiosk.repaint()
    assert draw_calls(ui) == 1
    assert len([size for _, _, size, *_ in rendered if size == (48, 48)]) == 20


def test_large_pictures_are_kept_only_up_to_two_screens(ui, table):
    from companion.kiosk.render.batch import Batch

    start(table, "kabu")
    show(ui, lambda screen, p: [screen.picture(p, p.area, f"event.{id}") for id in range(1, 9)])
    assert 800 * 480 < sum(kept.width * kept.height for kept in Batch._atlas._large.values()) <= 2 * 800 * 480


@pytest.mark.parametrize("centre", [(200, 150), (100, 100), (500, 400)])
def test_rays_stay_in_their_rectangle(ui, centre):
    blank, _ = show(ui, lambda screen, p: None)
    shot, _ = show(ui, lambda screen, p: p.rays(Rect(100, 100, 200, 100), centre, (0.2, 0.4, 0.2, 1)))
    assert ImageChops.difference(shot, blank).getbbox() == (100, 100, 300, 200)
    assert len(shot.crop((110, 110, 290, 190)).getcolors()) == 2
