"""The mat's set-up page, and what the board shows of the mat."""

from collections.abc import Sequence

from companion.camera.service import MatCamera
from companion.camera.status import MatQuestion, MatStatus
from companion.core import Message
from companion.kiosk.pages.camera.view import LivePage
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect, stack
from companion.kiosk.screen import Host

CARDS, ACROSS = 10, 5  # listed at once
ROUTINE = ("mat.hint.lay", "mat.hint.old", "mat.hint.dials", "mat.hint.old_dials")


def mat_hint(host: Host, routine: bool = True) -> Message | None:
    """Without `routine`, only one that tells of something just laid down."""
    hint = status.hint if (status := _current(host)) else None
    return hint if hint and (routine or hint.key not in ROUTINE) else None


def mat_question(host: Host) -> MatQuestion | None:
    return status.question if (status := _current(host)) else None


def _current(host: Host) -> MatStatus | None:
    """The camera hears of an answer a frame late."""
    status, play = host.services.camera.mat.status, host.snapshot.play
    return status if play and status.prompt == play.prompt_id else None


class MatPage(LivePage):
    """While it is open, nothing on the mat reaches the game."""

    @property
    def shows(self) -> MatCamera:
        return self.camera.mat

    def draw(self, p: Painter, area: Rect) -> None:
        w, status = self.w, self.shows.status
        _, body = self.page(p, area, w("mat.title"))
        left, side = body.rows(None, 330, gap=8) if p.portrait else body.cols(None, 312, gap=10)
        picture, note = left.rows(None, 84, gap=6)
        self.draw_live(p, picture)
        self._verdict(p, note, status)
        title, keys, heading, found = side.rows(24, 64 if p.portrait else stack(2), 34, None, gap=2)
        p.text(title.inset(2, 0), w("mat.shared" if self.shows.shared else "mat.choose"), 16, theme.MUTED)
        self.draw_sources(p, keys, "camera.mat")
        p.text(heading.rows(None, 24, gap=0)[1].inset(2, 0), w("mat.recognised"), 16, theme.MUTED)
        p.box(found, theme.PANEL, 10)
        if status.cards or status.dials:
            cards, dials = found.inset(8).rows(None, 2 * 28, gap=6)
            self._cards(p, cards, status.cards[:CARDS])
            self._dials(p, dials, status.dials)
        else:
            p.paragraph(found.inset(16), w("mat.nothing"), 17, theme.MUTED, "centre")

    def _verdict(self, p: Painter, rect: Rect, status: MatStatus) -> None:
        p.box(rect, theme.ALARM if status.fault else theme.PANEL, 10)
        if status.fault:
            p.paragraph(rect.inset(12, 4), self.w.say(status.fault), 17)
        elif status.working:
            p.paragraph(rect.inset(12, 4), self.w("mat.ready"), 17, theme.GOOD)
        else:
            p.paragraph(rect.inset(12, 4), self.w("mat.private"), 17)

    def _cards(self, p: Painter, rect: Rect, cards: Sequence[tuple[str, bool]]) -> None:
        for cell, (id, placed) in zip(rect.grid(CARDS, ACROSS), cards, strict=False):
            picture, caption = cell.middle(cell.w, 76).rows(None, 24, gap=0)
            self.picture(p, picture.middle(52, 52), f"{id}.small")
            if placed:
                p.text(caption, "✓", 22, theme.GOOD, "centre", bold=True)

    def _dials(self, p: Painter, rect: Rect, dials: Sequence[tuple[int, Sequence[int]]]) -> None:
        for cell, (number, amounts) in zip(rect.grid(6, 3, gap=0), dials, strict=False):
            mark, shown = (
                theme.MARKS[number],
                str(amounts[0]) if len(amounts) == 1 else "?" if amounts else "✓",
            )
            p.text(cell, [Span(f"{mark.shape} ", mark.colour), Span(shown, bold=True)], 22, align="centre")
