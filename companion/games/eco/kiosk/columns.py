"""A column for each player: score, money, bases, and their part in this round."""

from functools import cached_property
from typing import NamedTuple

from companion.art.gallery import Gallery, gallery
from companion.core import FACES, Figure, facts_of
from companion.games.eco import EcoGame
from companion.games.eco.kiosk import colours
from companion.games.eco.kiosk.recap import Recap
from companion.games.eco.kiosk.sizes import TILE, TOKEN
from companion.games.eco.rules import facts
from companion.games.eco.rules.edition import OFFER_SIZE
from companion.games.eco.rules.state import VIRTUAL
from companion.games.eco.rules.view import Bidder, EcoView, PlayerView
from companion.kiosk.board.die import TUMBLE_SECONDS, draw_die, draw_thrown_die
from companion.kiosk.board.frame import changes
from companion.kiosk.render import motion, theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter, Span, cached
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen

BOND = 30
MORE = 40 + BOND + 6


class Layout(NamedTuple):
    name: Rect
    figures: Rect
    bases: Rect
    more: Rect  # on a larger display
    bid: Rect
    gain: Rect


class Columns:
    """For one frame."""

    def __init__(self, screen: Screen[EcoGame], view: EcoView, recent: Recap) -> None:
        self._screen, self._view, self._recent = screen, view, recent
        self._w, self._play = screen.w, screen.play
        self._moved = changes(self._play.recent())
        self._art = gallery(self._play.game.name, self._play.setup.edition, self._w.lang)

    def draw(self, p: Painter, rect: Rect, active: int | None) -> list[Rect]:
        """Returns each seat's column."""
        view = self._view
        count = len(view.players) + bool(view.virtual)
        columns = rect.grid(count, (count + 1) // 2 if p.portrait else count)
        for seat, player in enumerate(view.players):
            self._player(p, self._frame(p, columns[seat], seat, seat == active), seat, player)
        if view.virtual:
            self._virtual(p, self._frame(p, columns[-1], VIRTUAL, False), view.virtual)
        return columns[: len(view.players)]

    def _frame(self, p: Painter, rect: Rect, seat: int, active: bool) -> Layout:
        inner = rect.inset(6 if rect.w < 170 else 9, 4)
        if p.large:  # one line tells the player's part in the round
            layout = Layout(*inner.rows(28, 58, None, 0, 28, 0, gap=1))
        else:
            more = MORE if p.roomy and inner.h >= 180 + MORE else 0
            layout = Layout(*inner.rows(24, 49, None, more, 21, 23, gap=0.8))
        computer, starts = self._screen.faceless(seat), seat == self._view.start
        _heading(p, rect, layout.name, tuple(self._screen.seat(seat)), computer, starts, active)
        return layout

    def _player(self, p: Painter, layout: Layout, seat: int, player: PlayerView) -> None:
        w = self._w
        words = (w("eco.board.points"), w("eco.board.bad", bad=player.bad), w("eco.short.money"))
        _figures(p, layout.figures, player.score, player.money, bool(player.bad), words)
        cells = layout.bases.grid(len(player.bases), gap=3)
        for cell, (base, cards) in zip(cells, player.bases.items(), strict=True):
            with p.animated(cell, motion.flip(), when=Figure("stack", seat, base) in self._moved):
                draw_base(p, cell, self._art, f"base.{base}.{self._play.marks[seat]}.small", cards)
        if layout.more.h:
            self._more(p, layout.more, seat, player)
        gain = self._gain(seat, player.bidder)
        if p.large:
            self._in_brief(p, layout.bid, seat, player.bidder, gain)
            return
        self._bid(p, layout.bid, seat, player.bidder)
        if gain:
            fresh = any(figure.seat == seat for figure in self._moved)
            with p.animated(layout.gain, motion.pop(0.15), when=fresh):
                p.text(layout.gain, [gain], LARGE)

    def _more(self, p: Painter, rect: Rect, seat: int, player: PlayerView) -> None:
        """What the details page has of the player, and the bonds that they have taken, the latest first."""
        w, (ep, income, bonds) = self._w, rect.rows(20, 20, None, gap=0)
        for row, name, value in ((ep, "ep", player.ep), (income, "next_income", player.income)):
            caption, figure = row.cols(None, p.width(Span(str(value)), 18))
            p.text(caption, w(f"eco.short.{name}"), 15, theme.MUTED)
            p.text(figure, str(value), 18, align="right")
        taken = [fact.card for fact in self._bonds if fact.seat == seat]
        for cell, kind in zip(bonds.grid(int(bonds.w // BOND), gap=0), taken, strict=False):
            self._screen.picture(p, cell.middle(BOND - 2, BOND - 2), f"bond.{kind}.small")

    @cached_property
    def _bonds(self) -> list[facts.TookBond]:
        return [entry.fact for entry in self._play.ledger() if isinstance(entry.fact, facts.TookBond)]

    def _in_brief(self, p: Painter, rect: Rect, seat: int, bidder: Bidder, gain: Span | None) -> None:
        """The last gain, in the place of the bid once that has been ranked."""
        gain = gain if gain and gain.bold else None  # a rank's prize is no gain yet
        if gain and bidder.rank:
            _rank(p, rect, self._w("results.place", place=bidder.rank), bidder.rank <= OFFER_SIZE, gain)
        elif gain and self._view.prompt.kind != "bid":
            p.text(rect, [gain], LARGE)
        else:
            self._bid(p, rect, seat, bidder)

    def _gain(self, seat: int, bidder: Bidder) -> Span | None:
        """The last thing that the round brought: an action's reward, the shame, or else the income."""
        w, (reveal, deeds, income) = self._w, self._recent
        if not (bidder.rank and reveal):
            if self._view.round == 1:
                return None
            earned = sum(effect.gain for effect in income if effect.seat == seat)
            return Span(w("eco.choice.income", delta=earned), colours.of_gain(earned), True)
        if deed := next((deed for deed in deeds if deed.seat == seat), None):
            if not deed.effects:
                return Span(w("eco.board.no_gain"), theme.MUTED, scale=0.75)
            return Span(w.say(deed.effects[0].text), colours.of_gain(deed.effects[0].gain), True)
        placing = reveal.placings[bidder.rank - 1]
        if placing.shame:
            return Span(w("eco.choice.bad", delta=placing.shame), theme.BAD, True)
        return Span(w.say(placing.prize), theme.MUTED, scale=0.75)

    def _bid(self, p: Painter, rect: Rect, seat: int, bidder: Bidder) -> None:
        w = self._w
        if bidder.rank:
            paid = w("eco.board.bids" if seat == VIRTUAL else "eco.board.paid", amount=bidder.bid)
            _rank(p, rect, w("results.place", place=bidder.rank), bidder.rank <= OFFER_SIZE, Span(paid))
        elif bidder.bid is not None:
            p.text(rect, w("eco.board.bids", amount=bidder.bid), 18, bold=True)
        elif bidder.has_bid:
            p.text(rect, w("eco.board.sealed"), 16, theme.GOOD, bold=True)
        elif self._view.prompt.kind == "bid":
            on_phone = seat in self._screen.host.snapshot.seating.phones
            p.text(rect, w("eco.board.on_phone" if on_phone else "eco.board.to_bid"), 16, theme.MUTED)
        elif seat == self._view.start:
            p.text(rect, w("eco.setup.start_player"), 15, theme.MUTED)

    def _virtual(self, p: Painter, layout: Layout, bidder: Bidder) -> None:
        view, w = self._view, self._w
        room = layout.figures._replace(h=layout.bid.y - layout.figures.y)
        die = room.middle(84, 84)
        if bidder.bid is None:
            p.icon(room.middle(64, 64), "die", colours.SLAB)
            note = layout.bid._replace(h=layout.bid.h + layout.gain.h)
            p.paragraph(note, w("eco.board.no_roll"), 15, theme.MUTED, "centre")
            return
        rolled = bool(facts_of(self._play.recent(), facts.VirtualRolled))
        if thrown := rolled and self._play.head.played.by_app:
            draw_thrown_die(p, die, bidder.bid, FACES)
        else:
            draw_die(p, die, bidder.bid, spins=rolled)
        with p.animated(layout.bid, motion.pop(TUMBLE_SECONDS), when=thrown):
            self._bid(p, layout.bid, VIRTUAL, bidder)
        if layout.gain.h and bidder.rank and bidder.rank <= min(OFFER_SIZE, self._rank_due()):
            key = "card" if view.virtual_discard else "higher" if bidder.rank == 1 else "other"
            p.text(layout.gain, w(f"eco.board.discards_{key}", card=view.virtual_discard), 18, theme.GOLD)

    def _rank_due(self) -> int:
        return self._view.players[self._view.prompt.seats[0]].bidder.rank or 0


@cached
def _heading(
    p: Painter, rect: Rect, line: Rect, name: tuple[Span, ...], computer: bool, starts: bool, active: bool
) -> None:
    p.box(rect, colours.FELT if active else colours.PANEL, border=theme.GOLD if active else None)
    words, face, flag = line.cols(None, 22 * computer, 18 * starts, gap=0)
    p.text(words, name, LARGE)
    if computer:
        p.icon(face.inset(1), "computer", theme.MUTED)
    if starts:
        p.icon(flag, "flag", theme.GOLD)


@cached
def _figures(p: Painter, rect: Rect, score: int, money: int, shamed: bool, words: tuple[str, ...]) -> None:
    points, bad, caption = words
    numbers, captions = rect.rows(None, p.smallest + 2, gap=0)
    left, right = numbers.cols(numbers.w * 0.56, None, gap=2)
    total = [Span(signed(score), bold=True), Span(points, theme.MUTED, scale=0.45)]
    fits = sum(p.width(span, LARGE) for span in total) <= left.w  # an edition may make scores long
    p.text(left, total if fits else total[:1], 32, least=LARGE)
    width = p.text(right, str(money), 30, colours.MONEY, "right", True, LARGE)
    if (rect.w >= 170 or p.large) and width + 21 <= right.w:
        p.icon(Rect(right.x + right.w - width - 21, right.y, 18, right.h), "coin", colours.MONEY)
    used = p.text(captions, bad, 15, theme.BAD if shamed else theme.MUTED, bold=shamed)
    room = captions.cols(used, None, gap=2)[1]
    if p.width(Span(caption), p.smallest) <= room.w:
        p.text(room, caption, 14, theme.MUTED, "right")


@cached
def draw_base(p: Painter, rect: Rect, art: Gallery, base: str, cards: tuple[int, ...]) -> None:
    """The top card and the size of its stack. A base with no card stands back."""
    size = TILE if (p.large or p.roomy) and min(rect.w, rect.h) >= TILE else TOKEN
    if p.roomy and rect.h >= 2 * size:  # the base shows below its cards
        above, rect = rect.middle(size, 2 * size + 2).grid(2, 1, gap=2)
        if cards:
            p.picture(rect, art, base)
            rect = above
    covered = p.picture(rect.middle(size, size), art, f"card.{cards[0]}.small" if cards else base)
    assert covered
    if not cards:
        p.box(covered, colours.SHADE, 3)
    elif len(cards) > 1:
        count = f"×{len(cards)}"
        width = p.width(Span(count, bold=True), p.smallest) + 4
        height = p.smallest + 2
        badge = Rect(covered.x + covered.w - width + 1, covered.y + covered.h - height + 1, width, height)
        p.box(badge, theme.GOLD, 5)
        p.text(badge, count, 14, theme.INK, "centre", True)


@cached
def _rank(p: Painter, rect: Rect, rank: str, wins: bool, note: Span) -> None:
    chip, words = rect.cols(42 if p.large else 38, None, gap=6)
    fill = theme.GOLD if wins else colours.SLAB
    p.box(chip.inset(0, 1), fill, 5)
    p.text(chip, rank, 15, theme.INK if wins else theme.TEXT, "centre", True)
    p.text(words, [note._replace(gives_way=p.width(note, 14) > words.w)], 17)


def signed(score: int) -> str:
    return str(score).replace("-", "−")
