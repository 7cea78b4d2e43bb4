"""Eco Crazy on the phone: what its page is sent."""

from msgspec import Struct

from companion.core import Card, Choice, Draw, Message
from companion.core.memo import memo
from companion.games.eco import GAME, EcoGame, effects
from companion.games.eco.labels import bond_effect, label, why_no_promotion
from companion.games.eco.phone import big_screen
from companion.games.eco.rules.actions import Bond, EcoAction, Promote
from companion.games.eco.rules.bonds import BondKind
from companion.games.eco.rules.edition import Edition
from companion.games.eco.rules.view import EcoView, bond_prices
from companion.phone.part import Page
from companion.play.play import Play
from companion.text import Language, Words


class FundCard(Struct, frozen=True):
    name: str
    effect: str


class Public(Struct, frozen=True):
    fund: list[FundCard]
    made_of: list[str]  # each final score, and then how they were counted
    counting: str


class LabelledChoice(Struct, frozen=True):
    action: EcoAction
    title: str
    detail: str


class Private(Struct, frozen=True):
    choices: list[LabelledChoice]
    no_promotion: str | None = None  # why the choices hold none
    too_dear: list[LabelledChoice] = []  # bonds that the seat cannot pay for


WAITING = Private([])


def _public(view: EcoView, edition: Edition, lang: Language) -> Public:
    if view.prompt.kind != "over":
        return Public([_bond(kind, view, edition, lang) for kind in view.fund], [], "")
    words = Words(lang)
    made_of = [words.say(effects.made_of(player.ep, player.bad, edition)) for player in view.players]
    return Public(
        [], made_of, words("eco.counting.pardon" if edition.pardon else "eco.counting.ties", edition=edition)
    )


@memo(lambda kind, view, edition, lang: (kind, view.round, edition, lang), size=100)
def _bond(kind: BondKind, view: EcoView, edition: Edition, lang: Language) -> FundCard:
    words = Words(lang)
    return FundCard(words.show(edition.kinds[kind].name), bond_effect(kind, view, edition, words))


def _private(play: Play[EcoGame], seat: int | None, words: Words) -> Private:
    prompt = play.head.prompt
    if prompt.kind not in ("place", "act") or seat is None or seat not in prompt.seats:
        return WAITING
    actions = list(GAME.choices(play.head.state))
    choices = [LabelledChoice(each, *label(Choice(each, play.preview(each)), words)) for each in actions]
    if prompt.kind == "place":
        return Private(choices)
    view, edition = play.view(), play.edition
    too_dear = [
        LabelledChoice(bond, words.show(edition.kinds[kind].name), words("eco.ask.too_dear", price=price))
        for kind, price in bond_prices(view, edition, seat).items()
        if (bond := Bond(seat, kind)) not in actions
    ]
    promotes = any(isinstance(action, Promote) for action in actions)
    return Private(choices, None if promotes else why_no_promotion(view, edition, words, seat), too_dear)


def _turn_up(view: EcoView, draw: Draw) -> Message:
    key = "eco.ask.reshuffle" if draw.deck == "fund" and view.reshuffled else f"eco.ask.{draw.deck}"
    return Message(key, {"count": draw.count})


def _card(edition: Edition, deck: str, card: Card) -> tuple[Message, str]:
    if isinstance(card, str):
        return Message("eco.why.bond", {"name": edition.kinds[card].name}), f"bond.{card}.small"
    return Message("eco.page.card", {"card": card}), f"card.{card}.small"


PART = Page(
    GAME, _public, _private, big=big_screen.world, moment=big_screen.moment, turn_up=_turn_up, card=_card
)
