"""Set-up's rows of players. There is room for the most that the game seats, so no key moves as they join."""

from functools import partial

from companion.core import Game
from companion.kiosk.pages.menu.players import PLAYERS
from companion.kiosk.pages.setup.keyboard import KeyboardPage
from companion.kiosk.pages.setup.player_list import Player, PlayerList
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, Look, Painter
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen, marked
from companion.table.commands import Join, Unjoin
from companion.text import printable

QUIET = Look(theme.PANEL, theme.MUTED)


class PlayerRows(Screen):
    """A part of a page."""

    def __init__(self, host: Host, game: Game, players: PlayerList) -> None:
        super().__init__(host)
        self._game, self._list = game, players

    def draw(self, p: Painter, area: Rect) -> None:
        w, counts, players = self.w, self._game.seats, self._list.players
        question, answers, hint, rest = area.rows(18, TOUCH, 18, None)
        p.text(question.inset(2, 0), w("setup.how_many"), 14, theme.MUTED)
        for cell, count in zip(answers.grid(len(counts)), counts, strict=True):
            sub = "" if count in self._game.usual_seats else w("setup.variant")
            press = partial(self._list.resize, count) if count >= self._list.joiners else None
            p.key(
                cell, f"seats.{count}", str(count), press, sub, CHOSEN if count == len(players) else PLAIN, 20
            )
        p.text(hint.inset(2, 0), w("setup.clockwise"), 14, theme.MUTED)
        for row, (rect, mark) in enumerate(zip(rest.grid(counts[-1], 1), self._list.marks, strict=False)):
            self._row(p, rect, row, theme.MARKS[mark])

    def _row(self, p: Painter, rect: Rect, row: int, mark: theme.Mark) -> None:
        w, players, player = self.w, self._list, self._list.players[row]
        name, kind, first, up, remove = rect.cols(None, 66, 66, TOUCH, TOUCH)
        if player.phone:
            p.box(name, theme.mix(theme.NIGHT, mark.colour, 0.2), border=mark.colour)
        else:
            p.box(name, theme.KEY)
        p.text(name.inset(10, 0), marked(mark, printable(player.name)), 19)
        p.touch(name, f"name.{row}", partial(self._ask_name, player))
        self._kind(p, kind, row, player)
        label, look = (w("setup.starts"), CHOSEN) if row == players.first else (w("setup.make_start"), QUIET)
        p.key(first, f"first.{row}", label, partial(setattr, players, "first", row), look=look, size=14)
        p.key(up, f"up.{row}", "▲", partial(players.move_up, row) if row else None, look=QUIET, size=16)
        removable = player.joined or len(players.players) - 1 in self._game.seats
        p.key(remove, f"remove.{row}", "×", partial(self._remove, row) if removable else None, "", QUIET, 22)

    def _kind(self, p: Painter, rect: Rect, row: int, player: Player) -> None:
        following = PLAYERS[(PLAYERS.index(player.computer) + 1) % len(PLAYERS)]
        w, press = self.w, partial(self._list.set_computer, player, following)
        if player.joined:
            p.text(rect, w("setup.phone"), 14, theme.GOOD, "centre", bold=True)
        elif player.computer:
            p.key(rect, f"player.{row}", w(f"players.{player.computer}"), press, look=CHOSEN, size=14)
        else:
            label = w("setup.phone" if player.phone else "players.person")
            look = QUIET._replace(text=theme.GOOD) if player.phone else QUIET
            p.key(rect, f"player.{row}", label, press, look=look, size=14)

    def _remove(self, row: int) -> None:
        player = self._list.players[row]
        if len(self._list.players) - 1 in self._game.seats:
            self._list.remove(row)
        if player.joined and player.phone:
            self.host.send(Unjoin(player.phone))

    def _ask_name(self, player: Player) -> None:
        host = self.host

        def accept(name: str) -> None:
            if player.joined and player.phone in host.snapshot.seating.joined:
                host.send(Join(player.phone, name, player.mark), host.back)
            else:
                if name != player.name:  # a person has the row, even if a computer had
                    self._list.set_computer(player, None)
                self._list.rename(player, name)
                host.back()

        host.open(KeyboardPage(host, player.name, [each.name for each in self._list.players], accept))
