"""The rules, a step at a time. It opens at the current one."""

from functools import partial

from companion.kiosk import theme
from companion.kiosk.paint import CHOSEN, Look, Painter, Span
from companion.kiosk.rect import Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.kiosk.theme import Colour
from companion.text.words import catalogue

SIZES = range(20, 11, -1)
LEADING = 1.35


class HelpPage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._step = self.play.head.prompt.kind

    def draw(self, p: Painter, area: Rect) -> None:
        setup, w = self.play.setup, self.w
        _, body = self.page(p, area, w("help.title", game=w(f"{setup.game}.title")))
        prefix = f"{setup.game}.help."
        steps = {
            key.removeprefix(prefix): w(key, edition=setup.edition).split("\n")
            for key in catalogue(setup.game)
            if key.startswith(prefix)
        }
        tabs, sheet = body.rows(stack(3), None, gap=6) if p.portrait else body.cols(170, None, gap=6)
        for cell, (step, (title, *_)) in zip(
            tabs.grid(len(steps), 3 if p.portrait else 1), steps.items(), strict=True
        ):
            look = CHOSEN if step == self._step else Look(theme.PANEL)
            p.key(cell, f"step.{step}", title, partial(setattr, self, "_step", step), look=look, size=16)
        points = [(point, theme.TEXT) for point in steps[self._step][1:]]
        points += [
            (w(f"{setup.game}.option.{name}_help", edition=setup.edition), theme.GOLD)
            for name in self._house_rules()
        ]
        p.box(sheet, theme.PANEL, 10)
        _draw_points(p, sheet.inset(16, 14), points)

    def _house_rules(self) -> list[str]:
        options = self.play.setup.options
        usual = type(options)()
        return [name for name in options.__struct_fields__ if getattr(options, name) != getattr(usual, name)]


def _draw_points(p: Painter, rect: Rect, points: list[tuple[str, Colour]]) -> None:
    """In the largest size at which all fit, with half a line between them."""
    bullets, column = rect.cols(12, None, gap=8)
    for size in SIZES:
        wrapped = [p.lines(Span(text), size, column.w) for text, _ in points]
        height = size * LEADING
        if (sum(len(lines) + 0.5 for lines in wrapped) - 0.5) * height <= rect.h:
            break
    y = rect.y
    for lines, (_, colour) in zip(wrapped, points, strict=True):
        p.disc(bullets.centre[0], y + height / 2, 3.5, theme.GOLD)
        for line in lines:
            p.text(column._replace(y=y, h=height), line, size, colour)
            y += height
        y += height / 2
