"""Visits the screens of an edition that was sent from a browser."""

from companion.storage import editions
from tests.helpers import start, wait_for
from tests.playtest.drafts import draft

LONG_NAME = "悪評をきつくして新しい経営カードを加えた草案" * 2 + "W" * 16


def answer(ui, key):
    """The page closes once the answer is on disk."""
    page = ui.kiosk.pages[-1]
    ui.tap(key)
    wait_for(lambda: ui.keys and page not in ui.kiosk.pages)


def tour(ui, names, seats):
    inbox = ui.kiosk.services.inbox
    inbox.send("a", "draft12.toml", draft().replace(b"loan_money = 12", b"loan_money = 10"))
    yield "received-start"
    ui.tap("device")
    yield "received-settings"
    ui.tap("received")
    yield "received"
    answer(ui, "accept_edition")
    yield "received-accepted"
    start(ui.table, "eco", seats, names=names)
    inbox.send("a", "draft12.toml", draft(LONG_NAME).replace(b"count = ", b"count = 1"))
    kabu = editions.source("kabu").replace("steps = 1", "steps = 2").replace("dividend = ", "dividend = 1")
    inbox.send("b", "W" * 99, kabu.encode())
    ui.tap("menu")
    yield "received-menu"
    ui.tap("device", "received")
    yield "received-clash"
    answer(ui, "replace_edition")
    ui.tap("received")
    yield "received-many-changes"
    while "next" in ui.keys:
        ui.tap("next")
    yield "received-last-changes"
