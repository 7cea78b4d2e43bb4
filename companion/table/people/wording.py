"""Records and the evening in words, the same for the kiosk, the phones and the big screen."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.core.memo import memo
from companion.core.registry import title
from companion.play.play import Play
from companion.play.thinking import seconds_thought
from companion.table.people.person import Person
from companion.table.people.records import PersonalRecord
from companion.table.people.tonight import Tonight
from companion.text import Words


class Line(NamedTuple):
    label: str
    value: str
    detail: str = ""


def minutes_and_seconds(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


@memo(lambda play: (play,), size=1)
def thought(play: Play) -> dict[int, str]:
    """By seat, for the results."""
    return {seat: minutes_and_seconds(seconds) for seat, seconds in seconds_thought(play).items()}


def won(record: PersonalRecord, w: Words) -> str:
    return w("people.won", wins=record.wins, games=record.games) if record.games else w("people.no_games")


def by_game(record: PersonalRecord, w: Words) -> Iterator[Line]:
    for game, count in sorted(record.played.items()):
        best = f"{record.best[game]:,}".replace("-", "−") if game in record.best else None
        wins = w("people.won", wins=record.won[game], games=count)
        yield Line(w.show(title(game)), wins, w("people.best", score=best) if best else "")


def by_rival(record: PersonalRecord, w: Words) -> Iterator[tuple[Person, Line]]:
    """The most often met first."""
    for rival, met in sorted(record.rivals.items(), key=lambda each: -each[1].games):
        level = w("people.level", count=met.level) if met.level else ""
        yield rival, Line(w.show(rival.name), f"{met.ahead} – {met.behind}", level)


def games(evening: Tonight, w: Words) -> Iterator[Line]:
    """Each with its winners."""
    for number, game in enumerate(evening.games, 1):
        winners = [game.credited(seat) for seat in game.winners]
        yield Line(w("tonight.game", number=number, game=title(game.game)), w.show(winners))
