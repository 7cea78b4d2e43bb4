"""A player's review as every screen words it."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.analysis.results import Remark, Review
from companion.core import Message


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
