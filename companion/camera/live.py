"""What is done with each frame: teach, read a throw into the game, or ask. It runs on one thread."""

from pathlib import Path

from companion.camera import pictures
from companion.camera.dice import Dice
from companion.camera.interfaces import RollRouter
from companion.camera.learning import Throw
from companion.camera.matching import Image
from companion.camera.shown import SOURCE, Box, Picture, Progress, Question, Shown
from companion.camera.store import Store
from companion.camera.teaching import Lesson
from companion.camera.throws import Rest, Trouble, Watcher, follow_tray, mark_tray
from companion.core import D12, Die, Message, Refusal
from companion.core.registry import known_dice

FOLLOW_SECONDS = 1.0


class Live:
    def __init__(self, router: RollRouter, folder: Path) -> None:
        self._router = router
        self._store = Store(folder)
        self._dice = Dice(self._store)
        # Both as they stood at the last look, since other threads change them in the middle of a frame.
        self._seen, self._trying = router.table.snapshot, router.trying
        self._watcher: Watcher | None = None
        self._purpose: object = None  # what the watcher watches for
        self._trouble: Trouble | None = None
        self._followed_at = float("-inf")
        self._frame: Image | None = None
        self._lesson: Lesson | None = None
        self._progress: Progress | None = None
        self._throw: Throw | None = None  # the last, in case a person says what it really showed
        self._question: Question | None = None

    # Each frame

    def keep_up(self) -> bool:
        """With the game. Returns whether there is anything to watch for."""
        before, self._seen, self._trying = self._seen, self._router.table.snapshot, self._router.trying
        purpose = self._lesson or self._due() if self._store.marks else None
        if purpose != self._purpose:
            self._purpose, self._watcher, self._question = purpose, None, None
        if self._seen is not before and self._throw and self._seen.play:
            self._throw.follow(self._dice, self._seen.play.head)
        return purpose is not None

    def see(self, frame: Image, now: float) -> None:
        self._frame = frame
        if not self.keep_up():
            return
        marks, lesson = self._store.marks, self._lesson
        assert marks
        self._watcher = self._watcher or Watcher(marks, None, self._trouble)
        self._watcher.radius = lesson.radius if lesson else self._store.dice[self._die.name].radius
        rest = self._watcher.see(frame, now)
        self._trouble = self._watcher.trouble
        if self._trouble == "moved" and abs(now - self._followed_at) > FOLLOW_SECONDS:
            self._followed_at = now
            if found := follow_tray(frame, marks):
                self._watcher = None
                self._router.notice = Message("camera.followed")
                self._store.set_marks(found)
        elif rest and lesson:
            if lesson.see(rest):
                self._show_lesson()
        elif rest:
            self._read(rest, marks.box)

    def lose_sight(self) -> None:
        self._watcher = self._trouble = self._frame = None

    def preview(self, frame: Image) -> Picture:
        return pictures.preview(frame, self._store.marks.box if self._store.marks else None)

    @property
    def fault(self) -> Message | None:
        needed = self._die.name if self._store.marks else "tray"
        if damage := self._store.faults.get(needed):
            return Message("camera.fault.damaged", {"cause": damage.message})
        if not self._store.marks:
            return Message("camera.fault.unmarked")
        if self._trouble:
            return Message(f"camera.fault.{self._trouble}")
        if needed not in self._store.dice and not self._lesson:
            return Message("camera.fault.untaught", {"die": Message(f"{self._die.wording}.short_name")})
        return None

    @property
    def shown(self) -> Shown:
        marks, dice = self._store.marks, self._store.dice
        taught = tuple((name, len(each.photos)) for name, each in dice.items())
        return Shown(
            die=self._die,
            box=marks.box if marks else None,
            taught=taught,
            lesson=self._progress,
            question=self._question,
        )

    # Reading

    @property
    def _die(self) -> Die:
        """The game's die. On trial, any taught die will do if that one has not been taught."""
        play, taught = self._seen.play, self._store.dice
        die = play.die if play else D12
        return known_dice()[next(iter(taught))] if self._trying and taught and die.name not in taught else die

    def _due(self) -> tuple[Die, str | None] | None:
        """The die that is awaited, and the prompt that it would answer."""
        if self._die.name not in self._store.dice:
            return None
        if self._trying:
            return (self._die, None)
        return (self._die, self._seen.play.prompt_id) if self._seen.play and self._seen.roll_due else None

    def _read(self, rest: Rest, box: Box) -> None:
        assert isinstance(self._purpose, tuple)
        die, prompt = self._purpose
        if not (rest.thrown or (rest.again and self._question)):
            if not rest.several:
                self._withdraw()
            return
        verdict, play = self._dice.judge(die, rest), self._seen.play
        self._throw = Throw(die, verdict, play.head if play and prompt else None, shown=not verdict.face)
        if verdict.face:
            self._question = None
            self._router.roll(SOURCE, verdict.face, self._seen, die)
        else:
            why = Message(f"camera.ask.{verdict.doubt}")
            self._question = Question(prompt, die, why, pictures.evidence(rest, box), verdict.guesses)

    def _withdraw(self) -> None:
        question, play, self._question = self._question, self._router.table.snapshot.play, None
        if question and self._throw and play and play.prompt_id == question.prompt:
            self._throw = self._throw._replace(shown=False)

    def settle(self, face: int | None) -> None:
        """Answer a question asked on trial, or with no face dismiss any question."""
        asked = self._question
        self._withdraw()
        if asked and self._throw and face and self._router.trying:
            self._router.roll(SOURCE, face, self._seen, asked.die)
            self._throw.teach(self._dice, face)

    # Teaching

    def mark(self, box: Box) -> None:
        marks = None if self._frame is None else mark_tray(self._frame, box)
        if not marks:
            raise Refusal("camera.mark.no_floor")
        self._watcher = self._trouble = None
        self._store.set_marks(marks)

    def teach(self, die: Die | None) -> None:
        """Start a lesson, or end it. The die taught before stays until a lesson is complete."""
        self._lesson, self._throw = Lesson(die) if die else None, None
        self._show_lesson()

    def keep(self) -> None:
        if self._lesson:
            self._lesson.keep()
            self._show_lesson()

    def again(self, face: int) -> None:
        if self._lesson:
            self._lesson.again(face)
            self._show_lesson()

    def _show_lesson(self) -> None:
        lesson = self._lesson
        self._progress = lesson.progress() if lesson else None
        if lesson and not lesson.face:
            self._dice.replace(lesson.die, lesson.result())
