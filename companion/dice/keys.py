"""Turns scans of bouncing keys into presses, as firmware/keys.py does on the Pico."""

from companion.dice.router import Reading

SCAN_SECONDS = 0.005
STEADY_SCANS = 6  # gpiozero's own `bounce_time` drops short presses
HOLD_SCANS = 200
STUCK_SCANS = 2000


class Keys:
    def __init__(self) -> None:
        self._down: list[Reading] = []
        self._scans = 0
        self._armed = False  # a press counts only after every key has been up

    @property
    def at_rest(self) -> bool:
        return not self._down and self._scans >= STEADY_SCANS

    @property
    def stuck(self) -> list[Reading]:
        return self._down if self._scans >= STUCK_SCANS else []

    def feed(self, down: list[Reading]) -> Reading | None:
        """Takes the keys that are down in one scan. Returns the one that is now pressed, if any."""
        self._scans = self._scans + 1 if down == self._down else 1
        self._down = down
        if len(down) > 1:
            self._armed = False
        elif not down:
            self._armed |= self.at_rest
        elif self._armed and self._scans >= (HOLD_SCANS if down[0] == "undo" else STEADY_SCANS):
            self._armed = False
            return down[0]
        return None
