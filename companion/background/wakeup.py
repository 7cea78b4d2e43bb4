"""How the Table tells other threads to look at it again."""

import os
from contextlib import suppress


class WakeupPipe:
    """Becomes readable when the snapshot may have changed. Wait for it with `select` or an event loop.

    The Table runs no listener's code, so none can hold it up or break it.
    """

    def __init__(self) -> None:
        self._out, self._in = os.pipe()
        os.set_blocking(self._out, False)
        os.set_blocking(self._in, False)

    def fileno(self) -> int:
        return self._out

    def notify(self) -> None:
        with suppress(BlockingIOError):  # full of wake-ups that nobody has read
            os.write(self._in, b".")

    def clear(self) -> None:
        with suppress(BlockingIOError):
            os.read(self._out, 65536)

    def close(self) -> None:
        os.close(self._in)
        os.close(self._out)
