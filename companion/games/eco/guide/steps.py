"""Eco Crazy's rules, a page for each step of a round."""

from collections.abc import Iterator

from companion.core import Message, Setup
from companion.core.guide import Controls, Ours, Point, Step, wrong_card
from companion.games.eco import effects
from companion.games.eco.rules.bonds import DRAFT_11, Pay
from companion.games.eco.rules.edition import MEASURES, OFFER_SIZE, Edition
from companion.games.eco.rules.state import Options

HOUSE_RULES = {
    "cards": ("track_cards",),
    "roll": ("virtual_wins_ties",),
    "bid": ("virtual_wins_ties", "shame_fourth_too"),
}  # by step
LISTED_KINDS, LISTED_EFFECTS = 5, 9  # more than these are left to the list of cards


def numbers(setup: Setup[Edition, Options]) -> dict[str, object]:
    """What any of the guide's sentences may name."""
    edition = setup.edition
    card, base = max(edition.values), max(edition.bases)
    return {
        "edition": edition,
        "rounds": edition.rounds_for(len(setup.players)),
        "fund": edition.fund_size,
        "offer": OFFER_SIZE,
        "shame": effects.shame(edition),
        "penalty": effects.penalty(edition),
        "pardon": effects.pardon(edition),
        "card": card,
        "base": base,
        "ep": card + base,
    }


def steps(setup: Setup[Edition, Options], controls: Controls) -> Iterator[Step]:
    edition, options, seats, values = setup.edition, setup.options, len(setup.players), numbers(setup)
    values["controls"] = controls
    card, base = f"card.{values['card']}", f"base.{values['base']}.0"
    kinds = edition.kinds_in_deck

    def point(name: str, ours: Ours | None = None, picture: str | None = None) -> Point:
        return Point(Message(f"eco.help.{name}", values), picture, ours)

    def step(id: str, prompts: tuple[str, ...], pictures: list[str], *points: Point) -> Step:
        return Step(
            id, Message(f"eco.help.title.{id}"), points, tuple(pictures), prompts, HOUSE_RULES.get(id, ())
        )

    yield step(
        "goal",
        (),
        [card, base],
        point("goal"),
        point("auction"),
        point("dilemma"),
        point("bases", "ruling"),
        *[point("five", "ruling")] * (seats == 5),
    )
    yield step(
        "cards",
        ("fund", "offer"),
        [card, f"bond.{kinds[0].id}"],
        point("fund", picture="back.bond.small"),
        point("offer", picture="back.card.small"),
        point("reshuffle"),
        *[point("measures", "name")] * any(name in MEASURES for name in edition.measures.values()),
        *wrong_card(controls) * options.track_cards,
    )
    if seats == 3:
        yield step(
            "roll",
            ("roll",),
            ["icon.die"],
            point("virtual"),
            point("virtual_wins"),
            point("virtual_low", "ruling"),
            *[point("virtual_ties", "ruling")] * (not options.virtual_wins_ties),
        )
    yield step(
        "bid",
        ("bid",),
        ["icon.coin.ffd057"],
        point("bid"),
        point("ranks"),
        point("prizes"),
        point("shame"),
        point("zero", "ruling"),
        point("change_bid", "app"),
        *[point("fifth", "ruling")] * (seats == 5 and not options.shame_fourth_too),
    )
    yield step(
        "place",
        ("place",),
        [card, base],
        point("pick"),
        point("score"),
        point("stack"),
        point("any_base"),
        point("slip", "app"),
    )
    yield step(
        "act",
        ("act",),
        [],
        point("act"),
        *_bonds(edition, controls),
        *[point("names", "name")] * all(DRAFT_11[id] in kinds for id in ("loan", "refund")),
        *[point("price", "ruling")] * any(kind.does(Pay) for kind in kinds),
        point("pass", "ruling"),
    )
    yield step(
        "promote", (), [card, card], point("promote"), point("promote_bid"), point("promote_whole", "ruling")
    )
    yield step(
        "over",
        ("over",),
        [base],
        point("income"),
        point("next_round"),
        point("pardon"),
        point("winner"),
        point("last_income", "ruling"),
    )


def _bonds(edition: Edition, controls: Controls) -> Iterator[Point]:
    kinds = edition.kinds_in_deck
    if len(kinds) > LISTED_KINDS or sum(len(kind.effects) for kind in kinds) > LISTED_EFFECTS:
        named = {"names": [kind.name for kind in kinds], "controls": controls}
        yield Point(Message("eco.help.many_bonds", named), "back.bond.small")
        return
    for kind in kinds:
        values = {"name": kind.name, "effects": effects.describe(kind, edition)}
        yield Point(Message("eco.help.bond", values), f"bond.{kind.id}.small")
