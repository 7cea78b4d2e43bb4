import pytest
from hypothesis import given

from companion.core import Refusal, Roll
from companion.games.kabu import GAME
from companion.games.kabu.rules.actions import (
    Correct,
    CorrectEvent,
    CorrectTile,
    Done,
    DrawEvent,
    Liquidate,
    TakeBack,
    Trade,
    TurnTile,
)
from companion.games.kabu.rules.market import bounce
from companion.storage.record import new_setup
from tests.helpers import NAMES, random_action
from tests.properties import RNGS, playouts

STAY, EVENT, SALE = Roll(12), Roll(5), Roll(6)


def game(seats=4, **options):
    return GAME.start(new_setup("kabu", NAMES[:seats], options)).state


def play(state, *actions):
    for action in actions:
        state = GAME.apply(state, action).state
    return state


def test_a_marker_bounces_as_if_moved_a_step_at_a_time():
    for top in (1, 2, 15):
        for start in range(top + 1):
            for sign in (1, -1):
                step, direction = start, sign
                for steps in range(70):
                    assert bounce(start + sign * steps, top) == step
                    direction = direction if 0 <= step + direction <= top else -direction
                    step += direction


@playouts(3)
@given(RNGS)
def test_every_face_lands_where_the_view_said(rng):
    state = game()
    follows = {"new_tile": {"tile"}, "event": {"event"}, "sale": {"liquidate", "roll"}, "finish": {"over"}}
    while state.phase != "over":
        for landing in GAME.view(state, False).landings:
            for face in landing.faces:
                after, entries = GAME.apply(state, Roll(face))
                keys = {entry.fact.key: entry.fact.values for entry in entries}
                assert after.position == landing.position
                assert after.phase in follows.get(landing.finds, {"trade", "event"})
                assert keys.get("kabu.tile", {}).get("id") == landing.tile
                assert bool(keys.keys() & {"kabu.annual", "kabu.interim"}) == (
                    landing.finds in ("settlement", "finish")
                )
        state = play(state, random_action(GAME, state, rng))


@pytest.mark.parametrize(("spare", "shares"), [(False, 0), (True, 2)])
def test_sudden_death_and_its_warning_agree(spare, shares):
    state = play(game(spare_stable=spare), Correct("fair", 13, stock="rail"), Correct("shares", 2, 0, "rail"))
    assert GAME.view(state, False).stocks[1].sudden_death == (not spare)
    assert play(state, EVENT, DrawEvent(29)).players[0].holding(state.edition.stock("rail")).shares == shares


def test_a_sales_fee_may_come_out_of_its_proceeds():
    poor = [Correct("cash", 0, 0), Correct("shares", 3, 0, "motors"), Correct("price", 2, stock="motors")]
    assert play(game(), *poor, STAY, Trade(0, "motors", -1)).players[0].cash == 500


def test_taking_back_a_trade_restores_cash_fee_and_cost():
    before = play(game(trade_together=True), STAY, Trade(1, "bio", 2))
    state = play(
        before, Trade(1, "rail", 3), Trade(2, "rail", 1), Trade(1, "bio", -1), TakeBack(1), TakeBack(1)
    )
    assert state.players[1] == before.players[1]
    assert [GAME.own(state, 1).quotes[stock].fee for stock in ("bio", "rail")] == [0, 1000]
    with pytest.raises(Refusal, match="done"):
        play(state, Done(1), TakeBack(1))


def test_a_forced_sales_fee_never_takes_cash_below_zero():
    holdings = [Correct("cash", 0, 0), Correct("shares", 1, 0, "bio"), Correct("price", 2, stock="bio")]
    holdings += [Correct("shares", 1, 0, "space"), Correct("price", 2, stock="space")]
    state = play(game(forced_sale_fee=True), *holdings, SALE, Liquidate(0, {"bio": 1, "space": 1}))
    assert (state.players[0].cash, state.turn) == (400, 1)


def test_corrections_leave_a_game_that_can_go_on():
    selling = play(game(), Correct("shares", 2, 0, "bio"), SALE)
    assert selling.phase == "liquidate"
    ruined = play(selling, Correct("price", 1, stock="bio"))
    assert (ruined.phase, ruined.turn, ruined.market["bio"]) == ("roll", 1, (7, 8))
    assert play(game(), Roll(3), Correct("position", 12)).phase == "trade"
    with pytest.raises(Refusal, match="range"):
        play(game(), Correct("position", 48))


def test_corrected_tiles_and_cards_swap():
    state = play(
        game(), Roll(1), TurnTile(5), DrawEvent(1), CorrectTile(2, 9), CorrectTile(2, 5), CorrectEvent(1, 2)
    )
    assert state.tiles == {1: 9, 2: 5}
    assert (1 in state.deck, 2 in state.deck) == (True, False)


def test_a_turn_of_very_many_trades_can_be_played_and_let_go():
    state = play(game(), STAY, *[Trade(0, "rail", 1), Trade(0, "rail", -1)] * 20_000, TakeBack(0))
    assert GAME.own(state, 0).last_trade == Trade(0, "rail", 1)
    assert play(state, *map(Done, range(4))).players[0].last_deal is None
