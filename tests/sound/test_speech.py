"""The voice's sound, its process and what it keeps."""

import multiprocessing
import os
import threading
import time
from array import array
from contextlib import closing

import pytest

from companion.background.supervisor import listening
from companion.background.timings import Timings
from companion.core import Refusal, TableOptions
from companion.settings import Sound
from companion.sound.speaker import Speaker
from companion.sound.synth import RATE, SAMPLE_BYTES
from companion.sound.voice import installed, pronouncing, recordings
from companion.sound.voice import voice as voice_module
from companion.sound.voice.recordings import Recordings
from companion.sound.voice.voice import Voice
from companion.storage.record import new_setup
from companion.table.commands import Start
from companion.table.computers import computers
from tests.helpers import start, wait_for
from tests.sound.room import aloud


def test_speech_reaches_the_device_and_is_kept_for_when_the_engine_has_gone(table, tmp_path, monkeypatch):
    start(table, "eco", 3, names=("Ben", "はな", "🎲"))
    others = set(multiprocessing.active_children())
    with aloud(table, tmp_path, "ja", monkeypatch) as ui:
        heard, kept = ui.heard(), Recordings(tmp_path / "voice")
        assert ui.kiosk.voice.last[:2] == ["第1ラウンド。", "Benさん、"]
        name = kept.read("ja", "Benさん、")
        assert name in heard
        assert 0.3 < len(name) / SAMPLE_BYTES / RATE < 0.9, "spelt out, it would take longer"
        assert 0.2 < max(map(abs, array("h", name))) / 32767 <= 0.7
        (engine,) = set(multiprocessing.active_children()) - others
        engine.kill()
        ui.tap("again")
        assert name in ui.heard()


class Stage:
    """A voice whose engine takes a clause's text for its sound, with a speaker that notes it."""

    def __init__(self, folder):
        self.played, self.made, self.processes, self.seconds = [], [], 0, 0
        self.voice = Voice(self, folder, Timings())

    def say(self, samples):
        self.played.append(samples.decode())
        return self.seconds

    def stop_saying(self):
        self.played.append("stop")

    def __enter__(self):
        self.processes += 1
        return self

    def __exit__(self, *_):
        self.processes -= 1

    def call(self, _, lang, text=""):
        if text == "crash":
            raise ChildProcessError
        self.made.append(text or lang)
        return text.encode()


@pytest.fixture
def stage(tmp_path, monkeypatch):
    stage = Stage(tmp_path / "voice")
    monkeypatch.setattr(voice_module, "WorkerProcess", lambda: stage)
    monkeypatch.setattr("companion.background.supervisor.FIRST_RETRY_SECONDS", 0.01)
    with closing(stage.voice):
        yield stage


def test_what_is_to_be_said_is_made_first_and_nothing_twice(stage):
    stage.voice.prepare("en", ["later", "b"])
    stage.voice.say(["a", "b"])
    stage.voice.start()
    wait_for(lambda: not stage.voice.speaking and not stage.voice._ahead)
    assert (stage.played, stage.made) == (["a", "b"], ["en", "a", "b", "later"])


def test_a_cut_stops_the_clause_and_drops_the_rest(stage):
    quiet, stage.seconds = threading.Event(), 600
    stage.voice.prepare("en")
    stage.voice.start(quiet)
    stage.voice.say(["a", "b"])
    wait_for(lambda: stage.played)
    assert not quiet.is_set()
    stage.voice.cut()
    assert quiet.is_set()
    stage.voice.say(["c"])
    wait_for(lambda: stage.played == ["a", "stop", "c"])


def test_it_fails_alone_and_starts_again_and_holds_one_language_or_none(stage):
    faults = []
    stage.voice.prepare("en")
    stage.voice.start()
    with listening(faults.append):
        stage.voice.say(["crash", "lost"])
        wait_for(lambda: stage.made == ["en", "en"] and not stage.voice._failing)
    stage.voice.say(["a"])
    wait_for(lambda: stage.played == ["a"])
    stage.voice.prepare("ja")
    wait_for(lambda: stage.made[-1] == "ja")
    assert (faults, stage.processes) == (["voice"], 1)
    stage.voice.prepare(None)
    wait_for(lambda: not stage.processes)


def test_with_no_speaker_or_no_english_voice_it_is_not_heard(tmp_path, monkeypatch):
    monkeypatch.setattr(installed, "FOLDER", tmp_path)
    voice = Voice(Speaker(Sound(), tmp_path), tmp_path, Timings())
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    assert (voice.is_heard_in("ja"), voice.is_heard_in("en")) == (True, False)
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    assert not voice.is_heard_in("ja")


def test_a_failed_download_says_why(tmp_path, monkeypatch):
    def fail(*_, **__):
        raise OSError("No route to host.")

    monkeypatch.setattr(installed, "FOLDER", tmp_path)
    monkeypatch.setattr("huggingface_hub.get_hf_file_metadata", fail)
    with pytest.raises(Refusal, match="No route to host"):
        installed.fetch()


def test_recordings_are_bounded_and_a_damaged_one_is_not_played(tmp_path, monkeypatch):
    monkeypatch.setattr(recordings, "MOST_BYTES", 2500)
    monkeypatch.setattr(recordings, "TRIM_EVERY", 1)
    kept, sound = Recordings(tmp_path), os.urandom(1000)
    for age, clause in enumerate("ab"):
        kept.keep("en", clause, sound)
        os.utime(kept._path("en", clause), (age, age))
    assert (kept.read("en", "a"), kept.read("ja", "a")) == (sound, None)
    kept.keep("en", "c", sound)
    assert [kept.read("en", clause) for clause in "abc"] == [sound, None, sound]
    os.truncate(kept._path("en", "a"), 900)
    assert kept.read("en", "a") is None


def test_each_engine_is_given_names_that_it_can_say():
    assert pronouncing.for_japanese("Benさん、七海商事、EP") == "ベンさん、ナナミ商事、EP"
    assert pronouncing.for_english("千恵, [[x]]").split() == ["[[tʃˈiːeɪ]]", ",", "x"]


def test_a_computer_lets_the_voice_finish(table):
    quiet = threading.Event()
    head = table.do(Start(new_setup("kabu", "ABC"), TableOptions(), computers={0: "easy"})).play.head
    with computers(table, pace=0, quiet=quiet):
        time.sleep(0.3)
        assert table.snapshot.play.head is head
        quiet.set()
        wait_for(lambda: table.snapshot.play.head is not head)


@pytest.mark.parametrize(
    ("clause", "kana"),
    [
        ("アキさんの勝ちです", "アキサンノカチデス"),
        ("空のベース", "カラノベース"),
        ("12,400円", "イチマンニセンヨンヒャクエン"),
    ],
)
@pytest.mark.slow
def test_the_japanese_engine_reads_these_rightly(clause, kana, monkeypatch):
    monkeypatch.setenv("ORT_DISABLE_TELEMETRY", "1")
    import pyopenjtalk

    assert pyopenjtalk.g2p(pronouncing.for_japanese(clause), kana=True, use_sudachi_kanji_yomi=False) == kana
