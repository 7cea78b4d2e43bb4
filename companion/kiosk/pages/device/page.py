"""The device's own settings. Each takes effect at once, and is then saved."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, get_args

from companion.kiosk.pages.device.check import CheckPage
from companion.kiosk.pages.device.power import PowerPage
from companion.kiosk.pages.dice.page import DicePage
from companion.kiosk.pages.received import draw_received_key
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Painter
from companion.kiosk.render.rect import Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.kiosk.shell.panel import ROTATIONS
from companion.settings import HotspotMode

BRIGHTNESSES = (20, 40, 60, 80, 100)
DIM_MINUTES = (2, 5, 10, 30, 0)


class Choice(NamedTuple):
    name: str
    labels: dict[Any, str]
    chosen: object
    choose: Callable[[Any], object]
    note: str = ""


def draw_settings_key(p: Painter, rect: Rect, host: Host) -> None:
    """It lights up while an edition that a designer has sent waits there."""
    w, waiting = host.words, host.services.inbox.waiting
    sub, look = (w("received.waiting"), PRIMARY) if waiting else ("", PLAIN)
    p.key(rect, "device", w("device.short"), lambda: host.open(DevicePage(host)), sub, look, 16)


class DevicePage(Screen):
    def draw(self, p: Painter, area: Rect) -> None:
        host, w, choices = self.host, self.w, self._choices(p)
        room, body = self.page(p, area, w("device.title"), spare=240)
        draw_received_key(p, room, host)
        rows, _, keys = body.rows(
            stack(len(choices), 108 if p.portrait else 64), None, 170 if p.portrait else 64
        )
        for row, choice in zip(rows.grid(len(choices), 1), choices, strict=True):
            self._choice(p, row, choice)
        readers, compare, check, power = keys.grid(4, 2 if p.portrait else None)
        p.key(compare, "compare", w("past.compare"), self._compare, w("device.compare_sub"))
        p.key(check, "check", w("check.again"), lambda: host.open(CheckPage(host)), w("check.again_sub"))
        p.key(
            readers, "dice", w("device.readers"), lambda: host.open(DicePage(host)), w("device.readers_sub")
        )
        if host.services.machine.can_shut_down:
            p.key(power, "power", w("power.title"), lambda: host.open(PowerPage(host)), w("power.sub"))
        else:
            p.key(power, "power", w("power.title"), None, w("power.not_here"))

    def _compare(self) -> None:
        from companion.kiosk.pages.stored.compare import ComparePage  # on use, for a quicker start

        self.host.open(ComparePage(self.host))

    def _choices(self, p: Painter) -> list[Choice]:
        w, panel, hotspot = self.w, self.host.device.panel, self.host.services.machine.hotspot

        def of_panel(name: str, labels: dict[Any, str], note: str = "") -> Choice:
            return Choice(name, labels, getattr(panel, name), partial(self._set, name), note)

        languages = {"ja": "日本語", "en": "English"}
        delays = {n: w("device.minutes", minutes=n) if n else w("device.never") for n in DIM_MINUTES}
        choices = [
            Choice("lang", languages, w.lang, self._speak),
            of_panel("rotation", {degrees: f"{degrees}°" for degrees in ROTATIONS}),
            of_panel("brightness", {percent: f"{percent}%" for percent in BRIGHTNESSES}),
            of_panel("dim_minutes", delays, w("device.dim_note")),
        ]
        if hotspot:
            modes = {mode: w(f"hotspot.mode.{mode}") for mode in get_args(HotspotMode)}
            state = w("hotspot.is_failing" if hotspot.fault else "hotspot.is_off")
            note = w("hotspot.is_on", name=hotspot.wifi.name) if hotspot.wifi else state
            choices.append(Choice("hotspot", modes, hotspot.mode, self._set_hotspot, note))
        return choices

    def _choice(self, p: Painter, rect: Rect, choice: Choice) -> None:
        p.box(rect, theme.PANEL)
        inner = rect.inset(6)
        words, keys = inner.rows(None, 52) if p.portrait else inner.cols(250, None)
        overridden = any(
            key.rpartition(".")[2] == choice.name for key in self.host.services.machine.boot_keys
        )
        said = self.w("device.overridden") if overridden else choice.note
        name, note = words.inset(6, 0).middle(words.w, 42).rows(None, 18 if said else 0, gap=0)
        p.text(name, self.w(f"device.{choice.name}"), 18, bold=True)
        p.text(note, said, 14, theme.GOLD if overridden else theme.MUTED)
        for cell, (value, label) in zip(keys.grid(len(choice.labels)), choice.labels.items(), strict=True):
            look = CHOSEN if value == choice.chosen else PLAIN
            p.key(cell, f"{choice.name}.{value}", label, partial(choice.choose, value), look=look, size=17)

    def _speak(self, lang: str) -> None:
        if lang != self.w.lang:
            self.host.switch_language()

    def _set(self, name: str, value: int) -> None:
        setattr(self.host.device.panel, name, value)
        self.host.device.files.save_setting(f"screen.{name}", value)

    def _set_hotspot(self, mode: HotspotMode) -> None:
        assert self.host.services.machine.hotspot
        self.host.services.machine.hotspot.mode = mode
        self.host.device.files.save_setting("phones.hotspot", mode)
