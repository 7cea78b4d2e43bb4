"""The one door to the machine's backlight, network and power. It is shut unless kiosk.service opens it."""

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
    """Waits for it. It is never looked for on the PATH, so a fake root cannot reach the real one."""
    command = [str(root / "usr/bin/systemctl"), "--no-ask-password", *args]
    try:
        done = subprocess.run(command, capture_output=True, errors="replace", timeout=COMMAND_SECONDS)
    except (OSError, subprocess.TimeoutExpired) as error:
        raise Refusal("system.failed", cause=getattr(error, "strerror", "timed out")) from None
    if done.returncode:
        cause = done.stderr.strip().partition("\n")[0].rstrip(".")[:160]
        raise Refusal("system.failed", cause=cause or f"status {done.returncode}")
