"""Who plays each seat: a computer can stand in for someone who leaves, and give the seat back."""

from functools import partial

from companion.autoplay.bots import Strength
from companion.kiosk.pages.keyboard import KeyboardPage
from companion.kiosk.paint import CHOSEN, PLAIN, Painter
from companion.kiosk.rect import Rect, stack
from companion.kiosk.screen import Screen
from companion.table.commands import Rename, Seat

PLAYERS: tuple[Strength | None, ...] = (None, "easy", "hard")


class PlayersPage(Screen):
    def draw(self, p: Painter, area: Rect) -> None:
        host, w, seats = self.host, self.w, len(self.play.setup.players)
        _, body = self.page(p, area, w("players.title"))
        rows = body._replace(h=min(body.h, stack(seats, 116 if p.portrait else 68) + 4 * seats)).grid(
            seats, 1, gap=8
        )
        for seat, row in enumerate(rows):
            name, keys = row.grid(2, 1 if p.portrait else 2)
            p.key(name, f"name.{seat}", self.seat(seat), partial(self._rename, seat), size=20)
            for cell, player in zip(keys.grid(len(PLAYERS)), PLAYERS, strict=True):
                look = CHOSEN if self.play.computers.get(seat) == player else PLAIN
                press, sub = partial(host.send, Seat(seat, player)), w("players.computer") if player else ""
                p.key(
                    cell,
                    f"{player or 'person'}.{seat}",
                    w(f"players.{player or 'person'}"),
                    press,
                    sub,
                    look,
                    18,
                )

    def _rename(self, seat: int) -> None:
        host, players = self.host, self.play.setup.players
        host.open(
            KeyboardPage(host, players[seat], players, lambda name: host.send(Rename(seat, name), host.back))
        )
