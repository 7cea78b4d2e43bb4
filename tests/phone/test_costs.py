"""The sums that Kabu's page works out, against what the rules then do."""

import json
import random
import subprocess
from contextlib import suppress
from itertools import product

import msgspec
import pytest

from companion.core import Refusal
from companion.core.registry import folder_of
from companion.games.kabu import GAME, risks
from companion.games.kabu.rules.actions import Correct, Liquidate, Trade
from companion.storage.record import new_setup
from companion.text import Words
from tests.helpers import NAMES, random_action

SCRIPT = """
import { readFileSync } from "node:fs";
const costs = await import(process.argv[1]);
console.log(JSON.stringify(JSON.parse(readFileSync(0)).map((values) => costs[process.argv[2]](...values))));
"""
FAULTS = {"kabu.refuse.held": "not_held", "kabu.refuse.cash": "no_cash"}


def on_the_page(function, cases):
    module = (folder_of("kabu") / "phone" / "costs.js").as_uri()
    command = ["node", "--input-type=module", "-e", SCRIPT, module, function]
    return json.loads(subprocess.check_output(command, input=msgspec.json.encode(cases)))


def sent(state, seat):
    return GAME.view(state, False), GAME.own(state, seat, False)


@pytest.fixture(scope="module")
def states():
    """From random games, with and without a fee on forced sales. Half of them leave a seat nearly broke."""
    found = []
    for seed, fee in product(range(3), (False, True)):
        rng = random.Random(seed)
        state = GAME.start(new_setup("kabu", NAMES[:4], {"forced_sale_fee": fee})).state
        while state.phase != "over":
            if state.phase in ("trade", "liquidate"):
                seat = GAME.prompt(state).seats[0]
                found += [state, GAME.apply(state, Correct("cash", rng.choice((0, 500, 1000)), seat)).state]
            state = GAME.apply(state, random_action(GAME, state, rng)).state
    return found


def test_a_trade_leaves_the_cash_that_the_page_said_or_is_refused_for_its_reason(states):
    rng, trades = random.Random(0), []
    for state in rng.sample([state for state in states if state.phase == "trade"], 100):
        seat = GAME.prompt(state).seats[0]
        own = GAME.own(state, seat, False)
        stock = rng.choice([*own.account.holdings, rng.choice(list(own.quotes))])
        held = own.account.holdings[stock].shares if stock in own.account.holdings else 0
        edges = {-held - 1, -held, -1, 1, own.quotes[stock].most, own.quotes[stock].most + 1} - {0}
        trades += [(state, Trade(seat, stock, shares)) for shares in sorted(edges)]
    answers = on_the_page(
        "afterTrade", [(*sent(s, each.seat), each.stock, each.shares) for s, each in trades]
    )
    for (state, trade), answer in zip(trades, answers, strict=True):
        try:
            expected = {"cash": GAME.act(state, trade).state.players[trade.seat].cash, "fault": ""}
        except Refusal as refusal:
            expected = answer | {"fault": FAULTS[refusal.message.key]}
        assert answer == expected, trade
    assert {answer["fault"] for answer in answers} == {"", *FAULTS.values()}


def test_the_page_warns_of_the_same_risks_as_the_kiosk(states):
    rng, cases, expected = random.Random(0), [], []
    for state in rng.sample([state for state in states if state.phase == "trade"], 100):
        seat = GAME.prompt(state).seats[0]
        view, own = GAME.view(state, rng.random() < 0.2), GAME.own(state, seat, False)
        threats = risks.threats(view, state.edition, Words("en"))
        for stock, shares in product(rng.sample(list(own.quotes), 3), (-20, 1, 11, 30)):
            cases.append((view, own, threats, seat, stock, shares))
            cash = own.account.cash - shares * state.price(state.edition.stock(stock)) - own.quotes[stock].fee
            after = risks.held(own.account, stock) + shares
            risk = (
                risks.of_cash(threats, cash)
                if shares < 0
                else risks.of_holding(view, threats, seat, stock, after)
            )
            expected.append(risk and msgspec.to_builtins(risk._asdict()))
    assert on_the_page("riskOf", cases) == expected
    assert {risk["kind"] for risk in expected if risk} >= {"misorder", "largest", "payoff"}


def cash_after(state, sale):
    """None if the rules refuse it."""
    with suppress(Refusal):
        return GAME.act(state, sale).state.players[sale.seat].cash


def test_a_forced_sale_is_enough_when_the_page_says_so_and_leaves_the_cash_that_it_said(states):
    rng, sales = random.Random(0), []
    for state in [state for state in states if state.phase == "liquidate"] * 6:
        holdings = state.players[state.turn].holdings
        lots = {id: rng.choice((0, 1, rng.randint(1, held), held)) for id, (held, *_) in holdings.items()}
        sales.append((state, Liquidate(state.turn, {id: count for id, count in lots.items() if count})))
    answers = on_the_page("afterSale", [(*sent(state, sale.seat), sale.shares) for state, sale in sales])
    for (state, sale), answer in zip(sales, answers, strict=True):
        assert cash_after(state, sale) == (None if answer["short"] else answer["cash"]), sale
    seen = {(bool(a["short"]), s.options.forced_sale_fee) for (s, _), a in zip(sales, answers, strict=True)}
    assert len(seen) == 4


def test_enough_is_the_fewest_shares_that_the_rules_accept(states):
    lots = []
    for state in [state for state in states if state.phase == "liquidate"]:
        view, own = sent(state, state.turn)
        for stock in view.stocks:
            if (holding := own.account.holdings.get(stock.id)) and holding.value >= own.sale_target:
                lots.append((state, stock.id, (own.sale_target, stock.price)))
    assert lots
    for (state, id, _), count in zip(
        lots, on_the_page("sharesToRaise", [lot[2] for lot in lots]), strict=True
    ):
        assert cash_after(state, Liquidate(state.turn, {id: count})) is not None
        assert cash_after(state, Liquidate(state.turn, {id: count - 1})) is None
