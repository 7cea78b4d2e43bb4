"""The doctor, on a fake Pi with one thing broken at a time."""

import os
import shutil
import socket
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.storage.journal import FILE, open_journal
from companion.typeset.fonts import standard_files
from tests.dice.pty import FakeReader
from tests.system.pi import FakePi, gpio_ioctl

SETTINGS = 'serial = "none"\n[phones]\nhost = "127.0.0.1"\nport = 0\n'


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = FakePi(tmp_path)
    pi.write("data/settings.toml", SETTINGS)
    monkeypatch.setenv("COMPANION_APPLIANCE", str(tmp_path))
    monkeypatch.setattr("fcntl.ioctl", gpio_ioctl)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.delenv("SDL_VIDEODRIVER", raising=False)
    return pi


def faults(pi, lang="en"):
    result = CliRunner().invoke(
        main, ["doctor", "--data", str(pi.root / "data"), "--lang", lang], catch_exceptions=False
    )
    found = [line for line in result.output.splitlines() if line.startswith("✗")]
    assert result.exit_code == bool(found)
    assert all(part in result.output for part in ("Screen", "Storage", "Camera")) or lang == "ja"
    return found


def test_a_sound_pi_needs_nothing_and_is_left_as_it_was(pi):
    with closing(FakeReader()) as reader:
        pi.write("data/settings.toml", SETTINGS.replace('"none"', f'["{reader.path}"]'))
        before = sorted(pi.root.rglob("*"))
        assert (faults(pi), sorted(pi.root.rglob("*"))) == ([], before)
    assert pi.calls == ["systemctl is-enabled kiosk.service", "systemctl is-active kiosk.service"]


@pytest.mark.parametrize(
    ("file", "text", "advice"),
    [
        ("sys/class/drm/card1-DSI-1/status", "disconnected", "Check its cable"),
        ("sys/class/input/event4/device/properties", "0", "No touchscreen"),
        ("dev/gpiochip15", "raspberrypi-exp-gpio", "the Pi's header"),
        ("sys/class/rfkill/rfkill1/soft", "1", "--country JP"),
        ("etc/table-companion/hotspot", "", "scripts/install"),
        ("usr/bin/systemctl", '#!/bin/sh\n[ "$2" = is-active ]', "systemctl enable kiosk"),
        (f"data/{FILE}", "not a database" * 99, FILE),
        ("data/settings.toml", SETTINGS + '[screen]\nfont = "README.md"', 'Correct "font"'),
        ("data/settings.toml", SETTINGS.replace('"none"', '["absent"]'), "Plug the reader in"),
        ("data/settings.toml", SETTINGS + '[pixels]\ndie = "0000AAAA"\nadapter = "hci7"', "adapter hci7"),
        ("data/settings.toml", SETTINGS + '[camera]\nsource = "usb"', "not plugged in"),
        ("data/settings.toml", SETTINGS + '[camera]\nsource = "absent.mp4"', "no video file"),
    ],
    ids=lambda value: value[-20:],
)
def test_each_fault_is_found_and_its_mend_named(pi, file, text, advice):
    pi.write(file, text)
    (english,), (japanese,) = faults(pi), faults(pi, "ja")
    assert (advice in english, "。" in japanese) == (True, True)


def test_a_closed_device_names_its_group(pi, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, _: "data" in Path(path).parts)  # root may open anything
    groups = [line.partition("group ")[2].partition(",")[0] for line in faults(pi)]
    assert groups == ["video", "render", "input", "video", "gpio"]


def test_a_missing_or_damaged_font_names_its_package(pi, monkeypatch):
    regular, _ = standard_files()
    monkeypatch.setattr("companion.typeset.fonts.FONT_FOLDERS", (pi.root,))
    assert "apt install fonts-morisawa-bizud-gothic" in faults(pi)[0]
    shutil.copy(regular, pi.root)
    pi.write("BIZUDPGothic-Bold.ttf", "")
    assert 'Bold.ttf is damaged. Run "sudo apt reinstall fonts-morisawa' in faults(pi)[0]


def test_broken_settings_a_closed_folder_and_no_network(pi, monkeypatch):
    # The defaults would look at this machine's own ports and addresses.
    monkeypatch.setattr("socket.create_server", lambda *_, **__: socket.socket())
    monkeypatch.setattr("companion.dice.serial.ports._usb_ports", list)
    monkeypatch.setattr("ifaddr.get_adapters", list)
    pi.write("data/settings.toml", "[screen]\nrotation = 45")
    settings, network = faults(pi)
    assert ("45 is not allowed" in settings, "turn on the hotspot" in network) == (True, True)
    shutil.rmtree(pi.root / "data")
    pi.write("data", "a file")
    assert "Cannot write" in faults(pi)[0]


def test_a_taken_port_is_a_fault_unless_the_app_has_it(pi):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        pi.write("data/settings.toml", SETTINGS.replace("port = 0", f"port = {port}"))
        pi.write("proc/net/tcp", Path("/proc/net/tcp").read_text())
        assert "already in use" in faults(pi)[0]
        with open_journal(pi.root / "data"):
            assert faults(pi) == []
            pi.write(
                "proc/net/tcp", f"0: 0100007F:{port:04X} 00000000:0000 0A 0:0 00:0 0 {os.getuid() + 1} 0"
            )
            assert "already in use" in faults(pi)[0]
