"""Each background task fails alone, is said, and starts again."""

import os
import socket
import time
from contextlib import closing, contextmanager
from typing import get_args

import aiohttp
import pytest
from msgspec.structs import replace

from companion.background import supervisor
from companion.background.supervisor import Supervised, Task, next_delay
from companion.background.worker_process import WorkerProcess
from companion.cli import services
from companion.cli.faults import REMIND_SECONDS, Faults
from companion.core import Message, Refusal, TableOptions
from companion.settings import Settings
from companion.storage import backups
from companion.storage.record import new_setup
from companion.system import machine, network
from companion.system.watchdog import Watchdog
from companion.table import computers
from companion.table.commands import Start
from companion.table.stored import backup_timer
from companion.text import LANGUAGES, Words
from tests.dice.pty import FakeReader
from tests.faults import failing_once, faults_heard
from tests.helpers import NAMES, open_table, start, wait_for
from tests.kiosk.driver import drive
from tests.phone.helpers import Served, in_thread


def test_the_back_off_doubles_up_to_a_minute_and_a_good_run_resets_it():
    delay = 0
    assert [delay := next_delay(delay, ran=0) for _ in range(8)] == [1, 2, 4, 8, 16, 32, 60, 60]
    assert next_delay(60, ran=60) == 1


def test_a_bug_is_logged_with_its_traceback_and_stopping_ends_the_back_off(monkeypatch, caplog):
    with faults_heard(monkeypatch, caplog) as heard:
        monkeypatch.setattr(supervisor, "FIRST_RETRY_SECONDS", 3600)
        with Supervised("camera", lambda: 1 / 0) as task:
            wait_for(lambda: heard)
        assert (heard, task.alive, caplog.records[0].exc_info[0]) == (["camera"], False, ZeroDivisionError)


def test_a_part_that_keeps_failing_is_said_only_now_and_then():
    said, now = [], 0
    faults = Faults(said.append, lambda: now)
    for task in ("gpio", "gpio", "camera"):
        faults.hear(task)
    now = REMIND_SECONDS
    faults.hear("gpio")
    assert [message.key for message in said] == ["fault.gpio", "fault.camera", "fault.gpio"]


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_kiosk_shows_each_fault_in_turn_and_in_full(table, tmp_path, lang):
    start(table, "eco")
    faults = [Message(f"fault.{task}") for task in get_args(Task)]
    with drive(table, tmp_path, lang) as ui:
        ui.kiosk.services.faults += faults
        for fault in faults:
            ui.settle()
            assert (ui.kiosk.notices.toast.message, ui.kiosk.painter.cut) == (fault, [])
            ui.now += 10


@contextmanager
def running(table, serial="none", headless=False):
    settings = replace(Settings(), serial=serial)
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        services.Services(table, settings, listener, Words("ja"), draw_qr=headless) as tasks,
    ):
        tasks.start()
        yield tasks, Served(table, listener.getsockname()[1])


@in_thread
async def test_a_failing_network_check_leaves_phones_and_readers_working(table, monkeypatch, caplog):
    def address():
        if broken:
            raise OSError("no buffer space")
        return [network.Network("192.168.1.20", "wifi")]

    broken = True
    start(table, "kabu")
    monkeypatch.setattr(network, "find_networks", address)
    with (
        faults_heard(monkeypatch, caplog),
        closing(FakeReader()) as reader,
        running(table, (reader.path,)) as (tasks, site),
    ):
        assert wait_for(tasks.take_fault).key == "fault.network"
        assert [reader.line(), reader.line(), reader.ask("12\n")] == ["HELLO", "READY", "OK 12"]
        async with aiohttp.ClientSession() as session:
            assert (await session.get(site.url("127.0.0.1", "key"))).status == 204
        broken = False
        assert "//192.168.1.20:" in wait_for(lambda: tasks.join_url)


def test_with_no_screen_the_terminal_says_it(table, monkeypatch, caplog, capsys):
    monkeypatch.setattr(
        network, "find_networks", failing_once(lambda: [network.Network("192.168.1.20", "wifi")])
    )
    with faults_heard(monkeypatch, caplog), running(table, headless=True) as (tasks, _):
        wait_for(lambda: tasks.join_url)
    assert Words("ja")("fault.network") in capsys.readouterr().err


@pytest.mark.parametrize("error", [KeyError("a bug"), Refusal("table.no_game")], ids=["bug", "refused"])
def test_a_computer_that_cannot_move_is_said_and_tries_again(table, monkeypatch, caplog, error):
    monkeypatch.setattr(computers, "_move", failing_once(computers._move, error))
    table.do(Start(new_setup("kabu", NAMES[:4]), TableOptions(cards="app"), computers={0: "easy"}))
    with faults_heard(monkeypatch, caplog) as heard, computers.computers(table, pace=0):
        wait_for(lambda: table.snapshot.play.record.actions)
    assert heard == ["computers"]


@pytest.mark.parametrize("error", [KeyError("a bug"), OSError("full")], ids=["bug", "disk"])
def test_a_backup_that_fails_is_said_and_tried_again(tmp_path, monkeypatch, caplog, error):
    monkeypatch.setattr(backup_timer, "QUIET_SECONDS", 0.01)
    monkeypatch.setattr(backup_timer, "back_up", failing_once(backups.back_up, error))
    with faults_heard(monkeypatch, caplog) as heard, open_table(tmp_path) as table:
        start(table, "kabu")
        wait_for(lambda: backups.listed(tmp_path))
    assert heard == ["backups"]


def test_a_bug_in_setting_the_backlight_is_said(table, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(machine, "set_backlight", failing_once(None))
    with (
        faults_heard(monkeypatch, caplog) as heard,
        closing(machine.Machine(tmp_path, "off", Watchdog(table, has_screen=True))) as pi,
    ):
        pi.light(50)
    assert heard == ["machine"]


def test_a_worker_process_that_hangs_is_killed_and_replaced():
    with WorkerProcess() as worker:
        first = worker.call(os.getpid)
        worker.seconds = 0.05
        with pytest.raises(TimeoutError):
            worker.call(time.sleep, 3600)
        worker.seconds = 60
        assert worker.call(os.getpid) != first
    with pytest.raises(ProcessLookupError):
        os.kill(first, 0)
