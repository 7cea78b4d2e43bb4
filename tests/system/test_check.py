"""The check at the first boot."""

import pytest

from companion import settings
from companion.core import Message
from tests.helpers import start
from tests.kiosk.tour_device import on_pi
from tests.system.pi import FakePi


@pytest.fixture
def boot(table, tmp_path):
    with on_pi(FakePi(tmp_path / "pi"), table) as ui:
        yield ui


def opens(ui):
    from companion.kiosk.pages.device.check import offer_check

    before = len(ui.kiosk.pages)
    offer_check(ui.kiosk.host, ui.table.folder / "settings.toml")
    ui.kiosk.repaint()
    return len(ui.kiosk.pages) > before


def test_once_skipped_it_stays_away_but_settings_has_it(boot):
    assert opens(boot)
    boot.tap("skip")
    assert not opens(boot)
    boot.tap("device", "check")
    boot.wait(60)
    assert ("Check 1/6" in boot.text, "do nothing" in boot.text) == (True, False)


def test_it_does_not_open_after_an_upgrade(boot, table):
    start(table, "eco")
    boot.settle()
    assert not opens(boot)


def test_it_does_not_open_off_a_pi(ui):
    assert not opens(ui)


def test_with_no_touch_it_says_what_to_try_in_both_languages(boot):
    opens(boot)
    boot.wait(10)
    assert "USB" not in boot.text
    boot.wait(10)
    assert ("mouse" in boot.text, "マウス" in boot.text) == (True, True)
    boot.tap("lang.en", "previous")
    assert "USB" not in boot.text


def test_each_step_shows_its_result(boot, table, monkeypatch):
    played, router = [], boot.kiosk.services.router
    monkeypatch.setattr(boot.kiosk.speaker, "play", played.append)
    opens(boot)
    boot.tap("lang.ja", "previous", "lang.en", "rotation.180", "onward")
    boot.tap("corner.0", "corner.1", "corner.1", "corner.2")
    assert "3 / 4" in boot.text
    boot.tap("corner.3")
    assert "Touch works" in boot.text
    boot.tap("onward", "play", "onward", "dice", "back")
    assert (len(played), "Nothing read" in boot.text) == (2, True)
    router.report("gpio", Message("dice.gpio.ready"))
    router.roll("gpio", 7, table.snapshot)
    assert ("GPIO pad works" in boot.text, router.notice) == (True, None)
    boot.tap("onward")
    assert "Waiting" in boot.text
    table.presence.update(frozenset({"a phone"}))
    boot.machine.addresses.follow([], table)
    assert "A phone is connected" in boot.text
    boot.tap("onward")
    kept = settings.load(table.folder / "settings.toml")
    assert (kept.lang, kept.screen.rotation, router.trying) == ("en", 180, False)


def test_the_output_that_was_heard_is_kept_and_one_that_was_only_tried_is_not(boot, table, monkeypatch):
    pi, speaker, played = boot.pi, boot.kiosk.speaker, []
    for number, name in enumerate(("Headphones", "vc4hdmi0", "vc4hdmi1")):
        pi.sound_card(number, name)
    monkeypatch.setattr(speaker, "play", lambda cue: played.append(speaker.settings.card))
    opens(boot)
    boot.tap("lang.en", "onward", "onward", "output.vc4hdmi1", "onward")
    assert (played, speaker.settings.card) == (["auto", "vc4hdmi1"], "auto")
    boot.tap("previous", "output.vc4hdmi0", "heard", "output.Headphones", "skip")
    assert speaker.settings.card == settings.load(table.folder / "settings.toml").sound.card == "vc4hdmi0"
