"""The lines that a serial reader sends. docs/developing/serial-protocol.md describes the protocol."""

import re
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

LONGEST_LINE = 128
STALE_SECONDS = 5.0  # a line left unfinished this long is not the start of what comes next
TEXT = bytes(range(32, 127)) + b"\t\r\n"
# Random bytes spell a lone digit about twice in a megabyte, so we drop those during noise.
NOISE_BYTES = 16
NOISE_SECONDS = 0.25


class Line(NamedTuple):
    verb: Literal["hello", "face", "roll", "undo"]
    face: int | None = None
    name: str = ""


def parse(raw: bytes) -> Line | None:
    text = raw.decode("ascii", "replace").strip(" \t")
    if found := re.fullmatch(r"(?i)(?:FACE[ \t]+)?(-?[0-9]+)", text):
        return Line("face", face=int(found[1]))
    if found := re.fullmatch(r"(?i)HELLO[ \t]+([!-~]+[ \t]+[!-~][ -~]*)", text):
        return Line("hello", name=found[1])
    return {"ROLL": Line("roll"), "UNDO": Line("undo")}.get(text.upper())


class LineSplitter:
    """Cuts a stream of bytes into lines, and counts those that it drops."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.dropped = 0
        self._clock = clock
        self._start = b""
        self._spoiled = False  # this line's start is lost, so its end could pass for another line
        self._noise = 0
        self._fed_at = self._noise_at = clock()

    def feed(self, data: bytes) -> Iterator[Line]:
        now = self._clock()
        self._spoiled |= bool(self._start.strip()) and now - self._fed_at > STALE_SECONDS
        self._fed_at = now
        noisy = self._is_noisy(data, now)
        *ended, rest = re.split(rb"[\r\n]", self._start + data)
        for raw in ended:
            spoiled, self._spoiled = self._spoiled or len(raw) > LONGEST_LINE, False
            if not spoiled and not (noisy and raw.strip().isdigit()) and (line := parse(raw)):
                yield line
            elif spoiled or raw.strip():
                self.dropped += 1
        self._spoiled |= len(rest) > LONGEST_LINE
        self._start = b"" if self._spoiled else rest

    def discard(self, data: bytes) -> None:
        """Drop these bytes, and the rest of any line that they begin."""
        stale = sum(1 for _ in self.feed(data))
        self.dropped += stale
        self._spoiled |= bool(self._start)

    def _is_noisy(self, data: bytes, now: float) -> bool:
        if now - self._noise_at > NOISE_SECONDS:
            self._noise = 0
        if noise := len(data.translate(None, TEXT)):
            self._noise, self._noise_at = self._noise + noise, now
        return self._noise > NOISE_BYTES


class RateLimit:
    """Tells when something happens more often than a hand could do it."""

    def __init__(self, most: int, seconds: float) -> None:
        self._times = deque([float("-inf")] * most, most)
        self._seconds = seconds

    def exceeded(self) -> bool:
        """Count one more. Those over the limit count too, so a flood is refused until it ends."""
        earliest, now = self._times[0], time.monotonic()
        self._times.append(now)
        return now - earliest < self._seconds
