"""Moments: a beat that takes the board for a few seconds. A game may draw its own beats in its own way."""

from collections.abc import Sequence

from companion.core.beats import COUNT_SECONDS, Beat, Effect, Finale
from companion.kiosk.render import motion, theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect, stack
from companion.kiosk.render.theme import Colour
from companion.kiosk.screen import Screen

ROW = 38


def backdrop(p: Painter, rect: Rect, colour: Colour) -> Rect:
    """Returns the room inside."""
    p.rays(rect, (rect.x + rect.w / 2, rect.y + rect.h), theme.mix(theme.NIGHT, colour, 0.22), 10)
    return rect.inset(12, 8)


def draw_title(p: Painter, rect: Rect, text: str, delay: float = 0) -> None:
    with p.animated(rect, motion.pop(delay)):
        p.text(rect, [Span(text, bold=True, gives_way=True)], 30, theme.GOLD, "centre", least=LARGE)


def draw_beat(screen: Screen, p: Painter, rect: Rect, beat: Beat, colour: Colour) -> None:
    """Its pictures beside its title, its details and a row for each player."""
    inner, w = backdrop(p, rect, colour), screen.w
    if isinstance(beat, Finale):
        _final_count(screen, p, inner, beat)
        return
    if beat.pictures and not (p.large and beat.effects):
        pictures, inner = inner.rows(inner.h * 0.3, None) if p.portrait else inner.cols(170, None, gap=12)
        draw_fan(screen, p, pictures, beat.pictures[:3])
    rows = min(stack(len(beat.effects), ROW + p.ruby), inner.h - 70) if beat.effects else 0
    title, details, effects = inner.middle(inner.w, (220 if p.large or p.ruby else 150) + rows).rows(
        42, None, rows, gap=2
    )
    draw_title(p, title, w.say(beat.title))
    p.paragraph(details, "\n".join(map(w.say, beat.details)), 22, align="centre")
    draw_effects(screen, p, effects, beat.effects)


def draw_fan(screen: Screen, p: Painter, rect: Rect, pictures: Sequence[str]) -> None:
    """The last lies on top. A card's number is in its top left corner, so that stays in view."""
    shrink = 1 / (1 + 0.35 * (len(pictures) - 1))
    for index, picture in enumerate(pictures):
        along = index / max(1, len(pictures) - 1)
        width, height = rect.w * shrink, rect.h * shrink
        cell = Rect(
            rect.x + (rect.w - width) * along, rect.y + (rect.h - height) * along, width, height
        ).inset(4)
        with p.animated(cell, motion.flip(0.12 * index)):
            screen.picture(p, cell, picture, degrees=9 * along - 5)


def draw_effects(screen: Screen, p: Painter, rect: Rect, effects: Sequence[Effect]) -> None:
    for index, (row, effect) in enumerate(zip(rect.grid(len(effects), 1), effects, strict=True)):
        with p.animated(row, motion.extend(row.w, 0.5 + 0.2 * index, 0.3)):
            p.box(row, theme.PANEL)
            who, what = row.inset(10, 0).cols(row.w * 0.3, None)
            p.text(who, screen.seat(effect.seat), LARGE)
            p.text(what, screen.w.say(effect.text), LARGE, screen.tint(effect.gain), "right")


def _final_count(screen: Screen, p: Painter, rect: Rect, beat: Finale) -> None:
    """The last place first, so that the winner comes last."""
    w, totals = screen.w, beat.totals
    won_at = beat.build_up
    title, rows, details = rect.rows(42, None, (90 if p.portrait else 40) if beat.details else 0, gap=2)
    if p.until(won_at):
        with p.animated(title, motion.between(-1, won_at)):
            p.text(title, w("story.counting"), 26, align="centre", bold=True)
    draw_title(p, title, w.say(beat.title), won_at)
    with p.animated(details, motion.pop(won_at + 0.4)):
        p.paragraph(details, " ".join(map(w.say, beat.details)), 17, align="centre", leading=1.1)
    low = min(0, *(total.value for total in totals))
    cells = rows.middle(rows.w, stack(len(totals), 84 if p.portrait else 54)).grid(len(totals), 1)
    for index, (row, total) in enumerate(zip(cells, totals, strict=True)):
        at, mark = COUNT_SECONDS * (len(totals) - 1 - index), screen.marks[total.seat]
        share = (total.value - low) / max(1, totals[0].value - low)
        bar = row._replace(w=max(16, row.w * share))
        p.box(row, theme.SUNKEN)
        with p.animated(bar, motion.extend(bar.w, at, COUNT_SECONDS - 0.1)):
            p.box(
                bar,
                theme.mix(theme.PANEL, mark.colour, 0.25),
                border=theme.GOLD if total.place == 1 else None,
            )
        place, rest = row.inset(10, 0).cols(60 if p.large else 46, None, gap=6)
        who, amount = rest.inset(0, 6).grid(2, 1, gap=0) if p.portrait else (rest, rest)
        with p.animated(row, motion.pop(at + 0.3)):
            p.text(place, w("results.place", place=total.place), LARGE, bold=True)
            figure = [
                Span(w.say(total.text), bold=True),
                Span("" if p.large else f"  {w.say(total.made_of)}", theme.MUTED, scale=0.65),
            ]
            used = p.text(amount, figure, 26, align="right", least=LARGE)
            p.text(who if p.portrait else who.cols(None, used, gap=12)[0], screen.seat(total.seat), 22)
