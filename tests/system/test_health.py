"""What the first owner's report says of real play."""

import re

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.system.health import FILE, HealthKeeper
from tests.cli.test_doctor import SETTINGS
from tests.system.pi import FakePi


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = FakePi(tmp_path / "pi")
    monkeypatch.setenv("COMPANION_APPLIANCE", str(pi.root))
    pi.command("vcgencmd", "echo throttled=0x0")
    return pi


def report(folder):
    (folder / "settings.toml").write_text(SETTINGS)
    return CliRunner().invoke(main, ["doctor", "--report", "--data", str(folder), "--lang", "en"]).output


def test_it_gives_the_times_of_taps_and_commits_over_several_starts(pi, ui, table):
    assert "Time: tap to frame, none seen yet" in report(table.folder)
    with HealthKeeper(table.timings, table.folder, pi.root):
        for key in ("new.kabu", "option.guided", "begin", "auto"):
            ui.tap(key)
            ui.kiosk.time_tap()
            ui.kiosk.time_tap()  # a later frame is no tap's
    later = type(table.timings)()
    with HealthKeeper(later, table.folder, pi.root):
        for seconds in (0.1, 0.2, 0.9):
            later.add("speech", seconds)
    said = report(table.folder)
    assert re.search(r"tap to frame, median \d+ ms, .* of 4\n.*commit, median \d+ ms", said)
    assert "start of speech, median 200 ms, p95 900 ms, worst 900 ms, of 3" in said
    assert "✓ Power" in said


def test_an_idle_table_writes_nothing(pi, table):
    with HealthKeeper(table.timings, table.folder, pi.root):
        pass
    assert not (table.folder / FILE).exists()


@pytest.mark.parametrize(("flags", "advice"), [("0x50000", "power supply"), ("0x80008", "too hot")])
def test_a_fault_in_play_is_reported_after_the_next_boot_too(pi, table, flags, advice):
    pi.command("vcgencmd", f"echo throttled={flags}")
    with HealthKeeper(table.timings, table.folder, pi.root):
        table.timings.add("tap", 0.03)
    pi.command("vcgencmd", "echo throttled=0x0")
    said = report(table.folder)
    assert f"Throttled: 0x0 now, {flags} in the last play" in said
    assert re.search(f"✗ Power: .*{advice}", said)
