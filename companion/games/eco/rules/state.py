"""Where a game of Eco Crazy stands."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.core import Data, Draft, Fact, Figure, Message, clockwise, figure_named, places_of, put
from companion.games.eco.rules.actions import Bid
from companion.games.eco.rules.bonds import BondKind
from companion.games.eco.rules.edition import Edition
from companion.games.eco.rules.effects import Taker

VIRTUAL = -1  # the virtual player's place among the seats
Phase = Literal["fund", "offer", "roll", "bid", "place", "act", "over"]
CHANGES = {figure: Message(f"eco.change.{figure}") for figure in ("money", "ep", "bad", "stack")}


class Options(Data, frozen=True):
    track_cards: bool = True
    virtual_wins_ties: bool = False
    shame_fourth_too: bool = False


class Player(Struct, frozen=True):
    money: int
    bases: dict[int, tuple[int, ...]]  # each base's value, and the eco cards on it
    shame_penalty: int  # the edition's
    ep: int = 0
    bad: int = 0

    @property
    def score(self) -> int:
        return self.ep - self.shame_penalty * self.bad

    @property
    def income(self) -> int:
        return sum([base for base, cards in self.bases.items() if not cards])


class State(Struct, frozen=True):
    options: Options
    edition: Edition
    players: tuple[Player, ...]
    eco_deck: tuple[int, ...]
    bond_deck: tuple[BondKind, ...]
    shuffles: int = 0  # of the bond deck
    round: int = 1
    start: int = 0
    phase: Phase = "fund"
    fund: tuple[BondKind, ...] = ()
    offer: tuple[int, ...] = ()
    virtual_bid: int | None = None
    virtual_discard: int | None = None
    bids: dict[int, Bid] = {}
    ranks: tuple[int, ...] = ()  # seats, highest bid first
    acted: int = 0  # how many of the ranks have had their go
    pardons: dict[int, int] = {}  # the bad reputation that seats lost at the end, for the most money
    last_auction: "State | None" = None  # the table as it was at the last reveal

    @property
    def rounds(self) -> int:
        return self.edition.rounds_for(len(self.players))

    @property
    def has_virtual(self) -> bool:
        return len(self.players) == 3

    @property
    def tie_order(self) -> tuple[int, ...]:
        seats = clockwise(self.start, len(self.players))
        if not self.has_virtual:
            return seats
        return (VIRTUAL, *seats) if self.options.virtual_wins_ties else (*seats, VIRTUAL)

    @property
    def bidders(self) -> tuple[int, ...]:
        """Those who have yet to bid, clockwise from the start player."""
        return clockwise(self.start, len(self.players), frozenset(self.bids))

    @property
    def acting(self) -> int:
        """The seat whose go it is, once the ranks are known."""
        return self.ranks[self.acted]

    @property
    def winners(self) -> tuple[int, ...]:
        if self.phase != "over":
            return ()
        return tuple(seat for seat, place in enumerate(self.places) if place == 1)

    @property
    def places(self) -> tuple[int, ...]:
        """Each seat's standing: the highest score, then the least bad reputation."""
        results = [(player.score, -player.bad) for player in self.players]
        return places_of(results)

    def bid_of(self, seat: int) -> int:
        return (self.virtual_bid or 0) if seat == VIRTUAL else self.bids[seat].amount

    def taker(self, seat: int) -> Taker:
        player = self.players[seat]
        return Taker(self.round, self.bid_of(seat), player.bad, player.bases)


class EcoDraft(Draft[State]):
    """Players' numbers change only here, so that each change has its ledger entry."""

    def gain(self, seat: int, figure: str, amount: int, why: Fact) -> None:
        player = self.state.players[seat]
        before = getattr(player, figure)
        self._put(seat, replace(player, **{figure: before + amount}))
        self.book(figure_named(figure, seat), before, before + amount, why, CHANGES[figure])

    def stack(self, seat: int, base: int, cards: tuple[int, ...], why: Fact) -> None:
        player = self.state.players[seat]
        self._put(seat, replace(player, bases={**player.bases, base: cards}))
        before = len(player.bases[base])
        self.book(figure_named("stack", seat, base), before, len(cards), why, CHANGES["stack"])

    def clear_round(self) -> None:
        self.set(fund=(), offer=(), virtual_bid=None, virtual_discard=None, bids={}, ranks=(), acted=0)

    def _put(self, seat: int, player: Player) -> None:
        self.state = replace(self.state, players=put(self.state.players, seat, player))


def figures(state: State) -> dict[Figure, int]:
    found: dict[Figure, int] = {}
    for seat, player in enumerate(state.players):
        found |= {Figure(name, seat): getattr(player, name) for name in ("money", "ep", "bad")}
        found |= {Figure("stack", seat, base): len(cards) for base, cards in player.bases.items()}
    return found
