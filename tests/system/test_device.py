"""The kiosk's settings, light, hotspot codes and shutdown, on a fake Pi."""

import shutil

import pytest
import zxingcpp

from companion import settings
from companion.core import Roll
from companion.system.appliance import VARIABLE, appliance_root
from companion.system.hotspot import ADDRESS
from tests.helpers import answer, start, wait_for
from tests.kiosk.stops import assert_usable
from tests.kiosk.tour_device import on_pi, tour
from tests.process import running
from tests.system.pi import BACKLIGHT, FakePi


@pytest.fixture
def pi(tmp_path):
    return FakePi(tmp_path / "pi")


def idle(ui, minutes):
    ui.now += 60 * minutes
    ui.settle()
    ui.settle()  # a move is noticed a frame after it is drawn


@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_screen_fits(pi, table, lang, size):
    with on_pi(pi, table, lang, size) as ui:
        for stop in tour(ui, pi):
            assert_usable(ui, stop)
            assert not ui.kiosk.painter.cut, stop


def test_choices_take_effect_and_are_kept(pi, table):
    with on_pi(pi, table) as ui:
        ui.tap("device", "brightness.40", "dim_minutes.0", "hotspot.on", "lang.ja", "lang.ja")
        idle(ui, 600)
        assert wait_for(lambda: pi.brightness == "102")
        assert (ui.machine.hotspot.mode, "明るさ" in ui.text) == ("on", True)
    kept = settings.load(table.folder / "settings.toml")
    assert (kept.screen.brightness, kept.screen.dim_minutes) == (40, 0)
    assert (kept.phones.hotspot, kept.lang) == ("on", "ja")


def test_it_dims_when_idle_and_the_waking_touch_presses_nothing(pi, table):
    start(table, "kabu")
    with on_pi(pi, table) as ui:
        idle(ui, 9)
        assert not ui.kiosk.panel.dimmed
        idle(ui, 1)
        assert wait_for(lambda: pi.brightness == "13")
        ui.tap("face.12")
        ui.tap("face.12", after=0.1)  # its bounce
        assert wait_for(lambda: pi.brightness == "255")
        assert not ui.play.record.actions
        ui.tap("face.12")
        assert len(ui.play.record.actions) == 1


def test_with_no_backlight_the_picture_darkens_and_a_move_wakes_it(pi, table):
    shutil.rmtree(pi.root / BACKLIGHT)
    start(table, "kabu")
    with on_pi(pi, table) as ui:
        idle(ui, 10)
        assert 40 < ui.screenshot().convert("L").getextrema()[1] < 80
        answer(table, Roll(1))
        idle(ui, 0)
        assert ui.screenshot().convert("L").getextrema()[1] > 230


def test_the_wifi_code_comes_before_the_join_code(pi, table):
    def scanned():
        return [code.text for code in zxingcpp.read_barcodes(ui.screenshot())]

    start(table, "eco")
    with on_pi(pi, table) as ui:
        ui.tap("join")
        assert scanned() == [ui.kiosk.services.join_url]
        ui.machine.hotspot.follow(ADDRESS)
        assert scanned() == ["WIFI:T:WPA;S:Table-KQWM;P:fk7m2xw9hp4c;;"]
        ui.tap("next")
        assert scanned() == [ui.kiosk.services.join_url]


def test_shutting_down_asks_first(pi, table):
    with on_pi(pi, table) as ui:
        ui.tap("device", "power", "back", "power")
        assert pi.calls == []
        ui.tap("shut_down")
        assert (wait_for(lambda: pi.calls), "Shutting down" in ui.text) == (["systemctl poweroff"], True)


def test_off_a_pi_there_is_no_hotspot_and_no_shutdown(ui, monkeypatch):
    monkeypatch.delenv(VARIABLE, raising=False)
    ui.tap("device")
    assert (appliance_root(), {"power", "hotspot.on"} & ui.keys.keys()) == (None, set())


def test_the_real_app_lights_the_screen_and_raises_the_hotspot(pi, tmp_path):
    (tmp_path / "settings.toml").write_text('[screen]\nbrightness = 20\n[phones]\nhotspot = "on"')
    with running(tmp_path, SDL_VIDEODRIVER="offscreen", **{VARIABLE: str(pi.root)}):
        assert wait_for(lambda: pi.calls) == ["systemctl restart kiosk-hotspot.service"]
        assert wait_for(lambda: pi.brightness == "51")
