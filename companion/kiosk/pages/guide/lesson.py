"""A lesson of a guided game, in the place of the board or of the prompt: whichever it does not describe."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from companion.core import Message
from companion.core.guide import Lesson
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import SMALLEST
from companion.kiosk.render.painter import PRIMARY, Look, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Screen
from companion.table.commands import LessonsRead, SetTableOptions
from companion.table.telling import guide

PAPER = theme.rgb("1d3a4f")  # unlike any moment, so that a rule is not taken for something that happened
QUIET = Look(theme.PANEL, theme.MUTED)
TALL = 300  # from this height, the keys go under the words


def draw_lesson(screen: Screen, p: Painter, rect: Rect, lesson: Lesson) -> None:
    host, w = screen.host, screen.w
    # It may have waited its turn while the numbers changed, or while a phone joined.
    lesson = guide.due(screen.play, guide.controls_of(host.snapshot, "kiosk")).get(lesson.id, lesson)
    p.box(rect, PAPER, 10, theme.BLUE)
    inner = rect.inset(10)
    if p.portrait or rect.h >= TALL:
        body, keys = inner.rows(None, TOUCH + 4, gap=8)
        off, _, onward = keys.cols(130, None, 200)
    else:
        body, keys = inner.cols(None, 108, gap=10)
        off, _, onward = keys.rows(TOUCH, None, min(72, keys.h - TOUCH - 8))
    text = " ".join(map(w.say, lesson.details))
    if p.large or p.ruby:  # the pictures give way to the words
        wanted = (len(p.lines(Span(text), 22, body.w * 0.7)) + 1.5) * (22 * 1.3 + p.ruby)
        pictures, words = body.cols(body.w * 0.27, None, gap=10) if wanted <= body.h else (None, body)
    elif p.portrait and body.h >= TALL:
        pictures, words = body.rows(min(body.h - 190, body.h * 0.55), None, gap=6)
    else:
        pictures, words = body.cols(
            min(250, body.h * 0.8, body.w * (0.25 if p.portrait else 1)), None, gap=14
        )
    if pictures:
        draw_pictures(screen, p, pictures, lesson.pictures)
    for size in range(30 if p.large else 24 if words.h >= 220 and words.w >= 400 else 21, SMALLEST, -1):
        heading, pitch = (size + 6 + p.ruby, size + p.ruby + 1) if p.ruby else (1.5 * size, 1.3 * size)
        if (height := heading + 0.2 * size + len(p.lines(Span(text), size, words.w)) * pitch) <= words.h:
            break
    title, sentences = words.middle(words.w, height + 1).rows(heading, None, gap=0.2 * size)
    p.paragraph(title, w.say(lesson.title), size + 5, theme.GOLD, bold=True, leading=1)
    p.paragraph(sentences, text, size, leading=1.3)
    more, read = host.timeline.lessons - 1, partial(put_away, screen)
    p.touch(body, "moment", read)
    p.key(off, "lesson.off", w("guide.off"), partial(_stop, screen), look=QUIET, size=15)
    label, sub = (w("guide.next"), w("guide.more", count=more)) if more else (w("guide.done"), "")
    p.key(onward, "lesson.next", label, read, sub, PRIMARY, 20)


def draw_pictures(screen: Screen, p: Painter, rect: Rect, pictures: Sequence[str]) -> None:
    """Fanned out, with the first on top. A card's number is in its top left corner, so that stays in view."""
    if len(pictures) == 1 and not pictures[0].startswith("icon."):
        screen.picture(p, rect, pictures[0])
        return
    rect = rect.middle(rect.h * 1.3, rect.w * 1.3)
    share = 1 / (1.2 + 0.25 * (len(pictures) - 1)) if pictures[1:] else 0.7
    for index, picture in enumerate(reversed(pictures)):
        along = index / (len(pictures) - 1) if pictures[1:] else 0.5
        width, height = rect.w * share, rect.h * share
        screen.picture(
            p,
            Rect(rect.x + (rect.w - width) * along, rect.y + (rect.h - height) * along, width, height),
            picture,
        )


def put_away(screen: Screen) -> None:
    screen.host.timeline.skip()
    if screen.play.computers and not screen.host.timeline.lessons:
        screen.host.send(LessonsRead(screen.play.prompt_id))


def _stop(screen: Screen) -> None:
    unguided = replace(screen.play.table_options, guided=False)
    screen.host.send(SetTableOptions(unguided), partial(screen.host.say, Message("guide.hint")))
