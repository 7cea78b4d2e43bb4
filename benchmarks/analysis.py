"""How well the analysis predicts and judges, and what it costs.

    python -m benchmarks.analysis [GAMES [SEED]]

The games are between easy and hard players, drawn by lot for each seat. The model learns from other games.
The default of 500 games of each takes about seven minutes.
"""

import sys
import time
from collections import Counter, defaultdict
from random import Random
from statistics import fmean

from companion.analysis.analyser import Analyser
from companion.analysis.periods import Study, periods_of, study
from companion.analysis.results import Mistake
from companion.autoplay.simulator import moves, play
from companion.core import Decision
from companion.core.registry import GAMES
from companion.games.eco.rules.actions import Bid, Pass, Place
from companion.games.kabu.rules.actions import Done, Trade
from companion.games.kabu.rules.trading import quote
from companion.storage.record import Record, new_setup

POSITIONS = 3  # of each game, one from each third of it
BANDS = 5
GAMES_A_BLUNDER, GAMES_A_TIMING = 12, 250
IN_THE_RACE = 0.2  # a blunder costs nothing in a game that is already lost, or won


def all_in_early(state, seat):
    poor = state.phase == "bid" and max(state.offer) <= 3 and state.round <= state.rounds - 2
    return poor and state.players[seat].money >= 15 and [Bid(seat, state.players[seat].money)]


def nothing_at_the_end(state, seat):
    return state.phase == "bid" and state.round == state.rounds and [Bid(seat, 0)]


def pass_up_a_bond(state, seat):
    rich = state.phase == "act" and "trend" in state.fund and state.round < state.rounds - 1
    return rich and [Pass(seat)]


def worst_placing(state, seat):
    choice = state.phase == "place" and max(state.offer) - min(state.offer) >= 2
    return choice and [Place(seat, min(state.offer), min(state.edition.bases))]


def waste_fees(state, seat):
    """One share of every stock, bought and sold."""
    if state.phase != "trade":
        return None
    sales = [Trade(seat, id, -holding.shares) for id, holding in state.players[seat].holdings.items()]
    churn = [Trade(seat, stock.id, shares) for stock in state.edition.stocks for shares in (1, -1)]
    return state.worth(seat) > 20_000 and [*sales, *churn, Done(seat)]


def buy_the_dearest(state, seat):
    """Everything goes into a stock that is three steps or more above its fair price."""
    stock = max(
        state.edition.stocks, key=lambda each: state.market[each.id].price - state.market[each.id].fair
    )
    price, fair = state.market[stock.id]
    if state.phase != "trade" or price - fair < 3 or stock.sector == "stable" or state.worth(seat) < 20_000:
        return None
    held = state.players[seat].holdings
    sales = [Trade(seat, id, -holding.shares) for id, holding in held.items() if id != stock.id]
    for sale in sales:
        state = GAMES["kabu"].apply(state, sale).state
    return (most := quote(state, seat, stock).most) and [*sales, Trade(seat, stock.id, most), Done(seat)]


BLUNDERS = {
    "eco": (all_in_early, nothing_at_the_end, pass_up_a_bond, worst_placing),
    "kabu": (waste_fees, buy_the_dearest),
}


def unseen(setup, seed):
    bots = tuple(Random(f"line-up {seed}").choices(("easy", "hard"), k=len(setup.players)))
    return play(setup, bots, f"unseen {seed}")


def position(setup, model, record, at):
    """The state before that action, and the chances that the analysis gives there."""
    period = next(each for each in reversed(periods_of(record)) if each.at <= at)
    studied, at = Study(setup, model, period, hidden=False), at - period.at
    return studied.states[at], studied.outlook(at).win


def prediction(setup, model, games, seed):
    game, rng, cases = GAMES[setup.game], Random(seed), []
    for number in range(games):
        finished = unseen(setup, f"{seed} {number}")
        won = shares(game.winners(finished.state), setup)
        for part in range(POSITIONS):
            at = int(len(finished.actions) * (part + rng.random()) / POSITIONS)
            state, chances = position(setup, model, Record(setup, finished.actions), at)
            cases.append((chances, shares(best(game.standing(state)), setup), won))
    bands = defaultdict(list)
    for chances, _, won in cases:
        for chance, win in zip(chances, won, strict=True):
            bands[min(BANDS - 1, int(chance * BANDS))].append((chance, win))
    for _, pairs in sorted(bands.items()):
        given, happened = map(fmean, zip(*pairs, strict=True))
        print(f"  given {given:6.1%}, won {happened:6.1%} ({happened - given:+.1%}; {len(pairs)} cases)")
    # The fairest form of "the leader wins" knows how often that turned out to be true.
    rate = fmean(dot(leaders, won) for _, leaders, won in cases)
    rest = (1 - rate) / (len(setup.players) - 1)
    forecasts = {
        "the analysis": [chances for chances, _, _ in cases],
        "the leader wins": [leaders for _, leaders, _ in cases],
        f"the leader wins {rate:.0%} of the time": [
            [rest + each * (rate - rest) for each in case[1]] for case in cases
        ],
    }
    for name, forecast in forecasts.items():
        pairs = [(chances, case[2]) for chances, case in zip(forecast, cases, strict=True)]
        brier = fmean(sum((a - b) ** 2 for a, b in zip(*pair, strict=True)) for pair in pairs)
        right = fmean(dot(shares(best(chances), setup), won) for chances, won in pairs)
        print(f"  {name}: Brier score {brier:.3f}, favourite won {right:.1%}")


def best(values):
    return [seat for seat, value in enumerate(values) if value == max(values)]


def shares(seats, setup):
    return [(seat in seats) / len(seats) for seat in range(len(setup.players))]


def dot(one, other):
    return sum(a * b for a, b in zip(one, other, strict=True))


def planted(setup, model, blunder, seed):
    """The bots, a record in which a hard one makes the blunder, and where that is."""
    game, finished = GAMES[setup.game], unseen(setup, seed)
    states = [game.start(setup).state]
    for action in finished.actions:
        states.append(game.apply(states[-1], action).state)
    places = [
        (at, plan)
        for at, action in enumerate(finished.actions)
        if isinstance(action, Decision) and finished.bots[action.seat] == "hard"
        if finished.actions[at - 1].kind != "trade" and (plan := blunder(states[at], action.seat))
    ]
    if not places:
        return None
    at, plan = Random(seed).choice(places)
    chance = position(setup, model, Record(setup, finished.actions), at)[1][plan[0].seat]
    if not IN_THE_RACE <= chance <= 1 - IN_THE_RACE:
        return None
    actions, state = [*finished.actions[:at], *plan], states[at]
    for action in plan:
        state = game.apply(state, action).state
    actions += [action for action, _ in moves(setup, state, finished.bots, seed)]
    return finished.bots, Record(setup, actions), range(at, at + len(plan))


def judgement(setup, model, count, seed):
    goes = Counter()
    for blunder in BLUNDERS[setup.game]:
        found = tried = number = 0
        while tried < count:
            number += 1
            if not (case := planted(setup, model, blunder, f"{seed} {blunder.__name__} {number}")):
                continue
            bots, record, places = case
            period = next(each for each in reversed(periods_of(record)) if each.at <= places[0])
            mistakes = [
                each for each in study(setup, model, period, False).remarks if isinstance(each, Mistake)
            ]
            tried, found = tried + 1, found + any(each.at in places for each in mistakes)
            # The others' decisions in the same round or turn show how often sound play is faulted.
            culprit = record.actions[places[0]].seat
            ends = [each for each in period.actions if isinstance(each, Decision) and each.kind != "trade"]
            goes.update((bots[each.seat], "all") for each in ends if each.seat != culprit)
            goes.update((bots[each.seat], "faulted") for each in mistakes if each.seat != culprit)
        print(f"  {blunder.__name__.replace('_', ' ')}: found {found} of {tried}")
    for bot in ("hard", "easy"):
        print(
            f"  {bot} players: {goes[bot, 'faulted']} of {goes[bot, 'all']} other decisions called mistakes"
        )


def from_cold(setup, count, seed):
    """Returns the model."""
    analyser, started = Analyser(), time.process_time()
    model = analyser.model(setup)
    learning = time.process_time() - started
    for number in range(count):
        finished = play(setup, ("hard", "easy", "hard", "easy"), f"whole {seed} {number}")
        started = time.process_time()
        mistakes = Counter(
            each.seat % 2 for each in analyser.analyse(Record(setup, finished.actions)).mistakes
        )
        seconds = learning + time.process_time() - started
        print(f"  from cold: {seconds:.1f} s, of which learning {learning:.1f} s;", end=" ")
        print(f"{mistakes[0]} mistakes by two hard players, {mistakes[1]} by two easy ones")
    return model


def main(games="500", seed="benchmark"):
    games = int(games)
    for name in BLUNDERS:
        print(name)
        setup = new_setup(name, "ABCD")
        model = from_cold(setup, -(-games // GAMES_A_TIMING), seed)
        prediction(setup, model, games, seed)
        judgement(setup, model, -(-games // GAMES_A_BLUNDER // len(BLUNDERS[name])), seed)
    print(f"{time.process_time():.0f} s of processor time")


if __name__ == "__main__":
    main(*sys.argv[1:])
