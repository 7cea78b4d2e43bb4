"""A bug in one reader is said, leaves the others alone, and is followed by a restart."""

from contextlib import closing

from companion.camera import sources
from companion.camera.service import Camera
from companion.core import Refusal
from companion.dice import gpio
from companion.dice.serial import manager
from companion.dice.serial import reader as serial_reader
from companion.dice.wired import WiredReaders
from companion.settings import COMPONENTS, Gpio
from tests.dice.helpers import reaches
from tests.dice.pty import FakeReader
from tests.faults import failing_once, faults_heard
from tests.helpers import wait_for


def test_a_bug_in_a_serial_reader_is_not_taken_for_a_lost_port(dice, monkeypatch, caplog):
    monkeypatch.setattr(
        serial_reader.Reader, "serve", failing_once(serial_reader.Reader.serve, ValueError("a bug"))
    )
    with (
        faults_heard(monkeypatch, caplog) as heard,
        closing(FakeReader()) as reader,
        WiredReaders(dice, (reader.path,), Gpio(off=COMPONENTS)),
    ):
        assert [reader.line(), reader.line(), reader.ask("12\n")] == ["HELLO", "READY", "OK 12"]
    assert heard == ["serial"]


def test_the_pad_works_while_the_serial_ports_keep_failing(dice, monkeypatch, caplog):
    monkeypatch.setattr(manager.SerialManager, "connect", lambda *_: 1 / 0)
    with faults_heard(monkeypatch, caplog) as heard, WiredReaders(dice, "none", Gpio()):
        wait_for(lambda: len(heard) > 1)
        reaches(dice, "gpio.ready")
    assert set(heard) == {"serial"}


def test_the_pad_restarts(dice, monkeypatch, caplog):
    monkeypatch.setattr(gpio.Pad, "_scan", failing_once(gpio.Pad._scan))
    with faults_heard(monkeypatch, caplog) as heard, WiredReaders(dice, "none", Gpio()):
        reaches(dice, "gpio.ready")
    assert heard == ["gpio"]


def test_the_camera_restarts(dice, tmp_path, monkeypatch, caplog):
    def unplugged(_):
        raise Refusal("camera.fault.missing")

    monkeypatch.setattr(sources, "open_source", failing_once(unplugged))
    with faults_heard(monkeypatch, caplog) as heard, Camera(dice, "usb", tmp_path / "camera") as camera:
        wait_for(lambda: camera.status.fault and camera.status.fault.key == "camera.fault.missing")
    assert heard == ["camera"]
