"""Who plays each seat. Until the first decision, players can also be added, removed and moved."""

from collections.abc import Sequence
from functools import partial
from itertools import count

from companion.autoplay.bots import Strength
from companion.core import Refusal
from companion.kiosk.pages.choice import Choice, ChoicePage
from companion.kiosk.pages.setup.keyboard import KeyboardPage
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, Painter, Press
from companion.kiosk.render.rect import Rect, stack
from companion.kiosk.screen import Screen
from companion.play.events import Players
from companion.storage.names import default_names, is_taken
from companion.table.commands import Amend, Rename, Seat

PLAYERS: tuple[Strength | None, ...] = (None, "easy", "hard")


class PlayersPage(Screen):
    def draw(self, p: Painter, area: Rect) -> None:
        w, play, seats = self.w, self.play, len(self.play.people)
        open_to_change = not play.has_decided(*range(seats)) and not play.over
        room, body = self.page(p, area, w("players.title"), spare=180 if open_to_change else 0)
        if open_to_change:
            press = self._add if seats + 1 in play.game.seats else None
            p.key(room, "add", w("lineup.add"), press, size=16)
        hint, body = body.rows(40 if p.portrait else 24, None)
        p.paragraph(
            hint.inset(2, 0), w("lineup.open" if open_to_change else "lineup.closed"), 16, theme.MUTED
        )
        tallest = stack(seats, 120 if p.portrait else 72)
        for seat, row in enumerate(body._replace(h=min(body.h, tallest)).grid(seats, 1, gap=8)):
            name, keys = row.grid(2, 1) if p.portrait else row.cols(None, 330)
            if open_to_change:
                name, up, remove = name.cols(None, 64, 80)
                p.key(up, f"up.{seat}", "▲", partial(self._move_up, seat) if seat else None)
                press = partial(self._remove, seat) if seats - 1 in play.game.seats else None
                p.key(remove, f"remove.{seat}", w("lineup.remove"), press, size=16)
            p.key(name, f"name.{seat}", self.seat(seat), partial(self._rename, seat), size=20)
            self._who_plays(p, keys, seat)

    def _who_plays(self, p: Painter, rect: Rect, seat: int) -> None:
        w = self.w
        for cell, player in zip(rect.grid(len(PLAYERS)), PLAYERS, strict=True):
            kind, look = player or "person", CHOSEN if self.play.computers.get(seat) == player else PLAIN
            press, sub = partial(self.host.send, Seat(seat, player)), w("players.computer") if player else ""
            p.key(cell, f"{kind}.{seat}", w(f"players.{kind}"), press, sub, look, 18)

    def _line_up(self, seats: Sequence[int | str], then: Press | None = None) -> None:
        edit = Players(tuple(seats), self.play.marks[0] % len(seats))
        self.host.send(Amend(self.play.revision, edit), then)

    def _move_up(self, seat: int) -> None:
        self._line_up([*range(seat - 1), seat, seat - 1, *range(seat + 1, len(self.play.people))])

    def _remove(self, seat: int) -> None:
        self._line_up([other for other in range(len(self.play.people)) if other != seat])

    def _add(self) -> None:
        host, players = self.host, self.play.setup.players
        names = (self.w("game.player", number=number) for number in count(len(players) + 1))
        usual = next(name for name in names if not is_taken(name, players))

        def accept(name: str) -> None:
            self._line_up([*range(len(players)), name], host.back)

        host.open(KeyboardPage(host, usual, (*players, usual), accept))

    def _rename(self, seat: int) -> None:
        host, players = self.host, self.play.setup.players
        if seat in self.play.computers:
            raise Refusal("coach.keeps_name")
        host.open(KeyboardPage(host, players[seat], players, partial(self._renamed, seat)))

    def _renamed(self, seat: int, name: str) -> None:
        """In mid-game, a new name may be a new person."""
        host, w, old = self.host, self.w, self.play.setup.players[seat]
        if not self.play.has_decided(seat) or old in default_names() or is_taken(name, [old]):
            host.send(Rename(seat, name), host.back)
            return
        choices = [
            Choice(
                kind,
                w(f"lineup.{kind}"),
                partial(host.send, Rename(seat, name, kind == "takeover"), host.back),
                w(f"lineup.{kind}_sub"),
            )
            for kind in ("takeover", "same")
        ]
        host.back()
        host.open(ChoicePage(host, w("lineup.who"), w("lineup.who_hint", old=old, name=name), choices))
