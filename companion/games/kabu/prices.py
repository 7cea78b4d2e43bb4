"""Each stock's price and fair price over the game, for the charts."""

from msgspec import Struct

from companion.core import facts_of
from companion.games.kabu import KabuGame
from companion.games.kabu.rules import facts
from companion.play.play import Play
from companion.table.telling import charts


class Prices(Struct, frozen=True):
    price: list[int]  # in yen
    fair: list[int]


def prices(play: Play[KabuGame]) -> list[Prices]:
    states, edition = charts.states(play), play.edition
    return [
        Prices(
            [edition.yen(stock, state.market[stock.id].price) for state in states],
            [edition.yen(stock, state.market[stock.id].fair) for state in states],
        )
        for stock in edition.stocks
    ]


def bankruptcies(play: Play[KabuGame]) -> dict[str, list[int]]:
    """By stock, the points of its chart that follow a bankruptcy."""
    found: dict[str, list[int]] = {stock.id: [] for stock in play.edition.stocks}
    point = 0
    for move in reversed(list(play.head.back())):
        for fact in facts_of(move.entries, facts.Bankrupt):
            found[fact.id].append(point)
        point += not move.parent or move.prompt.period != move.parent.prompt.period
    return found
