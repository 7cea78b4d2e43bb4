"""One person's record: their wins and best score in each game, and how they fare against each rival."""

from companion.kiosk.pages.people.edit import EditPage, PersonPage
from companion.kiosk.pages.setup.keyboard import name_of
from companion.kiosk.pages.stored import pages
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import GAP, TOUCH, Rect, stack
from companion.kiosk.screen import Host
from companion.table.people import wording
from companion.table.people.records import PersonalRecord, records

GAME, RIVAL = 84, 40  # rows' heights


class RecordPage(PersonPage):
    def __init__(self, host: Host, id: str) -> None:
        super().__init__(host, id)
        self._pages = pages.Pages()

    def draw(self, p: Painter, area: Rect) -> None:
        host, w, person = self.host, self.w, self.person
        record = next(each for each in records(host.snapshot) if each.person == person)
        room, body = self.titled(p, area, spare=110)
        p.key(room, "edit", w("people.edit"), lambda: host.open(EditPage(host, person.id)), size=16)
        if not record.games:
            p.paragraph(body, wording.won(record, w), LARGE, theme.MUTED, "centre")
            return
        lines = list(wording.by_game(record, w))
        height = TOUCH + GAP + stack(len(lines), GAME)
        games, rivals = body.rows(height, None, gap=10) if p.portrait else body.grid(2, gap=10)
        total, rows = games._replace(h=min(games.h, height)).rows(TOUCH, None)
        p.text(total.inset(4, 0), wording.won(record, w), 28, theme.GOLD, bold=True)
        for row, line in zip(rows.grid(len(lines), 1), lines, strict=True):
            p.box(row, theme.PANEL)
            top, best = row.inset(12, 10).grid(2, 1, gap=0)
            game, won = top.cols(None, 140)
            p.text(game, line.label, LARGE, bold=True)
            p.text(won, line.value, LARGE, align="right")
            p.text(best, line.detail, 18, theme.MUTED)
        if record.rivals:
            self._rivals(p, rivals, record)

    def _rivals(self, p: Painter, rect: Rect, record: PersonalRecord) -> None:
        caption, body, foot = rect.rows(TOUCH, None, TOUCH)
        p.text(caption.inset(4, 0), self.w("people.rivals"), 16, theme.MUTED)
        rows = body.grid(int((body.h + GAP) // (RIVAL + GAP)), 1)
        rivals = list(wording.by_rival(record, self.w))
        shown = self._pages.part(p, foot.cols(None, pages.WIDTH)[1], rivals, len(rows))
        for row, (rival, line) in zip(rows, shown, strict=False):
            p.box(row, theme.PANEL)
            score = [Span(f"{line.detail}  ", theme.MUTED, scale=0.7), Span(line.value, bold=True)]
            who, result = row.inset(12, 0).cols(None, sum(p.width(span, 22) for span in score) + 2)
            p.text(who, name_of(rival), 18)
            p.text(result, score, 22, align="right")
