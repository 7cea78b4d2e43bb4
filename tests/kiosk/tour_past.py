"""Visits Past games and the pages behind it."""

import random

from companion.core import End, TableOptions
from companion.storage import editions
from companion.storage.record import new_setup
from companion.table.commands import Claim, LeaveReview, Start
from tests.helpers import answer, play_on, start, wait_for

NOTES = (
    "The loan is too strong: whoever takes one in round 2 can outbid everyone until round 5. " * 3,
    "悪評がきつくなって、最下位を避ける読み合いが楽しかった。[b]&" + "w" * 60,
)


def draft_12(folder):
    text = editions.source("eco").replace("Draft 11", "Draft 12").replace("草案11", "草案12")
    path = folder / "draft12.toml"
    path.write_text(text.replace("starting_money = ", "starting_money = 60  # was "), "utf-8")
    return editions.read(path)[1]


def play_evening(table, names, seats):
    """Games 1 and 2 are of draft 11, 3 is of Kabu, 4 ended early, 5 is of draft 12, and 6 is unfinished."""
    rng = random.Random(1)
    for _ in range(2):
        start(table, "eco", seats, names=names)
        play_on(table, rng)
    start(table, "kabu", seats, names=names, hidden=True)
    play_on(table, rng)
    start(table, "eco", seats, {"virtual_wins_ties": True, "shame_fourth_too": True}, names)
    answer(table, End())
    table.do(Start(new_setup("eco", names[:seats], None, draft_12(table.folder)), TableOptions()))
    play_on(table, rng)
    for seat, note in enumerate(NOTES):
        table.do(Claim(seat, f"phone {seat}"))
        table.do(LeaveReview(5, 3 + seat, note, phone=f"phone {seat}"))
    start(table, "eco", seats, names=names)


def wait_for_key(ui, name):
    wait_for(lambda: name in ui.keys, seconds=120)


def turning(ui, name):
    """Each page of a list."""
    yield name
    while "next" in ui.keys:
        ui.tap("next")
        yield f"{name}-more"


def tour(ui, names, seats):
    play_evening(ui.table, names, seats)
    ui.wait(60)
    ui.tap("menu", "start", "past_games")
    yield "past-games"
    ui.tap("kind.unfinished")
    yield "past-games-unfinished"
    ui.tap("game.6")
    yield "past-unfinished"
    ui.tap("back", "kind.counted", "game.5")
    for id in (5, 3):
        ui.tap("back", f"game.{id}")
        yield from turning(ui, "past-game")
        ui.tap("rate.0")
        yield "past-rating"
        ui.tap("back", "moves")
        wait_for_key(ui, "next")
        yield "past-first-move"
        ui.tap("later", "later", "later")
        for _ in range(2):
            ui.tap("next", "next", "next")
            yield "past-move"
        ui.tap("last")
        yield "past-last-move"
        ui.tap("back")
    ui.tap("back", "back", "device", "compare")
    wait_for_key(ui, "next")
    yield from turning(ui, "compare-played")
    ui.tap("side.A")
    yield "compare-choice"
    ui.tap("back", "seats")
    wait_for(lambda: ui.kiosk.host.words("past.loading") not in ui.text)
    yield "compare-unplayed"
    ui.tap("game")
    yield "compare-one-edition"


def simulations(ui, names, seats):
    """Slow, since it plays them."""
    draft_12(ui.table.folder)
    text = editions.source("kabu").replace("Starter edition", "Ours").replace("dividend = ", "dividend = 1")
    (ui.table.folder / "ours.toml").write_text(text, "utf-8")
    start(ui.table, "eco", seats, names=names)
    ui.tap("menu", "device", "compare")
    wait_for_key(ui, "played")
    for _ in range(2):
        ui.tap("simulated")
        yield "compare-simulating"
        wait_for_key(ui, "next")
        yield from turning(ui, "compare-simulated")
        ui.tap("game")
