"""The latest of the story, which a larger display has room for beside the board."""

from collections.abc import Iterator

from companion.core.beats import Aside, Beat
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen
from companion.table.telling import story
from companion.text import Words

BOARD = 788  # the length that a board is laid out for
WIDEST = 330
SIZE, LINE, BETWEEN = 17, 22, 9


def beside_board(p: Painter, area: Rect) -> list[Rect]:
    """The board's place, and the story's."""
    if p.portrait:
        return area.rows(None, min(WIDEST, area.h - BOARD - 60), gap=6)
    return area.cols(None, min(WIDEST, area.w - BOARD - 6), gap=6)


def draw_recent(screen: Screen, p: Painter, rect: Rect) -> None:
    """The last move is at the top, in full. Of those before it, the headlines are enough."""
    p.box(rect, theme.SUNKEN, 10)
    title, room = rect.inset(12, 8).rows(28, None)
    p.text(title, screen.w("recent.title"), 16, theme.MUTED, bold=True)
    y, bottom = room.y, room.y + room.h
    beats = ((beat, age) for age, told in enumerate(_told(screen)) for beat in reversed(told))
    for index, (beat, age) in enumerate(beats):
        if index:
            p.box(room._replace(y=y - BETWEEN / 2, h=1), theme.KEY, 0)
        for span in _spans(screen, beat, latest=not age):
            for line in p.lines(span, SIZE, room.w):
                height = LINE + (p.ruby if p.has_terms(line) else 0)
                if y + height > bottom:
                    return
                p.text(room._replace(y=y, h=height), [span._replace(text=line, gives_way=True)], SIZE)
                y += height
        if (y := y + BETWEEN) + 2 * LINE > bottom:
            return


def _told(screen: Screen) -> Iterator[list[Beat]]:
    """Each move's beats. A move that is still being shown is left out, lest it be read here first."""
    play, timeline = screen.play, screen.host.timeline
    showing = timeline.holds_prompt or (isinstance(timeline.moment, Beat) and timeline.moment.seconds)
    for move in play.head.back():
        if showing and move in play.recent_moves:
            continue
        if beats := [beat for beat in story.telling(play, move) if not beat.routine]:
            yield beats


def _spans(screen: Screen, beat: Beat, latest: bool) -> Iterator[Span]:
    w = Words(screen.w.lang, beat.names) if beat.names else screen.w
    yield Span(w.say(beat.title), theme.GOLD if beat.opens else theme.TEXT, bold=latest)
    if not latest:
        return
    yield from (Span(w.say(detail), theme.MUTED) for detail in beat.details)
    for effect in beat.effects:  # an aside's are in today's seats
        yield Span((screen.w if isinstance(beat, Aside) else w).effect(effect), screen.tint(effect.gain))
