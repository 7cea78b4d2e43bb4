"""Learns from a throw once a person has said which face it really showed."""

from typing import NamedTuple

from companion.camera.die.classifier import Classifier, Verdict
from companion.core import Die, Roll
from companion.play.moves import Move


class Throw(NamedTuple):
    die: Die
    verdict: Verdict
    after: Move | None  # the move whose prompt it answers; None on trial
    asked: bool  # the kiosk showed its picture to whoever answers

    def follow(self, classifier: Classifier, head: Move) -> None:
        """Learn from whatever a person answered, on any screen or pad, in place of the camera."""
        if not self.after:
            return
        move = next((move for move in head.back() if move.parent is self.after), None)
        if move and not move.played.by_app and isinstance(roll := move.actions[0], Roll):
            self.teach(classifier, roll.face)
        elif head is self.after:  # the answer was undone
            self.teach(classifier, None)

    def teach(self, classifier: Classifier, face: int | None) -> None:
        verdict = self.verdict
        if verdict.photo is None:
            return
        if face:
            face = self.die.first_alike(face)
        # If the camera misread, the true face is among its guesses. Any other answer probably comes
        # from a second throw outside the tray, and says nothing about this photo.
        if face == verdict.face or not (self.asked or face in verdict.guesses):
            face = None
        classifier.learn(self.die, verdict.photo, face)
