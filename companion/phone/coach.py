"""A phone's hints, and the computers' reasons. Both wait for a worker process, so keep them off the loop."""

from msgspec.json import encode

from companion.autoplay.bots import Reason
from companion.core import Refusal
from companion.phone import messages
from companion.play.events import PHONE
from companion.table.coach import hints, reasons
from companion.table.commands import AskHint
from companion.table.snapshot import Snapshot
from companion.table.table import Table
from companion.text import Language, Words

PER_PAGE = 4


def hint_for(table: Table, token: str, lang: Language, prompt: str) -> bytes:
    w = Words(lang)
    try:
        if (seat := table.snapshot.seating.seat_of(token)) is None:
            raise Refusal("phone.refuse.no_seat")
        play = table.do(AskHint(prompt, seat, source=PHONE, phone=token)).play
        assert play
        action, reason = hints.hint(play, seat)
    except Refusal as refusal:
        return encode(messages.Hint(note=w.say(refusal.message)))
    return encode(messages.Hint(_worded(w, seat, "", reason), action))


def why_for(snapshot: Snapshot, lang: Language, page: int) -> bytes:
    w, play = Words(lang), snapshot.play
    if not play or not (moves := reasons.moves(play)[page * PER_PAGE :]):
        return encode(
            messages.Why(note=w("coach.after_the_end" if play and play.hidden else "coach.no_moves"))
        )
    try:
        found = reasons.explained(play, moves[:PER_PAGE])
    except Refusal as refusal:
        return encode(messages.Why(note=w.say(refusal.message)))
    worded = [_worded(w, case.seen.seat, w.say(case.when), reason) for case, reason in found]
    return encode(messages.Why(worded, more=len(moves) > PER_PAGE))


def _worded(w: Words, seat: int, when: str, reason: Reason) -> messages.Reason:
    return messages.Reason(seat, when, w.say(reason.move), [w.say(line) for line in reason.why])
