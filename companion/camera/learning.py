"""What a throw can teach, once a person has said what it really showed."""

from typing import NamedTuple

from companion.camera.dice import Dice, Verdict
from companion.core import Die, Roll
from companion.table.history import Move


class Throw(NamedTuple):
    die: Die
    verdict: Verdict
    after: Move | None  # the move whose prompt it answers; None on trial
    shown: bool  # whoever answers has its picture before them

    def follow(self, dice: Dice, head: Move) -> None:
        """Learn from whatever a person answered, on any screen or pad, in place of the camera."""
        if not self.after:
            return
        move = next((move for move in head.back() if move.parent is self.after), None)
        if move and not move.played.by_app and isinstance(roll := move.actions[0], Roll):
            self.teach(dice, roll.face)
        elif head is self.after:  # the answer was undone
            self.teach(dice, None)

    def teach(self, dice: Dice, face: int | None) -> None:
        verdict = self.verdict
        if verdict.photo is None:
            return
        if face:
            face = self.die.first_alike(face)
        # A misread face is a near miss. Any other was thrown again out of sight, and must not be learnt.
        if face == verdict.face or not (self.shown or face in verdict.guesses):
            face = None
        dice.learn(self.die, verdict.photo, face)
