"""What the table should still see of the recent moves."""

from typing import NamedTuple

from companion.core.beats import Effect
from companion.games.eco.kiosk import colours
from companion.games.eco.kiosk.sizes import TOKEN
from companion.games.eco.story.beats import Deed, Income, Reveal
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE, SMALLEST
from companion.kiosk.render.motion import pop
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen
from companion.play.play import Play
from companion.table.telling import story


class Recap(NamedTuple):
    """All since the last reveal, which is never more than a round."""

    reveal: Reveal | None
    deeds: list[Deed]  # the latest first
    income: tuple[Effect, ...]


def recap(play: Play) -> Recap:
    deeds: list[Deed] = []
    income: tuple[Effect, ...] = ()
    for beat in story.told(play):
        if isinstance(beat, Reveal):
            return Recap(beat, deeds, income)
        if isinstance(beat, Deed):
            deeds.append(beat)
        elif isinstance(beat, Income):
            income = beat.effects
    return Recap(None, deeds, income)


def draw_last_move(screen: Screen, p: Painter, rect: Rect, recent: Recap) -> None:
    """Who did what, and what it brought them. It stays through the next round's cards and bids."""
    w, inner = screen.w, rect.inset(8, 2)
    if recent.deeds and not screen.host.timeline.holds_prompt:  # a discard would tell who won
        deed = recent.deeds[0]
        p.box(rect, colours.PANEL)
        with p.animated(rect, pop(), when=any(beat is deed for beat in story.latest(screen.play))):
            _deed(screen, p, rect.inset(4, 2), deed)
    elif recent.reveal and not screen.host.timeline.moment:
        title = [*screen.seat(recent.reveal.placings[0].seat), Span(w("eco.board.wins"))]
        p.box(rect, colours.PANEL)
        p.text(inner, title, 22, align="centre")


def _deed(screen: Screen, p: Painter, rect: Rect, deed: Deed) -> None:
    assert deed.seat is not None
    w = screen.w
    picture, words = rect.cols(rect.h, None, gap=8)
    if deed.pictures:
        screen.picture(p, picture.middle(TOKEN, TOKEN), f"{deed.pictures[0]}.small")
    elif deed.effects:
        p.icon(picture.inset(4), "leaf", colours.ACCENT, "eco")
    gains = [Span(f"{w.say(each.text)}  ", colours.of_gain(each.gain), True) for each in deed.effects]
    top, bottom = words.grid(2, 1, gap=0)
    what = Span(w.say(deed.what))
    what = what._replace(gives_way=p.width(what, SMALLEST) > 0.7 * words.w)  # a bond with a long name
    pictured = p.large and deed.effects  # the picture says what was done
    p.text(top if deed.effects else words, [*screen.seat(deed.seat), *([] if pictured else [what])], 18)
    p.text(bottom, gains, LARGE, theme.TEXT)
