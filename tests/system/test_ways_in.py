"""What an owner with no touch can still do: edit the boot partition's settings, and send a report."""

import re

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.cli.fallbacks import read_settings
from companion.settings import Settings
from companion.system.boot import FILE
from companion.text import LANGUAGES, Words
from tests.helpers import ROOT, open_table, start
from tests.kiosk.tour_device import on_pi
from tests.system.pi import FakePi, gpio_ioctl

OWN = 'serial = "none"\n[phones]\nhost = "127.0.0.1"\nport = 0\n[screen]\nbrightness = 40\nrotation = 180\n'


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = FakePi(tmp_path / "hanako")
    pi.write("data/settings.toml", OWN)
    monkeypatch.setenv("COMPANION_APPLIANCE", str(pi.root))
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    monkeypatch.setattr("fcntl.ioctl", gpio_ioctl)
    return pi


def read(pi):
    return read_settings(pi.root / "data", None)[1:]


@pytest.mark.parametrize("name", [FILE, f"{FILE}.txt"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_the_boot_file_overrides_key_by_key_however_it_was_saved(pi, name, encoding):
    template = (ROOT / "packaging/boot.toml").read_text()
    pi.write(FILE, template)
    edited = template.replace("# rotation = 90", "rotation = ９０").replace("\n", "\r\n")
    (pi.root / name).write_bytes(edited.encode(encoding))
    settings, fault = read(pi)
    assert (settings.screen.rotation, settings.screen.brightness, fault) == (90, 40, None)


def test_the_template_changes_nothing_and_each_of_its_lines_is_valid(pi):
    before, template = read(pi), (ROOT / "packaging/boot.toml").read_text()
    pi.write(FILE, template)
    assert read(pi) == before
    pi.write(FILE, re.sub(r"# (\w+ = )", r"\1", template))
    assert (read(pi)[0].phones.hotspot, read(pi)[1]) == ("off", None)


@pytest.mark.parametrize("text", ["[screen]\nrotation = 45", "screen = 3", "[screen", "[gpio]\nroll = 5"])
def test_a_broken_boot_file_is_named_and_left_out(pi, text):
    pi.write(FILE, text)
    settings, fault = read(pi)
    assert (settings.screen.rotation, "table-companion.toml" in Words("en").say(fault)) == (180, True)


def test_it_works_over_broken_settings_and_only_on_an_installed_pi(pi, monkeypatch):
    pi.write("data/settings.toml", "[")
    pi.write(FILE, 'lang = "en"')
    assert (read(pi)[0], read(pi)[1].key) == (Settings(lang="en"), "system.defaults")
    monkeypatch.delenv("COMPANION_APPLIANCE")
    assert read(pi)[0] == Settings()


def test_the_kiosk_says_which_setting_is_overridden(pi, table):
    pi.write(FILE, "[screen]\nrotation = 0")
    with on_pi(pi, table) as ui:
        ui.tap("device")
        assert ui.text.count("SD card") == 1


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(
    "boot", ["", 'lang = "hanako"', "hanako = 1", "screen = 3", '[screen]\ndisplay = "hanako"']
)
def test_the_report_has_the_machine_and_no_key_password_or_name(pi, lang, boot):
    with open_table(pi.root / "data") as table:
        start(table, "kabu", 3, names=("Hanako", "Taro", "Jiro"))
        key = table.snapshot.seating.key
    private = 'font = "/home/hanako/a.ttf"\n[camera]\nsource = "hanako.mp4"\n[pixels]\ndie = "C0FFEE00"'
    pi.write("data/settings.toml", OWN.replace('"none"', '["/dev/serial/by-id/usb-hanako"]') + private)
    pi.write("sys/class/input/event0/device/name", "Hanako's mouse")
    pi.write(FILE, boot)
    command = ["doctor", "--report", "--data", str(pi.root / "data"), "--lang", lang]
    report = CliRunner().invoke(main, command, catch_exceptions=False).output
    secrets = ("hanako", "taro", key, "Table-KQWM", "fk7m2xw9hp4c", "C0FFEE00", "127.0.0.1")
    assert [secret for secret in secrets if secret.lower() in report.lower()] == []
    facts = ("Raspberry Pi 5", "DSI-1", "event4", "'rotation': 180", "kmsdrm", "✗")
    assert [fact for fact in facts if fact not in report] == []
