"""Keeps the kiosk in step with the camera."""

from companion.camera.status import MatQuestion, Question
from companion.kiosk.pages.camera.mat import mat_hint, mat_question
from companion.kiosk.pages.camera.mat_question import MatQuestionPage
from companion.kiosk.pages.camera.question import QuestionPage
from companion.kiosk.pages.camera.view import LivePage
from companion.kiosk.screen import Host
from companion.kiosk.shell.taps import DOUBLE_TAP_SECONDS, NEW_KEY_SECONDS
from companion.play.play import Play


def reaction_seconds(old: Play | None, play: Play) -> float:
    """For how long taps are ignored after a move from elsewhere.

    Whoever laid a card may be about to tap it too, and that tap must not answer the next prompt.
    """
    from_mat = old and old.head.prompt.kind != "roll" and play.recent_moves[0].played.source == "camera"
    return NEW_KEY_SECONDS if from_mat else DOUBLE_TAP_SECONDS


class CameraFollower:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._shown: object = None
        self._asked: Question | None = None
        self._asked_of_mat: MatQuestion | None = None
        self._reads = 0

    def turn_pages(self) -> None:
        """Open or close a question."""
        self._ask_about_die()
        self._ask_about_mat()

    def _ask_about_die(self) -> None:
        host, play = self._host, self._host.snapshot.play
        question = host.services.camera.status.question
        # The camera hears of an answer a frame late.
        if question and question.prompt not in (None, play and play.prompt_id):
            question = None
        if question is self._asked:
            return
        self._asked = question
        host.device.panel.wake()  # or the one tap would only light the screen
        if isinstance(host.pages.top, QuestionPage):
            host.back()
        if question:
            host.open(QuestionPage(host, question))

    def _ask_about_mat(self) -> None:
        """It waits while another page is open, which may be where the table is being put right."""
        host, question = self._host, mat_question(self._host)
        asking = isinstance(host.pages.top, MatQuestionPage)
        if question == self._asked_of_mat or (host.pages and not asking):
            return
        self._asked_of_mat = question
        host.device.panel.wake()
        if asking:
            host.back()
        if question:
            host.open(MatQuestionPage(host, question))

    def watch(self) -> object:
        """Returns what the screen now shows of the camera."""
        host, camera = self._host, self._host.services.camera
        page = host.pages.top if isinstance(host.pages.top, LivePage) else None
        for each in (camera, camera.mat):
            each.watched = page is not None and page.shows is each
        if (reads := camera.mat.status.reads) != self._reads:
            self._reads = reads
            host.device.speaker.play("card", 0)
            host.device.panel.wake()
        before, self._shown = self._shown, (camera.status, camera.mat.status) if page else mat_hint(host)
        if page and before != self._shown:
            host.device.panel.wake()  # a lesson goes by with no tap
        return self._shown
