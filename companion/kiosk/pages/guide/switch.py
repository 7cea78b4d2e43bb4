"""The switch for a guided game, which set-up and the menu both show."""

from functools import partial

from msgspec.structs import replace

from companion.core import TableOptions
from companion.kiosk.pages.setup.table_options import Change, draw_option
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import Rect
from companion.text import Words


def draw_guide_switch(p: Painter, rect: Rect, w: Words, now: TableOptions, change: Change) -> None:
    press = partial(change, replace(now, guided=not now.guided))
    draw_option(p, rect, "guided", now.guided, press, w("guide.switch"), w("guide.switch_sub"))
