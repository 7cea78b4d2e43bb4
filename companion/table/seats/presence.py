"""Which phones are connected. With no kiosk, a request for a seat must not wait for dead ones."""

import time
from collections.abc import Callable

GRACE_SECONDS = 60  # a phone whose screen has gone dark drops its link, but its player is still there
RELOAD_SECONDS = 5  # a page that is reloaded is back by then


class Presence:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.connected: frozenset[str] = frozenset()
        self.stranded: frozenset[str] = frozenset()  # seated phones that a change of address has cut off
        self._clock = clock
        self._started = clock()
        self._left: dict[str, float] = {}

    def update(self, tokens: frozenset[str]) -> None:
        now = self._clock()
        recent = {token: at for token, at in self._left.items() if now - at < GRACE_SECONDS}
        self._left = recent | dict.fromkeys(self.connected - tokens, now)
        self.connected = tokens

    def has_gone(self, token: str) -> bool:
        """Whether it was connected, and has not come straight back."""
        left = self._left.get(token)
        return token not in self.connected and left is not None and self._clock() - left >= RELOAD_SECONDS

    def seen_lately(self, token: str) -> bool:
        return token in self.connected or self._clock() - self._left.get(token, self._started) < GRACE_SECONDS
