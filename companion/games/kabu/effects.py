"""The wording of a Kabu tile or event card, generated from its data."""

from itertools import groupby

from companion.core import Message
from companion.games.kabu.rules.edition import SECTORS, AnyEffect, Converge, Edition, Event, Move, Tile


def describe(card: Tile | Event, edition: Edition) -> list[Message]:
    """One phrase for each run of like effects, so that "fair price" is said once for six stocks."""
    phrases = []
    for kind, run in groupby(card.effects, key=_kind):
        steps = [_steps(effect, edition) for effect in run if isinstance(effect, Move | Converge)]
        phrases.append(Message(f"kabu.effect.{kind}", {"steps": steps, "edition": edition}))
    if isinstance(card, Tile) and card.draw:
        phrases.append(Message(f"kabu.effect.draw_{card.draw}"))
    return phrases or [Message("kabu.effect.none")]


def gist(tile: Tile) -> list[Message]:
    """A tile in two short lines, for a key."""
    kinds = {_kind(effect) for effect in tile.effects}
    rises = {effect.steps > 0 for effect in tile.effects if isinstance(effect, Move)}
    arrows = "↑" * (True in rises) + "↓" * (False in rises)
    if kinds - {"price", "fair", "both", "converge"}:
        kinds = {"happening"}
    elif rises:
        kinds = {"fair" if kinds == {"fair"} else "price"}
    lines = [Message(f"kabu.gist.{kind}", {"arrows": arrows}) for kind in kinds]
    if tile.draw:
        lines.append(Message(f"kabu.gist.draw_{tile.draw}"))
    return lines or [Message("kabu.lands.nothing")]


def _kind(effect: AnyEffect) -> str:
    return effect.marker if isinstance(effect, Move) else str(effect.__struct_config__.tag)


def _steps(effect: Move | Converge, edition: Edition) -> Message:
    sector = effect.on in ("all", *SECTORS)
    on = Message(f"kabu.sector.{effect.on}") if sector else edition.stock(effect.on).name
    return Message(
        "kabu.effect.signed" if isinstance(effect, Move) else "kabu.effect.up_to",
        {"on": on, "steps": effect.steps},
    )
