"""Phones that join before a game is set up. Each gets the seat that bears its player's name."""

from msgspec.structs import replace

from companion.core import MARKS, Message, Refusal, check_range
from companion.storage.names import check_new_name, is_nobody
from companion.table.commands import Join
from companion.table.people import editing, matching
from companion.table.seats.presence import Presence
from companion.table.seats.seating import Joiner, same_players
from companion.table.transaction import Transaction


def join(tx: Transaction, command: Join, presence: Presence) -> None:
    """Joining again changes the name or the mark."""
    seating, phone, name, mark = tx.seating, command.token, command.name, command.mark
    reading = command.reading and editing.checked_reading(command.reading)
    others = [joiner for token, joiner in seating.joined.items() if token != phone]
    if len(others) >= MARKS:
        raise Refusal("seat.join.full", most=MARKS)
    present = presence.connected - seating.joined.keys() - {phone}
    seated = [tx.now.name_of(token) for token in seating.phones.values() if token in present]
    check_new_name(name, [*seated, *(joiner.name for joiner in others)])
    check_range(mark, 0, MARKS - 1)
    if rival := next((joiner for joiner in others if joiner.mark == mark), None):
        raise Refusal("seat.join.mark_taken", name=rival.name)
    tx.seating = replace(seating, joined={**seating.joined, phone: Joiner(name, mark, reading)})
    if phone not in seating.joined and tx.now.play and not tx.now.inviting:
        tx.announce(Message("seat.join.waiting", {"name": name}))


def unjoin(tx: Transaction, phone: str) -> None:
    joined = {token: joiner for token, joiner in tx.seating.joined.items() if token != phone}
    tx.seating = replace(tx.seating, joined=joined)


def seat_joiners(tx: Transaction) -> None:
    """In a game that has just been set up. Whoever was left out of it joins again."""
    seating, play = tx.seating, tx.play
    phones, joiners = list(seating.joined), list(seating.joined.values())
    places = same_players([joiner.name for joiner in joiners], play.setup.players)
    kept = {seat: token for seat, token in seating.phones.items() if token not in phones}
    seating = replace(seating, phones=kept, joined={})
    for phone in phones:
        seating = seating.told(phone, "new_game")
    for seat, place in enumerate(places):
        if place is not None and seat not in play.computers:
            if seat in seating.phones:
                seating = seating.told(seating.phones[seat], "replaced")
            seating = seating.seated(seat, phones[place])
            _remember(tx, phones[place], joiners[place], [each.mark for each in joiners[:place]])
    tx.seating = seating


def _remember(tx: Transaction, phone: str, joiner: Joiner, taken: list[int]) -> None:
    """Someone who found their colour taken still has it next time."""
    if not (is_nobody(joiner.name) or tx.play.table_options.practice):
        person = editing.known(tx, joiner.name, joiner.mark)
        mark = person.mark if person.mark in taken else joiner.mark
        reading = person.reading if joiner.reading is None else joiner.reading
        people = tx.people.having(replace(person, mark=mark, reading=reading))
        tx.people = matching.with_phones(people, {phone: joiner.name})
