"""Which display is drawn on, and how touches arrive with no desktop. tests/vm does both on a real kernel."""

import ctypes
import struct

import pytest

from companion.system.screens import choose_display, touchscreens
from tests.system.pi import FakePi

PI_5 = ("card0-HDMI-A-1", "card0-HDMI-A-2", "card2-DSI-2")
PI_4 = ("card1-HDMI-A-1", "card1-HDMI-A-2", "card1-DSI-1")
I2C, USB = "0018", "0003"
TOUCH_KEY = "400 0 0 0 0 0"
FINGER_DOWN, FINGER_UP = 0x700, 0x701


def with_input(root, bus, properties="2", axes="3", keys=TOUCH_KEY):
    files = {"id/bustype": bus, "properties": properties, "capabilities/abs": axes, "capabilities/key": keys}
    return FakePi(root, {f"sys/class/input/event3/device/{name}": text for name, text in files.items()})


@pytest.mark.parametrize(
    ("connectors", "bus", "wanted", "chosen"),
    [
        (PI_5, I2C, "auto", ("DSI-2", 2, 0)),
        (PI_5, USB, "auto", ("HDMI-A-2", 0, 0)),
        (PI_5, None, "auto", ("DSI-2", 2, 0)),
        (PI_4, I2C, "auto", ("DSI-1", 1, 1)),
        (PI_4, I2C, "hdmi-a-2", ("HDMI-A-2", 1, 0)),
        (PI_4, I2C, "HDMI-A-1", ("DSI-1", 1, 1)),
        (PI_4[:2], I2C, "auto", ("HDMI-A-2", 1, 0)),
    ],
)
def test_the_connected_display_with_the_touchscreen_is_chosen(tmp_path, connectors, bus, wanted, chosen):
    pi = with_input(tmp_path, bus) if bus else FakePi(tmp_path, {})
    for name in connectors:
        pi.write(f"sys/class/drm/{name}/status", "disconnected\n" if name.endswith("A-1") else "connected\n")
    assert choose_display(tmp_path, wanted)[:3] == chosen


@pytest.mark.parametrize(
    ("properties", "axes", "keys", "multi_touch"),
    [
        ("2", "260800000000003", TOUCH_KEY, [True]),
        ("0", "1000003", TOUCH_KEY, [False]),  # a resistive panel
        ("5", "260800000000003", "e520 10000 0 0 0 0", []),  # a touchpad
        ("0", "0", "1f0000 0 0 0 0", []),  # a mouse
    ],
)
def test_a_touchscreen_is_known_by_what_it_can_do(tmp_path, properties, axes, keys, multi_touch):
    with_input(tmp_path, USB, properties, axes, keys)
    assert [each.multi_touch for each in touchscreens(tmp_path)] == multi_touch


@pytest.mark.parametrize(
    ("axes", "reported"),
    [
        ((), lambda x, y: (x, y)),
        (("mirror_y",), lambda x, y: (x, 1 - y)),
        (("swap", "mirror_x"), lambda x, y: (y, 1 - x)),
    ],
)
def test_a_touch_from_sdl_presses_its_key(ui, monkeypatch, axes, reported):
    from kivy.base import EventLoop
    from kivy.core.window import _window_sdl2

    from companion.kiosk.pages.device.touch import TouchForwarder

    def touch(name):
        (x, y), (width, height) = ui.keys[name].center, ui.window.size
        ui.now += 1
        for kind in (FINGER_DOWN, FINGER_UP):
            event = struct.pack("IIqq5f", kind, 0, 1, 0, *reported(x / width, 1 - y / height), 0, 0, 1)
            ctypes.CDLL(_window_sdl2.__file__).SDL_PushEvent(event.ljust(56, b"\0"))
        ui.window.mainloop()
        EventLoop.dispatch_input()
        return len(ui.kiosk.pages)

    assert touch("device") == 1  # Kivy by itself drops it
    monkeypatch.setattr(ui.window, "_win", TouchForwarder(ui.window, axes))
    assert touch("device") == 2
