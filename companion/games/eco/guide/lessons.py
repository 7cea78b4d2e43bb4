"""Eco Crazy's guided game. Each function gives its lesson from when the rule starts to matter."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from companion.core import Message
from companion.core.beats import Scene
from companion.core.guide import Controls, Lesson, Teach
from companion.games.eco.guide.steps import numbers
from companion.games.eco.rules.bonds import LoseBad
from companion.games.eco.rules.edition import Edition
from companion.games.eco.rules.state import Options
from companion.games.eco.rules.view import EcoView, Own

EcoScene = Scene[EcoView, Own, Edition, Options]


def _say(scene: EcoScene, name: str, pictures: Iterable[str], text: str = "text", **values: Any) -> Lesson:
    values = numbers(scene.setup) | values
    title, sentences = (
        Message(f"eco.lesson.{name}.title", values),
        Message(f"eco.lesson.{name}.{text}", values),
    )
    return Lesson(id=name, title=title, details=(sentences,), pictures=tuple(pictures))


def _learners(scene: EcoScene) -> Iterable[int]:
    """A phone's own seat, or else all, with those who are asked first."""
    everyone = (*scene.after.prompt.seats, *range(len(scene.setup.players)))
    return everyone if scene.seat is None else [scene.seat]


def _awaited(scene: EcoScene, kind: str) -> int | None:
    """The first of them, if it is asked a prompt of this kind."""
    prompt, (seat, *_) = scene.after.prompt, _learners(scene)
    return seat if prompt.kind == kind and seat in prompt.seats else None


def _on_keys(lesson: Lesson) -> Lesson:
    return replace(lesson, about_keys=True)


def _base(scene: EcoScene, controls: Controls, seat: int, base: int) -> str:
    return f"base.{base}.{controls.table.marks(len(scene.setup.players))[seat]}"


def _cards(scene: EcoScene) -> list[str]:
    return [f"card.{card}" for card in scene.after.offer] or ["back.card"]


def _bonds(scene: EcoScene) -> list[str]:
    return [f"bond.{kind}" for kind in scene.after.fund[:3]] or ["back.bond"]


def goal(scene: EcoScene, controls: Controls) -> Lesson:
    return _say(scene, "goal", [f"card.{value}" for value in sorted(scene.setup.edition.values)[::-1][:3]])


def prizes(scene: EcoScene, controls: Controls) -> Lesson | None:
    view = scene.after
    if view.prompt.draw:
        return None
    return replace(
        _say(scene, "prizes", _cards(scene), "three" if view.virtual else "text"), subject="prizes"
    )


def bid(scene: EcoScene, controls: Controls) -> Lesson | None:
    view, edition = scene.after, scene.setup.edition
    if view.prompt.kind != "bid":
        return None
    two = scene.setup.options.shame_fourth_too and len(view.players) == 5
    text = "no_shame" if not edition.first_shame else "two" if two else "text"
    return _on_keys(_say(scene, "bid", ["icon.coin.ffd057"], text, controls=controls))


def virtual(scene: EcoScene, controls: Controls) -> Lesson | None:
    """The prizes' lesson has said enough for the first round."""
    view = scene.after
    return _say(scene, "virtual", ["icon.die"], seat=view.start) if view.virtual and view.round > 1 else None


def place(scene: EcoScene, controls: Controls) -> Lesson | None:
    if (seat := _awaited(scene, "place")) is None:
        return None
    card, base = max(scene.after.offer or scene.setup.edition.values), max(scene.setup.edition.bases)
    pictures = [f"card.{card}", _base(scene, controls, seat, base)]
    return _on_keys(_say(scene, "place", pictures, seat=seat, card=card, base=base, ep=card + base))


def income(scene: EcoScene, controls: Controls) -> Lesson | None:
    if (seat := _awaited(scene, "place")) is None:
        return None
    player = scene.after.players[seat]
    empty = sorted((base for base, cards in player.bases.items() if not cards), reverse=True)
    if not empty:
        return None
    pictures = [_base(scene, controls, seat, base) for base in empty[:3]]
    now, left = player.income, player.income - empty[0]
    return _on_keys(_say(scene, "income", pictures, seat=seat, income=now, base=empty[0], left=left))


def stack(scene: EcoScene, controls: Controls) -> Lesson | None:
    if (seat := _awaited(scene, "place")) is None:
        return None
    for base, cards in scene.after.players[seat].bases.items():
        if cards:
            pictures = [f"card.{cards[0]}", _base(scene, controls, seat, base)]
            return replace(
                _say(scene, "stack", pictures, seat=seat, card=cards[0], base=base), subject="bases"
            )
    return None


def act(scene: EcoScene, controls: Controls) -> Lesson | None:
    if (seat := _awaited(scene, "act")) is None:
        return None
    return _on_keys(_say(scene, "act", _bonds(scene), seat=seat, rank=scene.after.players[seat].bidder.rank))


def more_bad(scene: EcoScene, controls: Controls) -> Lesson | None:
    """A bond or another last place would bring it."""
    edition = scene.setup.edition
    if edition.later_shame <= edition.first_shame:
        return None
    cures = [kind.name for kind in edition.kinds_in_deck if kind.does(LoseBad)][:2]
    for seat in _learners(scene):
        if bad := scene.after.players[seat].bad:
            return _say(
                scene,
                "more_bad",
                ["icon.factory"],
                "cure" if cures else "text",
                seat=seat,
                bad=bad,
                cures=cures,
            )
    return None


def next_round(scene: EcoScene, controls: Controls) -> Lesson | None:
    view = scene.after
    return _say(scene, "next_round", ["icon.flag"], seat=view.start) if view.round > 1 else None


def promote(scene: EcoScene, controls: Controls) -> Lesson | None:
    """Before the bids, since it is the bid that allows it."""
    for seat in _learners(scene) if scene.after.prompt.kind == "bid" else ():
        if cards := [card for stack in scene.after.players[seat].bases.values() for card in stack]:
            needed = len(cards) * scene.setup.edition.promotion_bid
            pictures = [f"card.{card}" for card in cards[:3]]
            lesson = _say(scene, "promote", pictures, seat=seat, needed=needed, count=len(cards))
            return replace(lesson, subject="bases")
    return None


def end(scene: EcoScene, controls: Controls) -> Lesson | None:
    """A round early, while there is still time to spend or save."""
    view = scene.after
    return _say(scene, "end", ["icon.flag"]) if view.round >= view.rounds - 1 else None


OPENING = ("goal", "prizes", "bid")
LESSONS: dict[str, Teach] = {
    teach.__name__: teach
    for teach in (goal, prizes, bid, next_round, end, virtual, promote, stack, place, income, act, more_bad)
}
