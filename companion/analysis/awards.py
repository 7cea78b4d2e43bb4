"""One award for each player. The last place chooses first, and nobody gets one that is not true of them."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from companion.analysis.part import Contest, analyst_of
from companion.analysis.results import Award, Mistake, Shares
from companion.core import Decision, Message
from companion.core.registry import GAMES
from companion.storage.record import Record

COMEBACK = 0.25  # the least rise in a chance that is one


def awards(
    record: Record, chances: Sequence[Shares], periods: Sequence[int], mistakes: Sequence[Mistake]
) -> dict[int, Award]:
    game, analyst = GAMES[record.setup.game], analyst_of(record.setup.game)
    state, opening = game.start(record.setup)
    ledger = list(opening)
    for action in record.actions:
        state, entries = game.apply(state, action)
        ledger += entries
    if not game.winners(state) or len(periods) < 2:
        return {}
    curves = list(zip(*(chances[at] for at in (*periods, -1)), strict=True))
    contests = [*analyst.contests(ledger, state), *_contests(record, curves, mistakes)]
    won: dict[int, Award] = {}
    for seat in sorted(range(len(curves)), key=game.standing(state).__getitem__):
        leading = [each for each in contests if each.values.get(seat) == max(each.values.values(), default=0)]
        # One that is shared comes after those that are not.
        leading.sort(key=lambda each: [*each.values.values()].count(each.values[seat]))
        if leading:
            contests.remove(leading[0])
            won[seat] = _award(seat, leading[0], abs(leading[0].values[seat]))
        else:
            rises = [after - before for before, after in pairwise(curves[seat])]
            won[seat] = _award(seat, _contest("finest", {}), analyst.when(rises.index(max(rises)) + 1))
    return won


def _award(seat: int, contest: Contest, value: int | Message) -> Award:
    return Award(seat, Message(contest.title), Message(contest.reason, {"value": value}))


def _contests(record: Record, curves: Sequence[Shares], mistakes: Sequence[Mistake]) -> Iterator[Contest]:
    """A curve is one seat's chance as each round or turn began, and at the end."""
    rises = [max(chance - min(curve[: at + 1]) for at, chance in enumerate(curve)) for curve in curves]
    behind = [min(curve[: curve.index(max(curve)) + 1]) < 0.5 / len(curves) for curve in curves]
    yield _contest(
        "comeback",
        {seat: round(100 * rise) for seat, rise in enumerate(rises) if behind[seat] and rise >= COMEBACK},
    )
    favourites = [chances.index(max(chances)) for chances in zip(*curves, strict=True)][1:-1]
    yield _contest("favourite", {seat: favourites.count(seat) for seat in favourites})
    decided = {action.seat for action in record.actions if isinstance(action, Decision)}
    yield _contest("steady", dict.fromkeys(decided - {each.seat for each in mistakes}, 1))


def _contest(name: str, values: Mapping[int, int]) -> Contest:
    return Contest(f"analysis.award.{name}.title", f"analysis.award.{name}.reason", values)
