"""A turn of Kabu Game, in the order of docs/playing/kabu-game.md."""

from typing import Any, Literal, assert_never

from companion.core import (
    Correction,
    Decision,
    Die,
    Draw,
    End,
    EndedEarly,
    GameOver,
    Message,
    Prompt,
    Refusal,
    Roll,
    Setup,
    check_due,
    check_face,
    check_seat,
    without,
)
from companion.games.kabu.rules import facts, market, trading
from companion.games.kabu.rules.actions import (
    Done,
    DrawEvent,
    KabuAction,
    Liquidate,
    TakeBack,
    Trade,
    TurnTile,
)
from companion.games.kabu.rules.corrections import correct
from companion.games.kabu.rules.edition import Edition, Event, Tile
from companion.games.kabu.rules.state import KabuDraft, Markers, Options, Player, State

DIE = Die("0-6", (1, 2, 3, 4, 5, 6, 1, 2, 3, 4, 5, 0), "kabu.die")  # its marks are the results
STAY, DRAW_EVENT, FORCED_SALE = 0, 5, 6  # the results that do not move the marker
REMEMBERED_TURNS = 12

Finds = Literal["nothing", "new_tile", "tile", "settlement", "finish", "event", "sale"]


def begin(setup: Setup[Edition, Options]) -> KabuDraft:
    edition = setup.edition
    markers = {stock.id: Markers(stock.price, stock.fair) for stock in edition.stocks}
    players = tuple(Player() for _ in setup.players)
    draft = KabuDraft(State(setup.options, edition, players, markers, edition.event_ids))
    for seat in range(len(players)):
        draft.pay(seat, edition.starting_cash, facts.StartingCash())
    return draft


def prompt(state: State) -> Prompt:
    stage = (state.turns + 1, state.phase)
    match state.phase:
        case "roll" | "liquidate":
            return Prompt(state.phase, stage, (state.turn,))
        case "tile":
            tiles = state.edition.tile_ids
            return Prompt(
                "tile", stage, draw=Draw("tile", 0, tiles, without(tiles, *state.tiles.values()), 1)
            )
        case "event":
            return Prompt(
                "event", stage, draw=Draw("event", state.shuffles, state.edition.event_ids, state.deck, 1)
            )
        case "trade":
            return Prompt(
                "trade", stage, state.traders if state.options.trade_together else state.traders[:1]
            )
        case "over":
            return Prompt("over", stage)


def drawn(deck: str, cards: tuple[Any, ...]) -> TurnTile | DrawEvent:
    return TurnTile(*cards) if deck == "tile" else DrawEvent(*cards)


def act(state: State, action: KabuAction) -> KabuDraft:
    draft = KabuDraft(state)
    if isinstance(action, Correction):
        correct(draft, action)
        return draft
    if isinstance(action, End):
        _end_early(draft)
        return draft
    check_due("kabu", action, state.phase, "trade" if isinstance(action, (Done, TakeBack)) else action.kind)
    if isinstance(action, Decision):
        check_seat(action.seat, len(state.players))
        if action.seat in state.done:
            raise Refusal("kabu.refuse.done", seat=action.seat)
        if action.seat not in (awaited := prompt(state).seats):
            raise Refusal("refuse.turn", seat=action.seat, awaited=awaited[0])
    match action:
        case Roll(face):
            _roll(draft, face)
        case TurnTile(id):
            _turn_up(draft, state.edition.tile(id))
        case DrawEvent(id):
            _draw(draft, state.edition.event(id))
        case Trade():
            trading.trade(draft, action)
        case TakeBack(seat):
            trading.take_back(draft, seat)
        case Done(seat):
            draft.note(facts.FinishedTrading(seat))
            draft.set(done=state.done | {seat})
        case Liquidate():
            trading.liquidate(draft, action)
            _pass_turn(draft)
        case _:
            assert_never(action)
    return draft


def advance(state: State) -> KabuDraft:
    draft = KabuDraft(state)
    if state.phase == "trade" and len(state.done) == len(state.players):
        _pass_turn(draft)
    elif state.phase == "liquidate" and not state.players[state.turn].holdings:
        draft.note(facts.NothingToSell(state.turn))
        _pass_turn(draft)
    return draft


def destination(state: State, result: int) -> int:
    """Where a result leaves the marker: it stops on a settlement and loses the rest."""
    position = state.position
    for _ in range(result if result < DRAW_EVENT else 0):
        position += 1
        if position % state.edition.squares in state.edition.settlements:
            break
    return position


def finds(state: State, result: int) -> Finds:
    """What follows from a result, where it leaves the marker."""
    position = destination(state, result)
    square = position % state.edition.squares
    if result == FORCED_SALE:
        return "sale"
    if result == DRAW_EVENT:
        return "event"
    if square not in state.edition.settlements:
        return "tile" if square in state.tiles else "new_tile"
    if result == STAY:
        return "nothing"
    return "finish" if position == state.edition.finish else "settlement"


def _roll(draft: KabuDraft, face: int) -> None:
    check_face(face)
    state, result = draft.state, DIE.mark(face)
    draft.note(facts.Rolled(state.turn, face, result), opens=state.turns + 1)
    draft.set(earlier_markets=(*state.earlier_markets, state.market)[-REMEMBERED_TURNS:], phase="trade")
    draft.move_time(destination(state, result), facts.ByRoll())
    match finds(state, result):
        case "sale":
            draft.set(phase="liquidate")
        case "event":
            draft.set(phase="event", colour="any")
        case "tile":
            _resolve_tile(draft, state.edition.tile(state.tiles[draft.state.square]))
        case "new_tile":
            draft.set(phase="tile")
        case "settlement":
            market.settle(draft)
        case "finish":
            market.settle(draft)
            _finish(draft)


def _turn_up(draft: KabuDraft, tile: Tile) -> None:
    state = draft.state
    if tile.id in state.tiles.values():
        raise Refusal("kabu.refuse.face_up", id=tile.id)
    draft.set(tiles={**state.tiles, state.square: tile.id})
    _resolve_tile(draft, tile)


def _resolve_tile(draft: KabuDraft, tile: Tile) -> None:
    draft.note(facts.TileResolved(tile.id, tile.name))
    market.resolve(draft, tile)
    draft.set(phase="event" if tile.draw else "trade", colour=tile.draw or "any")


def _draw(draft: KabuDraft, event: Event) -> None:
    state = draft.state
    if event.id not in state.deck:
        raise Refusal("kabu.refuse.drawn", id=event.id)
    if state.colour == "any" or event.colour in (state.colour, "purple"):
        draft.note(facts.EventResolved(event.id, event.name))
        market.resolve(draft, event)
    else:
        draft.note(facts.EventVoid(event.id, event.name, state.colour))
    draft.set(deck=without(state.deck, event.id), phase="trade")
    if not draft.state.deck:
        draft.note(facts.Reshuffled())
        draft.set(deck=state.edition.event_ids, shuffles=state.shuffles + 1)


def _pass_turn(draft: KabuDraft) -> None:
    state = draft.state
    draft.set(
        turn=(state.turn + 1) % len(state.players), turns=state.turns + 1, phase="roll", done=frozenset()
    )
    for seat, player in enumerate(state.players):
        if player.fees_paid:
            draft.update(seat, fees_paid=frozenset(), last_deal=None)


def _end_early(draft: KabuDraft) -> None:
    """No dividend is paid, and a card or a forced sale that is due is dropped."""
    if draft.state.phase == "over":
        raise Refusal("refuse.over")
    draft.note(EndedEarly())
    _finish(draft)


def _finish(draft: KabuDraft) -> None:
    draft.note(GameOver())
    draft.set(phase="over")


def nothing_new_for(since: State, state: State, seat: int) -> bool:
    """Whether the seat's turn has not come round and its stocks have not moved."""
    holdings = state.players[seat].holdings
    own_turn = state.turn == seat and state.turns != since.turns
    moved = any(state.market[id] != since.market[id] for id in holdings)
    return not own_turn and not moved and holdings == since.players[seat].holdings


def what_is_new_for(since: State, state: State, seat: int) -> Message:
    was, now, stocks = since.players[seat], state.players[seat], state.edition.stocks
    if changed := [stock.name for stock in stocks if now.holding(stock) != was.holding(stock)]:
        return Message("kabu.pass.holdings", {"stocks": changed})
    held = [stock for stock in stocks if stock.id in now.holdings]
    if moved := [stock.name for stock in held if state.market[stock.id] != since.market[stock.id]]:
        return Message("kabu.pass.moved", {"stocks": moved})
    return Message("kabu.pass.turn")


def done_if_due(state: State, seat: int) -> Done | None:
    return Done(seat) if state.phase == "trade" and seat in prompt(state).seats else None
