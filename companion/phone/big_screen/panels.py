"""What the big screen shows in turn beside a finished game's result."""

from collections.abc import Iterator

from msgspec.json import encode
from msgspec.structs import replace

from companion.analysis import display
from companion.analysis.results import Analysis
from companion.analysis.service import Analyses
from companion.phone.big_screen.messages import Flag, Panel, Panels, Plot, Row
from companion.play.play import Play
from companion.table.people import wording
from companion.table.people.tonight import Tonight, tonight
from companion.table.snapshot import Snapshot
from companion.text import Language, Words

MOST_STANDINGS = 6
MOST_TICKS = 10


def panels_for(snapshot: Snapshot, analyses: Analyses, lang: Language) -> bytes:
    """The screen asks every few seconds, so the analysis joins the others once it has been made."""
    play = snapshot.play
    if not (play and play.over):
        return encode(Panels(None, []))
    words, panels = Words(lang, play.setup.players), list[Panel]()
    if isinstance(analysis := analyses.of(play), Analysis):
        panels += [_chances(analysis, words), *_awards(play, analysis, words), *_reviews(analysis, words)]
    if (evening := tonight(snapshot)).standings:
        panels.append(_tonight(evening, words))
    return encode(Panels(play.id, panels))


def _chances(analysis: Analysis, words: Words) -> Panel:
    curves = display.curves(analysis)
    points = zip(display.flags(analysis), analysis.turning_points, strict=True)
    last = len(curves[0]) - 1
    plot = Plot(
        lines=[[*map(float, curve)] for curve in curves],
        levels=[(level, f"{level}%") for level in (0, 50, 100)],
        ticks=[(point, str(point)) for point in range(0, last + 1, last // MOST_TICKS + 1)],
        flags=[
            Flag(point, words("analysis.point", point=each), words.say(each.text), each.at)
            for point, each in points
        ],
    )
    return Panel(words("analysis.chances"), plot)


def _awards(play: Play, analysis: Analysis, words: Words) -> Iterator[Panel]:
    rows = [
        Row(words.player(seat), words.say(award.title), words.say(award.reason), play.marks[seat])
        for seat, review in enumerate(analysis.reviews)
        if (award := review.award)
    ]
    if rows:
        yield Panel(words("big.awards"), rows=rows)


def _reviews(analysis: Analysis, words: Words) -> Iterator[Panel]:
    for seat, review in enumerate(analysis.reviews):
        lines = display.review_lines(replace(review, award=None))
        notes = [words("analysis.line", label=line.label, text=line.text) for line in lines]
        yield Panel(words.player(seat), notes=notes)


def _tonight(evening: Tonight, words: Words) -> Panel:
    rows = [
        Row(
            words.show(record.person.name),
            words("tonight.points", points=record.points),
            wording.won(record, words),
            mark,
        )
        for _, mark, record in evening.standings[:MOST_STANDINGS]
    ]
    names = [person.name for person in evening.champions]
    champion = words(
        "analysis.line", label=words("tonight.champion", count=len(names)), text=words.show(names)
    )
    return Panel(words("tonight.title"), rows=rows, notes=[champion] if names else [])
