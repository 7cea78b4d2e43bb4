"""Eco Crazy's board: the last move, the cards in play and a column for each player."""

from functools import partial
from itertools import takewhile

from companion.core import facts_of
from companion.core.beats import Beat, Phrase, Throw
from companion.games.eco import EcoGame
from companion.games.eco.kiosk import colours
from companion.games.eco.kiosk.bidding import Bidding
from companion.games.eco.kiosk.columns import Columns
from companion.games.eco.kiosk.corrections import EcoCorrections
from companion.games.eco.kiosk.details import DetailsPage
from companion.games.eco.kiosk.market import draw_market
from companion.games.eco.kiosk.moments import draw_final_round, draw_reveal
from companion.games.eco.kiosk.prompts import Prompts
from companion.games.eco.kiosk.recap import Recap, draw_last_move, recap
from companion.games.eco.kiosk.results import draw_eco_results
from companion.games.eco.rules import facts
from companion.games.eco.rules.state import VIRTUAL
from companion.games.eco.rules.view import EcoView
from companion.games.eco.story.beats import Deed, FinalRound, Income, Reveal
from companion.kiosk.board.frame import PROMPT_FRAME, Board
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect, stack
from companion.kiosk.screen import Host, Screen
from companion.kiosk.shell.keypad import Pad
from companion.table.telling import story

CHORES = {
    facts.Placed: "eco.ask.move_card",
    facts.Discarded: "eco.ask.discard",
    facts.TookBond: "eco.ask.move_bond",
}


class EcoBoard(Board[EcoGame]):
    def __init__(self, host: Host) -> None:
        super().__init__(host)
        self._bidding = Bidding(self)
        self._prompts = Prompts(self, self._bidding)

    def corrections(self) -> Screen:
        return EcoCorrections(self.host)

    @property
    def pad(self) -> Pad:
        return Pad((*super().pad.numbered, "bid"), enter="seal")

    def often_twice(self, key: str) -> bool:
        return key.startswith(("bid.", "card.")) or super().often_twice(key)

    def news(self) -> str:
        """Only what has no larger place on the board, and nothing that would spoil a reveal."""
        if isinstance(self.host.timeline.moment, Reveal):
            return ""
        phrases: list[Phrase] = []
        for beat in story.latest(self.play):
            if isinstance(beat, Reveal):
                phrases += beat.ties
            elif not (beat.routine or beat.opens or isinstance(beat, Deed | Income | Throw)):
                phrases.append(beat.title)
        return self.w("list.stop").join(map(self.w.say, phrases))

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
            chores.append(
                w(
                    "eco.ask.reshuffle_refill" if view.reshuffled else "eco.ask.refill",
                    count=play.edition.fund_size,
                )
            )
        return chores

    def draw(self, p: Painter, area: Rect) -> None:
        view, recent = self.play.view(), recap(self.play)
        title = [Span(self.w("eco.board.round"), scale=0.7), Span(f" {view.round}", bold=True)]
        last_move, rest = self.header(p, area, title, view.rounds)
        if view.prompt.kind != "over" or self.host.timeline.moment:  # the results need the room for a key
            draw_last_move(self, p, last_move, recent)
        if view.prompt.kind == "over":
            results, prompt = rest.rows(None, PROMPT_FRAME + (TOUCH if p.portrait else 0))
            if not self.moment(p, results):
                draw_eco_results(self, p, results, view)
            self.ask_what_next(p, prompt, view.winners)
            return
        table, prompt = rest.rows(None, PROMPT_FRAME + stack(4 if p.portrait else 2))
        if self.host.timeline.covers_board and view.prompt.kind == "bid":
            table, seats = table.rows(None, TOUCH)
            self._bidders(p, seats, view)
        if not self.moment(p, table):
            self._table(p, table, view, recent)
        if self.lesson(p, prompt):
            return
        if self.computers_turn:
            self._wait(p, prompt)
        else:
            self._prompts.draw(p, prompt, view)

    def draw_position(self, p: Painter, rect: Rect) -> None:
        view = self.play.view()
        if view.prompt.kind == "over":
            draw_eco_results(self, p, rect, view)
        else:
            self._table(p, rect, view, recap(self.play))

    def draw_beat(self, p: Painter, rect: Rect, beat: Beat) -> None:
        if isinstance(beat, Reveal):
            draw_reveal(self, p, rect, beat)
        elif isinstance(beat, FinalRound):
            draw_final_round(self, p, rect, beat)
        else:
            super().draw_beat(p, rect, beat)

    def _wait(self, p: Painter, rect: Rect) -> None:
        room = self.ask_to_wait(p, rect, self.news())
        p.paragraph(room.inset(10, 0), "\n".join(self.chores()[-3:]), 20, theme.GOLD, "centre")

    def _table(self, p: Painter, rect: Rect, view: EcoView, recent: Recap) -> None:
        market, players = rect.rows(70 if p.portrait else 62, None)
        draw_market(self, p, market, view)
        bidding = view.prompt.kind == "bid"
        active = self._bidding.bidder(view) if bidding else next(iter(view.prompt.seats), None)
        for seat, column in enumerate(Columns(self, view, recent).draw(p, players, active)):
            if not bidding:
                p.touch(column, f"details.{seat}", lambda: self.host.open(DetailsPage(self.host)))
            elif seat not in self.play.computers:
                p.touch(column, f"seat.{seat}", partial(self._bidding.choose, seat))

    def _bidders(self, p: Painter, rect: Rect, view: EcoView) -> None:
        """While a moment covers the columns, these keys choose whose bid to enter, and show their money."""
        cells = rect.grid(len(view.players) + bool(view.virtual))
        if view.virtual:
            p.box(cell := cells.pop(), colours.PANEL)
            name, bid = cell.inset(4, 3).grid(2, 1, gap=0)
            p.text(name, self.seat(VIRTUAL), 17, align="centre")
            p.text(bid, self.w("eco.board.bids", amount=view.virtual.bid), 20, align="centre", bold=True)
        for seat, (cell, player) in enumerate(zip(cells, view.players, strict=True)):
            press = None if seat in self.play.computers else partial(self._bidding.choose, seat)
            look = CHOSEN if seat == self._bidding.bidder(view) else colours.KEY
            p.key(cell, f"seat.{seat}", "", press, look=look)
            name, money = cell.inset(4, 3).grid(2, 1, gap=0)
            p.text(name, self.seat(seat), 17, align="centre")
            tick = Span(" ✓" if player.bidder.has_bid else "", theme.GOOD)
            caption = Span(f"{self.w('eco.short.money')} " if cell.w > 130 else "", theme.MUTED, scale=0.7)
            p.text(money, [caption, Span(str(player.money), colours.MONEY, True), tick], 20, align="centre")
