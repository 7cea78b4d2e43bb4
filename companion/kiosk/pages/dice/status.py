"""How one source of rolls is, and what it last read."""

from typing import NamedTuple

from companion.dice.router import Source
from companion.kiosk.board.die import draw_die
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import SMALLEST
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.render.theme import Colour
from companion.text import Words

BUILT_IN = ("tap", "app")  # these need no reader


class Status(NamedTuple):
    kind: str
    name: str
    source: Source | None  # None if there is none of this kind

    @property
    def id(self) -> str:
        return self.source.id if self.source else self.kind

    def state(self, w: Words) -> tuple[str, Colour]:
        """With a shape, since colour is never the only signal."""
        if self.source and self.source.state:
            state = w.say(self.source.state)
            return (f"× {state}", theme.BAD) if self.source.advice else (f"● {state}", theme.GOOD)
        if self.kind in BUILT_IN:
            return f"● {w('dice.always')}", theme.GOOD
        return f"○ {w(f'dice.{self.kind}.off')}", theme.MUTED

    def draw(self, p: Painter, rect: Rect, w: Words) -> None:
        source = self.source
        words, last = rect.cols(None, 84 if source else 0, gap=8)
        title, about = words.rows(28, None, gap=0)
        state, colour = self.state(w)
        p.text(title, [Span(self.name, bold=True), Span(f"  {state}", colour, scale=0.75)], 20)
        if not source:
            hint = "hint" if self.kind in BUILT_IN else "off_hint"
            p.paragraph(about, w(f"dice.{self.kind}.{hint}"), 15, theme.MUTED)
            return
        if said := source.advice or source.detail:
            p.paragraph(about, w.say(said), 15, theme.TEXT if source.advice else theme.MUTED)
        die, caption = last.middle(84, 98).rows(78, None, gap=0)
        if source.last is None:
            p.text(die, "—", 22, theme.FAINT, "centre", bold=True)
        self.draw_reading(p, die, w)
        p.text(caption, w("dice.last"), 14, theme.MUTED, "centre")

    def draw_reading(self, p: Painter, rect: Rect, w: Words) -> None:
        last = self.source.last if self.source else None
        if isinstance(last, int):
            draw_die(p, rect, last, spins=False)
        elif last:
            p.text(rect, w(f"dice.reading.{last}"), max(SMALLEST, rect.h / 3.5), align="centre", bold=True)
