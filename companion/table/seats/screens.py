"""Big screens that ask to be let in. Each is known by the number that it shows."""

from msgspec.structs import replace

from companion.core import Message, Refusal
from companion.table.snapshot import Snapshot
from companion.table.transaction import Transaction


def ask(tx: Transaction, number: str, asking: bool) -> None:
    others = {each: answer for each, answer in tx.now.screens.items() if each != number}
    tx.now = replace(tx.now, screens=others | {number: None} if asking else others)


def admit(tx: Transaction, number: str, allow: bool, judge: str | None) -> None:
    """`judge` is the phone that answers, or None for the kiosk. The first answer stands."""
    if judge and not may_admit(tx.now, judge):
        raise Refusal("seat.not_judge")
    if number in questions(tx.now):
        tx.now = replace(tx.now, screens=tx.now.screens | {number: allow})


def may_admit(snapshot: Snapshot, token: str) -> bool:
    return snapshot.headless and snapshot.seating.seat_of(token) is not None


def questions(snapshot: Snapshot) -> dict[str, Message]:
    """For each screen that waits, by its number."""
    waiting = (number for number, answer in snapshot.screens.items() if answer is None)
    return {number: Message("seat.request.screen", {"number": number}) for number in waiting}
