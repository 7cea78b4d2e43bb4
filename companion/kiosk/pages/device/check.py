"""A short check of each part, for the first boot. It changes nothing but the settings that it shows."""

from functools import partial
from pathlib import Path

from companion import settings
from companion.kiosk.pages.device.codes import Codes
from companion.kiosk.pages.device.sound_trial import SoundTrial
from companion.kiosk.pages.dice.page import DicePage
from companion.kiosk.pages.dice.status import Status
from companion.kiosk.pages.menu.volume import draw_volume
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Look, Painter
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.kiosk.shell.panel import ROTATIONS
from companion.text import LANGUAGES, Words

STEPS = ("language", "rotation", "touch", "sound", "reader", "phone")
CORNER = 64
MARGIN = 100  # so that a touch that misses a corner presses no key
TOUCHED = Look(theme.mix(theme.NIGHT, theme.GOOD, 0.35))


def offer_check(host: Host, settings_path: Path) -> None:
    """On an installed Pi, until it has a game or a settings file. Leaving the check writes one."""
    if (
        host.services.machine.can_shut_down
        and not host.snapshot.stored
        and not settings.exists(settings_path)
    ):
        host.device.panel.await_touch()
        host.open(CheckPage(host))


class CheckPage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._step = 0
        self._corners: set[int] = set()
        self._codes, self._trial = Codes(host), SoundTrial(host)
        self._readings = {source.id: source.readings for source in host.services.router.sources}

    def opened(self) -> None:
        self.host.services.router.try_out(True)

    def closed(self) -> None:
        self._trial.end()
        self.host.services.router.try_out(False)

    def draw(self, p: Painter, area: Rect) -> None:
        w, step, last = self.w, STEPS[self._step], self._step == len(STEPS) - 1
        if step == "touch":
            self._draw_corners(p)
            area = area.inset(0, MARGIN) if p.portrait else area.inset(MARGIN, 0)
        bar, body, keys = area.rows(TOUCH, None, TOUCH + 4, gap=6)
        title, skip = bar.cols(None, 110)
        heading = w("check.title", number=self._step + 1, count=len(STEPS), step=w(f"check.step.{step}"))
        p.text(title.inset(6, 0), heading, 22, bold=True)
        p.key(skip, "skip", w("check.skip"), self._leave, size=16)
        draw = (self._language, self._rotation, self._touch, self._sound, self._reader, self._phone)
        draw[self._step](p, body)
        back, _, onward = keys.cols(140, None, 200)
        if self._step:
            p.key(back, "previous", w("check.back"), partial(self._turn, -1))
        press = self._leave if last else partial(self._turn, 1)
        p.key(onward, "onward", w("check.done" if last else "check.next"), press, look=PRIMARY, size=20)

    def _turn(self, by: int) -> None:
        self.host.device.panel.touch_works()
        self._step += by
        self._trial.end()
        if STEPS[self._step] == "sound":
            self._trial.play()

    def _leave(self) -> None:
        self.host.device.panel.touch_works()
        self.host.device.files.save_setting("format", settings.FORMAT)
        self.host.back()

    def _ask(self, p: Painter, rect: Rect, question: str, advice: str, height: float) -> Rect:
        """Returns the room between the two."""
        top, middle, bottom = rect.middle(min(rect.w - 12, 640), 440).rows(None, height, None, gap=10)
        p.paragraph(top, self.w(question), 22, align="centre", leading=1.4)
        p.paragraph(bottom, self.w(advice), 16, theme.MUTED, "centre", leading=1.4)
        return middle

    def _language(self, p: Painter, rect: Rect) -> None:
        """In both languages, since none has been chosen."""
        host, languages = self.host, LANGUAGES
        cells = rect.grid(len(languages), 1 if p.portrait else None, gap=8)
        for cell, lang in zip(cells, languages, strict=True):
            w = Words(lang)
            words, key = cell.rows(None, 64, gap=6)
            p.box(words, theme.PANEL)
            if host.device.panel.seems_dead:
                title, advice = words.inset(12, 6).rows(30, None)
                p.text(title, w("check.no_touch"), 20, theme.GOLD, bold=True)
                p.paragraph(advice, w("check.no_touch_advice"), 17, leading=1.45)
            else:
                p.paragraph(words.inset(20), w("check.welcome"), 22, align="centre", leading=1.5)
            look = CHOSEN if lang == self.w.lang else PLAIN
            p.key(
                key, f"lang.{lang}", w("check.own_language"), partial(self._speak, lang), look=look, size=24
            )

    def _speak(self, lang: str) -> None:
        if lang != self.w.lang:
            self.host.switch_language()
        self._turn(1)

    def _rotation(self, p: Painter, rect: Rect) -> None:
        keys = self._ask(p, rect, "check.rotation", "check.rotation_advice", 80)
        for cell, degrees in zip(keys.grid(len(ROTATIONS), gap=8), ROTATIONS, strict=True):
            look = CHOSEN if degrees == self.host.device.panel.rotation else PLAIN
            p.key(
                cell, f"rotation.{degrees}", f"{degrees}°", partial(self._rotate, degrees), look=look, size=24
            )

    def _rotate(self, degrees: int) -> None:
        self.host.device.panel.rotation = degrees
        self.host.device.files.save_setting("screen.rotation", degrees)

    def _draw_corners(self, p: Painter) -> None:
        for corner in range(4):
            x, y = corner % 2 * (p.area.w - CORNER), corner // 2 * (p.area.h - CORNER)
            label, look = ("OK", TOUCHED) if corner in self._corners else ("+", PRIMARY)
            press = partial(self._corners.add, corner)
            p.key(Rect(x, y, CORNER, CORNER), f"corner.{corner}", label, press, look=look, size=24)

    def _touch(self, p: Painter, rect: Rect) -> None:
        result = self._ask(p, rect, "check.touch", "check.touch_advice", 60)
        count = len(self._corners)
        said = self.w("check.touch_works") if count == 4 else f"{count} / 4"
        p.text(result, said, 30, theme.GOOD if count == 4 else theme.GOLD, "centre", bold=True)

    def _sound(self, p: Painter, rect: Rect) -> None:
        trial, height = self._trial, 116 if p.portrait else 56
        if trial.has_choice:
            middle = self._ask(p, rect, "check.outputs", "check.sound_advice", 134 + height)
            outputs, middle = middle.rows(height, None, gap=8)
            trial.draw_outputs(p, outputs)
        else:
            middle = self._ask(p, rect, "check.sound", "check.sound_advice", 140)
        keys, volume = middle.middle(420, middle.h).rows(56 if middle.h > 130 else TOUCH, None, gap=8)
        trial.draw_keys(p, keys)
        draw_volume(p, volume, self.host)

    def _reader(self, p: Painter, rect: Rect) -> None:
        host, w = self.host, self.w
        result, key = self._ask(p, rect, "check.reader", "check.reader_advice", 140).rows(None, TOUCH, gap=8)
        p.key(key.middle(280, key.h), "dice", w("check.readers"), partial(host.open, _ReadersPage(host)))
        heard = [
            each for each in host.services.router.sources if each.readings > self._readings.get(each.id, 0)
        ]
        if not heard:
            p.text(result, w("check.no_reading"), 20, theme.GOLD, "centre", bold=True)
            return
        status = Status(heard[-1].kind, w(f"dice.{heard[-1].kind}.name"), heard[-1])
        die, name = result.middle(400, result.h).cols(84, None, gap=12)
        status.draw_reading(p, die, w)
        p.text(name, w("check.reader_works", reader=status.name), 22, theme.GOOD, bold=True)

    def _phone(self, p: Painter, rect: Rect) -> None:
        codes = self._codes
        code, side = rect.rows(None, 340, gap=8) if p.portrait else rect.cols(350, None, gap=12)
        codes.draw(p, code)
        if wifi := codes.shown_wifi:
            codes.draw_wifi(p, side, wifi)
            return
        words, address = side.rows(None, 60)
        result = self._ask(p, words, "check.phone", "check.phone_advice", 40)
        if self.host.services.machine.addresses.has_phone:
            p.text(result, self.w("check.phone_works"), 22, theme.GOOD, "centre", bold=True)
        else:
            p.text(result, self.w("check.no_phone"), 20, theme.GOLD, "centre", bold=True)
        codes.draw_address(p, address)


class _ReadersPage(DicePage):
    def closed(self) -> None:
        """The check beneath it keeps the readers on trial."""
