"""Handles each frame: adds to a lesson, sends a roll to the game, or asks which face. One thread runs it."""

from pathlib import Path

from companion.camera.die import pictures
from companion.camera.die.classifier import Classifier
from companion.camera.die.learning import Throw
from companion.camera.die.store import Store
from companion.camera.die.teaching import Lesson
from companion.camera.die.throws import SettledFrame, ThrowDetector, Trouble, follow_tray, mark_tray
from companion.camera.images import Image
from companion.camera.status import SOURCE, Box, CameraStatus, Picture, Progress, Question
from companion.core import D12, Die, Message, Refusal
from companion.core.registry import known_dice
from companion.dice.router import RollRouter

FOLLOW_SECONDS = 1.0


class DiePipeline:
    def __init__(self, router: RollRouter, folder: Path) -> None:
        self._router = router
        self._store = Store(folder)
        self._classifier = Classifier(self._store)
        # Copied once a frame, since other threads may change them while a frame is handled.
        self._seen, self._trying = router.table.snapshot, router.trying
        self._detector: ThrowDetector | None = None
        self._target: object = None  # the lesson or the roll that the detector is watching for
        self._trouble: Trouble | None = None
        self._followed_at = float("-inf")
        self._frame: Image | None = None
        self._lesson: Lesson | None = None
        self._progress: Progress | None = None
        self._throw: Throw | None = None  # the last one, in case a person says what it really showed
        self._question: Question | None = None

    # Each frame

    def follow_game(self) -> bool:
        """Catch up with the game. Returns whether a lesson or a roll is waiting for the camera."""
        before, self._seen, self._trying = self._seen, self._router.table.snapshot, self._router.trying
        target = self._lesson or self._due() if self._store.marks else None
        if target != self._target:
            self._target, self._detector, self._question = target, None, None
        if self._seen is not before and self._throw and self._seen.play:
            self._throw.follow(self._classifier, self._seen.play.head)
        return target is not None

    def see(self, frame: Image, now: float) -> None:
        self._frame = frame
        if not self.follow_game():
            return
        marks, lesson = self._store.marks, self._lesson
        assert marks
        self._detector = self._detector or ThrowDetector(marks, None, self._trouble)
        self._detector.radius = lesson.radius if lesson else self._store.dice[self._die.name].radius
        settled = self._detector.see(frame, now)
        self._trouble = self._detector.trouble
        if self._trouble == "moved" and abs(now - self._followed_at) > FOLLOW_SECONDS:
            self._followed_at = now
            if found := follow_tray(frame, marks):
                self._detector = None
                self._router.notice = Message("camera.followed")
                self._store.set_marks(found)
        elif settled and lesson:
            if lesson.see(settled):
                self._show_lesson()
        elif settled:
            self._read(settled, marks.box)

    def reset(self) -> None:
        self._detector = self._trouble = self._frame = None

    def preview(self, frame: Image, only_tray: bool = False) -> Picture:
        return pictures.preview(frame, self._store.marks.box if self._store.marks else None, only_tray)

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
    def status(self) -> CameraStatus:
        marks, dice = self._store.marks, self._store.dice
        taught = tuple((name, len(each.photos)) for name, each in dice.items())
        return CameraStatus(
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

    def _read(self, settled: SettledFrame, box: Box) -> None:
        assert isinstance(self._target, tuple)
        die, prompt = self._target
        if not (settled.thrown or (settled.again and self._question)):
            if not settled.several:
                self._withdraw()
            return
        verdict, play = self._classifier.judge(die, settled), self._seen.play
        self._throw = Throw(die, verdict, play.head if play and prompt else None, asked=not verdict.face)
        if verdict.face:
            self._question = None
            self._router.roll(SOURCE, verdict.face, self._seen, die)
        else:
            why = Message(f"camera.ask.{verdict.doubt}")
            self._question = Question(prompt, die, why, pictures.evidence(settled, box), verdict.guesses)

    def _withdraw(self) -> None:
        question, play, self._question = self._question, self._router.table.snapshot.play, None
        if question and self._throw and play and play.prompt_id == question.prompt:
            self._throw = self._throw._replace(asked=False)

    def settle(self, face: int | None) -> None:
        """Answer a question asked on trial, or with no face dismiss any question."""
        question = self._question
        self._withdraw()
        if question and self._throw and face and self._router.trying:
            self._router.roll(SOURCE, face, self._seen, question.die)
            self._throw.teach(self._classifier, face)

    # Teaching

    def mark(self, box: Box) -> None:
        marks = None if self._frame is None else mark_tray(self._frame, box)
        if not marks:
            raise Refusal("camera.mark.no_floor")
        self._detector = self._trouble = None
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
            self._classifier.replace(lesson.die, lesson.result())
