"""The rules, a step at a time. It opens at the current one, and leads to the set-up picture and the cards."""

from functools import partial
from math import ceil

from companion.kiosk.pages.coach import draw_coach_key
from companion.kiosk.pages.guide.cards import CardsPage
from companion.kiosk.pages.guide.layout import LayoutPage
from companion.kiosk.pages.guide.lesson import draw_pictures
from companion.kiosk.pages.guide.points import Bullet, Points
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, Look, Painter
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.table.coach.thinker import has_coach
from companion.table.telling import guide
from companion.table.telling.guide import StepText


class HelpPage(Screen):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._open(guide.rules(self.play, self.w).current)

    def _open(self, step: str | None) -> None:
        self._step, self._points = step, Points(self)

    def draw(self, p: Painter, area: Rect) -> None:
        host, w, game = self.host, self.w, self.play.game.name
        rules = guide.rules(self.play, w, guide.controls_of(host.snapshot, "kiosk"))
        keys = (210 if p.portrait else 270) if guide.guide_of(game) else 0
        coach = TOUCH + 6 if has_coach(game) and host is host.live else 0
        name = w(f"{game}.title")
        room, body = self.page(
            p, area, name if p.portrait else w("help.title", game=name), spare=keys + coach
        )
        if coach:
            room, key = room.cols(None, TOUCH)
            draw_coach_key(p, key, host)
        if keys:
            layout, cards = room.grid(2)
            p.key(layout, "layout", w("guide.layout"), lambda: host.open(LayoutPage(host)), size=17)
            p.key(cards, "cards", w("guide.cards"), lambda: host.open(CardsPage(host)), size=17)
        count = len(rules.steps)
        tabs, sheet = (
            body.rows(stack(ceil(count / 3)), None, gap=6)
            if p.portrait
            else body.cols(200 if p.large or p.roomy else 164, None, gap=6)
        )
        for cell, step in zip(tabs.grid(count, 3 if p.portrait else 1), rules.steps, strict=True):
            look = CHOSEN if step.id == self._step else Look(theme.PANEL)
            p.key(
                cell,
                f"step.{step.id}",
                step.title,
                partial(self._open, step.id),
                look=look,
                size=16,
            )
        self._draw_step(p, sheet, next(step for step in rules.steps if step.id == self._step))

    def _draw_step(self, p: Painter, rect: Rect, step: StepText) -> None:
        p.box(rect, theme.PANEL, 10)
        rect = rect.inset(12, 10)
        if step.pictures and not p.large:
            pictures, rect = rect.rows(130, None, gap=8) if p.portrait else rect.cols(None, 140, gap=8)[::-1]
            draw_pictures(self, p, pictures._replace(h=min(pictures.h, 190)), step.pictures)
        points = [
            Bullet(point.text, point.picture, tag=self.w("guide.tag", ours=point.ours) if point.ours else "")
            for point in step.points
        ]
        self._points.draw(p, rect, [*points, *(Bullet(rule, colour=theme.GOLD) for rule in step.house_rules)])
