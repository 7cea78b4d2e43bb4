"""The switches for large text and for furigana."""

from companion.kiosk.pages.setup.table_options import draw_option
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host


def draw_large_text(p: Painter, rect: Rect, host: Host) -> None:
    w, panel = host.words, host.device.panel

    def switch() -> None:
        panel.style = panel.style._replace(large=not panel.style.large)
        host.device.files.save_setting("screen.large_text", panel.style.large)

    draw_option(p, rect, "large_text", p.large, switch, w("option.large_text"), w("option.large_text_sub"))


def draw_furigana(p: Painter, rect: Rect, host: Host) -> None:
    w, panel = host.words, host.device.panel

    def switch() -> None:
        panel.furigana = not panel.furigana
        host.device.files.save_setting("screen.furigana", panel.furigana)

    draw_option(p, rect, "furigana", panel.furigana, switch, w("option.furigana"), w("option.furigana_sub"))
