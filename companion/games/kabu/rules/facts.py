"""What can happen in Kabu Game, as its ledger holds it."""

from typing import Literal

from companion.core import Fact, Name

# A marker bounced off the top or the bottom, or a price went towards its fair price, or was stopped by it.
Course = Literal["top", "bottom", "towards", "fair"]


class Rolled(Fact, frozen=True, tag="kabu.roll"):
    seat: int
    face: int
    result: int


class TileResolved(Fact, frozen=True, tag="kabu.tile"):
    id: int
    card: Name


class EventResolved(Fact, frozen=True, tag="kabu.event"):
    id: int
    card: Name


class EventVoid(Fact, frozen=True, tag="kabu.void_event"):
    id: int
    card: Name
    colour: str  # that the tile asked for


class Reshuffled(Fact, frozen=True, tag="kabu.reshuffle"):
    pass


class AnnualSettlement(Fact, frozen=True, tag="kabu.annual"):
    pass


class InterimSettlement(Fact, frozen=True, tag="kabu.interim"):
    pass


class NoDividend(Fact, frozen=True, tag="kabu.no_dividend"):
    stock: Name


class Bankrupt(Fact, frozen=True, tag="kabu.bankrupt"):
    id: str
    stock: Name


class Bought(Fact, frozen=True, tag="kabu.buy"):
    seat: int
    stock: Name
    shares: int
    price: int


class Sold(Fact, frozen=True, tag="kabu.sell"):
    seat: int
    stock: Name
    shares: int
    price: int


class TookBack(Fact, frozen=True, tag="kabu.take_back"):
    seat: int
    stock: Name


class FinishedTrading(Fact, frozen=True, tag="kabu.done"):
    seat: int


class Lot(Fact, frozen=True, tag="kabu.lot"):
    stock: Name
    shares: int


class Liquidated(Fact, frozen=True, tag="kabu.liquidate"):
    seat: int
    lots: tuple[Lot, ...]
    total: int


class NothingToSell(Fact, frozen=True, tag="kabu.nothing_to_sell"):
    seat: int


# Why a number changed


class StartingCash(Fact, frozen=True, tag="kabu.why.start"):
    pass


class ByRoll(Fact, frozen=True, tag="kabu.why.roll"):
    pass


class ByCard(Fact, frozen=True, tag="kabu.why.card"):
    card: Name


class ByCourse(ByCard, frozen=True, tag="kabu.why.course"):
    course: Course


class ByPayoff(Fact, frozen=True, tag="kabu.why.payoff"):
    pass


class ByMisorder(Fact, frozen=True, tag="kabu.why.misorder"):
    pass


class ByBankruptcy(Fact, frozen=True, tag="kabu.why.bankrupt"):
    pass


class Relisted(Fact, frozen=True, tag="kabu.why.relisted"):
    pass


class Dividend(Fact, frozen=True, tag="kabu.why.dividend"):
    stock: Name
    shares: int


class Purchase(Fact, frozen=True, tag="kabu.why.buy"):
    pass


class Sale(Fact, frozen=True, tag="kabu.why.sell"):
    pass


class Fee(Fact, frozen=True, tag="kabu.why.fee"):
    stock: Name


class ByTakeBack(Fact, frozen=True, tag="kabu.why.take_back"):
    pass


class ByForcedSale(Fact, frozen=True, tag="kabu.why.forced"):
    pass


# Corrections


class CashCorrected(Fact, frozen=True, tag="kabu.correct.cash"):
    seat: int
    value: int


class MarkerCorrected(Fact, frozen=True, tag="kabu.correct.marker"):
    stock: Name
    marker: str
    yen: int


class PositionCorrected(Fact, frozen=True, tag="kabu.correct.position"):
    value: int


class TurnCorrected(Fact, frozen=True, tag="kabu.correct.turn"):
    seat: int


class TileCorrected(Fact, frozen=True, tag="kabu.correct.tile"):
    square: int
    id: int
    card: Name


class TileTurnedDown(Fact, frozen=True, tag="kabu.correct.face_down"):
    square: int


class EventCorrected(Fact, frozen=True, tag="kabu.correct.event"):
    card: int
    to: int
