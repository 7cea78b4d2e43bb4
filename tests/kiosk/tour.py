"""Visits every screen of the kiosk."""

from companion.storage import editions
from companion.table.commands import Claim
from tests.kiosk import tour_eco, tour_kabu
from tests.kiosk.stops import peek


def tour(ui, names, seats):
    """Yields a name at each stop."""
    yield "start-first"
    yield from tour_eco.tour(ui, names, seats)
    yield from tour_kabu.tour(ui, names, seats)
    yield from pages(ui)


def pages(ui):
    ui.table.do(Claim(1, "first phone"))
    yield from peek(ui, "join", "join")
    yield from peek(ui, "big-screen", "join", "big_screen")
    ui.table.do(Claim(1, "second phone"))
    yield "join-request"
    ui.tap("allow")
    ui.kiosk.services.join_url = None
    yield from peek(ui, "join-no-network", "join")
    yield from peek(ui, "sound-and-display", "menu", "sound_and_display")
    ui.tap("menu", "start")
    yield "start"
    ui.tap("past_games")
    ui.tap(next(name for name in ui.keys if name.startswith("delete.")))
    yield "past_games"
    (ui.table.folder / "ours.toml").write_text(editions.source("kabu").replace("Starter edition", "Ours"))
    (ui.table.folder / "broken.toml").write_text(editions.source("kabu").replace('on = "bio"', 'on = "boi"'))
    ui.tap("back")
    ui.tap("new.kabu", "seats.5", "player.2")
    yield "setup-kabu"
    ui.tap("player.1", "more", "editions")
    yield "editions"
    ui.tap("back", "back")
    ui.tap("name.0", "script.latin", "letter.k", "letter.e")
    yield "keyboard"
    ui.tap("script.hiragana")
    yield "keyboard-kana"
    ui.tap("back", "back", "new.eco", "seats.5", "more", "cards.real", "option.shame_fourth_too")
    yield "setup-eco-more"
    ui.tap("done")
    yield "setup-eco"
