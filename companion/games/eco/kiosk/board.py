"""Eco Crazy's board: the cards in play, the decks and a column for each player."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from companion.core import ByCorrection, Entry, Fact, Figure, facts_of
from companion.games.eco import EcoGame
from companion.games.eco.kiosk import colours
from companion.games.eco.kiosk.bidding import Bidding
from companion.games.eco.kiosk.corrections import EcoCorrections
from companion.games.eco.kiosk.prompts import Prompts
from companion.games.eco.labels import bond_effect
from companion.games.eco.rules import facts
from companion.games.eco.rules.edition import FUND_SIZE, OFFER_SIZE
from companion.games.eco.rules.state import VIRTUAL
from companion.games.eco.rules.view import Bidder, EcoView, PlayerView
from companion.kiosk import motion, theme
from companion.kiosk.board import PROMPT_FRAME, Board, changes
from companion.kiosk.paint import Painter, Span
from companion.kiosk.rect import TOUCH, Rect, stack
from companion.kiosk.results import Result, draw_results
from companion.kiosk.screen import Host, Screen

CHORES = {
    facts.Placed: "eco.ask.move_card",
    facts.Discarded: "eco.ask.discard",
    facts.TookBond: "eco.ask.move_bond",
}


class EcoBoard(Board[EcoGame]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._prompts = Prompts(self)
        self._bidding = Bidding(self)

    def corrections(self) -> Screen:
        return EcoCorrections(self.host)

    def news(self) -> str:
        reveal = facts_of(self.play.recent(), facts.Revealed)
        return self.w.say(reveal[0]) if reveal else super().news()

    def chores(self) -> list[str]:
        """Also the cards to move for the computer since a person last played, and an untracked refill."""
        play, w, chores = self.play, self.w, super().chores()
        moves = takewhile(
            lambda move: move.played.automatic and play.table_options.cards == "real", play.head.back()
        )
        for entry in [entry for move in reversed(list(moves)) for entry in move.entries]:
            if key := CHORES.get(type(entry.fact)):
                chores.append(w(key, **entry.fact.values))
        view = play.view()
        if not view.tracked and facts_of(play.recent(), facts.RoundOpened):
            chores.append(w("eco.ask.reshuffle_refill" if view.reshuffled else "eco.ask.refill"))
        return chores

    def draw(self, p: Painter, area: Rect) -> None:
        view = self.play.view()
        title = [Span(self.w("eco.board.round"), scale=0.7), Span(f" {view.round}", bold=True)]
        cards, rest = self.header(p, area, title, view.rounds)
        if view.prompt.kind == "over":
            results, prompt = rest.rows(None, PROMPT_FRAME + TOUCH)
            draw_results(self, p, results, [self._result(view, seat) for seat in range(len(view.players))])
            self.ask_what_next(p, prompt, view.winners)
            return
        keys = stack(4) if p.portrait else max(stack(2), rest.h * 0.26)
        decks, players, prompt = rest.rows(38 if p.portrait else 20, None, PROMPT_FRAME + keys)
        self._cards(p, cards, view)
        self._decks(p, decks, view)
        self._columns(p, players, view)
        if self.computers_turn:
            room = self.ask_to_wait(p, prompt, self.news())
            p.paragraph(room.inset(10, 0), "\n".join(self.chores()[-3:]), 20, theme.GOLD, "centre")
        else:
            (self._bidding if view.prompt.kind == "bid" else self._prompts).draw(p, prompt, view)

    def _cards(self, p: Painter, rect: Rect, view: EcoView) -> None:
        p.box(rect, theme.PANEL)
        if not view.tracked:
            p.paragraph(rect.inset(10, 2), self.w("eco.board.untracked"), 14, theme.MUTED)
            return
        news = {type(entry.fact) for entry in self.play.recent()}
        slots = rect.inset(5).cols(*[None] * FUND_SIZE, 2, *[36] * OFFER_SIZE)
        for index, slot in enumerate(slots[:FUND_SIZE]):
            p.box(slot, theme.SUNKEN, 5)
            if index >= len(view.fund):
                p.text(slot, self.w("eco.board.fund"), 12, theme.FAINT, "centre")
                continue
            with p.animated(slot, motion.flip(0.08 * index), when=facts.FundDealt in news):
                p.box(slot, colours.BOND, 5)
                name, effect = slot.inset(2).grid(2, 1, gap=0)
                p.text(name, self.w(f"eco.bond.{view.fund[index]}"), 14, align="centre", bold=True)
                p.text(
                    effect,
                    bond_effect(view.fund[index], view, self.play.edition, self.w),
                    12,
                    align="centre",
                )
        for index, slot in enumerate(slots[-OFFER_SIZE:]):
            p.box(slot, theme.SUNKEN, 5)
            if index < len(view.offer):
                with p.animated(slot, motion.flip(0.08 * index), when=facts.Offered in news):
                    p.box(slot, colours.ECO_CARD, 5)
                    p.text(slot, str(view.offer[index]), 24, align="centre", bold=True)

    def _decks(self, p: Painter, rect: Rect, view: EcoView) -> None:
        w, edition = self.w, self.play.edition
        shuffle = w("eco.board.no_reshuffle")
        if view.next_reshuffle:
            shuffle = w("eco.board.next_reshuffle", round=view.next_reshuffle)
        eco_left = [Span(w("eco.board.eco_deck", count=view.eco_left), theme.GOOD, bold=True)]
        bonds_left = [Span(w("eco.board.bond_deck", count=view.bonds_left), theme.DOWN, bold=True)]
        if view.tracked:
            values, kinds = Counter(view.eco_deck), Counter(view.bond_deck)
            for value in edition.values:
                eco_left += [Span(f"  {value}", theme.TEXT, bold=True), Span(f"×{values[value]}")]
            for kind in dict.fromkeys(edition.bond_deck):
                bonds_left += [Span("  " + w(f"eco.short.{kind}"), theme.TEXT), Span(f"×{kinds[kind]}")]
        if p.portrait:
            top, bonds = rect.inset(3, 0).grid(2, 1, gap=0)
            eco, note = top.cols(None, 200)
        else:
            eco, bonds, note = rect.inset(3, 0).cols(rect.w * 0.29, None, rect.w * 0.22, gap=8)
        p.text(eco, eco_left, 13, theme.MUTED)
        p.text(bonds, bonds_left, 13, theme.MUTED)
        p.text(note, shuffle, 13, theme.MUTED, "right")

    def _columns(self, p: Painter, rect: Rect, view: EcoView) -> None:
        count = len(view.players) + bool(view.virtual)
        columns = rect.grid(count, (count + 1) // 2 if p.portrait else count)
        active = (
            self._bidding.bidder(view) if view.prompt.kind == "bid" else next(iter(view.prompt.seats), None)
        )
        moved = changes([entry for entry in self._to_mark(view) if entry.fact != facts.StartingMoney()])
        just_moved = bool(changes(self.play.recent()))
        for seat, player in enumerate(view.players):
            p.panel(columns[seat], self.marks[seat].colour, theme.GOLD if seat == active else None)
            with p.still(unless=just_moved):
                self._player(p, columns[seat], view, seat, player, moved)
            if view.prompt.kind == "bid" and seat not in self.play.computers:
                p.touch(columns[seat], f"seat.{seat}", partial(self._bidding.choose, seat))
        if view.virtual:
            self._virtual(p, columns[-1], view, view.virtual)

    def _to_mark(self, view: EcoView) -> Sequence[Entry]:
        """Income stays marked until the reveal, however soon the cards and the first bids come."""
        if view.prompt.kind in ("place", "act") or self.play.head.corrects:
            return self.play.recent()
        moves = (move.entries for move in self.play.head.back())
        return next(entries for entries in moves if facts_of(entries, facts.RoundOpened))

    def _player(
        self, p: Painter, rect: Rect, view: EcoView, seat: int, player: PlayerView, moved: dict[Figure, int]
    ) -> None:
        name, figures, bases, status = self._parts(rect)
        self._name(p, name, seat, player.bidder, seat == view.start)
        colours = {"money": theme.TEXT, "ep": theme.GOOD, "bad": theme.BAD if player.bad else theme.FAINT}
        for cell, (figure, colour) in zip(figures.grid(3), colours.items(), strict=True):
            change, number, caption = cell.middle(cell.w, 76).rows(15, None, 14, gap=0)
            p.text(
                number.inset(3, 0),
                str(getattr(player, figure)),
                min(36, number.h, cell.w * 0.58),
                colour,
                "centre",
                bold=True,
            )
            p.text(caption, self.w(f"eco.short.{figure}"), 13, theme.MUTED, "centre")
            if delta := moved.get(Figure(figure, seat)):
                with p.animated(change, motion.pop()):
                    p.text(
                        change,
                        self.w.show(delta, "arrow"),
                        14,
                        theme.UP if delta > 0 else theme.DOWN,
                        "centre",
                        True,
                    )
        for cell, (base, cards) in zip(
            bases.grid(len(player.bases), gap=3), player.bases.items(), strict=True
        ):
            with p.animated(cell, motion.flip(), when=Figure("stack", seat, base) in moved):
                self._base(p, cell, base, cards)
        self._status(p, status, seat, player.bidder, view)

    def _parts(self, rect: Rect) -> list[Rect]:
        return rect.inset(5 if rect.w < 160 else 7, 6).rows(38, None, min(64, rect.h * 0.23), 22, gap=3)

    def _name(self, p: Painter, rect: Rect, seat: int, bidder: Bidder, starts: bool) -> None:
        top, bottom = rect.rows(None, 14, gap=0)
        p.text(top, self.seat(seat), 19)
        tie = self.w("eco.board.starts" if starts else "eco.board.tie", tie=bidder.tie)
        computer = (
            [Span(self.w("players.cpu") + " ", theme.TEXT, True)] if seat in self.play.computers else []
        )
        p.text(
            bottom,
            [*computer, Span(tie, gives_way=bool(computer))],
            12,
            theme.GOLD if starts else theme.MUTED,
        )

    def _base(self, p: Painter, rect: Rect, base: int, cards: tuple[int, ...]) -> None:
        top, bottom = rect.inset(1).middle(rect.w, 42).rows(None, 15, gap=0)
        if cards:
            p.box(rect, colours.ECO_CARD, 6)
            count = [Span(f"×{len(cards)}", scale=0.7)] if len(cards) > 1 else []
            p.text(top, [Span(str(cards[0]), bold=True), *count], 22, align="centre")
            p.text(bottom, self.w("eco.board.base", base=base), 12, align="centre")
        else:
            p.box(rect, theme.PANEL, 6, border=theme.LINE, line=1)
            p.text(top, f"+{base}", 19, theme.MUTED, "centre")
            p.text(bottom, self.w("eco.why.income"), 12, theme.MUTED, "centre")

    def _status(self, p: Painter, rect: Rect, seat: int, bidder: Bidder, view: EcoView) -> None:
        w = self.w
        if bidder.rank:
            revealed = bool(facts_of(self.play.recent(), facts.Revealed))
            with p.animated(rect, motion.pop(0.12 * bidder.rank), when=revealed):
                badge, paid = rect.cols(44, None, gap=6)
                p.box(badge, theme.GOLD if bidder.rank <= OFFER_SIZE else theme.KEY, 5)
                colour = theme.INK if bidder.rank <= OFFER_SIZE else theme.TEXT
                p.text(badge, w("results.place", place=bidder.rank), 15, colour, "centre", bold=True)
                p.text(
                    paid, w("eco.board.bids" if seat == VIRTUAL else "eco.board.paid", amount=bidder.bid), 15
                )
        elif bidder.bid is not None:
            p.text(rect, w("eco.board.bids", amount=bidder.bid), 17, theme.GOLD, bold=True)
        elif bidder.has_bid:
            p.text(rect, w("eco.board.sealed"), 15, theme.GOOD, bold=True)
        elif view.prompt.kind == "bid":
            on_phone = seat in self.host.snapshot.seating.phones
            p.text(rect, w("eco.board.on_phone" if on_phone else "eco.board.to_bid"), 14, theme.MUTED)

    def _virtual(self, p: Painter, rect: Rect, view: EcoView, bidder: Bidder) -> None:
        p.panel(rect, theme.LINE)
        name, die, discard, status = self._parts(rect)
        self._name(p, name, VIRTUAL, bidder, starts=False)
        if bidder.bid is None:
            p.paragraph(die, self.w("eco.board.no_roll"), 14, theme.FAINT, "centre")
            return
        rolled = bool(facts_of(self.play.recent(), facts.VirtualRolled))
        p.die(die.middle(72, 72), bidder.bid, spins=rolled)
        if bidder.rank and bidder.rank <= min(OFFER_SIZE, self._rank_due(view)):
            key = "card" if view.virtual_discard else "higher" if bidder.rank == 1 else "other"
            text = self.w(f"eco.board.discards_{key}", card=view.virtual_discard)
            p.paragraph(discard, text, 16, theme.GOLD, "centre", bold=True)
        self._status(p, status, VIRTUAL, bidder, view)

    def _rank_due(self, view: EcoView) -> int:
        return view.players[view.prompt.seats[0]].bidder.rank or 0

    def _result(self, view: EcoView, seat: int) -> Result:
        player, w = view.players[seat], self.w
        earned, pardon = Counter[type[Fact]](), 0
        for entry in self.play.ledger():
            if entry.figure == Figure("ep", seat):
                earned[type(entry.fact)] += entry.delta
            elif entry.figure == Figure("bad", seat) and isinstance(
                entry.fact, facts.Pardon | facts.PardonLost
            ):
                pardon -= entry.delta
        parts = [
            (w("eco.results.cards"), earned[facts.CardScored]),
            (w("eco.results.promotion"), earned[facts.Promotion]),
            (w("eco.short.image"), earned[facts.FromBond]),
            (w("eco.short.bad"), -player.bad - pardon),
            (w("eco.results.richest"), pardon),
            (w("why.correction"), earned[ByCorrection]),
        ]
        return Result(
            player.place,
            seat,
            [(caption, w.show(amount, "+")) for caption, amount in parts if amount],
            w("eco.results.score", score=str(player.score).replace("-", "−")),
            w("eco.results.money", money=player.money),
        )
