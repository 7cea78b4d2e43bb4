"""Real dice and cards entered from phones: who may enter them, and who may take an entry back."""

from collections import Counter
from typing import NamedTuple

from companion.core import Action, Card, Message, Refusal, Roll, clockwise
from companion.play.events import APP, Undone
from companion.play.moves import Move
from companion.play.play import Play
from companion.table import gate
from companion.table.snapshot import Snapshot


class LastEntry(NamedTuple):
    move: Move
    undo: Undone  # takes it back, with all that has followed


def enterer(snapshot: Snapshot) -> int | None:
    """The seat whose phone may say what the die or the cards show now."""
    play, phones = snapshot.play, snapshot.seating.phones
    if not play or not play.table_options.phone_entry:
        return None
    prompt = play.head.prompt
    if prompt.kind == "roll":
        return prompt.seats[0] if prompt.seats[0] in phones else None
    if not prompt.draw:
        return None
    turn = play.game.turn(play.head.state)
    # A computer cannot turn up a card, so the next player with a phone does it.
    seats = clockwise(turn, len(play.setup.players)) if turn in play.computers else (turn,)
    return next((seat for seat in seats if seat in phones), None)


def action_for(snapshot: Snapshot, seat: int, values: tuple[Card, ...]) -> Action:
    """`values` are the cards that came up, or the die's one face."""
    play = snapshot.play
    if not play or seat != enterer(snapshot):
        raise Refusal("entry.not_yours")
    if draw := play.head.prompt.draw:
        if len(values) != draw.count or Counter(values) - Counter(draw.left):
            raise Refusal("entry.not_in_deck", count=draw.count)
        drawn: Action = play.game.draw(draw.deck, values)
        return drawn
    match values:
        case (int(face),):
            return Roll(face)
    raise Refusal("entry.one_face")


def last_entry(play: Play) -> LastEntry | None:
    """The latest entry, until its round or turn is over and a person has moved since."""
    if not play.table_options.phone_entry:
        return None
    played_on = False
    for count, move in enumerate(play.head.back(), 1):
        if not move.parent or move.corrects or move.amendment:
            break
        played, asked = move.played, move.parent.prompt
        played_on = played_on or (played.entered_by is None and not played.automatic)
        if played_on and asked.period != play.head.prompt.period:
            break
        if played.entered_by is not None:
            undo = Undone(count, by=played.entered_by)
            return LastEntry(move, undo) if gate.allows(play, undo, move.parent) else None
        if (asked.draw or asked.kind == "roll") and not played.by_app:  # from the kiosk or a reader
            break
    return None


def undo_for(play: Play, seat: int) -> Undone:
    last = last_entry(play)
    if not last or last.move.played.entered_by != seat:
        raise Refusal("entry.too_late")
    return last.undo


def notice(play: Play) -> Message | None:
    """Says who entered the last move, if it came from a phone."""
    move = next(move for move in play.head.back() if move.played.source != APP)
    if (seat := move.played.entered_by) is None:
        return None
    return Message("entry.notice", {"seat": seat, "what": move.headlines[0]})
