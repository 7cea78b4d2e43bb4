"""What an amendment needs to know of Kabu Game."""

from msgspec.structs import replace

from companion.core import Action, Fact, Figure, Message
from companion.core.amending import Amending, Line
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.actions import KabuAction, Liquidate, TakeBack, Trade
from companion.games.kabu.rules.state import State
from companion.games.kabu.rules.trading import quote

CAPTIONS: dict[type[Fact], str] = {
    facts.Rolled: "kabu.amend.roll",
    facts.Bought: "kabu.amend.buy",
    facts.Sold: "kabu.amend.sell",
    facts.TookBack: "kabu.action.take_back",
    facts.Liquidated: "kabu.amend.liquidate",
    facts.TileResolved: "kabu.amend.card",
    facts.EventResolved: "kabu.amend.card",
    facts.EventVoid: "kabu.amend.card",
}


def _yen(yen: int) -> Message:
    return Message("kabu.amend.yen", {"yen": yen})


def _sheet(state: State) -> dict[Figure, Line]:
    edition, sheet = state.edition, {}
    year = min(edition.laps - 1, state.position // edition.squares)
    square = Message(
        "kabu.amend.square", {"year": year + 1, "square": state.position - year * edition.squares}
    )
    sheet[Figure("position")] = Line(Message("kabu.csv.position"), square)
    for stock in edition.stocks:
        for marker, step in state.market[stock.id]._asdict().items():
            label = Message("kabu.amend.marker", {"stock": stock.name, "marker": marker})
            sheet[Figure(marker, of=stock.id)] = Line(label, _yen(edition.yen(stock, step)))
    for seat, player in enumerate(state.players):
        worth = state.worth(seat)
        sheet[Figure("worth", seat)] = Line(Message("kabu.amend.worth"), _yen(worth), worth)
        sheet[Figure("cash", seat)] = Line(Message("kabu.csv.cash"), _yen(player.cash))
        for stock in edition.stocks:
            shares = Message("kabu.amend.shares", {"shares": player.holding(stock).shares})
            sheet[Figure("shares", seat, stock.id)] = Line(stock.name, shares)
    return sheet


def _nearest(was: State, state: State, action: KabuAction) -> Action | None:
    """As many of the shares as can still be bought or sold."""
    if isinstance(action, Trade):
        stock, player = state.edition.stock(action.stock), state.players[action.seat]
        terms, held = quote(state, action.seat, stock), player.holding(stock).shares
        shares = max(-held, min(terms.most, action.shares))
        return (
            replace(action, shares=shares)
            if shares and shares * state.price(stock) + terms.fee <= player.cash
            else None
        )
    if isinstance(action, Liquidate):
        player = state.players[action.seat]
        if state.worth(action.seat) - player.cash <= state.edition.forced_sale:  # there is no choice
            return replace(action, shares={id: holding.shares for id, holding in player.holdings.items()})
    return None


PART = Amending(
    sheet=_sheet,
    nearest=_nearest,
    takes_back=lambda action: isinstance(action, TakeBack),
    seat_figures=("turn",),
    captions=CAPTIONS,
    period=lambda number: Message("kabu.amend.period", {"number": number}),
)
