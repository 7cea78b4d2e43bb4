"""When the kiosk asks for a sound, and the menu's keys for sound and motion."""

from unittest.mock import Mock, call

import pytest

from companion import settings
from companion.games.eco.rules.actions import Bid, Fund, Offer
from companion.settings import Sound
from tests.helpers import answer, start


@pytest.fixture
def sounds(ui, monkeypatch):
    sounds = Mock()
    for name in ("play", "hush"):
        monkeypatch.setattr(ui.kiosk.speaker, name, getattr(sounds, name))
    return sounds


def reveal(ui, sounds, seats):
    start(ui.table, "eco", seats)
    answer(ui.table, Fund(("loan", "loan", "trend")), Offer((6, 3)))
    ui.settle()
    sounds.reset_mock()
    answer(ui.table, *(Bid(seat, seat) for seat in range(seats)))
    ui.settle()


@pytest.mark.parametrize("seats", [4, 5])
def test_a_reveal_builds_through_each_rank_and_stops_with_its_moment(ui, sounds, seats):
    reveal(ui, sounds, seats)
    assert sounds.mock_calls == [call.play("reveal", seats - 1)]
    ui.tap("undo")
    assert sounds.mock_calls[1:] == [call.hush()]


def test_skipping_the_last_moment_stops_its_sound(ui, sounds):
    reveal(ui, sounds, 4)
    ui.kiosk.timeline.skip()
    assert sounds.mock_calls[1:] == [call.hush()]


def test_volume_and_mute_are_heard_at_once_and_saved(ui, sounds, tmp_path):
    start(ui.table, "kabu")
    ui.tap("menu", "sound_and_display")
    for key, expected in (
        ("volume.100", Sound(volume=100)),
        ("mute", Sound(volume=100, mute=True)),
        ("mute", Sound(volume=100)),
        ("mute", Sound(volume=100, mute=True)),
        ("volume.20", Sound(volume=20)),
    ):
        sounds.reset_mock()
        ui.tap(key, after=1)
        assert ui.kiosk.speaker.settings == settings.load(tmp_path / "settings.toml").sound == expected
        assert sounds.mock_calls == [call.hush(), call.play("money")]


def test_when_calm_a_moment_is_shown_but_nothing_moves(ui, sounds, tmp_path):
    start(ui.table, "kabu")
    ui.tap("menu", "sound_and_display", "option.calm")
    assert settings.load(tmp_path / "settings.toml").screen.calm
    ui.tap("back", "back", "auto")
    assert not ui.kiosk.painter.motion.moving
    reveal(ui, sounds, 4)
    assert ui.kiosk.timeline.moment
    assert not ui.kiosk.painter.motion.moving
    assert sounds.mock_calls == [call.play("reveal", 0)], "there is nothing to wait for"


def test_the_kiosk_starts_as_it_was_left(ui, tmp_path):
    from companion.kiosk.app import Kiosk

    path = tmp_path / "settings.toml"
    path.write_text("format = 1\n[screen]\ncalm = true\n[sound]\nvolume = 35\n")
    kiosk = Kiosk(ui.table, ui.kiosk.services, settings.load(path), path)
    assert (kiosk.timeline.calm, kiosk.speaker.settings) == (True, Sound(volume=35))
