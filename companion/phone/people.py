"""Tonight and people's records, as a phone shows them. No person's token is ever in them."""

from msgspec.json import encode

from companion.phone import messages
from companion.phone.requests import keeps_editions
from companion.table.people import wording
from companion.table.people.person import Person
from companion.table.people.records import PersonalRecord, records
from companion.table.people.tonight import tonight
from companion.table.snapshot import Snapshot
from companion.text import Language, Words, printable


def named(person: Person) -> messages.Person:
    return messages.Person(person.id, printable(person.name), person.mark)


def people_for(snapshot: Snapshot, token: str, lang: Language, wanted: str | None) -> bytes:
    """With the record of the `wanted` person."""
    w, evening, everyone = Words(lang), tonight(snapshot), records(snapshot)
    standings = [
        messages.Line(
            printable(record.person.name),
            w("tonight.points", points=record.points),
            f"{w('results.place', place=place)} · {wording.won(record, w)}",
            mark,
            record.person.id,
        )
        for place, mark, record in evening.standings
    ]
    champions = [printable(person.name) for person in evening.champions]
    found = (each for each in everyone if each.person == snapshot.people.get(wanted))
    answer = messages.People(
        crown=w("tonight.champion", count=len(champions)),
        champions=champions,
        standings=standings,
        games=[messages.Line(*line) for line in wording.games(evening, w)],
        note=w("tonight.scoring" if standings else "people.none" if evening.games else "tonight.none"),
        everyone=[_line(each.person, wording.won(each, w)) for each in everyone],
        record=next((_record(snapshot, each, w) for each in found), None),
        may_edit=keeps_editions(snapshot, token),
    )
    return encode(answer)


def _line(person: Person, value: str, detail: str = "") -> messages.Line:
    return messages.Line(printable(person.name), value, detail, person.mark, person.id)


def _record(snapshot: Snapshot, record: PersonalRecord, w: Words) -> messages.PersonalRecord:
    return messages.PersonalRecord(
        named(record.person),
        wording.won(record, w),
        [messages.Line(*line) for line in wording.by_game(record, w)],
        [_line(rival, line.value, line.detail) for rival, line in wording.by_rival(record, w)],
        [named(each) for each in snapshot.people.spellings(record.person)],
    )
