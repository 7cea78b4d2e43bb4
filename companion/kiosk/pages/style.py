"""The keys for how a table plays, which set-up and the menu both show."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from companion.kiosk import theme
from companion.kiosk.pads import draw_switch
from companion.kiosk.paint import CHOSEN, PLAIN, Painter, Press
from companion.kiosk.rect import Rect
from companion.table.events import Style
from companion.text import Words

CHOICES = {
    "eco": {"cards": ("real", "app"), "bids": ("open", "secret")},
    "kabu": {"cards": ("real", "app"), "die": ("d12", "0-6")},
}
ROW = 70  # a question and its two answers


def draw_style(
    p: Painter, rows: list[Rect], w: Words, game: str, style: Style, change: Callable[[Style], object]
) -> None:
    for row, (field, values) in zip(rows, CHOICES[game].items(), strict=True):
        question, answers = row.rows(18, None)
        p.text(question.inset(2, 0), w(f"style.{field}.question"), 14, theme.MUTED)
        for cell, value in zip(answers.grid(2), values, strict=True):
            look = CHOSEN if getattr(style, field) == value else PLAIN
            press = partial(change, replace(style, **{field: value}))
            p.key(
                cell,
                f"{field}.{value}",
                w(f"style.{field}.{value}"),
                press,
                w(f"style.{field}.{value}_sub"),
                look,
                16,
            )


def draw_option(p: Painter, rect: Rect, w: Words, name: str, on: bool, press: Press, sub: str = "") -> None:
    top, bottom = draw_switch(p, rect, f"option.{name}", on, press).inset(0, 2).rows(22, None, gap=0)
    p.text(top, w(f"option.{name}"), 16, bold=True)
    p.text(bottom, sub or w(f"option.{name}_sub"), 12, theme.GOLD if sub else theme.MUTED)
