"""The backlight of a DSI display. HDMI displays have none that the Pi can set."""

from pathlib import Path


def find_backlight(root: Path) -> Path | None:
    return min(root.glob("sys/class/backlight/*/brightness"), default=None)


def set_backlight(root: Path, percent: int) -> bool:
    """Returns False if it cannot be dimmed. It is never set to zero, or the kiosk would seem to be off."""
    if not (file := find_backlight(root)):
        return False
    try:
        most = int(file.with_name("max_brightness").read_text())
        file.write_text(str(max(1, round(most * percent / 100))))
    except (OSError, ValueError):
        return False
    return most > 1  # some are only on or off
