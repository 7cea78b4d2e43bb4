"""The app controls the backlight, network and power only when kiosk.service sets COMPANION_APPLIANCE."""

import os
import subprocess
from pathlib import Path

from companion.core import Refusal

VARIABLE = "COMPANION_APPLIANCE"
COMMAND_SECONDS = 60


def appliance_root() -> Path | None:
    """The root of the machine that the app may control: `/` on an installed Pi, a fake one in tests."""
    root = os.environ.get(VARIABLE)
    return Path(root) if root else None


def systemctl(root: Path, *args: str) -> None:
    """Run systemctl and wait. It is taken from `root`, not the PATH, so tests never run the real one."""
    command = [str(root / "usr/bin/systemctl"), "--no-ask-password", *args]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=COMMAND_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Refusal("system.failed", cause=getattr(error, "strerror", "timed out")) from None
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0].rstrip(".")[:160]
        raise Refusal("system.failed", cause=cause or f"status {done.returncode}")
