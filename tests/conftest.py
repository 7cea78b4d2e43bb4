import shutil
from random import Random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from tests.helpers import open_table
from tests.kiosk.driver import drive

# Seeded, so that a run fails or passes the same way everywhere.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

BROWSER_FLAGS = [
    # Not 127.0.0.1, which a browser trusts as it would HTTPS. A phone at the table has no such luck.
    "--host-resolver-rules=MAP kiosk.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
]


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path):
    """No test may reach real pins, a speaker or the user's own games, or depend on their language."""
    monkeypatch.setenv("GPIOZERO_PIN_FACTORY", "mock")
    monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    monkeypatch.delenv("COMPANION_APPLIANCE", raising=False)


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    """The app's rolls and deals are the same in every run of a test."""
    monkeypatch.setattr("companion.table.starting.secrets", SimpleNamespace(token_bytes=Random(0).randbytes))


@pytest.fixture
def table(tmp_path):
    with open_table(tmp_path) as table:
        yield table


@pytest.fixture
def ui(table, tmp_path):
    with drive(table, tmp_path) as ui:
        yield ui


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    # The same engine without the browser's windows, which cost as much as the pages do.
    chromium = shutil.which("chromium-headless-shell")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=BROWSER_FLAGS)


@pytest.fixture(autouse=True)
def _no_hidden_faults(caplog):
    """The app outlives a fault in a screen or a computer player, but a test must not."""
    yield
    faults = [
        record
        for record in caplog.get_records("call")
        if record.name.startswith("companion") and record.exc_info
    ]
    if faults:
        raise faults[0].exc_info[1]
