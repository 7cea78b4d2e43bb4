"""Visits the set-up pages, the help, the cards, and every lesson of a guided game of each."""

import random

from companion.core.guide import Lesson
from companion.table.telling import guide
from tests.helpers import answer, random_action, start

SEEDS = {"eco": 1, "kabu": 1}
HOUSE_RULES = {
    "eco": {"track_cards": False, "shame_fourth_too": True},
    "kabu": {"trade_together": True, "forced_sale_fee": True, "spare_stable": True},
}


def tour(ui, names, seats):
    """Yields a name at each stop."""
    for game in SEEDS:
        ui.tap(f"new.{game}", f"seats.{seats}")
        yield f"{game}-setup"
        ui.tap("back")
    for game, seed in SEEDS.items():
        start(ui.table, game, seats, names=names, guided=True)
        yield f"{game}-layout"
        ui.tap("laid_out")
        yield from lessons(ui, random.Random(seed))
        yield from cards(ui, game)
        start(ui.table, game, seats, HOUSE_RULES[game], names, cards="app", bids="secret")
        ui.tap("help", "layout")
        yield f"{game}-layout-app"
        ui.tap("back")
        yield from help_pages(ui, game)


def lessons(ui, rng):
    """Until the last of them, which is of the game's end."""
    seen = []
    while not any(name.endswith("-end") for name in seen):
        if guide.lessons(ui.play):
            ui.watch()
            while isinstance(lesson := ui.kiosk.timeline.moment, Lesson):
                seen.append(lesson.title.key.removesuffix(".title").replace(".", "-"))
                yield seen[-1]
                ui.tap("lesson.next", after=1)
        answer(ui.table, random_action(ui.play.game, ui.play.head.state, rng))


def cards(ui, game):
    ui.tap("help", "cards")
    for deck in guide.decks(ui.play, ui.kiosk.host.words):
        ui.tap(f"deck.{deck.id}")
        shown = [card for card in deck.cards if f"show.{card.picture}" in ui.keys]
        ui.tap(f"show.{max(shown, key=lambda card: len(card.effect)).picture}")
        yield f"{game}-cards-{deck.id}"
    ui.tap("back", "back")


def help_pages(ui, game):
    for step in guide.rules(ui.play, ui.kiosk.host.words).steps:
        ui.tap(f"step.{step.id}")
        yield f"{game}-help-{step.id}"
    ui.tap("back")
