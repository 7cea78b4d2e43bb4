"""Real dice and cards entered from phones: who may enter them, and who may take an entry back."""

from collections import Counter

from companion.core import Action, Card, Message, Refusal, Roll, clockwise
from companion.play.events import APP
from companion.play.moves import Move
from companion.play.play import Play
from companion.table import gate
from companion.table.snapshot import Snapshot


def enterer(snapshot: Snapshot) -> int | None:
    """The seat whose phone may say what the die or the cards show now: the first from the player in turn."""
    play, phones = snapshot.play, snapshot.seating.phones
    if not play or not play.table_options.phone_entry:
        return None
    prompt = play.head.prompt
    if prompt.kind == "roll" and prompt.seats[0] not in play.computers:
        turn = prompt.seats[0]
    elif prompt.draw:
        turn = play.game.turn(play.head.state)
    else:
        return None
    return next((seat for seat in clockwise(turn, len(play.people)) if seat in phones), None)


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


def own_entry(play: Play, seat: int) -> Move | None:
    """The latest entry if it is this seat's, until its round or turn is over and a person has moved since."""
    if not play.table_options.phone_entry:
        return None
    played_on = False
    for move in play.head.back():
        if not move.parent or move.corrects or move.amendment or gate.needs_everyone(play, move):
            break
        played, asked = move.played, move.parent.prompt
        played_on = played_on or (played.entered_by is None and not played.automatic)
        if played_on and asked.period != play.head.prompt.period:
            break
        if played.entered_by is not None:
            return move if played.entered_by == seat else None
        if (asked.draw or asked.kind == "roll") and not played.by_app:  # from the kiosk or a reader
            break
    return None


def notice(play: Play) -> Message | None:
    """Says who entered the last move, if it came from a phone."""
    move = next(move for move in play.head.back() if move.played.source != APP)
    if (seat := move.played.entered_by) is None:
        return None
    return Message(
        "entry.ended" if move.ends_early else "entry.notice", {"seat": seat, "what": move.headlines[0]}
    )
