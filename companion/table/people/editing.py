"""Changes to the people whom the table remembers."""

import unicodedata
from typing import assert_never

from msgspec.structs import replace

from companion.core import MARKS, Refusal, check_range
from companion.storage.names import LONGEST_NAME, check_new_name, is_nobody
from companion.table import commands
from companion.table.people.matching import REMOVED
from companion.table.people.person import Person
from companion.table.transaction import Transaction
from companion.text import printable


def edit(tx: Transaction, command: commands.PeopleCommand) -> None:
    match command:
        case commands.SetReading(name, reading):
            if command.phone and tx.now.name_of(command.phone) != name:
                raise Refusal("seat.not_yours")
            tx.people = tx.people.having(replace(known(tx, name), reading=checked_reading(reading)))
        case commands.SetMark(person, mark):
            check_range(mark, 0, MARKS - 1)
            tx.people = tx.people.having(replace(_row(tx, person), mark=mark))
        case commands.RenamePerson(person, name):
            _rename(tx, _person(tx, person), name)
        case commands.Merge(person, into):
            _merge(tx, _person(tx, person), _person(tx, into))
        case commands.Separate(spelling):
            tx.people = tx.people.having(replace(_row(tx, spelling), merged_into=None))
        case commands.Forget(person):
            _forget(tx, _person(tx, person))
        case _:
            assert_never(command)


def known(tx: Transaction, name: str, mark: int = 0) -> Person:
    """The person with this name, or else a new one."""
    if person := tx.people.named(name):
        return person
    _check_name(name)
    return Person(name, mark)


def checked_reading(text: str) -> str:
    """Half-width kana and full-width letters become the usual ones."""
    reading = " ".join(unicodedata.normalize("NFKC", text).split())
    if len(reading) > LONGEST_NAME or printable(reading) != reading:
        raise Refusal("people.refuse.reading", most=LONGEST_NAME)
    return reading


def _check_name(name: str) -> None:
    check_new_name(name)
    if is_nobody(name):
        raise Refusal("people.refuse.nobody", name=name)


def _row(tx: Transaction, id: str) -> Person:
    if id not in tx.people.rows:
        raise Refusal("people.refuse.gone")
    return tx.people.rows[id]


def _person(tx: Transaction, id: str) -> Person:
    return tx.people.get(id) or _row(tx, id)


def _rename(tx: Transaction, person: Person, name: str) -> None:
    """The old name stays as a spelling, since a rematch or set-up may still use it."""
    _check_name(name)
    if tx.people.named(name) not in (None, person):
        raise Refusal("people.refuse.taken", name=name)
    spelling = tx.people.spelt(name) or Person(name, person.mark, merged_into=person.id)
    tx.people = tx.people.having(replace(spelling, name=person.name), replace(person, name=name))


def _forget(tx: Transaction, person: Person) -> None:
    """Their games are marked, so that a later namesake inherits nothing."""
    for game in tx.now.stored:
        theirs = {name: REMOVED for name, id in game.people.items() if tx.people.get(id) is person}
        if theirs:
            tx.store(replace(game, people=game.people | theirs))
    tx.people = tx.people.without(person)


def _merge(tx: Transaction, person: Person, into: Person) -> None:
    if person is into:
        return
    if any(game.counts and {person, into} <= {*game.seated(tx.people).values()} for game in tx.now.stored):
        raise Refusal("people.refuse.rivals", one=person.name, other=into.name)
    tx.people = tx.people.having(
        *(replace(each, merged_into=into.id, phone=None) for each in (person, *tx.people.spellings(person))),
        replace(into, reading=into.reading or person.reading, phone=into.phone or person.phone),
    )
