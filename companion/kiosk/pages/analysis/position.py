"""The table at a moment that the analysis speaks of."""

from companion.core import Message
from companion.kiosk.part import part_of
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen
from companion.play.play import Play


class PositionPage(Screen):
    def __init__(self, opener: Screen, play: Play, heading: Message, text: Message) -> None:
        super().__init__(opener.host)
        self._opener, self._then, self._heading, self._text = opener, play, heading, text

    @property
    def finished(self) -> bool:
        return self._opener.finished

    def draw(self, p: Painter, area: Rect) -> None:
        board = part_of(self._then.game.name).board(self.host.showing(self._then))
        bar, body = self.page(p, area, "", spare=area.w - 84)
        p.text(bar, [Span(board.w.say(self._heading), bold=True, gives_way=True)], 22)
        text = board.w.say(self._text)
        size = max(18, p.smallest)
        lines = len(p.lines(Span(text), size, body.w - 24))
        position, panel = body.rows(None, 14 + (1.3 * size + p.ruby) * lines)
        with p.still(unless=False):
            board.draw_position(p, position)
        p.box(panel, theme.PANEL, 10)
        p.paragraph(panel.inset(12, 6), text, size)
