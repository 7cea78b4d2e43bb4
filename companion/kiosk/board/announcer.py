"""Gives the voice each line once the timeline has shown what it tells."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from companion.core import Message
from companion.core.beats import Beat, Finale
from companion.core.guide import Lesson
from companion.kiosk.screen import Host
from companion.play.moves import Move
from companion.play.play import Play
from companion.sound.voice.clauses import Reader, spoken_name
from companion.sound.voice.script import Line, line, script_of, teach
from companion.table.telling import story


class Timed(NamedTuple):
    line: Line
    moment: Beat | None = None  # that it waits for
    cuts: bool = False  # what is still being said, to keep time with the screen


class Announcer:
    def __init__(self, host: Host) -> None:
        self._host, self._voice = host, host.device.voice
        self._reader: Reader | None = None  # None while nobody would hear
        self._held: deque[tuple[Timed, list[str]]] = deque()
        self._question: list[Message] = []  # the last that was put
        self._lesson: Lesson | None = None  # the last that was read, until it is put away
        self._tuned_to: tuple[object, ...] = ()

    def follow(self, old: Play | None, moves: Sequence[Move]) -> None:
        """`moves` are those that the timeline is telling. One that may not be seen is not heard either."""
        play = self._host.snapshot.play
        if not play or not self._tune(play):
            return
        is_new = not old or play.prompt_id != old.prompt_id
        lines = [*_timed(play, moves)]
        if old and old.id == play.id and play.rewound is not old.rewound and (notice := play.notice()):
            lines.insert(0, Timed(line(notice, big=True)))
        asked, self._question = self._question, _question(play)
        if is_new or (self._question and self._question != asked):
            lines.append(Timed(line(*self._question, big=play.over), lines[-1].moment if lines else None))
        if lines:
            self._announce(lines)

    def tick(self) -> None:
        host, timeline, play = self._host, self._host.timeline, self._host.snapshot.play
        if self._tuned_to[:2] != (host.device.speaker.settings, host.words.lang):
            was = self._reader
            if self._tune(play) and self._reader is not was and play and not play.over:
                self.follow(None, [] if play.begun else play.recent_moves)
        if not play or not self._reader or (host.pages and not play.begun):  # still being laid out
            return
        if self._lesson and self._lesson != timeline.moment:
            self._lesson = None
            self._voice.cut()
            if not timeline.moment:
                self._voice.say(self._read(line(*self._question)))
        while self._held and timeline.has_shown(self._held[0][0].moment, self._held[0][0].line.builds_up):
            timed, clauses = self._held.popleft()
            if timed.cuts:
                self._voice.cut()
            self._voice.say(clauses)
        if isinstance(timeline.moment, Lesson) and not (self._lesson or self._held or host.pages):
            self._lesson = timeline.moment
            self._voice.say(self._read(teach(self._lesson)))

    def _announce(self, lines: Iterable[Timed]) -> None:
        """In place of all that has yet to be said."""
        self._voice.cut()
        self._lesson = None
        self._held = deque((timed, clauses) for timed in lines if (clauses := self._read(timed.line)))
        self._voice.expect([clause for _, clauses in self._held for clause in clauses])

    def _read(self, line: Line) -> list[str]:
        wanted = line.big or self._host.device.speaker.settings.voice == "all"
        return self._reader.read(line.phrases) if self._reader and wanted else []

    def _tune(self, play: Play | None) -> bool:
        """Keep up with the settings, the speaker and the players' names. False if nobody would hear."""
        host, lang = self._host, self._host.words.lang
        players = play.setup.players if play else ()
        names = [spoken_name(name, host.snapshot.reading(name), lang) for name in players]
        heard, settings = self._voice.is_heard_in(lang), host.device.speaker.settings
        old, self._tuned_to = self._tuned_to, (settings, lang, heard, play and play.id, names)
        if old[1:] == self._tuned_to[1:]:
            return heard
        self._reader = Reader(lang, names) if heard else None
        if self._reader and play:
            game = play.game.name
            self._voice.prepare(lang, self._reader.foreseen(game, script_of(game).foreseen(play.setup)))
        else:
            self._held.clear()
            self._voice.prepare(lang if heard else None)  # the engine loads while a game is set up
        return heard


def _timed(play: Play, moves: Iterable[Move]) -> Iterator[Timed]:
    """A beat that is no moment waits for the moment before it."""
    moment, script = None, script_of(play.game.name)
    for move in moves:
        scene = story.scene_of(play, move)
        for beat in story.beats(play, move):
            cuts = bool(beat.seconds and moment)
            moment = beat if beat.seconds else moment
            for each in script.tell(beat, scene):
                if beat.build_up or not each.builds_up:
                    yield Timed(each, moment, cuts)
                    cuts = each.builds_up
        if chore := story.lay_out(play, move):
            yield Timed(line(Message("voice.say.lay_out", chore.values)), moment)


def _question(play: Play) -> list[Message]:
    """A computer needs no asking. A game whose story has no final count ends by naming its winners."""
    prompt = play.head.prompt
    if play.over:
        seats = play.game.winners(play.head.state)
        counted = any(isinstance(beat, Finale) for beat in story.beats(play, play.head))
        return [] if counted else [Message("game.winners", {"seats": seats, "count": len(seats)})]
    people = tuple(seat for seat in prompt.seats if seat not in play.computers)
    if prompt.seats and not people:
        return []
    return [*script_of(play.game.name).ask(story.scene_of(play, play.head), people)]
