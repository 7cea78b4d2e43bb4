"""The thread behind a reader that the kiosk can set."""

import threading
from abc import ABC, abstractmethod
from typing import Self


class Worker(ABC):
    """The kiosk says what it wants and never waits. A thread, which runs inside `with`, sees to it."""

    def __init__(self, name: str) -> None:
        self._stopping = False
        self._woken = threading.Event()
        self._thread = threading.Thread(target=self._run, name=name)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._stopping = True
        self._wake()
        self._thread.join()

    @abstractmethod
    def _run(self) -> None:
        """Until `_stopping`."""

    def _wake(self) -> None:
        self._woken.set()

    def _sleep(self, seconds: float | None = None) -> None:
        self._woken.wait(seconds)
        self._woken.clear()
