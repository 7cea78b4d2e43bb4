"""What the kiosk offers when a USB stick is plugged in."""

import signal
from functools import partial
from pathlib import Path

from companion.core import Message
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PLAIN, PRIMARY, Painter, Press
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen
from companion.system.sticks import Job


class StickFollower:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._path: Path | None = None
        self._outcome: tuple[Message, bool] | None = None

    def turn_pages(self) -> None:
        host, sticks = self._host, self._host.services.sticks
        stick, outcome, showing = sticks.stick, sticks.outcome, isinstance(host.pages.top, StickPage)
        if stick and stick.path != self._path and not stick.ours and not showing:
            host.device.panel.wake()
            host.open(StickPage(host))
        elif outcome and outcome is not self._outcome and not showing:
            message, worked = outcome
            if message.key == "backup.restored":  # the game that came back has closed the page
                host.open(StickPage(host, "restore"))
            elif not (worked and host.timeline.moment):  # good news must not cover the final count
                host.say(message, warning=not worked)
        self._path, self._outcome = stick.path if stick else None, outcome


class StickPage(Screen):
    def __init__(self, host: Host, asked: Job | None = None) -> None:
        super().__init__(host)
        self._sticks = host.services.sticks
        self._asked = asked
        self._restored = False
        self._shown: object = None

    @property
    def finished(self) -> bool:
        return not (self._sticks.stick or self._asked)

    def refresh(self) -> bool:
        shown, self._shown = self._shown, (self._sticks.stick, self._sticks.job, self._sticks.outcome)
        return shown != self._shown

    def draw(self, p: Painter, area: Rect) -> None:
        w, sticks = self.w, self._sticks
        _, body = self.page(p, area, w("stick.title"))
        words, keys = body.middle(min(body.w - 20, 700), min(body.h, 420)).rows(
            None, 160 if p.portrait else 80
        )
        outcome = sticks.outcome if self._asked else None
        if sticks.job:
            p.paragraph(body, w("stick.working"), 24, theme.GOLD, "centre")
            return
        self._restored |= self._asked == "restore" and bool(outcome and outcome[1])
        stick = sticks.stick
        restorable = bool(stick and stick.has_others and not self._restored)
        said = [w.say(outcome[0])] if outcome else []
        if stick and not (outcome and not outcome[1]):
            said.append(
                w("stick.leave_in" if stick.ours else "stick.has_backup" if restorable else "stick.offer")
            )
        p.paragraph(words, "\n".join(said), 22, align="centre", leading=1.5)
        choices: list[tuple[str, str, Press]] = []
        if restorable:
            choices.append(("restore", w("stick.restore"), partial(self._ask, "restore")))
        if stick and not stick.ours:
            choices.append(("back_up", w("stick.back_up"), partial(self._ask, "back_up")))
        if self._restored:  # systemd starts the app again, with the settings and dice that came back
            choices.append(("restart", w("stick.restart"), partial(signal.raise_signal, signal.SIGTERM)))
        else:
            choices.append(("close", w("stick.done" if outcome else "stick.not_now"), self.host.back))
        cells = keys.grid(len(choices), 1 if p.portrait else None, gap=8)
        for cell, (name, label, press) in zip(cells, choices, strict=True):
            p.key(cell, name, label, press, look=PRIMARY if cell is cells[0] else PLAIN, size=20)

    def _ask(self, job: Job) -> None:
        self._asked = job
        self._sticks.ask(job)
