"""The computer players' win rates and slowest decisions, and the time and memory of `companion simulate`.

    .venv/bin/python -m benchmarks.bots [wins] [mind_reader] [decisions] [simulate]

Times are CPU time, so that a busy machine changes them little.
"""

import pickle
import subprocess
import sys
import time
from random import Random
from unittest.mock import patch

from companion.autoplay.bots import decide, observe, of
from companion.autoplay.simulator import match
from companion.autoplay.statistics import Statistics
from companion.core.registry import GAMES
from companion.games.eco.bots.auction import Auction
from companion.games.eco.rules.actions import Bid
from companion.storage.record import new_setup
from tests.autoplay.editions import odd_eco, odd_kabu
from tests.helpers import NAMES, random_action

GAME_COUNT = 1000
SEED = 1  # the strategies were tuned on seed 100
QUESTIONS = 40  # that the mind reader asks about each rival

# The command reads its own peak: `getrusage` would count this process's memory in it.
# Its time includes that of its workers.
MEASURED = """
import os, pathlib
from companion.cli import main
main(standalone_mode=False)
print(sum(os.times()[:4]), pathlib.Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
"""


def wins():
    for game in GAMES:
        for bot, rival in (("hard", "random"), ("hard", "easy"), ("easy", "random")):
            setup, bots = new_setup(game, NAMES[:4]), (bot, rival, rival, rival)
            statistics, began = Statistics(setup, bots), time.process_time()
            for played in match(setup, bots, GAME_COUNT, SEED):
                statistics.add(played)
            won = statistics.report()["wins_by_strength"][bot]
            print(
                f"{game}: {bot} against three {rival} wins {won['rate']:.1%}"
                f" ({won['low']:.1%} to {won['high']:.1%}), in {time.process_time() - began:.0f} s"
            )


def read_minds(seen, rng):
    """Asks the hard player what each rival would bid, with dice of its own, and makes the best reply."""
    if seen.state.phase != "bid":
        return decide("hard", seen, rng)
    auction = Auction(seen.state)
    for rival in set(range(len(seen.state.players))) - {seen.seat}:
        asked = observe(seen.setup, seen.state, rival)
        answers = [decide("hard", asked, rng).amount for _ in range(QUESTIONS)]
        auction.expect(rival, [answers.count(bid) / QUESTIONS for bid in auction.bids])
    worth = auction.worth(seen.seat)
    return Bid(seen.seat, auction.bids[worth.index(max(worth))])


def mind_reader():
    setup, bots = new_setup("eco", NAMES[:4]), ("reader", "hard", "hard", "hard")
    with patch.dict(of("eco").strategies, reader=read_minds):
        report = Statistics(setup, bots, match(setup, bots, GAME_COUNT, SEED)).report()
    won = report["wins_by_strength"]["reader"]
    print("eco: a mind reader against three hard wins {rate:.1%} ({low:.1%} to {high:.1%})".format(**won))


def decisions():
    rng = Random(SEED)
    rich = {"starting_money": 99, "loan_money": 99, "trend_money": 99, "bases": [96, 97, 98, 99]}
    largest = odd_kabu(rng, stocks=12, steps=100, cards=200, effects=40, squares=100)
    cases = (
        ("eco", "shipped", None, 5),
        ("eco", "rich", odd_eco(rng) | rich, 1),
        ("kabu", "shipped", None, 50),
        ("kabu", "largest", largest, 1),
    )
    for game, name, edition, games in cases:
        setup = new_setup(game, NAMES, edition=edition)
        times = [seconds for _ in range(games) for seconds in timed_decisions(setup, rng)]
        print(
            f"{game}, {name} edition: {len(times)} hard decisions,"
            f" mean {1000 * sum(times) / len(times):.1f} ms, slowest {1000 * max(times):.1f} ms"
        )


def timed_decisions(setup, rng):
    game = GAMES[setup.game]
    state = game.start(setup).state
    while (prompt := game.prompt(state)).kind != "over":
        if prompt.draw or prompt.kind == "roll":
            action = random_action(game, state, rng)
        else:
            # A copy, as another process would get: no cache helps it.
            seen = pickle.loads(pickle.dumps(observe(setup, state, prompt.seats[0])))
            began = time.process_time()
            action = decide("hard", seen, rng)
            yield time.process_time() - began
        state = game.apply(state, action).state


def simulate():
    for game in GAMES:
        for games in (100, GAME_COUNT, 3000):
            command = [sys.executable, "-c", MEASURED, "simulate", game, "--games", str(games)]
            seconds, kib = subprocess.run(command, capture_output=True, check=True).stdout.split()[-2:]
            print(f"simulate {game} --games {games}: {float(seconds):.1f} s, peak {int(kib) / 1024:.1f} MiB")


if __name__ == "__main__":
    for part in (wins, mind_reader, decisions, simulate):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
