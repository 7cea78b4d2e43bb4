"""A finished game's analysis, worded for a phone. docs/developing/phone-protocol.md describes it."""

from aiohttp import web
from msgspec import Struct
from msgspec.json import encode
from msgspec.structs import replace

from companion.analysis import display
from companion.analysis.results import Analysis
from companion.analysis.service import Analyses, Status, is_analysable
from companion.core import Message
from companion.phone.big_screen.show import Show
from companion.phone.big_screen.state import big_for
from companion.phone.downloads import json_response, language_of
from companion.phone.state import keys_for
from companion.play.play import Play
from companion.table.snapshot import Snapshot
from companion.text import Language, Words


class AnalysisLine(Struct, frozen=True):
    label: str
    text: str
    at: int | None  # the position that it speaks of


class WordedAnalysis(Struct, frozen=True):
    game: int
    progress: float | None = None  # while it is being made
    fault: str | None = None
    curves: list[list[int]] = []
    flags: list[int] = []
    points: list[AnalysisLine] = []
    reviews: list[list[AnalysisLine]] = []  # by seat


def _worded(play: Play, status: Status, lang: Language) -> bytes:
    w = Words(lang, play.setup.players)
    if isinstance(status, Message):
        return encode(WordedAnalysis(play.id, fault=w.say(status)))
    if not isinstance(status, Analysis):
        return encode(WordedAnalysis(play.id, progress=status))
    points = [
        AnalysisLine(w("analysis.point", point=each), w.say(each.text), each.at)
        for each in status.turning_points
    ]
    reviews = [
        [AnalysisLine(w.say(label), w.say(text), at) for label, text, at in display.review_lines(review)]
        for review in status.reviews
    ]
    curves, flags = display.curves(status), display.flags(status)
    return encode(WordedAnalysis(play.id, curves=curves, flags=flags, points=points, reviews=reviews))


def respond(request: web.Request, snapshot: Snapshot, analyses: Analyses) -> web.Response:
    """With `at`, the state that a watcher or the big screen would have been sent after so many actions."""
    play, lang = snapshot.play, language_of(request)
    if not (play and is_analysable(play)):
        raise web.HTTPNotFound(text=Words(lang)("analysis.none"))
    if "at" not in request.match_info:
        return json_response(_worded(play, analyses.of(play), lang))
    at = int(request.match_info["at"])
    if at > play.head.count:
        raise web.HTTPNotFound(text=f"The game has {play.head.count} actions.")
    then = display.position(play, at)
    keys = keys_for(replace(snapshot, play=then), "", lang)
    if request.query.get("view") == "table":
        keys |= {"big": big_for(then, Show(then), lang)}
    return json_response(encode(keys))
