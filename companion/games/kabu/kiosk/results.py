"""How each player's worth came about."""

from collections import Counter
from collections.abc import Iterator

from companion.core import Correction
from companion.games.kabu import KabuGame
from companion.games.kabu.kiosk.turn import fees
from companion.games.kabu.rules import facts
from companion.games.kabu.story import Strike
from companion.games.kabu.story.beats import Bankruptcy, Happening
from companion.kiosk.board.results import Result
from companion.play.moves import Move
from companion.play.play import Play
from companion.table.telling import story
from companion.text import Words

CAUSES = (
    "start",
    "market",
    "dividends",
    "fees",
    "bankruptcy",
    "sudden_death",
    "payoff",
    "swap",
    "misorder",
    "corrections",
)
PAYMENTS = {facts.StartingCash: "start", facts.Dividend: "dividends"}


def results(play: Play[KabuGame], w: Words) -> list[Result]:
    totals, found = _totals(play), []
    for seat, player in enumerate(play.view().players):
        assert player.account and player.place
        cash, worth = player.account.cash, player.account.worth
        totals[seat, "market"] = worth - sum(totals[seat, cause] for cause in CAUSES)
        parts = [
            (w(f"kabu.results.{cause}"), w.show(yen, "," if cause == "start" else "+"))
            for cause in CAUSES
            if (yen := totals[seat, cause])
        ]
        note = w("kabu.results.holdings", shares=worth - cash)
        found.append(Result(player.place, seat, parts, w.show(worth, "yen"), note))
    return found


def _totals(play: Play[KabuGame]) -> Counter[tuple[int, str]]:
    """By seat and cause, for all but the market."""
    totals = Counter[tuple[int, str]]()
    for seat, yen in fees(reversed(list(play.ledger()))).items():
        totals[seat, "fees"] = -yen
    for move in play.head.back():
        gains = list(_gains(play, move))
        for seat, cause, yen in gains:
            totals[seat, cause] += yen
        if move.parent and isinstance(move.actions[0], Correction):
            for seat in range(len(play.setup.players)):
                named = sum(yen for each, _, yen in gains if each == seat)
                totals[seat, "corrections"] += move.state.worth(seat) - move.parent.state.worth(seat) - named
    return totals


def _gains(play: Play[KabuGame], move: Move) -> Iterator[tuple[int, str, int]]:
    for entry in move.entries:
        if entry.owner is not None and (cause := PAYMENTS.get(type(entry.fact))):
            yield entry.owner, cause, entry.delta
    if any(isinstance(entry.fact, Strike) for entry in move.entries):
        ruin = "bankruptcy"
        for beat in story.beats(play, move):
            if isinstance(beat, Happening) and beat.kind == "sudden_death":
                ruin = beat.kind
            if isinstance(beat, Happening | Bankruptcy):
                for change in beat.changes:
                    yield change.seat, beat.kind if isinstance(beat, Happening) else ruin, change.gain
