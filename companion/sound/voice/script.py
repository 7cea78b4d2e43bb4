"""What a game's `voice` part declares, and the lines that every game shares."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from msgspec import Struct

from companion.core import GameOver, Message, Setup, facts_of
from companion.core.beats import Beat, Finale, Phrase, Scene
from companion.core.guide import Lesson
from companion.core.registry import has_part, load_part


class Line(Struct, frozen=True):
    phrases: tuple[Phrase, ...]
    big: bool = False  # it is said even when only big events are
    builds_up: bool = False  # it comes before its moment's point, and so must give nothing away


def line(*phrases: Phrase, big: bool = False, builds_up: bool = False) -> Line:
    return Line(phrases, big, builds_up)


def tell_plainly(beat: Beat, scene: Scene) -> Iterator[Line]:
    """In the screen's own words. The final count is told alike in every game."""
    if isinstance(beat, Finale):
        yield line(Message("voice.say.counting"), big=True, builds_up=True)
        yield line(*_result(beat), *beat.details, big=True)
    elif not beat.routine:
        ends = bool(facts_of(scene.entries, GameOver))
        yield line(beat.title, *beat.brief, big=ends or bool(beat.seconds))


def _result(finale: Finale) -> Iterator[Message]:
    winners = [total for total in finale.totals if total.place == 1]
    for total in winners:
        key = "voice.say.shares_win" if winners[1:] else "voice.say.wins"
        yield Message(key, {"seat": total.seat, "total": total.text})
    for total in finale.totals[len(winners) :]:
        yield Message("voice.say.place", {"seat": total.seat, "place": total.place, "total": total.text})


def ask_plainly(scene: Scene, seats: tuple[int, ...]) -> Iterator[Message]:
    if seats:
        yield (
            Message("voice.say.everyone") if seats[1:] else Message("voice.say.your_move", {"seat": seats[0]})
        )


def teach(lesson: Lesson) -> Line:
    return line(Message("voice.say.lesson"), lesson.title, *lesson.details)


@dataclass(frozen=True)
class Script:
    """A game's `voice` part. Its scenes are a watcher's, so it can tell no secret."""

    tell: Callable[[Beat, Scene], Iterable[Line]] = tell_plainly
    ask: Callable[[Scene, tuple[int, ...]], Iterable[Message]] = ask_plainly  # given the people awaited
    # Phrases to be made ahead, besides the wording whose only gap is a player's name.
    foreseen: Callable[[Setup], Iterable[Phrase]] = lambda setup: ()


@cache
def script_of(game: str) -> Script:
    return load_part(game, "voice", Script) if has_part(game, "voice") else Script()
