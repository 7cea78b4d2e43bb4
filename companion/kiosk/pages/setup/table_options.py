"""The keys for how a table plays, which set-up and the menu both show."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from companion.core import Game, TableOptions
from companion.kiosk.board.pads import draw_switch
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, Painter, Press
from companion.kiosk.render.rect import Rect
from companion.table.stored.offers import questions
from companion.table.timer import SECONDS
from companion.text import Words

ROW = 70  # a question and its two answers

Change = Callable[[TableOptions], object]


def draw_questions(
    p: Painter, rows: Sequence[Rect], w: Words, game: Game, now: TableOptions, change: Change
) -> None:
    if rows:  # it has no row of its own, since neither page has one to spare
        first, entry = rows[0].cols(None, 104, gap=8)
        rows = [first, *rows[1:]]
        _draw_phone_entry(p, entry, w, now, change)
    for row, (field, answers) in zip(rows, questions(game).items(), strict=True):
        question, keys = row.rows(18, None)
        p.text(question.inset(2, 0), w(f"style.{field}.question"), 14, theme.MUTED)
        for cell, (value, key) in zip(keys.grid(len(answers)), answers.items(), strict=True):
            look = CHOSEN if getattr(now, field) == value else PLAIN
            press = partial(change, replace(now, **{field: value}))
            p.key(cell, f"{field}.{value}", w(key), press, w(f"{key}_sub"), look, 16)


def _draw_phone_entry(p: Painter, rect: Rect, w: Words, now: TableOptions, change: Change) -> None:
    question, key = rect.rows(18, None)
    p.text(question.inset(2, 0), w("phone.entry.option"), 14, theme.MUTED)
    press = partial(change, replace(now, phone_entry=not now.phone_entry))
    label, look = (w("phone.entry.on"), CHOSEN) if now.phone_entry else (w("phone.entry.off"), PLAIN)
    p.key(key, "option.phone_entry", label, press, w("phone.entry.option_sub"), look, 16)


def draw_timer_choice(p: Painter, rect: Rect, w: Words, now: TableOptions, change: Change) -> None:
    label, *cells = rect.cols(100, *[None] * len(SECONDS))
    p.paragraph(label.inset(2, 0), w("timer.question"), 14, theme.MUTED)
    for cell, value in zip(cells, SECONDS, strict=True):
        press, look = partial(change, replace(now, timer=value)), CHOSEN if value == now.timer else PLAIN
        p.key(cell, f"timer.{value}", w(f"timer.{value}"), press, look=look, size=16)


def draw_hiding(p: Painter, rect: Rect, w: Words, now: TableOptions, change: Change) -> None:
    press = partial(change, replace(now, hidden=not now.hidden))
    draw_option(p, rect, "hidden", now.hidden, press, w("option.hidden"), w("option.hidden_sub"))


def draw_hints(p: Painter, rect: Rect, w: Words, now: TableOptions, change: Change) -> None:
    press = partial(change, replace(now, hints=not now.hints))
    draw_option(p, rect, "hints", now.hints, press, w("coach.option"), w("coach.option_sub"))


def draw_option(
    p: Painter, rect: Rect, name: str, on: bool, press: Press, label: str, sub: str, advised: bool = False
) -> None:
    top, bottom = (
        draw_switch(p, rect, f"option.{name}", on, press).inset(0, 0 if p.large else 2).rows(22, None, gap=0)
    )
    p.text(top, label, 16, bold=True)
    p.text(bottom, sub, 14, theme.GOLD if advised else theme.MUTED)
