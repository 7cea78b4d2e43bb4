"""Switching the components of the pad that is wired to the Pi, and seeing their pins."""

from functools import partial

from msgspec.structs import asdict

from companion.kiosk.board.pads import draw_switch
from companion.kiosk.pages.dice.status import Status
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen
from companion.settings import COMPONENTS, Component, Gpio

COLOURS = dict(zip(COMPONENTS, (theme.BLUE, theme.GOOD, theme.ORANGE, theme.GOLD, theme.PINK), strict=True))
# The Pi's header as it lies on the board, by BCM number. The other pins are power and ground.
HEADER = (
    *(None, None, None, 14, 15, 18, None, 23, 24, None, 25, 8, 7, 1, None, 12, None, 16, 20, 21),
    *(None, 2, 3, 4, None, 17, 27, 22, None, 10, 9, 11, None, 0, 5, 6, 13, 19, 26, None),
)
FIRST_PIN = 20  # in HEADER


class GpioPage(Screen):
    @property
    def _gpio(self) -> Gpio:
        return self.host.services.wired.gpio

    def draw(self, p: Painter, area: Rect) -> None:
        w, sources = self.w, self.host.services.router.sources
        _, body = self.page(p, area, w("dice.gpio.title"))
        main, header = body.cols(None, 80, gap=6) if p.portrait else body.rows(None, 112, gap=6)
        components, panel = main.rows(None, 300, gap=6) if p.portrait else main.cols(None, 370, gap=6)
        for row, component in zip(components.grid(len(COMPONENTS), 1), COMPONENTS, strict=True):
            self._component(p, row, component)
        p.box(panel, theme.PANEL, 10)
        status, hint = panel.inset(12, 10).rows(None, 110 if p.portrait else 62, gap=6)
        source = next((each for each in sources if each.kind == "gpio"), None)
        Status("gpio", w("dice.gpio.name"), source).draw(p, status, w)
        if p.portrait:
            hint, caption = hint.rows(None, 40)
        else:
            caption = header.inset(6).rows(None, 20)[1]
        p.paragraph(hint, w("dice.gpio.hint"), 14, theme.MUTED)
        self._header(p, header)
        p.paragraph(caption, w("dice.gpio.header"), 14, theme.MUTED, "left" if p.portrait else "centre")

    def _component(self, p: Painter, rect: Rect, component: Component) -> None:
        w, on = self.w, self._gpio.uses(component)
        room = draw_switch(p, rect, f"component.{component}", on, partial(self._switch, component, not on))
        dot, words = room.cols(14, None, gap=10)
        p.disc(*dot.centre, 7, COLOURS[component] if on else theme.LINE)
        name, pins = words.rows(24, None, gap=0)
        p.text(name, w(f"dice.gpio.part.{component}"), 18, theme.TEXT if on else theme.MUTED, bold=True)
        wiring = self._gpio.wiring(component)
        said = (
            w("dice.gpio.matrix", **wiring)
            if component == "keys"
            else w("dice.gpio.pin", pin=wiring[component])
        )
        p.text(pins, said, 14, theme.MUTED)

    def _header(self, p: Painter, rect: Rect) -> None:
        gpio = self._gpio
        wired = {
            pin: component
            for component in COMPONENTS
            if gpio.uses(component)
            for pin in sum(gpio.wiring(component).values(), ())
        }
        p.box(rect, theme.SUNKEN, 10)
        strip = rect.inset(6) if p.portrait else rect.inset(6).rows(None, 20)[0]
        side = min(max(strip.w, strip.h) / 20, min(strip.w, strip.h) / 2)
        if p.portrait:  # a quarter turn, with pin 1 at the top left: across, the numbers would not fit
            turned = strip.middle(2 * side, 20 * side).grid(len(HEADER), 2, gap=0)
            cells = turned[1::2] + turned[::2]
        else:
            cells = strip.middle(20 * side, 2 * side).grid(len(HEADER), 20, gap=0)
        p.box(cells[FIRST_PIN].middle(side / 2, side / 2), theme.LINE, 0)
        for cell, pin in zip(cells, HEADER, strict=True):
            if pin in wired:
                p.disc(*cell.centre, side / 2 - 1, COLOURS[wired[pin]])
                p.text(cell, str(pin), side * 0.48, theme.INK, "centre", bold=True)
            else:
                p.disc(*cell.centre, side / 7, theme.LINE)

    def _switch(self, component: Component, on: bool) -> None:
        before, after = self._gpio, self._gpio.switched(component, on)
        self.host.services.wired.choose_gpio(after)
        changes = {key: value for key, value in asdict(after).items() if value != getattr(before, key)}
        self.host.device.files.save_setting("gpio", changes)
