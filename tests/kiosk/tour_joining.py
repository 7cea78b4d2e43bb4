"""Visits set-up as phones join it, and the requests that phones put to the kiosk."""

import random

from companion.core import Roll
from companion.games.kabu.rules.actions import Trade
from companion.storage import editions
from companion.system.hotspot import ADDRESS
from companion.system.network import Network
from companion.table.commands import EndNow, HandOver, Join, Propose, Rematch, TakeBack
from tests.helpers import answer, play_on

PICKED = (4, 0, 2, 3, 1)


def join(table, names):
    for number, (name, mark) in enumerate(zip(names, PICKED, strict=False)):
        table.do(Join(f"phone {number}", name, mark))


def propose(table, seat, wish):
    table.do(Propose(wish, source="phone", phone=table.snapshot.seating.phones[seat]))


def trade_at_length(table, count):
    """Seat 0 buys, and then the others do, so that taking back its move cancels `count` more."""
    answer(table, Roll(12))
    stocks = [stock.id for stock in table.snapshot.play.edition.stocks]
    answer(table, Trade(0, stocks[0], 1))
    others = len(table.snapshot.play.people) - 1
    for number in range(count):
        answer(table, Trade(1 + number % others, stocks[number // others], 1 + number % 2))


def tour(ui, names):
    """On a Pi that can be a hotspot."""
    yield from setting_up(ui, names)
    yield from requests(ui)


def setting_up(ui, names):
    machine, services = ui.machine, ui.kiosk.services
    own = editions.source("kabu").replace("Starter edition", "Our own edition, with a very long name")
    (ui.table.folder / "the-edition-of-last-thursday.toml").write_text(own)
    ui.tap("new.kabu")
    yield "setup-empty"
    join(ui.table, names[:2])
    yield "setup-joining"
    ui.tap("join")
    yield "setup-address"
    join(ui.table, names)
    ui.tap("back", "random", "more")
    yield "setup-more"
    ui.tap("option.trade_together", "option.forced_sale_fee", "option.spare_stable", "option.hidden")
    ui.tap("option.phone_entry", "editions")
    yield "setup-editions"
    ui.tap("remove.1")
    yield "setup-edition-removed"
    ui.tap("restore.1", "edition.1", "done")
    yield "setup-unusual"
    machine.addresses.follow([Network(ADDRESS, "hotspot")], ui.table)
    machine.hotspot.follow(ADDRESS)
    yield "setup-wifi"
    ui.tap("step.join")
    yield "setup-hotspot"
    machine.hotspot.follow(None)
    url, services.join_url = services.join_url, None
    yield "setup-no-network"
    services.join_url = url
    ui.tap("more", "option.hidden", "done", "option.guided", "begin")
    yield "random-start"


def requests(ui):
    table = ui.table
    trade_at_length(table, 10)
    ui.watch()
    ui.wait(10)
    propose(table, 0, TakeBack())
    yield "request-take-back"
    ui.tap("request.more")
    yield "request-more"
    ui.tap("later")
    yield "request-later"
    ui.tap("requests", "allow")
    yield "taken-back"
    play_on(table, random.Random(1), lambda play: play.head.rolls > 2)
    ui.watch()
    for name, wish in (("new-game", Rematch()), ("hand-over", HandOver(2, "easy")), ("end", EndNow())):
        propose(table, 1, wish)
        yield f"request-{name}"
    ui.tap("allow")
    yield "ended-by-phone"
