"""Turns a phone's order into a command. A phone acts only for its own seat."""

from functools import cache
from pathlib import Path

import msgspec
from msgspec.structs import replace

from companion.core import Decision, Message, Refusal
from companion.core.registry import GAMES
from companion.phone import protocol
from companion.phone.new_game import practice_for, start_for
from companion.phone.requests import keeps_editions, request_id
from companion.play.events import PHONE
from companion.playtest.inbox import Inbox
from companion.storage import editions
from companion.table import commands
from companion.table.seats import phone_entry
from companion.table.snapshot import Snapshot
from companion.text import printable


def command_for(
    order: protocol.Order, token: str, snapshot: Snapshot, inbox: Inbox | None = None
) -> commands.Command:
    """With the `inbox` for an order that `uses_disk`, which must then be kept off the server's loop."""
    id = f"{token} {order.id}"  # so that no phone can use up another's ids
    try:
        command = _from_disk(order, token, snapshot, inbox) if inbox else _command(order, token, snapshot)
    except Refusal as refusal:
        command = commands.Refuse(refusal.message)
    return replace(command, source=PHONE, id=id, phone=token, only_in=order.game)


def uses_disk(order: protocol.Order, inbox: Inbox) -> bool:
    if isinstance(order, protocol.Admit):
        return inbox.find(order.request) is not None
    return isinstance(order, protocol.Start | protocol.Remove | protocol.Restore)


def _from_disk(order: protocol.Order, token: str, snapshot: Snapshot, inbox: Inbox) -> commands.Command:
    """Editions are files, so the Table has only to tell everyone what was done with one."""
    folder = inbox.folder
    if isinstance(order, protocol.Start):
        return commands.Propose(start_for(order, snapshot, folder))
    if not keeps_editions(snapshot, token):
        raise Refusal("sent.refuse.not_yours")
    if snapshot.play and order.game not in (None, snapshot.play.id):  # the Table would say so too late
        raise Refusal("table.stale")
    name = snapshot.name_of(token)
    match order:
        case protocol.Admit(request=request, allow=allow) if (sent := inbox.find(request)) in inbox.waiting:
            assert sent
            inbox.accept(sent) if allow else inbox.refuse(sent)
            news = "sent.news.accepted" if allow else "sent.news.refused"
            return commands.Announce(Message(news, {"name": name, "edition": sent.checked.name}))
        case protocol.Remove(file=file):
            editions.remove(folder, _named(file, editions.files_in(folder)))
            return commands.Announce(Message("sent.news.removed", {"name": name, "file": file}))
        case protocol.Restore(file=file):
            editions.restore(folder, _named(file, editions.removed_in(folder)))
            return commands.Announce(Message("sent.news.restored", {"name": name, "file": file}))
    raise Refusal("phone.refuse.answered")


def _named(file: str, paths: list[Path]) -> Path:
    if path := next((each for each in paths if printable(each.name) == file), None):
        return path
    raise Refusal("sent.refuse.gone")


def _command(order: protocol.Order, token: str, snapshot: Snapshot) -> commands.Command:
    seating, play = snapshot.seating, snapshot.play
    seat = seating.seat_of(token)
    if isinstance(order, protocol.Claim):
        return commands.Claim(order.seat, token)
    if isinstance(order, protocol.Leave) and (seat, seating.asked_by(token)) != (None, None):
        return commands.Leave(token)
    if isinstance(order, protocol.Join):
        return commands.Join(token, order.name.strip(), order.mark, order.reading)
    if isinstance(order, protocol.Unjoin):
        return commands.Unjoin(token)
    if isinstance(order, protocol.Practise):
        return commands.Propose(practice_for(order, token, snapshot))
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
            if request in snapshot.screens:
                return commands.AdmitScreen(request, allow)
        case protocol.Rename(name=name):
            return commands.Rename(seat, name.strip())
        case protocol.Reading(reading=reading):
            return commands.SetReading(play.setup.players[seat], reading)
        case protocol.Pause(on=on):
            return commands.PauseTimer(on)
        case protocol.Merge() | protocol.Separate() | protocol.Forget() if not snapshot.headless:
            raise Refusal("people.refuse.at_kiosk")
        case protocol.Merge(person=person, into=into):
            return commands.Merge(person, into)
        case protocol.Separate(spelling=spelling):
            return commands.Separate(spelling)
        case protocol.Forget(person=person):
            return commands.Forget(person)
        case protocol.Roll(prompt=prompt):
            return commands.Chance(prompt, seat)
        case protocol.AutoPass(prompt=prompt, on=on):
            return commands.AutoPass(prompt, seat, on)
        case protocol.Enter(prompt=prompt, values=values):
            return commands.Enter(prompt, seat, values)
        case protocol.Retract(prompt=prompt):
            return commands.Propose(commands.TakeBack(entry=True), prompt)
        case protocol.TakeBack(prompt=prompt):
            return commands.Propose(commands.TakeBack(), prompt)
        case protocol.End():
            return commands.Propose(commands.EndNow())
        case protocol.HandOver(seat=other, computer=strength):
            return commands.Propose(commands.HandOver(other, strength))
        case protocol.Rematch():
            return commands.Propose(commands.Rematch())
        case protocol.Die(name=name):
            if not snapshot.roll_due or seat != phone_entry.enterer(snapshot):
                raise Refusal("entry.not_yours")
            return commands.SetTableOptions(replace(play.table_options, die=play.game.die(name).name))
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
