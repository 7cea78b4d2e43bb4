import os
import random
import select
import termios

import pytest

from companion.core import Roll
from companion.table.stored.archive import read_game
from tests.firmware.pico import powered, press
from tests.helpers import wait_for
from tests.process import running


@pytest.fixture
def pico():
    with powered() as pico:
        assert heard(pico) == ["HELLO dice-pad 1.0"]
        yield pico


def heard(pico):
    data = b""
    while select.select([pico.port], [], [], 0.1)[0]:
        data += os.read(pico.port, 65536)
    return data.decode().splitlines()


def test_a_bouncing_press_is_exactly_one_roll_in_the_real_apps_journal(tmp_path):
    def rolls():
        return [act.face for act in read_game(tmp_path).record.actions if isinstance(act, Roll)]

    with powered() as pico, running(tmp_path, "--headless", "--game", "kabu", "--serial", pico.path):
        wait_for(lambda: pico.lit)
        pico.play(press(12))
        wait_for(lambda: pico.beeps == 1 and not pico.lit)
        assert rolls() == [12]
        pico.play(press(3))
        wait_for(lambda: pico.beeps == 4)
        assert rolls() == [12]
        pico.play(press("undo", scans=200))
        wait_for(lambda: pico.beeps == 5 and pico.lit)
        assert rolls() == []


def test_each_key_sends_its_line_once(pico):
    pico.play([scan for key in [*range(1, 13), "roll"] for scan in press(key)])
    assert heard(pico) == [*(f"FACE {face}" for face in range(1, 13)), "ROLL"]


def test_several_keys_a_glitch_and_a_short_undo_send_nothing(pico):
    one_lingers = [(1, 2)] * 3 + [(2,)] * 20 + [()] * 8
    pico.play(
        [*press(1, 4), *press(1, 2, 5), *press(7, "roll"), *one_lingers, (9,), *press("undo", scans=60)]
    )
    pico.play(press(8))
    assert heard(pico) == ["FACE 8"]


def test_it_survives_noise(pico):
    os.write(pico.port, random.Random(1).randbytes(3000) + b"\x03\x04" + b"x" * 200 + b"READY\n")
    pico.play(press(5, scans=60))
    assert not pico.lit
    os.write(pico.port, b" hello \r\nready\r")
    wait_for(lambda: pico.lit)
    assert heard(pico) == ["FACE 5", "HELLO dice-pad 1.0"]


def test_it_never_blocks_and_keeps_no_press_while_nobody_reads(pico):
    termios.tcflow(pico.usb, termios.TCOOFF)
    pico.play([*press(12), *press(3), *[()] * 60])
    assert pico.beeps == 3
    termios.tcflow(pico.usb, termios.TCOON)
    pico.play([*[()] * 8, *press(4)])
    assert heard(pico) == ["FACE?", "FACE 4"]


def test_no_answer_sounds_as_a_refusal(pico):
    pico.play([*press(2), *[()] * 460])
    assert pico.beeps == 3


def test_ctrl_c_is_off(pico):
    assert pico.seen("interrupt") == [-1]


def test_a_key_held_at_power_up_leaves_ctrl_c_on_and_is_no_roll():
    with powered(held=(7,)) as pico:
        assert pico.seen("interrupt") == []
        assert heard(pico) == ["HELLO dice-pad 1.0"]
