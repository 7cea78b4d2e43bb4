"""A card that is on the table cannot be chosen, because the app has it as used. One of the two is wrong."""

from functools import partial
from itertools import islice

from msgspec.structs import astuple

from companion.core import Card, Draw, Message
from companion.kiosk.board.frame import Board
from companion.kiosk.pages.amending.beginnings import amend_entry
from companion.kiosk.pages.choice import Choice, ChoicePage
from companion.kiosk.render.painter import Painter
from companion.kiosk.render.rect import Rect
from companion.play import steps
from companion.play.play import Play
from companion.play.steps import Step


def touch_used_card(board: Board, p: Painter, rect: Rect, draw: Draw, card: Card) -> None:
    """Makes a card that is not left in the deck say when it was entered, and offer to put that right."""
    p.touch(rect, f"used.{card}", partial(_explain, board, draw, card))


def _explain(board: Board, draw: Draw, card: Card) -> None:
    host, play, w = board.host, board.play, board.w
    found = _draws_of(play, draw, card)
    why = Message("used.corrected")
    if found:
        how = "entered" if steps.is_amendable(play.game, found[0]) else "dealt"
        why = Message(f"used.{how}", {"when": _when(play, found[0])})
    if board.asking:  # one amendment at a time
        host.say(why)
        return
    entries = [step for step in found if steps.is_amendable(play.game, step)]
    choices = [
        Choice(
            f"entry.{step.at}",
            w("used.amend", when=_when(play, step)),
            partial(amend_entry, board, step),
            w.say(step.after.headlines[0]),
        )
        for step in entries
    ]
    correct = Choice(
        "correct", w("used.correct"), lambda: host.open(board.corrections()), w("used.correct_sub")
    )
    leave = Choice("leave", w("used.leave"), host.back, w("used.leave_sub"))
    host.open(ChoicePage(host, w("used.title"), w.say(why), [*choices, correct, leave]))


def _draws_of(play: Play, draw: Draw, card: Card) -> list[Step]:
    """The latest draws that took it, at most one for each copy that is out of the deck."""
    found = (
        step
        for move in play.head.back()
        for step in reversed(steps.steps_of(play.game, move))
        if _took(step, draw, card) and play.sees(step.after.headlines[0])
    )
    return list(islice(found, draw.cards.count(card) - draw.left.count(card)))


def _took(step: Step, draw: Draw, card: Card) -> bool:
    due = step.before.prompt.draw
    if not due or (due.deck, due.shuffle) != (draw.deck, draw.shuffle) or steps.is_unprompted(step.action):
        return False
    return any(card in (field if isinstance(field, tuple) else (field,)) for field in astuple(step.action))


def _when(play: Play, step: Step) -> Message:
    return Message(f"{play.game.name}.when", {"period": step.before.prompt.period})
