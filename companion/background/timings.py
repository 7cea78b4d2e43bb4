"""How long things take in real play. We have no Pi to measure, so its owner's report tells us."""

from collections import deque
from typing import Literal, get_args

Timed = Literal["tap", "commit", "speech"]
KEPT = 1000  # of each kind, the latest


class Timings:
    """For any thread."""

    def __init__(self) -> None:
        self._seen: dict[Timed, deque[int]] = {kind: deque(maxlen=KEPT) for kind in get_args(Timed)}

    def add(self, kind: Timed, seconds: float) -> None:
        self._seen[kind].append(round(1000 * seconds))

    def milliseconds(self) -> dict[Timed, list[int]]:
        return {kind: list(seen.copy()) for kind, seen in self._seen.items()}
