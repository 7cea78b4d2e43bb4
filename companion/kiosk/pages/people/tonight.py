"""Tonight: the champion, the running score and the evening's games."""

from functools import partial

from companion.kiosk.pages.people.everyone import PeoplePage
from companion.kiosk.pages.people.record import RecordPage
from companion.kiosk.pages.stored import pages
from companion.kiosk.pages.stored.game import GamePage
from companion.kiosk.render import motion, theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import GAP, TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen, marked
from companion.table.people import wording
from companion.table.people.tonight import Standing, Tonight, tonight
from companion.text import printable

CROWN = ((0, 0.2), (0.27, 0.5), (0.5, 0), (0.73, 0.5), (1, 0.2), (0.88, 1), (0.12, 1))


def draw_tonight_key(p: Painter, rect: Rect, host: Host) -> Rect:
    """On the results of a game of tonight's, after the final count. Returns the room that is left."""
    play = host.snapshot.play
    if not (play and play.over) or host.timeline.moment or host.live is not host:
        return rect
    if all(game.id != play.id for game in tonight(host.snapshot).games):
        return rect
    rest, key = rect.cols(None, 104)
    p.key(key, "tonight", host.words("tonight.title"), partial(host.open, TonightPage(host)), size=17)
    return rest


class TonightPage(Screen):
    names_strangers = True

    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._pages = pages.Pages()

    def draw(self, p: Painter, area: Rect) -> None:
        host, w, evening = self.host, self.w, tonight(self.host.snapshot)
        room, body = self.page(p, area, w("tonight.title"), spare=120)
        p.key(room, "people", w("people.title"), lambda: host.open(PeoplePage(host)), size=16)
        if not evening.games:
            p.paragraph(body, w("tonight.none"), LARGE, theme.MUTED, "centre")
            return
        banner, lists, foot = body.rows(84 if evening.champions else 0, None, TOUCH)
        if evening.champions:
            self._champions(p, banner, evening)
        left, right = lists.rows(None, stack(4)) if p.portrait else lists.cols(None, lists.w * 0.4)
        down, beside = (int((each.h + GAP) // (TOUCH + GAP)) for each in (left, right))
        games = list(zip(evening.games, wording.games(evening, w), strict=True))[::-1]
        count = max(-(-len(evening.standings) // down), -(-len(games) // beside))
        scoring, keys = foot.cols(None, pages.WIDTH if count > 1 else 0)
        page = self._pages.turned(p, keys, range(count))
        p.paragraph(scoring.inset(4, 0), w("tonight.scoring"), 15, theme.MUTED)
        if not evening.standings:
            p.paragraph(left.inset(12), w("people.none"), 18, theme.MUTED, "centre")
        for row, standing in zip(left.grid(down, 1), evening.standings[page * down :], strict=False):
            self._standing(p, row, standing)
        for row, (game, line) in zip(right.grid(beside, 1), games[page * beside :], strict=False):
            p.box(row, theme.KEY)
            name, winners = row.inset(10, 0).middle(row.w - 20, 44).rows(20, None, gap=0)
            p.text(name, line.label, 15, theme.MUTED)
            crown, names = winners.cols(20, None, gap=6)
            _crown(p, crown.middle(20, 14))
            p.text(names, [Span(line.value, bold=True, gives_way=True)], 18)
            p.touch(row, f"game.{game.id}", partial(host.open, GamePage(host, game.id)))

    def _champions(self, p: Painter, rect: Rect, evening: Tonight) -> None:
        names = [person.name for person in evening.champions]
        p.box(rect, theme.mix(theme.NIGHT, theme.GOLD, 0.16), 10, theme.GOLD)
        crown, words = rect.inset(16, 6).cols(68, None, gap=16)
        with p.animated(crown, motion.pop()):
            _crown(p, crown.middle(68, 48))
        caption, who = words.rows(24, None, gap=0)
        p.text(caption, self.w("tonight.champion", count=len(names)), 17)
        p.text(who, [Span(self.w.show(names), bold=True, gives_way=True)], 36, theme.GOLD)

    def _standing(self, p: Painter, rect: Rect, standing: Standing) -> None:
        w, record, first = self.w, standing.record, standing.place == 1
        colour = theme.GOLD if first else theme.TEXT
        p.box(rect, theme.PANEL, border=theme.GOLD if first else None)
        place, who, won, points = rect.inset(10, 0).cols(50, None, 84, 88)
        p.text(place, w("results.place", place=standing.place), LARGE, colour, bold=True)
        p.text(who, marked(theme.MARKS[standing.mark], printable(record.person.name)), LARGE)
        p.text(won, wording.won(record, w), 14, theme.MUTED, "right")
        p.text(points, w("tonight.points", points=record.points), 24, colour, "right", bold=True)
        page = RecordPage(self.host, record.person.id)
        p.touch(rect, f"person.{record.person.name}", partial(self.host.open, page))


def _crown(p: Painter, rect: Rect) -> None:
    """In triangles, since it is not convex."""
    points = [(rect.x + x * rect.w, rect.y + y * rect.h) for x, y in CROWN]
    foot = (rect.x + rect.w / 2, rect.y + rect.h)
    for one, other in zip([points[-1], *points[:-2]], points[:-1], strict=True):
        p.polygon((foot, one, other), theme.GOLD)
