"""Kabu Game's rules, a page for each step of a turn."""

from collections.abc import Iterator

from companion.core import Message, Setup
from companion.core.guide import Controls, Ours, Point, Step, wrong_card
from companion.games.kabu.rules.edition import Edition, Event, Misorder, Payoff, SuddenDeath, Swap, Tile
from companion.games.kabu.rules.state import Options

HOUSE_RULES = {
    "trade": ("trade_together",),
    "liquidate": ("forced_sale_fee",),
    "happenings": ("spare_stable",),
}  # by step

HAPPENINGS = {"sudden_death": SuddenDeath, "payoff": Payoff, "swap": Swap, "misorder": Misorder}


def happening(edition: Edition, name: str) -> str | None:
    """The picture of a card that brings it. An edition may have none, or have it on a tile."""
    cards: tuple[Event | Tile, ...] = (*edition.events, *edition.tiles)
    for card in cards:
        if any(isinstance(effect, HAPPENINGS[name]) for effect in card.effects):
            return f"event.{card.id}" if isinstance(card, Event) else f"tile.{card.id}"
    return None


def one_of_each_colour(edition: Edition, *colours: str) -> list[str]:
    first: dict[str, int] = {event.colour: event.id for event in reversed(edition.events)}
    return [f"event.{first[colour]}" for colour in colours if colour in first] or ["back.event"]


def one_of_each_sector(edition: Edition) -> list[str]:
    return list({stock.sector: f"stock.{stock.id}" for stock in edition.stocks}.values())


def steps(setup: Setup[Edition, Options], controls: Controls) -> Iterator[Step]:
    edition, options, stocks = setup.edition, setup.options, one_of_each_sector(setup.edition)
    # A normal stock has both zones.
    example = next((stock for stock in edition.stocks if stock.sector == "normal"), edition.stocks[0])

    def point(name: str, ours: Ours | None = None, picture: str | None = None) -> Point:
        return Point(Message(f"kabu.help.{name}", {"edition": edition, "controls": controls}), picture, ours)

    def step(id: str, prompts: tuple[str, ...], pictures: list[str], *points: Point) -> Step:
        return Step(
            id, Message(f"kabu.help.title.{id}"), points, tuple(pictures), prompts, HOUSE_RULES.get(id, ())
        )

    yield step(
        "goal",
        ("over",),
        stocks,
        point("goal"),
        point("turn"),
        point("end", "ruling"),
        point("edition", "design"),
        *[point("players", "ruling")] * (len(setup.players) != 4),
    )
    yield step(
        "roll",
        ("roll",),
        ["icon.die"],
        point("move"),
        point("stay"),
        point("five"),
        point("six"),
        point("d12", "ruling"),
        point("start", "ruling"),
    )
    yield step(
        "cards",
        ("tile", "event"),
        [*one_of_each_colour(edition, "red"), "back.tile"],
        point("tile"),
        point("colours"),
        point("face_up", "ruling"),
        point("draw", "design"),
        *wrong_card(controls),
    )
    yield step(
        "trade",
        ("trade",),
        stocks,
        point("trade"),
        *[point("order")] * (not options.trade_together),
        point("fee"),
        point("supply", "ruling"),
        point("take_back", "app"),
        point("keep_passing", "app"),
    )
    yield step(
        "prices",
        (),
        [f"ladder.{example.id}"],
        point("markers"),
        point("sectors"),
        point("bankrupt"),
        point("bounce"),
    )
    yield step(
        "dividends",
        (),
        [f"ladder.{example.id}.orange"],
        point("settlement"),
        point("pays"),
        point("suspended"),
    )
    yield step(
        "liquidate",
        ("liquidate",),
        ["icon.down"],
        point("sale"),
        point("no_trading"),
        point("sell_more", "ruling"),
        *[point("no_fee", "ruling")] * (not options.forced_sale_fee),
    )
    cards = {name: picture for name in HAPPENINGS if (picture := happening(edition, name))}
    if cards:
        yield step(
            "happenings",
            (),
            [],
            *(point(name, picture=f"{picture}.small") for name, picture in cards.items()),
            *[point("stable_too", "ruling")] * ("sudden_death" in cards and not options.spare_stable),
            *[point("tied_holders", "ruling")] * ("misorder" in cards),
        )
