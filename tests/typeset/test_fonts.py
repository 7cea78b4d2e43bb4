"""What each command says when Pango or a font is missing."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.core import Refusal
from companion.text import Words
from companion.typeset import fonts, libpango
from tests.helpers import ROOT
from tests.kiosk.driver import window

FAULTS = {
    "no Pango": "apt install libpangocairo-1.0-0",
    "no font": "apt install fonts-morisawa-bizud-gothic",
    "damaged font": "apt reinstall fonts-morisawa-bizud-gothic",
}


@pytest.fixture
def command(tmp_path, monkeypatch):
    (tmp_path / "settings.toml").write_text('serial = "none"\n[phones]\nhost = "127.0.0.1"\nport = 0\n')
    monkeypatch.chdir(tmp_path)
    return lambda line: CliRunner().invoke(main, line.split())


@pytest.fixture(params=FAULTS)
def advice(request, tmp_path, monkeypatch):
    """Brings about a fault, and gives what should be said of it."""
    if request.param == "no Pango":
        monkeypatch.setattr(libpango, "LIBRARY", "libabsent.so.0")
        monkeypatch.setattr(libpango, "load", libpango.load.__wrapped__)
    else:
        monkeypatch.setattr(fonts, "FONT_FOLDERS", [str(tmp_path)])
    if request.param == "damaged font":
        (tmp_path / fonts.FONT_FILES[0]).write_bytes(b"OTTO" + b"spoiled" * 100)
    return FAULTS[request.param]


@pytest.mark.parametrize("line", ["doctor --data .", "print eco -o kit.pdf", "run --data ."])
@pytest.mark.parametrize(("lang", "verb"), [("en", "Run"), ("ja", "実行")])
def test_each_command_says_what_to_install(command, advice, line, lang, verb, monkeypatch):
    monkeypatch.setattr("companion.cli.fallbacks.open_window", lambda screen: True)
    result = command(f"{line} --lang {lang}")
    assert result.exit_code == 1 and advice in result.output and verb in result.output


def test_a_table_with_no_kiosk_says_so_too_and_serves_its_phones(command, advice, monkeypatch):
    def interrupt(seconds):
        raise KeyboardInterrupt

    monkeypatch.setattr(import_module("companion.cli.run"), "time", SimpleNamespace(sleep=interrupt))
    result = command("run --headless --data . --lang en")
    assert result.exit_code == 0 and advice in result.output and "http://127.0.0.1" in result.output


def test_so_does_the_appliances_screen(advice):
    window()
    from companion.kiosk.pages.device.halt import halt_screen

    with pytest.raises(Refusal) as refused:
        fonts.find_font(None)
    screen = halt_screen(refused.value.message, None)
    screen.size = (800, 480)
    assert advice in (screen.text if "pango" in advice else " ".join(screen.painter.texts))


@pytest.mark.parametrize("name", ["absent.ttf", "settings.toml", ".", "nul\0.ttf"])
def test_a_file_that_is_no_font_is_named(command, name):
    with pytest.raises(Refusal) as refused:
        fonts.find_font(name)
    assert "cannot be used" in Words("en").say(refused.value.message)


def test_the_packages_that_are_named_are_the_ones_installed():
    listed = (ROOT / "scripts" / "run.packages").read_text().split()
    assert {libpango.PACKAGE, fonts.FONT_PACKAGE, *fonts.FALLBACK_PACKAGES} <= set(listed)


def test_the_doctor_names_a_missing_font_for_other_scripts(command, monkeypatch):
    assert "and so can emoji" in command("doctor --data . --lang en").output
    monkeypatch.setitem(fonts.FALLBACK_PACKAGES, "fonts-absent", "\U000f0000")
    assert '"sudo apt install fonts-absent"' in command("doctor --data . --lang en").output
