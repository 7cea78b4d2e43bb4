"""Puts a game's findings together: its turning points, and each player's review."""

from collections.abc import Iterable, Iterator, Sequence
from math import hypot
from statistics import fmean

from companion.analysis.awards import awards
from companion.analysis.judging import SURE
from companion.analysis.part import Analyst, analyst_of
from companion.analysis.periods import Event, Findings, Luck, Period
from companion.analysis.results import Analysis, GoodMove, Mistake, Review, Shares, TurningPoint
from companion.core import Message
from companion.storage.record import Record

TURNING_POINTS = 4
LEAST_SWING = 0.1
SOME_LUCK, MUCH_LUCK = 0.1, 0.35  # in the chance of winning


def summarise(record: Record, periods: Sequence[Period], findings: Sequence[Findings]) -> Analysis:
    analyst, seats = analyst_of(record.setup.game), range(len(record.setup.players))
    chances = tuple(each for found in findings for each in found.chances)
    starts = tuple(period.at for period in periods)
    remarks = sorted((each for found in findings for each in found.remarks), key=lambda each: each.at)
    mistakes = tuple(each for each in remarks if isinstance(each, Mistake))
    good = [each for each in remarks if isinstance(each, GoodMove)]
    luck = _centred([_total(seat, (each for found in findings for each in found.luck)) for seat in seats])
    won = awards(record, chances, starts, mistakes)
    reviews = tuple(
        Review(
            best=max((each for each in good if each.seat == seat), key=lambda each: each.gain, default=None),
            costliest=max((m for m in mistakes if m.seat == seat), key=lambda each: each.cost, default=None),
            luck=luck[seat].win,
            luck_text=_luck_text(analyst, luck[seat]),
            award=won.get(seat),
        )
        for seat in seats
    )
    # At most one in a round or turn, or their marks would overlap.
    swings = [
        max(_swings(found.events, chances, number, starts), key=_size, default=None)
        for number, found in enumerate(findings, 1)
    ]
    largest = sorted(filter(None, swings), key=_size)[-TURNING_POINTS:]
    return Analysis(chances, starts, mistakes, tuple(sorted(largest, key=lambda each: each.at)), reviews)


def _size(point: TurningPoint) -> float:
    return point.swing


def _swings(
    events: Iterable[Event], chances: Sequence[Shares], period: int, starts: Sequence[int]
) -> Iterator[TurningPoint]:
    for start, end, when, title, doer, error in events:
        moved = [after - before for before, after in zip(chances[start], chances[end], strict=True)]
        swing = max(moved, key=abs)
        if abs(swing) >= max(LEAST_SWING, SURE * error):
            seat = (
                doer
                if doer is not None and doer >= 0 and abs(moved[doer]) >= LEAST_SWING
                else moved.index(swing)
            )
            text = Message("analysis.swing.up" if moved[seat] > 0 else "analysis.swing.down", {"seat": seat})
            at = start if doer is not None and end in starts else end  # or the table would be cleared already
            yield TurningPoint(
                at=at, period=period, seat=seat, when=when, title=title, text=text, swing=abs(swing)
            )


def _total(seat: int, luck: Iterable[Luck]) -> Luck:
    own = [each for each in luck if each.seat == seat]
    error = hypot(*(each.error for each in own))
    return Luck(seat, sum(each.win for each in own), sum(each.lead for each in own), error)


def _centred(luck: Sequence[Luck]) -> list[Luck]:
    """Where everyone bids worse than expected, each meets easy rivals, and nobody is the luckier for it."""
    win, lead = fmean(each.win for each in luck), fmean(each.lead for each in luck)
    return [each._replace(win=each.win - win, lead=each.lead - lead) for each in luck]


def _luck_text(analyst: Analyst, luck: Luck) -> Message:
    if abs(luck.win) < max(SOME_LUCK, 2 * luck.error):
        return Message("analysis.luck.even")
    much = abs(luck.win) >= MUCH_LUCK
    grade = ("great" if much else "good") if luck.win > 0 else ("awful" if much else "bad")
    text = Message(f"analysis.luck.{grade}")
    # A late stroke of luck can outweigh a larger early one. The sum would then only confuse.
    if luck.lead * luck.win <= 0 or abs(luck.lead) < 1:
        return text
    values = {"grade": text, "amount": analyst.amount(abs(luck.lead))}
    return Message("analysis.luck.gained" if luck.win > 0 else "analysis.luck.lost", values)
