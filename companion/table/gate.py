"""The one gate for going back: undo, redo, a phone's take-back and amendments.

It compares where the game would be with what has been shown, so that nobody learns a secret or gets a second
try. The Table passes each such event through it, and a preview asks it beforehand.
"""

from collections.abc import Callable
from operator import indexOf

from msgspec.structs import replace

from companion.core import Prompt, Refusal, Roll
from companion.play.events import Amended, Played, Redone, Undone
from companion.play.moves import Move, Undo
from companion.play.play import Play
from companion.play.shown import revealed_by, sealed_at


def check(play: Play, event: Undone | Redone | Amended, head: Move, publish: bool = False) -> None:
    """`head` is where the event leads. With `publish`, its sender has agreed to show hidden holdings."""
    if sealed_at(head) & play.shown.revealed:
        raise Refusal("gate.seen")
    if isinstance(event, Amended):
        _check_reveals(play, head)
        _check_rolls(play, head)
        _check_cards(play, head)
        if publishes(play, head) and not publish:
            raise Refusal("gate.would_publish")


def needs_everyone(play: Play, move: Move) -> bool:
    """One player cannot take back the table's own ending, or play on after a look at everyone's holdings."""
    return play.early_end is not None or move.made < play.shown.holdings


def publishes(play: Play, head: Move) -> bool:
    return play.hidden and head.prompt.kind == "over"


def _check_reveals(play: Play, head: Move) -> None:
    secret = {made for move in play.head.back() for made in sealed_at(move)} - play.shown.revealed
    if secret and any(revealed_by(move) & secret for move in head.back()):
        raise Refusal("gate.would_reveal")


def _check_rolls(play: Play, head: Move) -> None:
    """Each of the app's rolls stays with its turn."""
    old, new = _rolls(play.head), _rolls(head)
    moved = (at for at, (was, now) in enumerate(zip(old, new, strict=False)) if was.made != now.made)
    if any(played.by_app for played in old[next(moved, len(old)) :]):
        raise Refusal("gate.rolled")


def _rolls(head: Move) -> list[Played]:
    return [move.played for move in head.back() for action in move.actions if isinstance(action, Roll)][::-1]


def _check_cards(play: Play, head: Move) -> None:
    """An earlier entry cannot take a card that the app has shown since, even if that deal was undone."""
    entered = {(move.made, repr(action)) for move in play.head.back() for action in move.actions}
    for move in head.back():
        if move.played.by_app or not move.parent or not (draw := move.parent.prompt.draw):
            continue
        if (move.made, repr(move.actions[0])) not in entered and len(draw.left) > draw.count:
            for deal in play.shown.deals:
                if deal.actions == move.actions and move.made < (deal.made or 0):
                    raise Refusal("gate.dealt", what=move.headlines[0])


def plan_undo(play: Play, automatic: Callable[[Prompt], bool]) -> Undo | None:
    """Go back to before a person's move, and never to a prompt that the app would answer at once."""
    for count, move in enumerate(play.head.back(), 1):
        if move.amendment:
            return _undo_reveal(play, move, move.prompt) or Undo(Undone(count - 1, amendment=True), move)
        if move.parent and not move.played.automatic and not automatic(move.parent.prompt):
            return _undo_reveal(play, move, move.parent.prompt) or Undo(Undone(count), move)
    return None


def plan_take_back(play: Play, move: Move, by: int) -> Undone:
    """Go back to before a move that stands."""
    if move.parent and (reveal := _undo_reveal(play, move, move.parent.prompt)):
        return replace(reveal.event, by=by)
    return Undone(indexOf(play.head.back(), move) + 1, by=by)


def _undo_reveal(play: Play, named: Move, prompt: Prompt) -> Undo | None:
    """If everyone has seen the sealed answers to this prompt, none can stand, whoever made the last."""
    first, seen = 0, False
    for count, move in enumerate(play.head.back(), 1):
        if move.parent and move.parent.prompt.stage == prompt.stage:
            first, seen = count, seen or move.made in play.shown.revealed
        elif first or move.prompt.period < prompt.period:
            break
    return Undo(Undone(first, reveal=True), named) if seen else None
