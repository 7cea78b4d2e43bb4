"""Turns a phone's order into a command. A phone acts only for its own seat."""

import hashlib
from functools import cache

import msgspec
from msgspec.structs import replace

from companion.core import Decision, Refusal
from companion.core.registry import GAMES
from companion.phone import protocol
from companion.play.events import PHONE
from companion.table import commands
from companion.table.snapshot import Snapshot


def command_for(order: protocol.Order, token: str, snapshot: Snapshot) -> commands.Command:
    id = f"{token} {order.id}"  # so that no phone can use up another's ids
    try:
        command = _command(order, token, snapshot)
    except Refusal as refusal:
        command = commands.Refuse(refusal.message)
    return replace(command, source=PHONE, id=id, phone=token, only_in=order.game)


def request_id(token: str) -> str:
    """Names a phone's request to the others, who must never learn its token."""
    return hashlib.sha256(token.encode()).hexdigest()[:16]


def _command(order: protocol.Order, token: str, snapshot: Snapshot) -> commands.Command:
    seating, play = snapshot.seating, snapshot.play
    seat = seating.seat_of(token)
    if isinstance(order, protocol.Claim):
        return commands.Claim(order.seat, token)
    if isinstance(order, protocol.Leave) and (seat, seating.asked_by(token)) != (None, None):
        return commands.Leave(token)
    if seat is None or play is None:
        raise Refusal("phone.refuse.no_seat")
    match order:
        case protocol.Act(prompt=prompt, action=data):
            action = _decode(data, play.setup.game)
            if not isinstance(action, Decision) or action.seat != seat or action.witnessed:
                raise Refusal("phone.refuse.not_yours")
            return commands.Answer(prompt, (action,))
        case protocol.Admit(request=request, allow=allow):
            for asked, asker in seating.asking.items():
                if request_id(asker) == request:
                    return commands.Admit(asked, asker, allow)
            if snapshot.proposal and snapshot.proposal.id == request:
                return commands.Vote(request, allow)
        case protocol.Rename(name=name):
            return commands.Rename(seat, name.strip())
        case protocol.Roll(prompt=prompt):
            return commands.Chance(prompt, seat)
        case protocol.AutoPass(prompt=prompt, on=on):
            return commands.AutoPass(prompt, seat, on)
        case protocol.Enter(prompt=prompt, values=values):
            return commands.Enter(prompt, seat, values)
        case protocol.Retract(prompt=prompt):
            return commands.Propose(commands.TakeBack(entry=True), prompt)
        case protocol.Review(of=game, rating=rating, note=note):
            return commands.LeaveReview(game, rating, note)
    raise Refusal("phone.refuse.answered")


def _decode(data: msgspec.Raw, game: str) -> object:
    try:
        return _decoder(game).decode(data)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal("file.invalid", place="action", cause=str(error)) from None


@cache
def _decoder(game: str) -> msgspec.json.Decoder[object]:
    return msgspec.json.Decoder(GAMES[game].actions)
