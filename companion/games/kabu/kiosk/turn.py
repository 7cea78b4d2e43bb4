"""What the board marks of the turn so far. It is all read from the beats."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from companion.core import Entry
from companion.core.beats import Beat, Throw
from companion.games.kabu import KabuGame
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.state import Markers
from companion.games.kabu.story.beats import Bankruptcy, MarketBeat
from companion.play.play import Play
from companion.table.telling import story


class Turn(NamedTuple):
    throw: Throw | None
    market: list[MarketBeat]
    bankrupt: set[str]
    gains: Counter[int]  # in each seat's worth
    # The rest is of the last move alone, and says what should move.
    latest: list[Beat]
    came_from: dict[str, Markers]
    steps: int  # that the time marker took


def this_turn(play: Play[KabuGame], seat: int | None) -> Turn:
    """`seat` has asked to see its hidden holdings."""
    beats, latest = story.this_period(play, seat), story.latest(play)
    market = [beat for beat in beats if isinstance(beat, MarketBeat)]
    gains = Counter[int]()
    for change in (change for beat in market for change in beat.changes):
        gains[change.seat] += change.gain
    gains.subtract(fees(play.this_period(seat)))
    move = play.recent_moves[0]
    return Turn(
        throw=next((beat for beat in beats if isinstance(beat, Throw)), None),
        market=market,
        bankrupt={beat.stock for beat in market if isinstance(beat, Bankruptcy)},
        gains=gains,
        latest=latest,
        came_from=next((beat.before for beat in latest if isinstance(beat, MarketBeat)), {}),
        steps=sum(entry.delta for entry in move.entries if isinstance(entry.fact, facts.ByRoll)),
    )


def fees(entries: Iterable[Entry]) -> Counter[int]:
    """What each seat paid, from entries in their order. A trade that is taken back returns its fee."""
    deals: dict[int, list[int]] = defaultdict(list)  # what had been paid before each
    paid = Counter[int]()
    for entry in entries:
        match entry.fact:
            case facts.Bought(seat) | facts.Sold(seat) | facts.Liquidated(seat):
                deals[seat].append(paid[seat])
            case facts.Fee() if entry.owner is not None:
                paid[entry.owner] -= entry.delta
            case facts.TookBack(seat):
                paid[seat] = deals[seat].pop()
    return paid
