"""Eco Crazy on the phone: what its page is sent."""

from msgspec import Struct

from companion.core import Choice
from companion.core.memo import memo
from companion.games.eco import GAME, EcoGame
from companion.games.eco.labels import bond_effect, label, why_no_promotion
from companion.games.eco.rules.actions import EcoAction, Place, Promote
from companion.games.eco.rules.edition import BondKind, Edition
from companion.games.eco.rules.view import EcoView
from companion.phone.part import Page
from companion.table.play import Play
from companion.text import Language, Words


class FundCard(Struct, frozen=True):
    name: str
    effect: str


class Public(Struct, frozen=True):
    fund: list[FundCard]


class LabelledChoice(Struct, frozen=True):
    action: EcoAction
    title: str
    detail: str


class Private(Struct, frozen=True):
    choices: list[LabelledChoice]
    no_promotion: str | None = None  # why the choices hold none


WAITING = Private([])


def _public(view: EcoView, edition: Edition, lang: Language) -> Public:
    return Public([_bond(kind, view, edition, lang) for kind in view.fund])


@memo(lambda kind, view, edition, lang: (kind, view.trend_money, edition, lang), size=100)
def _bond(kind: BondKind, view: EcoView, edition: Edition, lang: Language) -> FundCard:
    words = Words(lang)
    return FundCard(words(f"eco.bond.{kind}"), bond_effect(kind, view, edition, words))


def _private(play: Play[EcoGame], seat: int | None, words: Words) -> Private:
    prompt = play.head.prompt
    if prompt.kind not in ("place", "act") or seat is None or seat not in prompt.seats:
        return WAITING
    if prompt.kind == "place":
        places = [action for action in GAME.choices(play.head.state) if isinstance(action, Place)]
        return Private([LabelledChoice(place, *_placing(play, place, words)) for place in places])
    choices = [LabelledChoice(choice.action, *label(choice, words)) for choice in play.choices()]
    if any(isinstance(choice.action, Promote) for choice in choices):
        return Private(choices)
    return Private(choices, why_no_promotion(play.view(), play.edition, words, seat))


def _card_and_stack(play: Play[EcoGame], place: Place, words: Words) -> tuple[object, ...]:
    stack = play.head.state.players[place.seat].bases[place.base]
    return play.edition, words.lang, f"{place.card} {place.base} {stack}"


@memo(_card_and_stack, size=500)
def _placing(play: Play[EcoGame], place: Place, words: Words) -> tuple[str, str]:
    """It reads the same whenever that card meets that stack, which spares most previews."""
    return label(Choice(place, play.preview(place)), words)


PART = Page(GAME, _public, _private)
