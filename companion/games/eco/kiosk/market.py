"""The cards that lie face up: the offer and the fund."""

from companion.games.eco import EcoGame
from companion.games.eco.kiosk import colours
from companion.games.eco.kiosk.bonds import draw_brief, name_of
from companion.games.eco.kiosk.details import DetailsPage
from companion.games.eco.kiosk.sizes import TILE
from companion.games.eco.labels import bond_effect
from companion.games.eco.rules import facts
from companion.games.eco.rules.bonds import BondKind
from companion.games.eco.rules.edition import OFFER_SIZE
from companion.games.eco.rules.view import EcoView
from companion.kiosk.pages.guide.cards import CardsPage
from companion.kiosk.render import motion
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen


def draw_market(screen: Screen[EcoGame], p: Painter, rect: Rect, view: EcoView) -> None:
    w, host = screen.w, screen.host
    offer, fund, details = rect.cols(OFFER_SIZE * (TILE + 4) + 4, None, 70 if p.large else 62)
    p.key(details, "details", w("eco.details.key"), lambda: host.open(DetailsPage(host)), "", colours.KEY, 15)
    p.box(offer, colours.FELT)
    p.box(fund, colours.FELT)
    news = {type(entry.fact) for entry in screen.play.recent()}
    for index, slot in enumerate(offer.inset(4).grid(OFFER_SIZE)):
        if index < len(view.offer):
            with p.animated(slot, motion.flip(0.1 * index), when=facts.Offered in news):
                screen.picture(p, slot, f"card.{view.offer[index]}.small")
        elif view.tracked:
            _empty(p, slot.middle(slot.w, slot.w), "leaf")
        else:
            screen.picture(p, slot, "back.card.small")
    if not view.tracked:
        back, note = fund.inset(4).cols(TILE, None, gap=10)
        screen.picture(p, back, "back.bond.small")
        p.paragraph(note, w("eco.board.untracked"), 16, colours.KEY.sub)
        return
    p.touch(fund, "fund", lambda: host.open(CardsPage(host, deck=1)))  # for what a slot has no room to say
    for index, slot in enumerate(fund.inset(4).grid(screen.play.edition.fund_size)):
        if index < len(view.fund):
            with p.animated(slot, motion.flip(0.1 * index), when=facts.FundDealt in news):
                _bond(screen, p, slot, view, view.fund[index])
        else:
            _empty(p, slot, "loan")


def _empty(p: Painter, rect: Rect, icon: str) -> None:
    p.box(rect, colours.PANEL, 6)
    p.icon(rect.middle(28, 28), icon, colours.SLAB, "eco")


def _bond(screen: Screen[EcoGame], p: Painter, rect: Rect, view: EcoView, kind: BondKind) -> None:
    w, taker = screen.w, view.prompt.seats[0] if view.prompt.kind == "act" else None
    if p.large:  # a tap tells what it does
        picture, name = rect.cols(None, 0, gap=0) if p.portrait else rect.cols(min(rect.h, rect.w / 3), None)
        p.text(name, [name_of(screen, kind)] if name.w else "", 22)
    elif p.portrait:
        picture, name = rect.rows(None, 16, gap=1)
        p.text(name, [name_of(screen, kind)], 14, align="centre")
    else:
        picture, words = rect.cols(rect.h, None, gap=6)
        effect = bond_effect(kind, view, screen.play.edition, w, taker)
        lines = effect.replace(w("list.comma"), "\n")
        if words.w < 120 or len(p.lines(Span(lines), 14, words.w)) > 2:
            draw_brief(screen, p, rect, kind, effect)
            return
        name, below = words.rows(21, None, gap=0)
        p.text(name, [name_of(screen, kind)], 18)
        p.paragraph(below, lines, 15, colours.KEY.sub, leading=1.1)
    screen.picture(p, picture, f"bond.{kind}.small")
