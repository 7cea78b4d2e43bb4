"""The sounds themselves, and what SDL writes to its device: a file, through its `disk` driver."""

import logging
import os
import shutil
import threading
from array import array
from contextlib import closing, nullcontext
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from typing import get_args

import pytest

from companion.core.beats import Cue
from companion.settings import Sound
from companion.sound import speaker as speaker_module
from companion.sound.speaker import Speaker
from companion.sound.synth import RATE, SAMPLE_BYTES, hertz
from companion.sound.tunes import compose
from tests.helpers import wait_for
from tests.kiosk.driver import window
from tests.system.pi import FakePi


@pytest.fixture(scope="module")
def tunes():
    return compose()


def seconds(pcm):
    return len(pcm) / SAMPLE_BYTES / RATE


def peak(pcm):
    return max(map(abs, array("h", pcm))) / 32767


def trimmed(pcm):
    samples = array("h", pcm)
    heard = [index for index, sample in enumerate(samples) if sample]
    return samples[heard[0] : heard[-1] + 1].tobytes() if heard else b""


@pytest.mark.parametrize("cue", get_args(Cue))
def test_each_sound_is_short_and_neither_clips_nor_clicks(tunes, cue):
    assert 0.15 < seconds(tunes[cue].ending) < 2.2
    for part in (tunes[cue].ending, *tunes[cue].build):
        assert 0.3 < peak(part) < 0.61
        assert max(peak(part[:16]), peak(part[-16:])) < 0.01
        assert abs(sum(array("h", part))) / len(part) < 30  # a steady offset would thump


@pytest.mark.parametrize(("cue", "step"), [("reveal", 0.7), ("win", 0.9)])
def test_a_sound_builds_in_step_with_its_moment(tunes, cue, step):
    tune = tunes[cue]
    for steps in range(8):
        assert tune.after(steps).endswith(tune.build[-1] * bool(steps) + tune.ending)
        assert seconds(tune.after(steps)) == pytest.approx(steps * step + seconds(tune.ending))
    tones = [array("h", part)[RATE // 20 : RATE // 8] for part in tune.build]
    crossings = [sum(a < 0 <= b for a, b in pairwise(tone)) for tone in tones]
    assert crossings == sorted(set(crossings)), "each step is higher than the last"


def test_notes_are_at_concert_pitch():
    assert [round(hertz(note)) for note in ("A4", "C4", "Eb5")] == [440, 262, 622]


class Room:
    """A speaker on a fake Pi."""

    def __init__(self, folder):
        self.pi, self.file = FakePi(folder, {}), folder / "device/sound.raw"
        self.file.parent.mkdir()
        self.speaker = Speaker(Sound(volume=100), folder)

    def settle(self):
        done = threading.Event()
        self.speaker._jobs.put(done.set)
        assert done.wait(30)

    def heard(self):
        """All that was played, once the device has been closed."""
        self.settle()
        wait_for(lambda: not self.speaker._mixer)
        self.settle()
        return trimmed(self.file.read_bytes()) if self.file.exists() else None


@pytest.fixture
def idle_room(tmp_path, monkeypatch):
    window()
    room = Room(tmp_path)
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(room.file))
    monkeypatch.setenv("SDL_DISKAUDIODELAY", "2")  # ten times as fast as it would be heard
    monkeypatch.setenv("AUDIODEV", "default")
    monkeypatch.setattr(speaker_module, "LINGER_SECONDS", 0.2)
    monkeypatch.setattr(speaker_module, "LATE_SECONDS", 60)
    with closing(room.speaker):
        yield room


@pytest.fixture
def room(idle_room, tunes, monkeypatch):
    composed = nullcontext(SimpleNamespace(call=lambda _: tunes))
    monkeypatch.setattr(speaker_module, "WorkerProcess", lambda: composed)
    idle_room.speaker.start()
    return idle_room


def sdl_threads():
    return [
        name
        for task in Path("/proc/self/task").iterdir()
        if "SDLAudio" in (name := (task / "comm").read_text())
    ]


def test_a_cue_reaches_the_device_whole_and_nothing_runs_afterwards(idle_room, tunes):
    room = idle_room
    room.speaker.play("crash")  # before the start
    room.speaker.start()
    assert room.heard() is None
    room.speaker.play("money")
    assert room.heard() == trimmed(tunes["money"].ending)
    assert not sdl_threads()


def test_volume_and_mute(room, tunes):
    for silent in (Sound(mute=True), Sound(volume=0)):
        room.speaker.settings = silent
        room.speaker.play("card")
        assert room.heard() is None
    room.speaker.settings = Sound(volume=50)
    room.speaker.play("card")
    assert peak(room.heard()) == pytest.approx(peak(tunes["card"].ending) / 4, rel=0.02)


def test_a_long_sound_is_faded_out(room, monkeypatch):
    monkeypatch.delenv("SDL_DISKAUDIODELAY")
    monkeypatch.setattr(speaker_module, "LINGER_SECONDS", 60)
    room.speaker.play("win", 50)
    room.settle()
    wait_for(lambda: any(room.file.read_bytes()))
    assert sdl_threads()
    room.speaker.hush()
    wait_for(lambda: not any(room.file.read_bytes()[-RATE // 2 :]))
    room.speaker.close()
    assert 0 < seconds(trimmed(room.file.read_bytes())) < 20
    assert not sdl_threads()


def test_a_sound_that_has_waited_too_long_is_dropped(room, monkeypatch):
    monkeypatch.setattr(speaker_module, "LATE_SECONDS", -1)
    room.speaker.play("die")
    assert room.heard() is None


def test_with_no_card_nothing_is_opened(room, monkeypatch):
    opened = []
    monkeypatch.setattr(speaker_module, "Mixer", opened.append)
    monkeypatch.delenv("SDL_AUDIODRIVER")
    room.speaker.play("die")
    assert (room.heard(), opened) == (None, [])


def test_a_speaker_can_come_and_go(room, tunes, caplog):
    caplog.set_level(logging.INFO, speaker_module.__name__)
    room.pi.sound_card(0, "vc4hdmi0")
    room.file.parent.rmdir()  # so that it fails to open, as HDMI does with no display
    for _ in range(3):
        room.speaker.play("card")
    assert room.heard() is None
    assert caplog.text.count("No sound from sysdefault:CARD=vc4hdmi0") == 1

    room.file.parent.mkdir()
    room.pi.sound_card(1, "Speaker", usb=True)
    room.speaker.play("card")
    assert room.heard() == trimmed(tunes["card"].ending)
    room.speaker.play("win", 50)
    room.settle()
    assert os.environ["AUDIODEV"] == "sysdefault:CARD=Speaker"

    shutil.rmtree(room.pi.root / "proc/asound/card1")
    room.speaker.play("card")
    room.settle()
    wait_for(lambda: trimmed(room.file.read_bytes()) == trimmed(tunes["card"].ending))  # HDMI stays open
    assert os.environ["AUDIODEV"] == "sysdefault:CARD=vc4hdmi0"


def test_hdmi_is_opened_ahead_and_stays_open_so_that_no_sound_loses_its_start(idle_room, tunes):
    room, whole = idle_room, trimmed(tunes["die"].ending)
    room.pi.sound_card(0, "vc4hdmi0")
    room.speaker._tunes = tunes
    room.speaker.start()
    room.speaker.play("die")
    wait_for(lambda: room.file.exists() and whole in room.file.read_bytes())
    assert seconds(room.file.read_bytes().partition(whole)[0]) > 0.5
    wait_for(lambda: seconds(room.file.read_bytes().partition(whole)[2]) > 15)  # far past the usual closing
    assert room.file.read_bytes().count(whole) == 1
