import pytest

from companion.dice import router
from companion.dice.router import RollRouter
from tests.helpers import start


@pytest.fixture
def dice(table, monkeypatch):
    """A roll router at a game of Kabu, where a 6 leaves the next roll due at once."""
    monkeypatch.setattr(router, "QUIET_SECONDS", 0)
    start(table, "kabu")
    return RollRouter(table)
