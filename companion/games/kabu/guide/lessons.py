"""Kabu Game's guided game. Each function gives its lesson from when the rule starts to matter."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from companion.core import Message
from companion.core.beats import Scene
from companion.core.guide import Controls, Lesson, Teach
from companion.games.kabu.guide.steps import happening, one_of_each_colour, one_of_each_sector
from companion.games.kabu.rules.edition import Edition
from companion.games.kabu.rules.state import Options
from companion.games.kabu.rules.turns import DRAW_EVENT
from companion.games.kabu.rules.view import Account, KabuView, Own, StockView

KabuScene = Scene[KabuView, Own, Edition, Options]

LONGEST_MOVE = DRAW_EVENT - 1
NEAR = 3  # steps, which one ordinary card can cover


def _say(scene: KabuScene, name: str, pictures: Iterable[str], text: str = "text", **values: Any) -> Lesson:
    values["edition"] = scene.setup.edition
    title, sentences = (
        Message(f"kabu.lesson.{name}.title", values),
        Message(f"kabu.lesson.{name}.{text}", values),
    )
    return Lesson(id=name, title=title, details=(sentences,), pictures=tuple(pictures))


def _about(
    scene: KabuScene,
    name: str,
    stock: StockView,
    text: str = "text",
    picture: str | None = None,
    **values: Any,
) -> Lesson:
    named, badge = scene.setup.edition.stock(stock.id).name, f"stock.{stock.id}"
    return replace(
        _say(scene, name, [picture or badge], text, stock=named, now=stock, **values), subject=badge
    )


def _from_turn(scene: KabuScene, turn: int) -> bool:
    """Rules that no decision hangs on are spread over the first turns."""
    return scene.after.prompt.period >= turn


def _accounts(scene: KabuScene) -> dict[int, Account]:
    """By seat: a phone's own, or else all that are not hidden."""
    if scene.seat is not None and scene.own_before:
        return {scene.seat: scene.own_before.account}
    return {seat: player.account for seat, player in enumerate(scene.after.players) if player.account}


def _held(scene: KabuScene) -> list[StockView]:
    """If all holdings are hidden, any stock may be held once everyone has had a turn to buy."""
    if not (accounts := _accounts(scene).values()):
        return list(scene.after.stocks) if _from_turn(scene, 2) else []
    return [stock for stock in scene.after.stocks if any(stock.id in each.holdings for each in accounts)]


def _gap(stock: StockView) -> int:
    """The steps by which its price is below its fair price."""
    return stock.markers.fair - stock.markers.price


def _cheapest(scene: KabuScene) -> StockView:
    return max(scene.after.stocks, key=lambda stock: stock.fair - stock.price)


def goal(scene: KabuScene, controls: Controls) -> Lesson:
    return _say(scene, "goal", one_of_each_sector(scene.setup.edition))


def prices(scene: KabuScene, controls: Controls) -> Lesson:
    stock = _cheapest(scene)
    text = "text" if stock.fair > stock.price else "none_cheap"
    return _about(scene, "prices", stock, text, f"ladder.{stock.id}", controls=controls)


def trade(scene: KabuScene, controls: Controls) -> Lesson | None:
    if scene.after.prompt.kind != "trade" and not _from_turn(scene, 2):
        return None
    stock, shares = _cheapest(scene), 5
    cost = shares * stock.price + scene.setup.edition.fee
    text = "together" if scene.setup.options.trade_together else "text"
    return _about(scene, "trade", stock, text, shares=shares, cost=cost)


def payoff(scene: KabuScene, controls: Controls) -> Lesson | None:
    edition, accounts = scene.setup.edition, _accounts(scene)
    if not (card := happening(edition, "payoff")):
        return None
    if not accounts:  # everyone knows the starting cash
        rich = edition.starting_cash > edition.payoff_cap or _from_turn(scene, 5)
        return _say(scene, "payoff", [card]) if rich else None
    seat = max(accounts, key=lambda seat: accounts[seat].cash)
    loss = accounts[seat].cash - edition.payoff_cap
    return _say(scene, "payoff", [card], "known", seat=seat, loss=loss) if loss > 0 else None


def misorder(scene: KabuScene, controls: Controls) -> Lesson | None:
    edition, accounts = scene.setup.edition, _accounts(scene)
    if not (card := happening(edition, "misorder")):
        return None
    for stock in _held(scene):
        for seat, account in accounts.items():
            if (held := account.holdings.get(stock.id)) and held.shares >= edition.misorder_shares:
                return _about(scene, "misorder", stock, "known", card, seat=seat, shares=held.shares)
    return _say(scene, "misorder", [card]) if not accounts and _held(scene) else None


def sudden_death(scene: KabuScene, controls: Controls) -> Lesson | None:
    """Once a stock is marked, or one that is held nearly is: a tile may move it and then draw the card."""
    edition, spared = scene.setup.edition, scene.setup.options.spare_stable
    near = [stock for stock in scene.after.stocks if stock.sudden_death] or [
        stock
        for stock in _held(scene)
        if _gap(stock) > max(0, edition.sudden_death_gap - NEAR)
        and not (spared and edition.stock(stock.id).sector == "stable")
    ]
    if not (near and (card := happening(edition, "sudden_death"))):
        return None
    stock, text = max(near, key=_gap), "spared" if spared else "text"
    return _about(scene, "sudden_death", stock, text, card, gap=_gap(stock), controls=controls)


def swap(scene: KabuScene, controls: Controls) -> Lesson | None:
    """Once it would cost someone money."""
    dear = [stock for stock in _held(scene) if _gap(stock) < 0]
    card = happening(scene.setup.edition, "swap")
    return _about(scene, "swap", min(dear, key=_gap), picture=card) if dear and card else None


def bankruptcy(scene: KabuScene, controls: Controls) -> Lesson | None:
    """As soon as someone holds a share that could vanish."""
    if not (risky := [stock for stock in _held(scene) if stock.to_black]):
        return None
    stock = min(risky, key=lambda stock: stock.to_black or 0)
    return _about(scene, "bankruptcy", stock, picture=f"ladder.{stock.id}.black")


def roll(scene: KabuScene, controls: Controls) -> Lesson | None:
    """The kiosk's tells of the die's keys, and so waits for them."""
    if not _from_turn(scene, 2) or (scene.seat is None and scene.after.prompt.kind != "roll"):
        return None
    return replace(_say(scene, "roll", ["icon.die"], controls=controls), about_keys=True)


def sale(scene: KabuScene, controls: Controls) -> Lesson | None:
    return _say(scene, "sale", ["icon.down"]) if _from_turn(scene, 2) and _held(scene) else None


def dividends(scene: KabuScene, controls: Controls) -> Lesson | None:
    stock = max(scene.after.stocks, key=lambda stock: stock.dividend)
    return _about(scene, "dividends", stock) if _from_turn(scene, 3) and stock.dividend else None


def tile(scene: KabuScene, controls: Controls) -> Lesson | None:
    if not (_from_turn(scene, 3) and scene.after.tiles):
        return None
    return _say(scene, "tile", ["back.tile"], controls=controls)


def event(scene: KabuScene, controls: Controls) -> Lesson | None:
    if not _from_turn(scene, 4):
        return None
    return _say(scene, "event", one_of_each_colour(scene.setup.edition, "red", "blue", "purple"))


def colour(scene: KabuScene, controls: Controls) -> Lesson | None:
    """Once such a tile is face up."""
    tiles = map(scene.setup.edition.tile, scene.after.tiles.values())
    asking = [f"tile.{tile.id}" for tile in tiles if tile.draw in ("red", "blue")]
    return _say(scene, "colour", asking[:2]) if asking and _from_turn(scene, 2) else None


def passing(scene: KabuScene, controls: Controls) -> Lesson | None:
    """While the key that it names is there."""
    view = scene.after
    if (
        view.prompt.kind != "trade"
        or scene.seat not in (None, *view.prompt.seats)
        or not _from_turn(scene, 4)
    ):
        return None
    text = "text" if scene.setup.edition.fee else "free"
    return replace(_say(scene, "passing", ["icon.clock"], text, controls=controls), about_keys=True)


def stay(scene: KabuScene, controls: Controls) -> Lesson | None:
    view, edition = scene.after, scene.setup.edition
    id = view.tiles.get(view.position % edition.squares)
    if id is None or not _from_turn(scene, 5):
        return None
    return _say(scene, "stay", [f"tile.{id}"], tile=edition.tile(id).name)


def settlement(scene: KabuScene, controls: Controls) -> Lesson | None:
    """While one roll can reach it."""
    edition, view = scene.setup.edition, scene.after
    if view.prompt.kind in ("trade", "roll"):
        for squares in range(1, min(LONGEST_MOVE, edition.finish - view.position) + 1):
            if (view.position + squares) % edition.squares in edition.settlements:
                return _say(scene, "settlement", ["icon.coin.ffd057"], squares=squares)
    return None


def suspension(scene: KabuScene, controls: Controls) -> Lesson | None:
    for stock in _held(scene):
        if stock.to_orange is not None and stock.to_orange < NEAR - 1:
            text = "now" if stock.suspended else "text"
            return _about(scene, "suspension", stock, text, f"ladder.{stock.id}.orange")
    return None


def bounce(scene: KabuScene, controls: Controls) -> Lesson | None:
    edition = scene.setup.edition
    for stock in scene.after.stocks:
        top = len(edition.sectors[edition.stock(stock.id).sector].ladder) - 1
        if (high := top - max(stock.markers) <= NEAR) or min(stock.markers) <= NEAR:
            return _about(scene, "bounce", stock, picture=f"ladder.{stock.id}.{'top' if high else 'black'}")
    return None


def end(scene: KabuScene, controls: Controls) -> Lesson | None:
    """Two rolls ahead, so that there is still time to trade."""
    squares = scene.setup.edition.finish - scene.after.position
    due = scene.after.prompt.kind in ("trade", "roll") and squares <= 2 * LONGEST_MOVE
    return _say(scene, "end", ["icon.flag"], squares=squares) if due else None


OPENING = ("goal", "prices", "trade")
LESSONS: dict[str, Teach] = {
    teach.__name__: teach
    for teach in (
        *(goal, prices, trade),
        *(payoff, misorder, sudden_death, swap, bankruptcy),
        *(settlement, end, suspension, bounce),
        *(sale, dividends, tile, event, colour, stay, roll, passing),
    )
}
