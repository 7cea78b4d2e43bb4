"""Players who picked their colours have them on every screen."""

import random
import re

import pytest

from tests.helpers import play_on, start

PICKED = (4, 0, 2)
SHAPES = {"Aki": "♥", "Ben": "●", "Chie": "■"}


def assert_marked(ui, stop):
    """Each name that has a shape has its own, and the two that nobody picked are nowhere."""
    found = re.findall(r"([●★■◆♥]) ?(Aki|Ben|Chie)", ui.text)
    assert found and all(SHAPES[name] == shape for shape, name in found), (stop, ui.text)
    assert not set("★◆") & set(ui.text), (stop, ui.text)


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_the_board_the_pages_and_the_results(ui, table, game):
    start(table, game, 3, chosen_marks=PICKED)
    for taps in ([], ["menu", "players"], ["menu", "players", "up.2"], ["join"], ["wrong", "correct"]):
        ui.tap(*taps)
        assert_marked(ui, taps)
        while ui.kiosk.pages:
            ui.tap("back")
    rng = random.Random(1)
    while not (play := ui.play).over:
        play_on(table, rng, lambda now, play=play: now.revision > play.revision + 15)
        ui.watch()
        assert_marked(ui, play.revision)
    ui.tap("rematch")
    assert_marked(ui, "rematch")
    ui.tap("menu", "start", "past_games", f"game.{play.id}")
    assert_marked(ui, "past game")


def test_the_bases_on_the_board_and_in_the_guides_layout(ui, table, monkeypatch):
    from companion.kiosk.render.painter import Painter

    marks, picture = set(), Painter.picture

    def noting(p, rect, gallery, id, *rest):
        marks.update(map(int, re.findall(r"^base\.\d+\.(\d)", id)))
        return picture(p, rect, gallery, id, *rest)

    monkeypatch.setattr(Painter, "picture", noting)
    for guided in (True, False):
        marks.clear()
        start(table, "eco", 3, chosen_marks=PICKED, guided=guided)
        ui.settle()
        assert marks == set(PICKED), guided
