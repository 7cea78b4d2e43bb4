"""An analysis as every screen shows it."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from companion.analysis.results import Analysis, Remark, Review
from companion.core import Message
from companion.play.play import Play
from companion.play.steps import steps_of


class Line(NamedTuple):
    label: Message
    text: Message
    at: int | None = None  # the position that it speaks of


def review_lines(review: Review) -> Iterator[Line]:
    yield _line("analysis.best", review.best, "analysis.no_best")
    yield _line("analysis.costliest", review.costliest, "analysis.no_mistake")
    yield Line(Message("analysis.luck.title"), review.luck_text)
    if review.award:
        yield Line(review.award.title, review.award.reason)


def _line(label: str, remark: Remark | None, lacking: str) -> Line:
    if not remark:
        return Line(Message(label), Message(lacking))
    return Line(Message(label), Message("analysis.remark", {"remark": remark}), remark.at)


def curves(analysis: Analysis) -> list[list[int]]:
    """Each seat's chance in per cent. Point n is after round or turn n."""
    points = [analysis.chances[at] for at in (*analysis.periods, -1)]
    return [[round(100 * chance) for chance in curve] for curve in zip(*points, strict=True)]


def flags(analysis: Analysis) -> list[int]:
    """The point of the curves at which each turning point is marked."""
    return [point.period for point in analysis.turning_points]


def position(play: Play, at: int) -> Play:
    """A finished game as it was after so many actions, for looking at. Holdings are no longer secret."""
    head = next(move for move in play.head.back() if not move.parent or move.parent.count < at)
    head = next((step.after for step in steps_of(play.game, head) if step.after.count == at), head)
    options = replace(play.table_options, hidden=False, guided=False)
    return replace(play, head=head, table_options=options, redo=None, rewound=None, auto_passing={})
