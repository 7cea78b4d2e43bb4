"""Handles each frame of the mat: reads it, and sends the game what counts."""

from pathlib import Path

from companion.art.pieces import Piece, Pieces
from companion.camera.images import Image
from companion.camera.mat import pictures
from companion.camera.mat.discards import Discards
from companion.camera.mat.judge import Due, Finding, Judge
from companion.camera.mat.reader import PieceReader
from companion.camera.mat.sightings import Seen
from companion.camera.mat.tracker import DIALS, Look
from companion.camera.status import SOURCE, MatStatus, Picture
from companion.core import Message, Refusal
from companion.core.registry import has_part, load_part
from companion.dice.router import RollRouter
from companion.play.play import Play
from companion.table.commands import Announce, Answer

LOST_SECONDS = 2.0  # hands hide the mat's corners for less


class MatPipeline:
    def __init__(self, router: RollRouter, folder: Path) -> None:
        self.status = MatStatus()
        self.picture: Picture | None = None  # only for the set-up page
        self.found = False  # this game's mat has been seen lately. If not, the table may well have none.
        self._router = router
        self._discards = Discards(folder / "discards.json")
        self._snapshot = router.table.snapshot
        self._kit: _Kit | None = None
        self._watched = False
        self._finding = Finding()
        self._lost_at: float | None = None

    @property
    def bidding(self) -> bool:
        """Then no picture may show a dial."""
        due = self._kit and Due.of(self._snapshot, self._kit.pieces)
        return bool(due and due.place == DIALS)

    def follow_game(self, watched: bool) -> bool:
        """Catch up with the game. Returns whether a read or the set-up page is waiting for the camera."""
        snapshot = self._snapshot = self._router.table.snapshot
        play, self._watched = snapshot.play, watched
        if not play or not has_part(play.game.name, "pieces"):
            self._kit, self.status = None, MatStatus()
            return False
        if not self._kit or not self._kit.suits(play):
            self._kit, self.found = _Kit(play, self._discards), False
        judge, before = self._kit.judge, self._kit.judge.due
        judge.expect(None if watched or self._router.trying else Due.of(snapshot, self._kit.pieces))
        if not watched:
            self.picture = None
            if not (before and judge.due and before.play.prompt_id == play.prompt_id):
                self._clear()
        return watched or judge.due is not None

    def reset(self) -> None:
        """The pictures have stopped, so anything may happen unseen."""
        if self._kit:
            self._kit.judge.expect(None)
        self._clear()

    def see(self, frame: Image, now: float) -> None:
        """Call `follow_game` first: the frame answers the prompt that stood then."""
        kit = self._kit
        if not kit or not (self._watched or kit.judge.due):
            return
        seen = kit.reader.read(frame)
        if look := Look.of(seen, kit.pieces.mat):
            self.found, self._lost_at = True, None
            self._act_on(kit.judge.see(look, now))
        elif self._lost_at is None:
            self._lost_at = now
        elif self.found and not self._watched and now - self._lost_at > LOST_SECONDS:
            self.found, lost = False, Message("mat.problem.lost")  # said once: it may have been put away
            self._act_on(Finding(hint=lost, problem=lost))
        if self._watched:
            self._show(frame, seen, kit.pieces)

    def _clear(self) -> None:
        self._finding, self._lost_at, self.status = Finding(), None, MatStatus(reads=self.status.reads)

    def _act_on(self, finding: Finding) -> None:
        before, self._finding = self._finding, finding
        reads, play = self.status.reads + (finding.cards > before.cards), self._snapshot.play
        assert play
        if finding.actions and finding != before:
            reads += self._send(Answer(play.prompt_id, finding.actions, source=SOURCE))
        if finding.problem and finding.problem != before.problem:
            if self._snapshot.headless:
                self._router.table.do(Announce(finding.problem))
            elif not finding.question:
                self._router.notice = finding.problem
        self.status = MatStatus(
            prompt=play.prompt_id, hint=finding.hint, question=finding.question, reads=reads
        )

    def _send(self, answer: Answer) -> bool:
        """Returns whether it was taken and the prompt still stands, as after some of the bids."""
        table = self._router.table
        try:
            play = table.do(answer).play
        except Refusal as refusal:
            if table.snapshot is self._snapshot:  # else a tap came first, which is no fault
                self._router.notice = refusal.message
            return False
        return play is not None and play.prompt_id == answer.prompt

    def _show(self, frame: Image, seen: Seen, pieces: Pieces) -> None:
        bidding, mat = self.bidding, pieces.mat
        flaw = pictures.flaw(frame, seen, mat)
        look = Look.of(seen, mat)
        placed = [each.what for each in look.lying] if look else []
        cards, dials = [], []
        for what, _ in seen.sightings:
            if isinstance(what, Piece):
                cards.append((f"{what.kind}.{what.card}", what in placed))
            else:
                dials.append((what.mark, () if bidding else what.amounts))
        self.picture = pictures.preview(frame, seen, mat, hide_dials=bidding)
        self.status = MatStatus(
            fault=Message(f"mat.flaw.{flaw}") if flaw else None,
            reads=self.status.reads,
            cards=tuple(sorted(set(cards), key=lambda card: (not card[1], card[0]))),
            dials=tuple(sorted(dials)),
        )


class _Kit:
    """One edition's pieces. It outlasts a rematch, and so remembers the last game's cards left lying."""

    def __init__(self, play: Play, discards: Discards) -> None:
        self._edition = play.setup.edition
        self.pieces = load_part(play.game.name, "pieces", Pieces)
        self.reader = PieceReader(self.pieces, self._edition)
        self.judge = Judge(self.pieces, discards)

    def suits(self, play: Play) -> bool:
        if play.setup.edition is not self._edition and play.setup.edition == self._edition:
            self._edition = play.setup.edition  # comparing editions is too slow for every frame
        return play.setup.edition is self._edition
