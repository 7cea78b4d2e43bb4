"""Opens the window. Kivy makes it on import, so this must come first."""

import ctypes
import os
from pathlib import Path

from companion.core import Refusal
from companion.settings import Screen

TOUCH_PROVIDERS = {
    "mouse": ("mouse", "mouse,disable_multitouch"),  # with no desktop, device/touch.py adds the touches
    "mtdev": ("%(name)s", "probesysfs,provider=mtdev"),
    "hidinput": ("%(name)s", "probesysfs,provider=hidinput"),
}
ON_DISPLAY = 0x1FFF0000  # SDL_WINDOWPOS_UNDEFINED_DISPLAY, plus the display's number


def open_window(screen: Screen, where: tuple[int, int] | None = None) -> bool:
    """False when there is no screen. A video driver that was asked for and fails is an error.

    With no desktop, `where` is the number of a graphics card, and that of a display on it.
    """
    asked = os.environ.get("SDL_VIDEODRIVER")
    driver = asked or find_driver()
    if not driver:
        return False
    # Left to choose, SDL would fall back on an invisible window and look healthy.
    os.environ["SDL_VIDEODRIVER"] = driver
    _configure(screen, driver.lower())
    if where and "SDL_KMSDRM_DEVICE_INDEX" not in os.environ:
        _place(*where)
    from kivy.core.window import Window

    if Window is not None:
        Window.flip()  # KMSDRM loses the first frame, and the kiosk draws no second until something changes
        if driver.lower() == "kmsdrm" and screen.touch == "mouse":
            from companion.kiosk.pages.device.touch import TouchForwarder

            Window._win = TouchForwarder(Window, screen.touch_axes)
    elif asked:
        raise Refusal("cli.no_window", driver=asked)
    return Window is not None


def find_driver(root: Path = Path("/")) -> str | None:
    if os.environ.get("DISPLAY"):
        return "x11"
    return "kmsdrm" if has_panel(root) else None


def has_panel(root: Path) -> bool:
    connectors = root.glob("sys/class/drm/card*-*/status")
    return any(status.read_text().strip() == "connected" for status in connectors)


def x11_size() -> str | None:
    try:
        x11 = ctypes.CDLL("libX11.so.6")
    except OSError:
        return None
    x11.XOpenDisplay.restype = ctypes.c_void_p
    display = ctypes.c_void_p(x11.XOpenDisplay(None))
    # It is left open: an X server may reset when its last client goes.
    return f"{x11.XDisplayWidth(display, 0)}x{x11.XDisplayHeight(display, 0)}" if display else None


def _configure(screen: Screen, driver: str) -> None:
    from kivy.config import Config

    # With no window manager, X11 ignores "full screen", so the window must start at full size.
    width, height = (screen.size or (driver == "x11" and x11_size()) or "800x480").split("x")
    console, offscreen = driver == "kmsdrm", driver == "offscreen"
    graphics = {
        "width": width,
        "height": height,
        "fullscreen": "0" if screen.size or offscreen else "auto",
        "multisamples": 0,  # see batch.py
        "rotation": screen.rotation,
        "show_cursor": int(not console),
        "vsync": "1" if console else "",  # a Pi 4 or 5 garbles the picture without it
    }
    Config.setall("graphics", graphics)
    Config.set("kivy", "exit_on_escape", "0")
    # Kivy's default is two providers, which deliver one touch twice.
    for provider in Config.options("input"):
        Config.remove_option("input", provider)
    Config.set("input", *TOUCH_PROVIDERS[screen.touch])


def _place(card: int, display: int) -> None:
    from kivy.config import Config

    os.environ["SDL_KMSDRM_DEVICE_INDEX"] = str(card)
    if display:
        position = ON_DISPLAY + display
        Config.setall("graphics", {"position": "custom", "left": position, "top": position})
