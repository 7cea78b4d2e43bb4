"""The turn timer on the board: a line along the screen's top edge, and the time left, which pauses it."""

from functools import partial

from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host
from companion.table.commands import PauseTimer
from companion.table.people.wording import minutes_and_seconds


def draw_timer(p: Painter, rect: Rect, key: Rect, host: Host) -> bool:
    """The time goes in `rect`, and a tap on `key` pauses it. False if there is none to show."""
    timer, w = host.snapshot.timer, host.words
    if not timer or host.live is not host:
        return False
    left, paused = timer.left, timer.paused is not None
    colour = theme.MUTED if paused else theme.GOOD if left > timer.seconds / 5 else theme.GOLD
    p.box(p.area._replace(w=p.area.w * (left / timer.seconds or 1), h=4), colour, 0)
    icon, words = rect.cols(12, None, gap=6)
    x, y, width, height = icon = icon.middle(12, 13)
    if paused:
        p.polygon(((x, y), (x + width, y + height / 2), (x, y + height)), theme.TEXT)
    else:
        for bar in icon.grid(2, gap=4):
            p.box(bar, theme.TEXT, 0)
    text = w("timer.paused") if paused else minutes_and_seconds(left) if left else w("timer.up")
    p.text(words, text, 17, colour, bold=True)
    p.touch(key, "timer", partial(host.send, PauseTimer(not paused)))
    return True
