"""Plays an action the way a person would: by tapping."""

from companion.core import Roll
from companion.games.eco.rules import actions as eco
from companion.games.kabu.rules import actions as kabu


def tap_action(ui, action):
    if ui.keys and ui.kiosk.timeline.holds_prompt:  # behind moments that come first
        ui.watch()
    while "laid_out" in ui.keys:
        ui.tap("laid_out")
    tap_keys(ui, action)


def _skip_to(ui, seat):
    """The player whose go it is has no such key."""
    if f"seat.{seat}" in ui.keys:
        ui.tap(f"seat.{seat}")


def tap_keys(ui, action):
    match action:
        case Roll(face):
            ui.tap(f"face.{face}")
        case eco.Fund(cards) | eco.Offer(cards):
            ui.tap(*(f"card.{card}" for card in cards))
        case eco.Bid(seat, amount):
            ui.tap(f"seat.{seat}")
            if f"bid.{amount}" in ui.keys:
                ui.tap(f"bid.{amount}")
            else:
                ui.tap("bid.more")
                ui.type(amount)
            if "seal" in ui.keys:
                ui.tap("seal")
        case eco.Place(_, card, base):
            ui.tap(f"place.{card}.{base}")
        case eco.Bond(_, card):
            ui.tap(f"bond.{card}")
        case kabu.TurnTile(id) | kabu.DrawEvent(id):
            ui.tap(f"card.{id}")
        case kabu.Trade(seat, stock, shares):
            _skip_to(ui, seat)
            ui.tap(f"stock.{stock}")
            ui.type(abs(shares))
            ui.tap("buy" if shares > 0 else "sell")
        case kabu.Liquidate(_, shares):
            for stock, count in shares.items():
                ui.tap(f"stock.{stock}")
                ui.type(count)
            ui.tap("sell")
        case kabu.Done(seat) | kabu.TakeBack(seat):
            _skip_to(ui, seat)
            ui.tap(action.kind)
        case _:
            ui.tap(action.kind)
