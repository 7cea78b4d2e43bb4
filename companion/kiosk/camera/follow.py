"""Keeps the kiosk in step with the camera."""

from companion.kiosk.camera.interfaces import CameraStatus, Question
from companion.kiosk.camera.question import QuestionPage
from companion.kiosk.camera.view import LivePage
from companion.kiosk.screen import Host


class CameraFollower:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._status: CameraStatus | None = None
        self._asked: Question | None = None

    def turn_pages(self) -> bool:
        """Open or close the question. Returns whether it did."""
        host, play = self._host, self._host.snapshot.play
        question = host.services.camera.status.question
        # The camera hears of an answer a frame late.
        if question and question.prompt not in (None, play and play.prompt_id):
            question = None
        if question is self._asked:
            return False
        self._asked = question
        host.panel.wake()  # or the one tap would only light the screen
        if host.pages and isinstance(host.pages[-1], QuestionPage):
            host.back()
        if question:
            host.open(QuestionPage(host, question))
        return True

    def refresh(self) -> bool:
        """Returns whether the top page must be painted again."""
        camera, pages = self._host.services.camera, self._host.pages
        page = pages[-1] if pages and isinstance(pages[-1], LivePage) else None
        camera.watched = page is not None
        before, self._status = self._status, camera.status
        if page and before is not self._status:
            self._host.panel.wake()  # a lesson goes by with no tap
        return isinstance(page, LivePage) and (page.refresh() or before is not self._status)
