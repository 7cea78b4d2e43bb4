"""Each stock's price and fair price over the game, for the charts."""

from msgspec import Struct

from companion.games.kabu import KabuGame
from companion.table import charts
from companion.table.play import Play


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
