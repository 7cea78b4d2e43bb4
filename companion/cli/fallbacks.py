"""What the start does when a setting cannot be used: a dark kiosk could not say what is wrong."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import product
from pathlib import Path

from msgspec.structs import replace

from companion import settings as settings_file
from companion.cli.services import listen
from companion.cli.terminal import warn
from companion.core import Message, Refusal
from companion.kiosk import display
from companion.settings import Phones, Screen, Settings
from companion.system.appliance import appliance_root
from companion.system.boot import boot_file
from companion.system.screens import choose_display, diagonal_inches
from companion.typeset.fonts import find_font

DEFAULT_HOST = Phones().host


def read_settings(data: Path, config: Path | None) -> tuple[Path, Settings, Message | None]:
    """On an installed Pi, the boot partition's file has the last word. A broken file is left out."""
    path, settings, fault = config or settings_file.file_in(data), Settings(), None
    if config and not settings_file.exists(config):
        settings_file.load(path)  # a mistyped flag, which is refused
    try:
        if settings_file.exists(path):
            settings = settings_file.load(path)
    except Refusal as refusal:
        fault = Message("system.defaults", {"fault": refusal.message})
    try:
        if (root := appliance_root()) and (boot := boot_file(root)):
            settings = settings_file.load(boot, over=settings)
    except Refusal as refusal:
        fault = fault or Message("system.bad_boot_file", {"fault": refusal.message})
    return path, settings, fault


def video_driver(root: Path) -> str | None:
    return os.environ.get("SDL_VIDEODRIVER", "").lower() or display.find_driver(root)


def open_window(screen: Screen) -> bool:
    root = appliance_root() or Path("/")
    chosen = choose_display(root, screen.display) if video_driver(root) == "kmsdrm" else None
    return display.open_window(screen, (chosen.card, chosen.place) if chosen else None)


def with_display_size(settings: Settings) -> Settings:
    """A window that does not fill the display has no known size."""
    screen = settings.screen
    if screen.inches or screen.size:
        return settings
    inches = diagonal_inches(appliance_root() or Path("/"), screen.display)
    return replace(settings, screen=replace(screen, inches=inches))


@contextmanager
def refusal_on_screen(unattended: bool, settings: Settings) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if not unattended:
            raise
        from companion.kiosk.pages.device.halt import show_halt

        warn(refusal.message)
        show_halt(refusal.message, settings.screen.font)
        sys.exit(1)


def nearest_free(asked: Phones, any_host: bool, any_port: bool) -> tuple[Phones, Message | None]:
    """Where to serve phones, and the fault if that is not where the settings say."""
    hosts = (asked.host, DEFAULT_HOST) if any_host else (asked.host,)
    for host, port in product(hosts, (asked.port, 0) if any_port else (asked.port,)):
        with suppress(Refusal), listen(phones := replace(asked, host=host, port=port)):
            if phones == asked:
                break
            key = "system.other_port" if host == asked.host else "system.other_host"
            return phones, warn(Message(key, {"host": asked.host, "port": asked.port}))
    return asked, None


def with_usable_font(settings: Settings, has_window: Callable[[], bool]) -> tuple[Settings, Message | None]:
    """The standard font stands in for one that the settings name. A kiosk cannot do without that one."""
    try:
        find_font(settings.screen.font)
    except Refusal as refusal:
        if has_window():
            find_font(None)
        return replace(settings, screen=replace(settings.screen, font=None)), warn(refusal.message)
    return settings, None
