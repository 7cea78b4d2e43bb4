"""`python -m tests.kiosk.watched ARGS` is the real command, and also tells a test what its screen shows.

The test listens at the socket in $WATCHER. It sends a screenshot's path, or None, and gets a `Frame`.
"""

import os
from functools import partial
from multiprocessing.connection import Client
from typing import NamedTuple
from unittest.mock import patch

from PIL import ImageGrab

from tests.kiosk.ink import unseen_lines


class Frame(NamedTuple):
    keys: dict[str, tuple[int, int]]  # their centres on the display
    texts: list[str]
    unseen: list[str]
    cut: list[str]


def look(kiosk, path):
    """The pixels are the X server's, with every animation at its end."""
    from kivy.core.window import Window
    from kivy.graphics.opengl import glFinish

    from companion.kiosk import app
    from companion.kiosk.render.painter import Painter

    def picture():
        kiosk.stage.glow.a = 0
        with patch.object(app, "Painter", lambda w, h, font, _, style: Painter(w, h, font, style=style)):
            kiosk.repaint()
        Window.dispatch("on_draw")
        Window.flip()
        glFinish()
        grabbed = ImageGrab.grab().convert("RGB")
        if path:
            grabbed.save(path, compress_level=1)
        return grabbed

    kiosk.tick()
    unseen, p = unseen_lines(picture), kiosk.painter
    keys = {key.name: (int(key.center_x), int(kiosk.height - key.center_y)) for key in kiosk.children}
    kiosk.repaint()
    return keys, p.texts, unseen, p.cut


def watch(open_window, *args):
    opened = open_window(*args)
    from kivy.clock import Clock
    from kivy.core.window import Window

    test = Client(os.environ["WATCHER"])

    def answer(_):
        if not Window.children[0].busy and test.poll():
            test.send(look(Window.children[0], test.recv()))

    Clock.schedule_interval(answer, 0.02)
    return opened


if __name__ == "__main__":
    import runpy

    from companion.kiosk import display

    display.open_window = partial(watch, display.open_window)
    runpy.run_module("companion", run_name="__main__")
