"""Visits the screens that amend the past and change the players."""

from companion.core import Roll, clockwise
from companion.games.eco.rules.actions import Bid, Bond, Fund, Offer, Pass, Place
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Liquidate, Trade
from tests.helpers import answer, start


def eco_round(table, names, seats):
    """A whole round with real cards and open bids. The first seat bids the most."""
    start(table, "eco", seats, names=names)
    bids = [Bid(seat, 7 - seat, open=True) for seat in range(seats)]
    deeds = [Place(0, 3, 1), Place(1, 2, 4), Bond(2, "loan"), Bond(3, "trend"), Pass(4)][:seats]
    for action in (Fund(("image", "trend", "loan")), Offer((2, 3)), *bids, *deeds):
        answer(table, action)


def kabu_turns(table, names, seats, **table_options):
    """A card with three trades, and then a turn in which the first buyer sells."""
    start(table, "kabu", seats, names=names, **table_options)
    first = [Roll(5), DrawEvent(1), Trade(0, "rail", 12), Done(0), Trade(1, "power", 10), Trade(1, "bio", 3)]
    second = [Roll(12), *map(Done, clockwise(1, seats)[:-1]), Trade(0, "rail", -12), Done(0)]
    for action in (*first, *map(Done, range(1, seats)), *second):
        answer(table, action)


def tour(ui, names, seats):
    yield from players(ui, names, seats)
    yield from eco(ui, names, seats)
    yield from kabu(ui, names, seats)
    yield from secrets(ui, names, seats)


def tap(ui, *keys):
    ui.tap(*keys, after=1)


def players(ui, names, seats):
    start(ui.table, "eco", seats, names=names)
    tap(ui, "menu", "players")
    yield "players-open"
    eco_round(ui.table, names, seats)
    tap(ui, "menu", "players")
    yield "players-closed"
    tap(ui, "name.1", "script.latin", "letter.z", "letter.o", "accept")
    yield "players-takeover"
    tap(ui, "takeover", "back", "back")
    ui.wait(10)
    tap(ui, "log")
    yield "log-takeover"
    tap(ui, "back", "menu", "start", "past_games")
    yield "past_games-takeover"


def eco(ui, names, seats):
    eco_round(ui.table, names, seats)
    ui.wait(10)
    tap(ui, "log")
    yield "log-eco"
    tap(ui, "back", "wrong")
    yield "wrong-eco"
    tap(ui, "amend.start")
    yield "amend-start"
    tap(ui, "start.2")
    yield "preview-start"
    tap(ui, "back", "back", "entry.1")
    yield "past-offer"
    tap(ui, "card.2", "card.6")
    yield "preview-offer"
    tap(ui, "apply")
    yield "amended"
    ui.wait(10)
    tap(ui, "log")
    yield "log-amended"
    tap(ui, "back", "wrong", "entry.4")
    yield "past-bid"
    tap(ui, "bid.9")
    yield "question-place"
    tap(ui, "back")
    yield "preview-unanswered"
    tap(ui, "answer", "place.6.2")
    yield "question-bond"
    tap(ui, "bond.loan")
    yield "preview-answered"
    tap(ui, "apply")


def kabu(ui, names, seats):
    kabu_turns(ui.table, names, seats, cards="real")
    ui.wait(10)
    tap(ui, "log")
    yield "log-kabu"
    tap(ui, "back", "wrong")
    yield "wrong-kabu"
    tap(ui, "entry.1")
    yield "past-event"
    tap(ui, "card.2")
    yield "preview-event"
    tap(ui, "back", "back", "entry.0")
    yield "past-roll"
    tap(ui, "back", "entry.2")
    yield "past-trade"
    tap(ui, "strike")
    yield "preview-struck"
    tap(ui, "change.0")
    yield "question-trade"
    tap(ui, "back", "back", "back", "amend.forgotten")
    yield "forgotten-who"
    tap(ui, "seat.2")
    yield "forgotten-when"
    tap(ui, "turn.1", "stock.bio", "digit.4")
    yield "forgotten-trade"
    tap(ui, "buy", "apply")
    for action in (Correct("shares", 3, 2, "space"), Roll(6), Liquidate(2, {"bio": 4, "space": 3})):
        play = answer(ui.table, action)
    ui.wait(10)
    tap(ui, "wrong", f"entry.{play.head.count - 1}")
    yield "past-sale"


def secrets(ui, names, seats):
    start(ui.table, "kabu", seats, names=names, cards="app")
    answer(ui.table, Roll(12), Done(0))
    ui.wait(10)
    tap(ui, "wrong", "entry.0", "face.5")
    yield "preview-needs-card"
    kabu_turns(ui.table, names, seats, cards="real", hidden=True)
    ui.wait(10)
    tap(ui, "wrong", "amend.forgotten")
    yield "hidden-who"
    tap(ui, "seat.0", "show")
    yield "hidden-entries"
    tap(ui, "entry.2", "strike")
    yield "preview-hidden"
    tap(ui, "apply")
    yield "question-hidden"
    tap(ui, "show", "done", "apply")
