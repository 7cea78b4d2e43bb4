"""When a game was played, and for how long. A Pi has no battery, so its own date is often wrong."""

import time
from datetime import datetime, timedelta, timezone
from pathlib import Path

from msgspec import Struct

BREAK_SECONDS = 15 * 60  # a longer wait for a move is a break, and none of it counts as play
PLAUSIBLE = range(1_735_689_600, 2_997_993_600)  # 2025 to 2064, in seconds since 1970
RTC_SLACK_SECONDS = 60


def tick() -> int:
    """Whole seconds on the monotonic clock, so that the gaps between moves add up with no rounding."""
    return int(time.monotonic())


class Instant(Struct, frozen=True, omit_defaults=True):
    """A point in time, by the date if one could be trusted, and by the machine's uptime."""

    date: datetime | None = None
    boot: str = ""  # differs each time that a machine is switched on
    uptime: int = 0

    def since(self, other: "Instant") -> float | None:
        """In seconds. None if nothing can tell."""
        if self.date and other.date:
            return (self.date - other.date).total_seconds()
        return self.uptime - other.uptime if self.boot and self.boot == other.boot else None

    def dated_by(self, now: "Instant") -> datetime | None:
        """Its date, which a clock that was set later can still give."""
        seconds = now.since(self)
        return self.date or (
            None if seconds is None or not now.date else now.date - timedelta(seconds=seconds)
        )


class Clock:
    """Gives the machine's date if that can be trusted, or else a phone's."""

    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._is_pi = "Raspberry Pi" in self._read("proc/device-tree/model")
        self._heard: tuple[datetime, int] | None = None  # a phone's date, and the tick that it came at

    def hear(self, seconds: int, zone_minutes: int) -> None:
        """A phone's time since 1970, and how far its zone is ahead of UTC."""
        if seconds in PLAUSIBLE and abs(zone_minutes) < 24 * 60:
            zone = timezone(timedelta(minutes=zone_minutes))
            self._heard = (datetime.fromtimestamp(seconds, zone), tick())

    def date(self, seconds_ago: int = 0) -> datetime | None:
        now = int(time.time())
        if now in PLAUSIBLE and (not self._is_pi or self._was_set(now)):
            return datetime.fromtimestamp(now - seconds_ago).astimezone()
        if heard := self._heard:
            return heard[0] + timedelta(seconds=tick() - heard[1] - seconds_ago)
        return None

    def now(self) -> Instant:
        uptime = self._read("proc/uptime").partition(".")[0]  # unlike `tick`, it runs while a laptop sleeps
        boot = self._read("proc/sys/kernel/random/boot_id").strip()
        return Instant(self.date(), boot, int(uptime)) if uptime.isdigit() else Instant(self.date())

    def _was_set(self, now: int) -> bool:
        """By the network or a clock with a battery. Otherwise a Pi goes on from when it was switched off."""
        if (self._root / "run/systemd/timesync/synchronized").exists():
            return True
        rtc = self._read("sys/class/rtc/rtc0/since_epoch").strip()
        return rtc.isdigit() and abs(int(rtc) - now) < RTC_SLACK_SECONDS

    def _read(self, path: str) -> str:
        try:
            return (self._root / path).read_text(errors="replace")
        except OSError:
            return ""
