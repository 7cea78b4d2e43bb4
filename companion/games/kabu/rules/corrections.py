"""Corrections to Kabu Game. None leaves a game that cannot go on."""

from typing import assert_never

from companion.core import ByCorrection, Message, NumberCorrected, Refusal, check_range, check_seat, without
from companion.games.kabu.rules import facts, market
from companion.games.kabu.rules.actions import Correct, CorrectEvent, CorrectTile
from companion.games.kabu.rules.edition import Stock
from companion.games.kabu.rules.state import KabuDraft, State

MOST_CASH = 99_999_999
MOST_SHARES = 99_999
WHY = ByCorrection()


def correct(draft: KabuDraft, action: Correct | CorrectTile | CorrectEvent) -> None:
    state = draft.state
    match action:
        case Correct():
            _number(draft, action)
        case CorrectTile(square, id):
            _tile(draft, square, id)
        case CorrectEvent(card, to):
            _event(draft, card, to)
        case _:
            assert_never(action)
    market.check_bankruptcies(draft)
    # Taking a trade back would now restore numbers from before the correction.
    for seat in range(len(state.players)):
        draft.update(seat, last_deal=None)
    state = draft.state
    if state.phase == "tile" and (state.square in state.tiles or state.square in state.edition.settlements):
        draft.set(phase="trade")


def _number(draft: KabuDraft, action: Correct) -> None:
    state, value = draft.state, action.value
    match action.figure:
        case "cash":
            seat = _seat(state, action)
            check_range(value, 0, MOST_CASH)
            draft.note(facts.CashCorrected(seat, value), owner=seat)
            draft.pay(seat, value - state.players[seat].cash, WHY)
        case "shares":
            seat, stock = _seat(state, action), _stock(state, action)
            check_range(value, 0, MOST_SHARES)
            holding = Message("kabu.correct.shares", {"stock": stock.name})
            draft.note(NumberCorrected(seat, holding, value), owner=seat)
            change = value - state.players[seat].holding(stock).shares
            draft.add_shares(seat, stock, change, WHY, each=state.price(stock))
        case "price" | "fair":
            _marker(draft, _stock(state, action), action.figure, value)
        case "position":
            _check_running(state)
            check_range(value, 0, state.edition.finish - 1)
            draft.note(facts.PositionCorrected(value))
            draft.move_time(value, WHY)
        case "turn":
            _check_running(state)
            check_seat(value, len(state.players))
            draft.note(facts.TurnCorrected(value))
            draft.set(turn=value)
        case _:
            assert_never(action.figure)


def _marker(draft: KabuDraft, stock: Stock, marker: str, step: int) -> None:
    edition = draft.state.edition
    check_range(step, 0, len(edition.sectors[stock.sector].ladder) - 1)
    draft.note(facts.MarkerCorrected(stock.name, marker, edition.yen(stock, step)))
    draft.mark(stock, draft.state.market[stock.id]._replace(**{marker: step}), WHY)


def _tile(draft: KabuDraft, square: int, id: int | None) -> None:
    state = draft.state
    check_range(square, 0, state.edition.squares - 1)
    if square in state.edition.settlements:
        raise Refusal("kabu.refuse.settlement", square=square)
    if id is None:
        draft.note(facts.TileTurnedDown(square))
    else:
        draft.note(facts.TileCorrected(square, id, state.edition.tile(id).name))
    # A tile that the app had on another square swaps places with this square's.
    tiles = {other: state.tiles.get(square) if tile == id else tile for other, tile in state.tiles.items()}
    draft.set(tiles={other: tile for other, tile in {**tiles, square: id}.items() if tile is not None})


def _event(draft: KabuDraft, card: int, to: int) -> None:
    state = draft.state
    if state.edition.event(card).id in state.deck:
        raise Refusal("kabu.refuse.in_deck", id=card)
    if state.edition.event(to).id not in state.deck:
        raise Refusal("kabu.refuse.drawn", id=to)
    draft.note(facts.EventCorrected(card, to))
    draft.set(deck=(*without(state.deck, to), card))


def _seat(state: State, action: Correct) -> int:
    if action.seat is None:
        raise Refusal("refuse.needs", key="seat")
    check_seat(action.seat, len(state.players))
    return action.seat


def _stock(state: State, action: Correct) -> Stock:
    if action.stock is None:
        raise Refusal("refuse.needs", key="stock")
    return state.edition.stock(action.stock)


def _check_running(state: State) -> None:
    if state.phase == "over":
        raise Refusal("refuse.over")
