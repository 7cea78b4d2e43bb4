"""How the kiosk sounds and looks. Each choice takes effect at once, and is kept for later games."""

from collections.abc import Callable
from functools import partial

from companion.kiosk.pages.menu.legibility import draw_furigana, draw_large_text
from companion.kiosk.pages.menu.volume import draw_voice, draw_volume
from companion.kiosk.pages.setup.sides import draw_flat_switch
from companion.kiosk.pages.setup.table_options import ROW, draw_option
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen

Row = tuple[float, Callable[[Painter, Rect, Host], None]]  # its height, and what draws it
SPACE = 6


def _draw_calm(p: Painter, rect: Rect, host: Host) -> None:
    w, press = host.words, partial(_switch_calm, host)
    draw_option(p, rect, "calm", host.timeline.calm, press, w("option.calm"), w("option.calm_sub"))


def _switch_calm(host: Host) -> None:
    host.timeline.calm = not host.timeline.calm
    host.device.files.save_setting("screen.calm", host.timeline.calm)


SOUND: list[Row] = [
    (ROW, draw_volume),
    (ROW, draw_voice),
]
DISPLAY: list[Row] = [
    (TOUCH, draw_large_text),
    (TOUCH, draw_furigana),
    (TOUCH, _draw_calm),
    (TOUCH, draw_flat_switch),
]


class SoundAndDisplayPage(Screen):
    def draw(self, p: Painter, area: Rect) -> None:
        _, body = self.page(p, area, self.w("menu.sound_and_display"))
        columns = (
            [(body, SOUND + DISPLAY)]
            if p.portrait
            else zip(body.grid(2, gap=14), (SOUND, DISPLAY), strict=True)
        )
        for column, rows in columns:
            cells = column.rows(*[height for height, _ in rows], None, gap=SPACE)
            for cell, (_, draw) in zip(cells, rows, strict=False):
                draw(p, cell, self.host)
