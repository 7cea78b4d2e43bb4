import pickle
from collections import Counter
from contextlib import suppress
from itertools import islice, product
from operator import sub
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import astuple, replace

from companion.autoplay.bots import BOTS, decide, explain, observe
from companion.autoplay.simulator import match, moves
from companion.core import FACES, Decision, Refusal, Roll
from companion.core.registry import GAMES, has_part
from companion.games.eco.bots.appraisal import Appraisal
from companion.games.eco.rules import actions as eco
from companion.games.eco.rules.actions import Bid, Fund, Offer
from companion.games.kabu.bots.forecast import forecast
from companion.games.kabu.rules import actions as kabu
from companion.games.kabu.rules.actions import Done, TakeBack, Trade
from companion.games.kabu.rules.edition import Misorder
from companion.storage.record import new_setup
from companion.text import LANGUAGES, Words
from tests.autoplay.editions import odd_eco, odd_kabu
from tests.helpers import NAMES, random_action
from tests.properties import RNGS, house_rules, playouts, switches

WITH_BOTS = [name for name in GAMES if has_part(name, "bots")]
ODD = {"eco": odd_eco, "kabu": odd_kabu}


def correction(setup, rng):
    seat = rng.randrange(len(setup.players))
    if setup.game == "eco":
        return eco.Correct(rng.choice(("money", "bad")), rng.choice((0, 1, 9999)), seat)
    stock = rng.choice(setup.edition.stocks).id
    return rng.choice(
        (
            kabu.Correct("cash", rng.choice((0, 999, 1000, 500_000)), seat),
            kabu.Correct("shares", rng.choice((0, 1, 11)), seat, stock),
        )
    )


def play_checked(setup, rng, corrections=0.0):
    """Any bot makes any move, as a stand-in would. The rules refuse one that is not legal."""
    game = GAMES[setup.game]
    state, hidden, trades = game.start(setup).state, rng.random() < 0.5, Counter()
    while (prompt := game.prompt(state)).kind != "over":
        if rng.random() < corrections:
            with suppress(Refusal):
                state = game.apply(state, correction(setup, rng)).state
            continue
        if prompt.draw or prompt.kind == "roll":
            action = random_action(game, state, rng)
        else:
            seat = rng.choice(prompt.seats)
            action = decide(rng.choice((*BOTS, "hint")), observe(setup, state, seat, hidden), rng)
            assert action.seat == seat and not isinstance(action, TakeBack)
        if isinstance(action, Trade):
            trades[prompt.stage, action.seat, action.stock] += 1
        state = game.apply(state, action).state
    assert corrections or set(trades.values()) <= {1}
    assert state.winners


def every_option(game):
    keys = switches(GAMES[game])
    return [dict(zip(keys, values, strict=True)) for values in product((False, True), repeat=len(keys))]


@pytest.mark.parametrize(("game", "seats"), [(name, n) for name in WITH_BOTS for n in GAMES[name].seats])
def test_bots_finish_games_under_every_house_rule(game, seats):
    for seed, options in enumerate(every_option(game)):
        play_checked(new_setup(game, NAMES[:seats], options), Random(seed))


@pytest.mark.parametrize("game", [name for name in WITH_BOTS if name in ODD])
@pytest.mark.parametrize("corrections", [0, 0.1])
@playouts(50)
@given(data=st.data(), rng=RNGS)
def test_bots_cope_with_odd_editions_and_corrections(game, corrections, data, rng):
    players, options = NAMES[: rng.choice(GAMES[game].seats)], data.draw(house_rules(GAMES[game]))
    play_checked(new_setup(game, players, options, ODD[game](rng)), rng, corrections)


@pytest.mark.parametrize("game", WITH_BOTS)
@pytest.mark.parametrize(
    ("bot", "rival", "least"), [("hard", "random", 0.7), ("hard", "easy", 0.35), ("easy", "random", 0.5)]
)
def test_the_stronger_wins(game, bot, rival, least):
    """A short match. benchmarks/bots.py plays the full ones."""
    games = list(match(new_setup(game, NAMES[:4]), (bot, rival, rival, rival), 48, seed=7))
    assert sum(played.state.winners == (played.bots.index(bot),) for played in games) >= least * len(games)


def after(setup, *actions):
    game = GAMES[setup.game]
    state = game.start(setup).state
    for action in actions:
        state = game.apply(state, action).state
    return state


DEALT = Fund(("image", "trend", "loan")), Offer((6, 6))


def test_an_observation_holds_no_sealed_bid():
    setup = new_setup("eco", NAMES[:4])
    low, high = (observe(setup, after(setup, *DEALT, Bid(0, amount)), 1) for amount in (1, 9))
    assert low == high


@pytest.mark.parametrize("bot", BOTS)
def test_an_open_bid_gives_a_bot_no_edge(bot):
    setup = new_setup("eco", NAMES[:4])
    seen = [observe(setup, after(setup, *DEALT, Bid(0, amount, open=True)), 1) for amount in (0, 10)]
    assert decide(bot, seen[0], Random(1)) == decide(bot, seen[1], Random(1))


def test_an_observation_holds_no_hidden_holdings():
    setup = new_setup("kabu", NAMES[:4])
    states = [after(setup, Roll(12), Trade(0, "rail", shares), Done(0)) for shares in (1, 9)]
    assert observe(setup, states[0], 1, hidden=True) == observe(setup, states[1], 1, hidden=True)
    assert observe(setup, states[0], 1) != observe(setup, states[1], 1)


@pytest.mark.parametrize(("game", "actions"), [("eco", DEALT), ("kabu", [Roll(12)])])
def test_an_observation_can_go_to_another_process(game, actions):
    setup = new_setup(game, NAMES[:4])
    seen = observe(setup, after(setup, *actions), 0)
    assert decide("hard", pickle.loads(pickle.dumps(seen)), Random(1)) == decide("hard", seen, Random(1))


def test_hard_pays_no_more_than_it_takes_to_win():
    setup = new_setup("eco", NAMES[:3])
    broke = [eco.Correct("money", 0, seat) for seat in (1, 2)]
    state = after(setup, Fund(("image",) * 3), Offer((6, 2)), Roll(3), *broke)
    assert decide("hard", observe(setup, state, 0), Random(1)) == Bid(0, 3)


def test_hard_mixes_its_bids():
    setup = new_setup("eco", NAMES[:4])
    seen = observe(setup, after(setup, Fund(("refund", "loan", "image")), Offer((6, 2))), 0)
    bids = Counter(decide("hard", seen, Random(seed)).amount for seed in range(100))
    assert len(bids) > 2 and max(bids.values()) < 75


@pytest.mark.parametrize("game", ODD)
@pytest.mark.parametrize("odd", [False, True])
def test_every_move_has_a_reason_in_both_languages(game, odd):
    rng, bots = Random(3), ("easy", "hard", "hard")
    setup = new_setup(game, NAMES[:3], edition=ODD[game](rng) if odd else None)
    state = GAMES[game].start(setup).state
    for action, outcome in islice(moves(setup, state, bots, "1", hidden=odd), 150):
        if isinstance(action, Decision):
            move, why = explain(bots[action.seat], observe(setup, state, action.seat, odd), action)
            assert why and all(Words(lang).say(line) for lang in LANGUAGES for line in (move, *why))
        state = outcome.state


def test_a_reason_has_the_numbers_that_were_weighed():
    setup = new_setup("eco", NAMES[:4])
    state = after(setup, Fund(("image",) * 3), Offer((6, 2)), *(Bid(seat, 9 - seat) for seat in range(4)))
    seen = observe(setup, state, 0)
    move, why = explain("easy", seen, decide("easy", seen, Random(1)))
    assert [Words("en").say(line) for line in (move, *why[:2])] == [
        "Place the 6 on base 4",
        "It brings +10 EP, income −4.",
        "Next best, and worth 2.0 EP less: Place the 6 on base 2 (+8 EP, income −2).",
    ]


@pytest.mark.parametrize("bot", BOTS)
def test_a_forced_sale_sells_no_more_than_it_must(bot):
    setup = new_setup("kabu", NAMES[:4])
    state = after(setup, kabu.Correct("shares", 15, 0, "rail"), Roll(6))
    assert decide(bot, observe(setup, state, 0), Random(1)).shares == {"rail": 10}


@playouts(6)
@given(RNGS, st.booleans())
def test_the_forecast_is_what_the_rules_bring_on_average(rng, spare_stable):
    """Exact when no tile draws an event, and none pulls a price to its fair price later."""
    data = odd_kabu(rng, stocks=5, steps=14, cards=8, effects=3)
    data["settlements"] = [0, 3]
    kept = ("move", "swap", "sudden_death")
    for tile in data["tiles"]:
        tile["draw"] = None
    for card in (*data["tiles"], *data["events"]):
        card["effects"] = [effect for effect in card["effects"] if effect["do"] in kept]
    setup, game = new_setup("kabu", NAMES[:4], {"spare_stable": spare_stable}, data), GAMES["kabu"]

    def expected(state):
        draw = game.prompt(state).draw
        if not draw:
            return state.worth(1) - start.players[1].cash
        return fmean(expected(game.apply(state, game.drawn(draw.deck, (id,))).state) for id in draw.left)

    for stock in setup.edition.stocks:
        start = after(setup, kabu.Correct("shares", 1, 1, stock.id))
        mean = fmean(expected(game.apply(start, Roll(face)).state) for face in FACES)
        assert forecast(start).returns[stock.id] == pytest.approx(mean / start.price(stock))


@pytest.mark.parametrize("odd", [False, True])
@playouts(5)
@given(rng=RNGS)
def test_an_appraisal_is_what_the_rules_bring(odd, rng):
    game = GAMES["eco"]
    setup = new_setup("eco", NAMES[: rng.choice(game.seats)], edition=odd_eco(rng) if odd else None)
    state = game.start(setup).state

    def figures(player):
        return player.ep, player.money, player.bad, player.income, sum(map(len, player.bases.values()))

    while (prompt := game.prompt(state)).kind != "over":
        for seat in prompt.seats:
            seen = observe(setup, state, seat)
            for action in game.choices(state) if prompt.kind in ("place", "act") else ():
                before, now = state.players[seat], game.act(state, action).state.players[seat]
                assert astuple(Appraisal(seen.state, seat).gain(action)) == tuple(
                    map(sub, figures(now), figures(before))
                )
        state = game.apply(state, random_action(game, state, rng)).state


def test_hard_keeps_clear_of_fat_finger_while_it_may_come():
    setup = new_setup("kabu", NAMES[:4])
    state = after(setup, Roll(12), kabu.Correct("shares", 40, 0, "games"))
    [card] = [event.id for event in setup.edition.events if Misorder() in event.effects]
    trade = decide("hard", observe(setup, replace(state, deck=(card,)), 0), Random(1))
    assert trade.stock == "games" and 40 + trade.shares <= 10
    others = tuple(id for id in state.deck if id != card)
    assert decide("hard", observe(setup, replace(state, deck=others), 0), Random(1)).shares > 0
