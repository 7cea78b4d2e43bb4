import random
import select
import time
from contextlib import closing

import pytest

from companion.dice import router, wired
from companion.dice.router import RollRouter
from companion.dice.serial import ports
from companion.dice.serial import reader as serial_reader
from companion.dice.serial.protocol import Line, LineSplitter
from companion.dice.wired import WiredReaders
from companion.settings import COMPONENTS, Gpio
from tests.dice.helpers import plugged, reaches, rolls
from tests.dice.pty import FakeReader
from tests.helpers import start, wait_for


@pytest.fixture(autouse=True)
def _no_real_ports(monkeypatch, tmp_path):
    monkeypatch.setattr(ports.list_ports, "comports", list)
    monkeypatch.setattr(ports, "LINKS", tmp_path)


@pytest.fixture
def usb(monkeypatch):
    """The USB devices that the app finds."""
    devices = []
    monkeypatch.setattr(ports.list_ports, "comports", lambda: list(devices))
    monkeypatch.setattr(wired, "LOOK_SECONDS", 0.02)
    return devices


def serial_readers(router, paths):
    return WiredReaders(router, tuple(paths) if paths else "auto", Gpio(off=COMPONENTS))


@pytest.fixture
def reader(table):
    start(table, "kabu")
    with closing(FakeReader()) as reader:
        reader.router = RollRouter(table)
        with serial_readers(reader.router, [reader.path]):
            assert [reader.line(), reader.line()] == ["HELLO", "READY"]
            yield reader


@pytest.mark.parametrize("line", ["FACE 12\n", "12\r", "  face   12 \r\n"])
def test_a_face_is_taken_and_the_light_goes_out(reader, table, line):
    assert reader.ask(line) == "OK 12"
    assert reader.line() == "WAIT"
    assert rolls(table) == [12]


def test_roll_asks_the_app_and_undo_takes_it_back(reader, table):
    answer = reader.ask("ROLL\n")
    assert answer == f"OK {rolls(table)[0]}"
    assert reader.ask("UNDO\n") == "OK"
    assert rolls(table) == []
    assert reader.ask("UNDO\n") == "NO"


@pytest.mark.parametrize("line", ["FACE 0\n", "FACE 13\n", "-1\n", "9" * 100 + "\n"])
def test_no_such_face(reader, table, line):
    assert reader.ask(line) == "NO"
    assert rolls(table) == []


def test_a_face_that_is_not_due_is_not_kept(reader, table, monkeypatch):
    monkeypatch.setattr(router, "QUIET_SECONDS", 0)
    assert reader.ask("12\n") == "OK 12"
    assert reader.ask("3\n") == "NO"
    assert reader.router.notice.values["why"].key == "dice.not_due"
    assert reader.ask("UNDO\n") == "OK"
    assert reader.until("READY")
    assert rolls(table) == []


def test_one_throw_is_one_roll_even_when_the_next_is_due_at_once(reader, table, monkeypatch):
    monkeypatch.setattr(router, "QUIET_SECONDS", 600)
    assert reader.ask("6\n") == "OK 6"
    assert table.snapshot.roll_due
    assert reader.ask("6\n") == "NO"
    monkeypatch.setattr(router, "QUIET_SECONDS", 0)
    assert reader.ask("6\n6\n") == "OK 6"
    assert reader.until("OK", "NO") == "NO"
    assert rolls(table) == [6, 6]


def test_a_missing_port_is_reported_and_found_later(table, tmp_path, monkeypatch):
    monkeypatch.setattr(wired, "LOOK_SECONDS", 0.02)
    start(table, "kabu")
    link, dice = tmp_path / "reader", RollRouter(table)
    with serial_readers(dice, [str(link)]), closing(FakeReader()) as reader:
        assert wait_for(lambda: dice.states)[0].key == "dice.serial.lost"
        link.symlink_to(reader.path)
        reader.until("READY")
        assert reader.ask("4\n") == "OK 4"


def test_a_found_pico_must_say_who_it_is(table, usb):
    start(table, "kabu")
    with closing(FakeReader()) as reader:
        usb.append(plugged(reader))
        with serial_readers(RollRouter(table), None):
            assert reader.line() == "HELLO"
            reader.send("HELLO\n5\nHELLO pad 1.0\n")
            assert reader.until("READY", "OK", "NO") == "READY"
            assert rolls(table) == []


def test_a_bare_prompt_and_other_devices_are_left_alone(dice, usb, monkeypatch):
    monkeypatch.setattr(serial_reader, "HELLO_SECONDS", 0.02)
    with closing(FakeReader()) as prompt, closing(FakeReader()) as modem, serial_readers(dice, None):
        usb += [plugged(prompt), plugged(modem, "M", vid=0x1234)]
        prompt.send(prompt.line() + "\r\n>>> ")
        assert reaches(dice, "serial.stranger").id == "serial E66"
        usb.pop(0)
        wait_for(lambda: not dice.sources)
        assert modem.is_silent()


@pytest.mark.parametrize("named", [False, True])
def test_an_unplugged_reader_is_one_notice_and_comes_back_under_another_name(dice, usb, named):
    first = FakeReader()
    usb.append(plugged(first))
    with closing(FakeReader()) as second, serial_readers(dice, [first.path] if named else None):
        first.greet()
        assert first.ask("6\n") == "OK 6"
        first.send("FACE 1")
        usb.clear()
        first.close()
        reaches(dice, "serial.lost")
        notice = dice.notice
        assert notice.key == "dice.failed"
        time.sleep(0.1)  # several more tries
        usb.append(plugged(second))
        second.greet()
        assert second.ask("2\n") == "OK 2"
        assert dice.notice is notice
        assert len(dice.sources) == 1
    assert rolls(dice.table) == [6, 2]


def test_adapters_with_one_serial_number_are_told_apart_by_their_sockets(dice, usb, tmp_path):
    with closing(FakeReader()) as first, closing(FakeReader()) as second:
        for name, reader in (("by-id/twin", second), ("by-path/1", first), ("by-path/2", second)):
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).symlink_to(reader.path)
        finder = ports.PortFinder([first.path, second.path])
        usb.append(plugged(first, "0001", vid=0x10C4))
        finder.find()
        usb.append(plugged(second, "0001", vid=0x10C4, socket="1-2"))
        assert [port.path for port in finder.find()] == [first.path, second.path]
        offered = {choice.device: choice.path for choice in ports.PortFinder(()).choices((), ())}
        assert offered == {first.path: f"{tmp_path}/by-path/1", second.path: f"{tmp_path}/by-path/2"}


def test_choosing_a_second_port_does_not_reopen_the_first(dice):
    with (
        closing(FakeReader()) as first,
        closing(FakeReader()) as second,
        serial_readers(dice, [first.path]) as readers,
    ):
        first.until("READY")
        readers.choose_serial((first.path, second.path))
        second.until("READY")
        assert first.is_silent()
        readers.choose_serial((second.path,))
        assert first.line() == "WAIT"
        wait_for(lambda: len(dice.sources) == 1)
        first.send("5\n")
        assert second.ask("6\n") == "OK 6"
    assert (rolls(dice.table), dice.notice) == ([6], None)


def test_a_pico_that_is_not_a_pad_can_be_chosen_as_a_plain_reader(dice, usb, monkeypatch):
    monkeypatch.setattr(serial_reader, "HELLO_SECONDS", 0.02)
    with closing(FakeReader()) as pico, serial_readers(dice, None) as readers:
        usb.append(plugged(pico))
        readers.search(True)
        choice = wait_for(lambda: next((each for each in readers.choices if not each.automatic), None))
        readers.choose_serial((choice.path,))
        pico.until("READY")
        assert pico.ask("6\n") == "OK 6"
        wait_for(lambda: [source.state.key for source in dice.sources] == ["dice.reader_ready"])


def test_several_readers_work_at_once_and_one_that_never_reads_stalls_none(dice):
    with (
        closing(FakeReader()) as deaf,
        closing(FakeReader()) as good,
        serial_readers(dice, [deaf.path, good.path]),
    ):
        deaf.until("READY")
        good.until("READY")
        deaf.send("13\n" * 30_000)
        reaches(dice, "serial.flood")
        assert good.ask("6\n") == "OK 6"
        time.sleep(serial_reader.MOST_LINES[1])
        wait_for(lambda: deaf.send("3\n") or time.sleep(0.1) or len(rolls(dice.table)) == 2)
    assert rolls(dice.table) == [6, 3]


def test_a_flood_of_good_lines_is_one_roll_or_one_undo(dice, monkeypatch):
    monkeypatch.setattr(serial_reader, "MOST_LINES", (30, 600))
    with closing(FakeReader()) as reader, serial_readers(dice, [reader.path]):
        reader.until("READY")
        assert [reader.ask("6\n"), reader.ask("6\n")] == ["OK 6", "OK 6"]
        assert reader.ask("UNDO\n" * 3) == "OK"
        assert [reader.until("OK", "NO"), reader.until("OK", "NO")] == ["NO", "NO"]
        reader.send("6\n" * 10_000)
        reaches(dice, "serial.flood")
    assert rolls(dice.table) == [6, 6]


def test_noise_invents_no_roll(reader, table):
    noise = random.Random(4).randbytes(50_000)
    assert reader.ask(noise + b"\xff" * 40 + b"\n7\n" + noise + b"\nFACE 12\n") == "OK 12"
    assert rolls(table) == [12]
    wait_for(lambda: reader.router.sources[0].detail.key == "dice.serial.noisy")


def test_on_trial_the_light_is_out_and_the_game_untouched(reader, table):
    reader.router.try_out(True)
    assert reader.line() == "WAIT"
    assert [reader.ask("4\n"), reader.ask("ROLL\n"), reader.ask("UNDO\n")] == ["NO"] * 3
    reader.router.try_out(False)
    assert reader.line() == "READY"
    assert rolls(table) == []


def test_an_idle_reader_does_not_wake(reader, monkeypatch):
    waits, wait = [], select.select
    monkeypatch.setattr(select, "select", lambda *args: waits.append(args) or wait(*args))
    time.sleep(0.3)
    assert len(waits) <= 3


def test_a_port_in_use_or_no_port_at_all_says_which(reader, table, tmp_path):
    other = RollRouter(table)
    (tmp_path / "file").touch()
    with serial_readers(other, [reader.path, str(tmp_path / "file")]):
        assert reaches(other, "serial.busy").id == f"serial {reader.path}"
        assert reaches(other, "serial.unusable").id.endswith("file")


def test_half_a_line_is_not_the_start_of_a_much_later_one():
    now = 0
    splitter = LineSplitter(lambda: now)
    assert list(splitter.feed(b"1")) == []
    now = 60
    assert list(splitter.feed(b"2\n5\n")) == [Line("face", 5)]


def test_lines_are_joined_across_reads():
    splitter = LineSplitter()
    assert list(splitter.feed(b"FACE 1")) == []
    assert list(splitter.feed(b"2\r\nROLL\n")) == [Line("face", 12), Line("roll")]
    assert splitter.dropped == 0


def test_noise_and_long_lines_are_dropped_up_to_their_end():
    splitter = LineSplitter()
    pieces = [b"\xff\x003\n", b"FACE\n", b" " * 200, b"7\n", b" " * 128 + b"7\n", b"8\n"]
    assert [line for piece in pieces for line in splitter.feed(piece)] == [Line("face", 8)]
    assert splitter.dropped == 4


def test_the_end_of_a_line_begun_before_opening_is_not_a_roll():
    splitter = LineSplitter()
    splitter.discard(b"CE 1")
    assert list(splitter.feed(b"2\n5\n")) == [Line("face", 5)]
