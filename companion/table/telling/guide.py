"""What a game teaches, for any screen: its rules, its cards and the lessons of a guided game."""

from collections.abc import Container
from functools import cache
from typing import NamedTuple

from msgspec import Struct

from companion.core import Decision
from companion.core.beats import Scene
from companion.core.guide import Controls, Device, Guide, Layout, Lesson
from companion.core.registry import has_part, load_part
from companion.play.events import APP
from companion.play.moves import Move
from companion.play.play import Play
from companion.table.snapshot import Snapshot
from companion.text import Words, catalogue

SET_UP_SECONDS = 120
MOST_REMEMBERED = 2000  # moves


class PointText(Struct, frozen=True):
    text: str
    picture: str | None = None
    ours: str = ""  # a label such as "Our ruling", if the point is not the designer's


class StepText(Struct, frozen=True):
    id: str
    title: str
    points: tuple[PointText, ...]
    pictures: tuple[str, ...] = ()
    house_rules: tuple[str, ...] = ()  # those in force that change this step


class Rules(Struct, frozen=True):
    steps: tuple[StepText, ...]
    current: str  # a step's id
    house_rules: tuple[str, ...]  # those in force


class CardText(Struct, frozen=True):
    picture: str
    name: str
    effect: str  # a line for each part of it
    count: int
    left: int | None  # still to come; None if the app does not track the cards


class DeckText(Struct, frozen=True):
    id: str
    title: str
    cards: tuple[CardText, ...]


@cache
def guide_of(game: str) -> Guide | None:
    return load_part(game, "guide", Guide) if has_part(game, "guide") else None


def controls_of(snapshot: Snapshot, device: Device) -> Controls:
    assert snapshot.play
    return Controls(snapshot.play.table_options, device, snapshot.headless, bool(snapshot.seating.phones))


def rules(play: Play, words: Words, controls: Controls | None = None) -> Rules:
    """Here and below, the controls are those of a kiosk with no phones unless others are given."""
    setup, guide, prompt = play.setup, guide_of(play.game.name), play.head.prompt.kind
    usual = type(setup.options)()
    changed = {
        name: words(f"{setup.game}.option.{name}_help", edition=setup.edition)
        for name in usual.__struct_fields__
        if getattr(setup.options, name) != getattr(usual, name)
    }
    house_rules = tuple(changed.values())
    if not guide:
        return Rules(_plain_steps(play, words, house_rules), prompt, house_rules)
    steps, current = [], None
    for step in guide.steps(setup, controls or Controls(play.table_options)):
        points = tuple(
            PointText(
                words.say(each.text), each.picture, words(f"guide.ours.{each.ours}") if each.ours else ""
            )
            for each in step.points
        )
        own = tuple(changed[name] for name in step.options if name in changed)
        steps.append(StepText(step.id, words.say(step.title), points, step.pictures, own))
        current = step.id if prompt in step.prompts else current
    return Rules(tuple(steps), current or steps[0].id, house_rules)


def _plain_steps(play: Play, words: Words, house_rules: tuple[str, ...]) -> tuple[StepText, ...]:
    """A game with no guide has the wording `help.PROMPT`: a title, and then a point on each line."""
    steps, prefix = [], f"{play.game.name}.help."
    for key in catalogue(play.game.name):
        if key.startswith(prefix):
            title, *points = words(key, edition=play.setup.edition).split("\n")
            steps.append(
                StepText(key.removeprefix(prefix), title, tuple(map(PointText, points)), (), house_rules)
            )
    return tuple(steps)


def decks(play: Play, words: Words) -> tuple[DeckText, ...]:
    guide = guide_of(play.game.name)
    return tuple(
        DeckText(
            deck.id,
            words.say(deck.title),
            tuple(
                CardText(
                    card.picture,
                    words.show(card.name),
                    "\n".join(map(words.say, card.effect)),
                    card.count,
                    card.left,
                )
                for card in deck.cards
            ),
        )
        for deck in (guide.decks(play.setup, play.view()) if guide else ())
    )


def layout(play: Play, controls: Controls | None = None) -> Layout | None:
    guide = guide_of(play.game.name)
    return guide.layout(play.setup, controls or Controls(play.table_options)) if guide else None


def is_guided(play: Play) -> bool:
    """Computers playing alone have nobody to teach."""
    people = len(play.setup.players) - len(play.computers)
    return play.table_options.guided and people > 0 and guide_of(play.game.name) is not None


def due(play: Play, controls: Controls | None = None, seat: int | None = None) -> dict[str, Lesson]:
    """All that matter now, with the numbers as they stand. A seat's are for its own phone, and no other."""
    return _due(play, play.head, controls or Controls(play.table_options), seat)


def _due(
    play: Play, move: Move, controls: Controls, seat: int | None = None, known: Container[str] = ()
) -> dict[str, Lesson]:
    guide = guide_of(play.game.name)
    if not guide or move.prompt.kind == "over":
        return {}
    scene = Scene(play.game, play.setup, (move.state, move.state), (), play.table_options.hidden, seat)
    ids = guide.lessons if any(_decides(play, each, seat) for each in move.back()) else guide.opening
    return {id: lesson for id in ids if id not in known and (lesson := guide.lessons[id](scene, controls))}


def _decides(play: Play, move: Move, seat: int | None) -> bool:
    """Whether it is that seat's decision. With no seat, whether the table has seen a person decide."""
    seats = {action.seat for action in move.played.actions if isinstance(action, Decision)}
    if move.played.source == APP:
        return False
    return seat in seats if seat is not None else bool(seats - play.computers.keys()) and _shows(play, move)


def lessons(play: Play, controls: Controls | None = None) -> tuple[Lesson, ...]:
    """Those that the last move brought, with all that followed by itself. Anyone may see them."""
    if not is_guided(play):
        return ()
    new: set[str] = set()
    for move in play.head.back():
        new |= _taught(play, move).new
        if move.played.source != APP and _shows(play, move):
            break
    return tuple(lesson for id, lesson in due(play, controls).items() if id in new) if new else ()


def _shows(play: Play, move: Move) -> bool:
    """A hidden trade must not show, even by ending a lesson."""
    return not move.parent or move.prompt != move.parent.prompt or any(map(play.sees, move.entries))


def is_opening(play: Play) -> bool:
    """Whether a guided game still waits for its first move."""
    return is_guided(play) and all(move.played.source == APP or not move.parent for move in play.head.back())


def reading_time(snapshot: Snapshot) -> float:
    """How much longer a computer player waits, unless the lessons are put away sooner."""
    play = snapshot.play
    if not play or snapshot.read is play.head:
        return 0
    laying_out = SET_UP_SECONDS if is_opening(play) and not snapshot.headless else 0
    return laying_out + sum(lesson.seconds for lesson in lessons(play))


class Taught(NamedTuple):
    ids: frozenset[str]  # by this move and all before it
    new: frozenset[str]


_known: dict[tuple[Move, object], Taught] = {}


def _taught(play: Play, head: Move) -> Taught:
    """Each move is looked at once, so only a game that has just been loaded is walked."""
    options = play.table_options
    taught, unknown = Taught(frozenset(), frozenset()), []
    for move in head.back():
        if known := _known.get((move, options)):
            taught = known
            break
        unknown.append(move)
    if len(_known) > MOST_REMEMBERED:
        _known.clear()
    for move in reversed(unknown):
        new = frozenset(_due(play, move, Controls(options), known=taught.ids))
        taught = _known[move, options] = Taught(taught.ids | new, new)
    return taught
