"""The turn timer on the board: a line along the screen's top edge, and a key with the time left."""

from functools import partial

from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, Look, Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host
from companion.table.commands import PauseTimer
from companion.table.people.wording import minutes_and_seconds

WIDTH = 76


def draw_timer(p: Painter, rect: Rect, host: Host) -> Rect:
    """Returns what is left of `rect`. Its room is kept between turns, so that nothing beside it moves."""
    play, timer, w = host.snapshot.play, host.snapshot.timer, host.words
    if not play or play.over or play.table_options.timer == "off":
        return rect
    key, rest = rect.cols(WIDTH, None)
    if timer and host.live is host:
        left, paused = timer.left, timer.paused
        colour = theme.MUTED if paused else theme.GOOD if left > timer.seconds / 5 else theme.GOLD
        p.box(p.area._replace(w=p.area.w * (left / timer.seconds or 1), h=4), colour, 0)
        hint = w("timer.resume" if paused else "timer.pause" if left else "timer.up")
        press, look = (
            partial(host.send, PauseTimer(not paused)),
            CHOSEN if paused else Look(theme.PANEL, colour),
        )
        p.key(key, "timer", minutes_and_seconds(left), press, hint, look, 20)
    return rest
