"""Visits Tonight, the people's pages and the turn timer."""

import random
from itertools import count
from unittest.mock import patch

from companion.core import End
from companion.table.commands import SetReading
from tests.helpers import answer, play_on, start
from tests.kiosk.stops import at
from tests.table.test_people import into_round, short_game


def tour(ui, names):
    table = ui.table
    for name in ("Fumi", "Gen", "はな", "Ivo", "Jun"):
        table.do(SetReading(name, ""))
    short_game(table, (names[1], names[0], "Guest"))
    with patch("companion.table.transaction.tick", count(10**7, 7).__next__):
        start(table, "kabu", 5, names=names, timer="2min")
        into_round(table, 6)
        play_on(table, random.Random(1), at("trade"))
        ui.watch()
        yield "timer-kabu"
        answer(table, End())
        ui.watch()
        yield "thinking-kabu"
        start(table, "eco", 5, names=names)
        play_on(table, random.Random(1))
    ui.watch()
    yield "thinking-eco"
    ui.tap("tonight")
    yield "tonight"
    ui.tap(f"person.{names[0]}")
    yield "record"
    ui.tap("edit", "merge")
    yield "merge"
    ui.tap("person.Fumi", "remove")
    yield "person"
    ui.tap("back", "back", "people")
    yield "people"
    ui.tap("person.Gen", "edit", "reading")
    yield "reading"
    ui.kiosk.host.show_board()
    start(table, "eco", 5, names=names)
    play_on(table, random.Random(1), at("bid"))
    ui.watch()
    ui.tap("menu", "timer.1min")
    yield "timer-menu"
    ui.tap("back")
    yield "timer"
    ui.tap("timer")
    yield "timer-paused"
    ui.tap("menu", "start")
    yield "start-tonight"
    ui.tap("new.kabu", "more")
    yield "timer-setup"
    ui.tap("done", "seats.2", "name.0")
    yield "pick"
    ui.tap("everyone")
    yield "pick-everyone"
