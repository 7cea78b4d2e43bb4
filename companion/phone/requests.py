"""What a phone is asked to allow, what it has asked for itself, and what it may take back."""

import hashlib
from collections.abc import Sequence

from companion.core import Message, Roll
from companion.core.registry import title
from companion.phone import messages
from companion.phone.part import page_of
from companion.play.moves import Move
from companion.play.play import Play
from companion.playtest.inbox import Sent
from companion.table.proposals import take_back, voting
from companion.table.proposals.wording import question
from companion.table.seats import phone_entry, screens
from companion.table.snapshot import Snapshot
from companion.table.telling import story
from companion.text import Words

MOST_CHANGES = 8  # of a sent edition, so that a state keeps well within its padding


def request_id(token: str) -> str:
    """Names a phone's request to the others, who must never learn its token."""
    return hashlib.sha256(token.encode()).hexdigest()[:16]


def keeps_editions(snapshot: Snapshot, token: str) -> bool:
    """Whether this phone accepts and removes editions, as the kiosk would."""
    return snapshot.headless and snapshot.seating.seat_of(token) is not None


def requests(snapshot: Snapshot, token: str, sent: Sequence[Sent], words: Words) -> list[messages.Request]:
    """Those that this phone may answer, the most pressing first."""
    seat, proposal = snapshot.seating.seat_of(token), snapshot.proposal
    found = [
        messages.Request(request_id(asker), words.say(snapshot.request(asked)))
        for asked, asker in snapshot.seating.asking.items()
        if snapshot.may_admit(token, asker)
    ]
    if proposal and seat in proposal.waiting:
        text, details = question(snapshot, seat)
        found.append(messages.Request(proposal.id, words.say(text), [*map(words.say, details)]))
    if screens.may_admit(snapshot, token):
        found += (messages.Request(id, words.say(text)) for id, text in screens.questions(snapshot).items())
    if keeps_editions(snapshot, token):
        found += (_edition_request(each, words) for each in sent)
    return found


def own_proposal(snapshot: Snapshot, token: str, words: Words) -> messages.Proposed | None:
    if not (proposal := snapshot.proposal) or proposal.phone != token:
        return None
    text, details = question(snapshot, snapshot.seating.seat_of(token))
    return messages.Proposed(proposal.id, words.say(text), [*map(words.say, details)], proposal.waiting)


def take_backs(snapshot: Snapshot, play: Play, seat: int, words: Words) -> list[messages.TakeBack]:
    """The seat's last move and its last entry of the real die or cards, which may be the same."""
    move, entry = take_back.last_move(play, seat), phone_entry.own_entry(play, seat)

    def offer(order: str, move: Move) -> messages.TakeBack:
        own = frozenset({snapshot.seating.phones[seat]})
        asks = voting.to_ask(snapshot, take_back.affected(play, move), own)
        if isinstance(move.actions[0], Roll):  # the story names the face as well as what it counts as
            return messages.TakeBack(order, words.show(story.beats(play, move, seat)[0].title), asks)
        seen = [each for each in move.headlines if play.sees(each, seat)]
        return messages.TakeBack(order, words.show(seen), asks)

    offers = [offer("retract", entry)] if entry else []
    if move and move is not entry and not _page_takes_back(play, seat, move):
        offers.insert(0, offer("take_back", move))
    return offers


def _page_takes_back(play: Play, seat: int, move: Move) -> bool:
    now = play.head.prompt
    still_asked = seat in now.seats and move.parent is not None and move.parent.prompt.stage == now.stage
    return still_asked and isinstance(move.actions[0], page_of(play.game.name).takes_back)


def _edition_request(sent: Sent, words: Words) -> messages.Request:
    checked = sent.checked
    details = [checked.summary, *checked.changes[:MOST_CHANGES]]
    if checked.changes[MOST_CHANGES:]:
        details.append(Message("sent.and_more"))
    text = words("sent.request", game=title(checked.game), name=checked.name, file=sent.file)
    return messages.Request(sent.id, text, [*map(words.say, details)])
