"""Making and answering a proposal. The kiosk's Allow is enough, and so is that of each player concerned."""

from msgspec.structs import replace

from companion.core import Message, Refusal, check_seat
from companion.table import commands, starting
from companion.table.proposals import take_back
from companion.table.proposals.proposal import Proposal
from companion.table.seats import claims, phone_entry
from companion.table.seats.presence import Presence
from companion.table.snapshot import Snapshot
from companion.table.transaction import Transaction


def propose(tx: Transaction, phone: str, wish: commands.Wish, presence: Presence) -> Proposal | None:
    """Returns the proposal if nobody need be asked."""
    seat, play = tx.seating.seat_of(phone), tx.now.play
    if isinstance(wish, commands.Start):
        starting.check_marks(wish)
        if wish.computers:
            claims.check_computer(wish.setup)
        if (not play or not play.under_way) and (
            seat is not None or phone in tx.seating.joined or wish.phone == phone
        ):
            return Proposal("", 0, phone, wish)
    if seat is None:
        raise Refusal("seat.not_yours")
    proposal = Proposal(f"{tx.play.prompt_id}/{tx.now.proposals}", tx.play.id, phone, wish, tx.play.people)
    match wish:
        case commands.TakeBack(entry):
            move = phone_entry.own_entry(tx.play, seat) if entry else take_back.last_move(tx.play, seat)
            if not move:
                raise Refusal("entry.too_late" if entry else "proposal.no_move")
            proposal = replace(proposal, move=move)
        case commands.EndNow() if tx.play.over or not tx.play.game.can_end_early:
            raise Refusal("proposal.no_end")
        case commands.HandOver(other):
            check_seat(other, len(tx.play.people))
            claims.check_computer(tx.play.setup)
    if not (waiting := _waiting(tx, proposal, presence)):
        return proposal
    if tx.now.proposal and tx.now.proposal.phone != phone:
        raise Refusal("proposal.busy")
    tx.now = replace(tx.now, proposal=replace(proposal, waiting=waiting), proposals=tx.now.proposals + 1)
    return None


def vote(tx: Transaction, command: commands.Vote, presence: Presence) -> Proposal | None:
    """Returns the proposal if this settles it in its favour."""
    proposal, phone = tx.now.proposal, command.phone
    if not proposal or proposal.id != command.proposal:
        raise Refusal("proposal.gone")
    seat = tx.seating.seat_of(phone) if phone else None
    if phone and seat not in proposal.waiting and (phone != proposal.phone or command.allow):
        raise Refusal("seat.not_judge")
    if command.allow and phone:
        tx.now = replace(tx.now, proposal=replace(proposal, allowed=proposal.allowed | {phone}))
        return settled(tx, presence)
    tx.now = replace(tx.now, proposal=None)
    if command.allow:
        return proposal
    who = "kiosk" if seat is None else "asker" if phone == proposal.phone else "player"
    names = {"asker": tx.now.name_of(proposal.phone), "name": phone and tx.now.name_of(phone)}
    tx.announce(Message(f"proposal.refused.{who}", names))
    return None


def settled(tx: Transaction, presence: Presence) -> Proposal | None:
    """Takes the proposal off the table if nobody is left to ask."""
    review(tx, presence)
    if not (proposal := tx.now.proposal) or proposal.waiting:
        return None
    tx.now = replace(tx.now, proposal=None)
    return proposal


def review(tx: Transaction, presence: Presence) -> None:
    """Play goes on while a proposal waits, so it may concern more players, or have lost its point."""
    if not (proposal := tx.now.proposal):
        return
    void = (
        (proposal.game, proposal.people) != (tx.play.id, tx.play.people)
        or tx.seating.seat_of(proposal.phone) is None
        or presence.has_gone(proposal.phone)
        or (proposal.move is not None and proposal.move not in tx.play.head.back())
        or (tx.play.over and isinstance(proposal.wish, commands.EndNow))
    )
    reviewed = None if void else replace(proposal, waiting=_waiting(tx, proposal, presence))
    if reviewed != proposal:
        tx.now = replace(tx.now, proposal=reviewed)


def _waiting(tx: Transaction, proposal: Proposal, presence: Presence) -> tuple[int, ...]:
    play, phones = tx.play, tx.seating.phones
    seats = set(range(len(play.people)))
    match proposal.wish:
        case commands.TakeBack():
            assert proposal.move
            seats = take_back.affected(play, proposal.move)
        case commands.HandOver(seat) if phones.get(seat) in presence.connected | {proposal.phone}:
            seats = {seat}
        case commands.HandOver(seat) if tx.now.headless:  # two may have left together
            seats = {each for each, phone in phones.items() if each != seat and presence.seen_lately(phone)}
        case commands.HandOver(seat) if seat in phones:
            seats -= {seat}
        case commands.Start() | commands.Rematch() if not play.under_way:
            seats = set()
    return to_ask(tx.now, seats, proposal.allowed | {proposal.phone})


def to_ask(now: Snapshot, seats: set[int], agreed: frozenset[str]) -> tuple[int, ...]:
    """Which of the seats concerned must still allow it, given the phones that have."""
    assert now.play
    phones = now.seating.phones
    if now.headless:  # nobody could answer for the others
        seats = seats & phones.keys()
    return tuple(seat for seat in sorted(seats - now.play.computers.keys()) if phones.get(seat) not in agreed)
