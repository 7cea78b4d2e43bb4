"""What the board leaves out: each player's figures, the order in ties, and what the decks still hold."""

from companion.games.eco import EcoGame
from companion.games.eco.effects import penalty
from companion.games.eco.kiosk import colours
from companion.games.eco.kiosk.columns import signed
from companion.games.eco.rules.state import VIRTUAL
from companion.games.eco.rules.view import EcoView
from companion.kiosk.render import theme
from companion.kiosk.render.fitting import LARGE
from companion.kiosk.render.painter import Painter, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Screen

HEADINGS = ("ep", "bad", "score", "money", "income")


class DetailsPage(Screen[EcoGame]):
    def draw(self, p: Painter, area: Rect) -> None:
        view, w, edition = self.play.view(), self.w, self.play.edition
        _, body = self.page(p, area, w("eco.details.title"))
        players, decks = body.rows(None, 330 if p.portrait else 160)
        self._players(p, players, view)
        eco, bonds = decks.grid(2, 1 if p.portrait else 2)
        self._deck(
            p,
            eco,
            w("eco.details.eco_deck", count=view.eco_left),
            w("eco.details.never_reshuffled"),
            {f"card.{value}": view.eco_deck.count(value) for value in edition.values},
            view.tracked,
        )
        self._deck(
            p,
            bonds,
            w("eco.details.bond_deck", count=view.bonds_left),
            w(
                "eco.details.next_reshuffle" if view.next_reshuffle else "eco.details.no_reshuffle",
                round=view.next_reshuffle,
            ),
            {f"bond.{kind}": view.bond_deck.count(kind) for kind in edition.bond_deck},
            view.tracked,
        )

    def _players(self, p: Painter, rect: Rect, view: EcoView) -> None:
        w = self.w
        p.box(rect, colours.PANEL)
        bidders = {seat: player.bidder for seat, player in enumerate(view.players)}
        bidders |= {VIRTUAL: view.virtual} if view.virtual else {}
        heading, rows, note = rect.inset(10, 6).rows(22, None, 40 if p.portrait else 20)
        widths = (None, 40, 66, 52, 58, 62) if p.portrait else (None, *[90] * len(HEADINGS))
        first, *cells = heading.cols(*widths, gap=2)
        p.text(first, w("eco.details.tie_order"), 15, theme.MUTED)
        for cell, name in zip(cells, HEADINGS, strict=True):
            p.text(cell, w(f"eco.short.{name}"), 15, theme.MUTED, "right")
        order = sorted(bidders, key=lambda seat: bidders[seat].tie)
        for row, seat in zip(rows.grid(len(order), 1, gap=0), order, strict=True):
            first, *cells = row.cols(*widths, gap=2)
            number, who = first.cols(20, None)
            p.text(number, str(bidders[seat].tie), LARGE, theme.MUTED)
            p.text(who, self.seat(seat), LARGE)
            if seat != VIRTUAL:
                player = view.players[seat]
                tints = {"bad": theme.BAD if player.bad else theme.MUTED, "money": colours.MONEY}
                for cell, name in zip(cells, HEADINGS, strict=True):
                    figure = Span(signed(getattr(player, name)), tints.get(name), name == "score")
                    p.text(cell, [figure], 22, align="right", least=LARGE)
        p.paragraph(note, w("eco.details.note", penalty=penalty(self.play.edition)), 15, theme.MUTED)

    def _deck(
        self, p: Painter, rect: Rect, title: str, note: str, left: dict[str, int], tracked: bool
    ) -> None:
        p.box(rect, colours.PANEL)
        top, cards, bottom = rect.inset(10, 6).rows(24, None, 20)
        p.text(top, title, LARGE, bold=True)
        p.text(bottom, note, 15, theme.MUTED)
        if not tracked:
            p.paragraph(cards, self.w("eco.details.untracked"), 16, theme.MUTED)
            return
        for cell, (card, count) in zip(cards.grid(len(left)), left.items(), strict=True):
            picture, number = cell.rows(None, 24, gap=2)
            covered = self.picture(p, picture, f"{card}.small")
            if covered and not count:
                p.box(covered, colours.SHADE, 3)
            p.text(number, f"×{count}", LARGE, theme.TEXT if count else theme.MUTED, "centre")
