"""Eco Crazy's own moments: the reveal, and the warning of the final round."""

from companion.games.eco.kiosk import colours
from companion.games.eco.rules.state import VIRTUAL
from companion.games.eco.story.beats import FinalRound, Placing, Reveal
from companion.kiosk.board.moment import backdrop, draw_fan, draw_title
from companion.kiosk.render import motion, theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect, stack
from companion.kiosk.render.theme import Colour
from companion.kiosk.screen import Screen

FACE_DOWN = ("back.card", "back.card")  # the offer, when the cards are not tracked
NAMEPLATE = 43
CAPTION = 23
LOWEST = 36
FAN_WIDTH, FAN_HEIGHT = 172, 204  # the same with or without a tie, so that the pictures are drawn once


def draw_reveal(screen: Screen, p: Painter, rect: Rect, beat: Reveal) -> None:
    """The last place first, in step with the sound."""
    w, inner, count = screen.w, backdrop(p, rect, colours.STAGE).inset(-4), len(beat.placings)
    times = [beat.shown_at(placing) for placing in beat.placings]
    # The podium shows the shame too, so its sentence gives way to those of the ties.
    notes = [w.say(note) for note in (*beat.ties, *beat.shames)[:2]]
    notes = notes[: len(beat.ties)][:1] if p.large else notes
    stage, foot = inner.inset(4, 2).rows(None, (p.smallest + 6) * (1 + p.portrait) * len(notes), gap=2)
    if p.portrait:
        top, podium = stage.rows(None, min(stack(count, 52), stage.h - 50))
        cards, title = top.cols(top.h, None)
    else:
        cards, rest = stage.cols(130 if count > 4 else 160, None, gap=6)
        title, podium = rest.rows(34, None, gap=0)
    if cards.h >= 70:  # or their numbers could not be read
        draw_fan(screen, p, cards.inset(-6).middle(FAN_WIDTH, FAN_HEIGHT), beat.pictures or FACE_DOWN)
    cells = podium.grid(count, 1) if p.portrait else podium.grid(count, gap=8)
    for cell, at in zip(cells, times, strict=True):
        if beat.steps and p.until(at + 0.2):  # its place covers it from then on
            slot = cell if p.portrait else cell.rows(None, LOWEST, CAPTION, gap=0)[1]
            p.box(slot, colours.SUNKEN)
            p.text(slot, "?", 24, theme.MUTED, "centre", True)
    if beat.steps and p.until(times[0]):
        with p.animated(title, motion.between(-1, times[0])):
            p.text(title, w("eco.reveal.opening"), 26, align="centre", bold=True)
    with p.animated(title, motion.pop(times[0])):
        winner = Span(w.player(beat.placings[0].seat), bold=True, gives_way=True)
        p.text(title, [winner, Span(w("eco.board.wins"), bold=True)], 30, theme.GOLD, "centre", least=LARGE)
    amounts = sorted({placing.amount for placing in beat.placings})
    for cell, placing, at in zip(cells, beat.placings, times, strict=True):
        if p.portrait:
            _row(screen, p, cell, placing, at)
        else:  # equal bids stand equally high
            _step(screen, p, cell, placing, at, (amounts.index(placing.amount) + 1) / len(amounts))
    with p.animated(foot, motion.pop(times[0] + 0.4)):
        for line, note in zip(foot.grid(len(notes), 1, gap=0), notes, strict=True):
            p.paragraph(line, note, 17, align="centre", leading=1.1)


def _step(screen: Screen, p: Painter, rect: Rect, placing: Placing, at: float, share: float) -> None:
    room, caption = rect.rows(None, CAPTION, gap=0)
    height = LOWEST + max(0, room.h - NAMEPLATE - LOWEST) * share
    _, plate, block = room.rows(None, NAMEPLATE, height, gap=0)
    fill, ink = _paint(placing)
    with p.animated(rect, motion.rise(rect.h, at)):
        p.box(block, fill)
        figure, tie = block.rows(None, 17 if placing.tie and block.h >= 52 and not p.large else 0, gap=0)
        p.text(figure, str(placing.amount), min(52, round(figure.h * 0.8)), ink, "centre", True, LARGE)
        if placing.tie and tie.h:
            p.text(tie._replace(y=tie.y - 3), screen.w.say(placing.tie), 14, ink, "centre")
        rank, name = plate.rows(p.smallest + 1, None, gap=0)
        p.text(rank, screen.w("results.place", place=placing.rank), 15, colours.KEY.sub, "centre")
        p.text(name, screen.seat(placing.seat), 18 if placing.seat == VIRTUAL else 22, align="centre")
        p.text(caption, [_outcome(screen, placing)], 17, align="centre")


def _row(screen: Screen, p: Painter, rect: Rect, placing: Placing, at: float) -> None:
    fill, ink = _paint(placing)
    with p.animated(rect, motion.extend(rect.w, at, 0.4)):
        p.box(rect, colours.SUNKEN)
        rank, name, outcome, block = rect.cols(48, None, 126, 72)
        p.text(rank, screen.w("results.place", place=placing.rank), 18, colours.KEY.sub, "centre")
        p.text(name, screen.seat(placing.seat), 22)
        p.text(outcome, [_outcome(screen, placing)], 16, align="right")
        p.box(block, fill)
        p.text(block, str(placing.amount), 30, ink, "centre", True, LARGE)


def _paint(placing: Placing) -> tuple[Colour, Colour]:
    if placing.rank == 1:
        return theme.GOLD, theme.INK
    return theme.ALARM if placing.shame else colours.SLAB, theme.TEXT


def _outcome(screen: Screen, placing: Placing) -> Span:
    if placing.shame:
        return Span(screen.w("eco.choice.bad", delta=placing.shame), theme.BAD, True)
    return Span(screen.w.say(placing.prize))


def draw_final_round(screen: Screen, p: Painter, rect: Rect, beat: FinalRound) -> None:
    inner, w = backdrop(p, rect, theme.ORANGE), screen.w
    top, details = inner.middle(inner.w, 280 if p.portrait else 180).rows(64, None)
    left, title, right = top.middle(440, top.h).cols(56, None, 56)
    draw_title(p, title, w.say(beat.title))
    for coin in (left, right):
        with p.animated(coin, motion.spin(0.2)):
            p.icon(coin.inset(4), "coin", colours.MONEY)
    with p.animated(details, motion.pop(0.5)):
        p.paragraph(details, "\n".join(map(w.say, beat.details)), 24, align="centre", leading=1.4)
