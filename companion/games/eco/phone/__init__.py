"""Eco Crazy on the phone: what its page is sent."""

from companion.core.memo import memo
from companion.games.eco import EcoGame
from companion.games.eco.labels import bond_effect, label
from companion.games.eco.rules.edition import Edition
from companion.games.eco.rules.view import EcoView
from companion.phone.part import Json, Page
from companion.table.play import Play
from companion.text import Language, Words


def _public(view: EcoView, edition: Edition, lang: Language) -> Json:
    return {"fund": [_bond(kind, view, edition, lang) for kind in view.fund]}


@memo(lambda kind, view, edition, lang: (kind, view.trend_money, edition, lang), size=100)
def _bond(kind: str, view: EcoView, edition: Edition, lang: Language) -> Json:
    words = Words(lang)
    return {"name": words(f"eco.bond.{kind}"), "effect": bond_effect(kind, view, edition, words)}


def _private(play: Play[EcoGame], seat: int | None, words: Words) -> Json:
    prompt, choices = play.head.prompt, []
    if prompt.kind in ("place", "act") and seat in prompt.seats:
        for choice in play.choices():
            title, detail = label(choice, words)
            choices.append({"action": choice.action, "title": title, "detail": detail})
    return {"choices": choices}


PART = Page(_public, _private)
