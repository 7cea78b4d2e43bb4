"""An appliance has no terminal: it starts if it can, and otherwise says why on its screen."""

import signal
import socket
import sqlite3
from contextlib import closing

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.core import Message
from companion.storage.journal import FILE, open_journal
from tests.kiosk.driver import window
from tests.system.pi import FakePi

NO_HOST = "127.0.0.1\\u0000"  # fails without asking a name server


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", 0)) as server:
        yield server.getsockname()[1]


@pytest.fixture
def boot(tmp_path, monkeypatch):
    """Runs the command as far as its screen, and gives its exit status and the fault for that screen."""
    window()
    faults = []
    monkeypatch.setenv("COMPANION_APPLIANCE", str(FakePi(tmp_path / "pi").root))
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    monkeypatch.setattr("companion.cli.fallbacks.DEFAULT_HOST", "127.0.0.1")
    monkeypatch.setattr("companion.kiosk.app.run_kiosk", lambda *args: faults.append(args[-1].key))
    halt = "companion.kiosk.pages.device.halt.show_halt"
    monkeypatch.setattr(halt, lambda fault, _: faults.append(fault.key))

    def boot(*flags, host="127.0.0.1", port=0, data=tmp_path):
        faults.clear()
        (config := tmp_path / "settings.toml").write_text(f'[phones]\nhost = "{host}"\nport = {port}')
        args = ["--data", data, "--config", config, *flags]
        result = CliRunner().invoke(main, [*map(str, args)], catch_exceptions=False)
        assert len(result.stderr.splitlines()) == 1
        return result.exit_code, *faults

    return boot


def test_an_address_in_the_settings_that_cannot_be_had_gives_way(boot, taken):
    assert boot(port=taken) == (0, "system.other_port")
    assert boot(host=NO_HOST) == (0, "system.other_host")
    assert boot(host=NO_HOST, port=taken) == (0, "system.other_host")


def test_someone_at_a_terminal_is_still_refused(boot, taken, monkeypatch):
    assert boot("--port", taken) == (1,)
    assert boot("--host", "127.0.0.1\0") == (1,)
    assert boot("--headless", port=taken) == (1,)
    monkeypatch.delenv("COMPANION_APPLIANCE")
    assert boot(port=taken) == (1,)


def test_games_that_cannot_be_opened_are_said_on_the_screen(boot, tmp_path, monkeypatch):
    assert boot(data=tmp_path / "settings.toml" / "data") == (1, "storage.unwritable")
    with open_journal(tmp_path):
        assert boot() == (1, "storage.in_use")
    with monkeypatch.context() as full_disk:
        full_disk.setattr("companion.storage.journal.Journal.set_seating", _disk_is_full)
        assert boot() == (1, "table.disk")
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        db.execute("PRAGMA user_version = 99")
    assert boot() == (1, "storage.newer")
    assert boot("--headless") == (1,)


def _disk_is_full(*_):
    raise sqlite3.OperationalError("database or disk is full")


@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
def test_that_screen_fits_in_both_languages_and_ends_at_a_touch(size, monkeypatch):
    window()
    from companion.kiosk.pages.device import halt

    ended = []
    monkeypatch.setattr(halt, "stopTouchApp", lambda: ended.append(True))
    values = {"path": "/var/lib/table-companion", "cause": "No space left on device"}
    screen = halt.halt_screen(Message("storage.unwritable", values), None)
    screen.size = size
    text = "".join(screen.painter.texts)
    assert ("Cannot write" in text, "書き込めません" in text, screen.painter.cut) == (True, True, [])
    screen.dispatch("on_touch_down", None)
    assert ended
