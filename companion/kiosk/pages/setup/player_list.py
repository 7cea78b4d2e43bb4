"""The players of the game that is being set up, clockwise, as the kiosk and the phones fill them in."""

from dataclasses import dataclass

from companion.autoplay.bots import Strength
from companion.core import MARKS, Game, clockwise
from companion.core.cast import cast_for
from companion.storage.names import default_names, is_taken
from companion.table.seats.seating import Joiner
from companion.table.snapshot import Snapshot
from companion.table.stored.summary import GameSummary
from companion.text import Words


@dataclass(eq=False)
class Player:
    name: str
    mark: int  # that they have unless a joiner picks it
    computer: Strength | None = None
    phone: str | None = None
    joined: bool = False  # that phone gave the name and the mark; otherwise it has a seat in the last game
    edited: bool = False  # at the kiosk, in this set-up
    picked: bool = False  # from the people whom the table remembers, with their own mark
    person: str | None = None  # who had the row before a computer
    displaced: "Player | None" = None  # who comes back if this joiner leaves


class PlayerList:
    def __init__(self, game: Game, snapshot: Snapshot, words: Words) -> None:
        self.players: list[Player] = []
        self.first: int | None = 0  # None: the app picks
        self._seats, self._words, self._people = game.seats, words, snapshot.people
        self._set_aside: list[Player] = []  # the last one is the first to come back
        if last := _last_game(snapshot):
            self._remember(last, snapshot)
        if len(self.players) not in game.seats:
            self.resize(game.usual_seats[-1])
        self.follow(snapshot)

    @property
    def marks(self) -> list[int]:
        """Joiners have the ones that they picked, and the others keep theirs if they can."""
        owners: dict[int, Player] = {}
        for player in sorted(
            self.players, key=lambda player: (not player.joined, not player.phone, not player.picked)
        ):
            owners.setdefault(player.mark, player)
        free = (mark for mark in range(MARKS) if mark not in owners)
        return [player.mark if owners[player.mark] is player else next(free) for player in self.players]

    @property
    def order(self) -> tuple[int, ...]:
        """Each seat's row. Seats count from the start player."""
        return clockwise(self.first or 0, len(self.players))

    @property
    def joiners(self) -> int:
        return sum(player.joined for player in self.players)

    def resize(self, seats: int) -> None:
        while len(self.players) > seats:
            self._set_aside.append(self.remove(self.players.index(min(self.players[::-1], key=_claim))))
        while len(self.players) < seats:
            self.players.append(self._newcomer(len(self.players)))

    def remove(self, row: int) -> Player:
        if self.first is not None and self.first >= row:
            self.first = self.first - 1 if self.first > row else 0
        return self.players.pop(row)

    def rename(self, player: Player, name: str) -> None:
        """Another name is another person, so the old one's phone is not theirs."""
        if name != player.name:
            player.name, player.phone = name, None
            person = self._people.named(name)
            player.mark, player.picked = (person.mark, True) if person else (player.mark, False)
        player.edited = True

    def set_computer(self, player: Player, strength: Strength | None) -> None:
        row = self.players.index(player)
        if strength and not player.computer:
            player.person, player.phone = player.name, None
            player.name = cast_for(tuple(each.name for each in self.players), [row])[row]
        elif player.computer and not strength:
            back = player.person and self._is_free(player.person) and player.person
            player.name = back or self._placeholder(row).name
        player.computer, player.edited = strength, True

    def move_up(self, row: int) -> None:
        self.players.insert(row - 1, self.players.pop(row))
        if self.first in (row - 1, row):
            self.first = row if self.first < row else row - 1

    def follow(self, snapshot: Snapshot) -> bool:
        """Take in what the phones have done. True if anyone came, changed or went."""
        before, joined = self._shown(), snapshot.seating.joined
        for player in [each for each in self.players if each.joined and each.phone not in joined]:
            self._leave(player)
        seated = {token: snapshot.name_of(token) for token in snapshot.seating.phones.values()}
        for player in [each for each in (*self.players, *self._set_aside) if not each.joined]:
            if player.phone in seated:
                player.name = seated[player.phone]
            else:  # as the Table will seat them
                names = ((token, name) for token, name in seated.items() if token not in joined)
                player.phone = next((token for token, name in names if is_taken(name, [player.name])), None)
        for token, joiner in joined.items():
            self._join(token, joiner)
        return self._shown() != before

    def _shown(self) -> object:
        return [(player.name, player.mark, player.phone) for player in self.players]

    def _remember(self, last: GameSummary, snapshot: Snapshot) -> None:
        """The lowest mark leads, so that the rows stay as they are whoever started."""
        marks, numbers = last.table_options.marks(len(last.players)), default_names()
        order = clockwise(marks.index(min(marks)), len(marks))
        for seat in order:
            name, phone = last.players[seat], snapshot.seating.phones.get(seat)
            name = self._words("game.player", number=numbers[name]) if name in numbers else name
            self.players.append(Player(name, marks[seat], last.computers.get(seat), phone))
        computers = [row for row, player in enumerate(self.players) if player.computer]
        named = cast_for(tuple(player.name for player in self.players), computers)
        for player, name in zip(
            self.players, named, strict=True
        ):  # earlier releases gave them people's names
            player.name = name
        self.first = order.index(0)

    def _join(self, token: str, joiner: Joiner) -> None:
        own = next((each for each in self.players if each.phone == token), None)
        namesakes = [each for each in self.players if not each.joined and is_taken(joiner.name, [each.name])]
        if not (old := own or next(iter(namesakes), None) or self._room(joiner.mark)):
            return
        displaced = old.displaced if old.joined else old
        new = Player(joiner.name, joiner.mark, phone=token, joined=True, displaced=displaced)
        self.players[self.players.index(old)] = new
        if old is not own and old not in namesakes and _is_named(old):
            self._set_aside.append(old)  # the joiner may be one more, and not a replacement
        for namesake in namesakes:
            if namesake is not old:  # the joiner has put their name right
                del self.players[row := self.players.index(namesake)]
                self.players.insert(row, self._newcomer(row))

    def _room(self, mark: int) -> Player | None:
        """Whose row a joiner takes. A new row is added rather than displace someone who is surely here."""
        weakest = min(self.players, key=lambda each: (_claim(each), _is_named(each) and each.mark != mark))
        if (weakest.phone or weakest.edited) and len(self.players) + 1 in self._seats:
            self.players.append(self._placeholder(len(self.players)))
            return self.players[-1]
        return None if weakest.joined else weakest

    def _leave(self, joiner: Player) -> None:
        row, back = self.players.index(joiner), joiner.displaced
        del self.players[row]
        self.players.insert(row, back if back and self._may_return(back) else self._placeholder(row))

    def _newcomer(self, row: int) -> Player:
        while self._set_aside:
            if self._may_return(player := self._set_aside.pop()):
                return player
        return self._placeholder(row)

    def _placeholder(self, row: int) -> Player:
        """It is numbered and marked by its row, if that name is free."""
        names = (self._words("game.player", number=each + 1) for each in clockwise(row, MARKS))
        return Player(next(filter(self._is_free, names)), row)

    def _may_return(self, player: Player) -> bool:
        """Not if they are already back, by name or by phone."""
        return self._is_free(player.name) and player.phone not in {each.phone or "" for each in self.players}

    def _is_free(self, name: str) -> bool:
        return not is_taken(name, [player.name for player in self.players])


def _last_game(snapshot: Snapshot) -> GameSummary | None:
    """The one that the phones are seated in, if any are."""
    if snapshot.play and snapshot.seating.phones:
        return next(stored for stored in snapshot.stored if stored.id == snapshot.play.id)
    return next(iter(snapshot.played), None)


def _claim(player: Player) -> tuple[bool, ...]:
    """Orders players by how sure it is that they will play: a placeholder first, and a joiner last."""
    here = bool(player.phone) or player.edited
    return player.joined, here, _is_named(player) and not player.computer, bool(player.computer)


def _is_named(player: Player) -> bool:
    return player.name not in default_names()
