"""Whom the table remembers from one game to the next."""

import uuid
from collections.abc import Iterable, Iterator

from msgspec import Struct, field

from companion.storage.names import name_key


class Person(Struct, frozen=True, omit_defaults=True):
    """Its shape is part of the database format."""

    name: str
    mark: int = 0  # the shape and colour that they like
    reading: str = ""  # how the name is said
    phone: str | None = None  # its token, which is a secret
    merged_into: str | None = None  # this is only another spelling of that person's name
    id: str = field(default_factory=lambda: uuid.uuid4().hex)  # unique across data folders


class People:
    """Never changed in place. Going through it gives each person once, in the order of their names."""

    def __init__(self, rows: Iterable[Person] = ()) -> None:
        self.rows = {each.id: each for each in sorted(rows, key=lambda each: name_key(each.name))}
        self._ids = {name_key(each.name): each.id for each in self.rows.values()}
        self._phones = {each.phone: each for each in self if each.phone}

    def __iter__(self) -> Iterator[Person]:
        return (each for each in self.rows.values() if each.merged_into not in self.rows)

    def get(self, id: str | None) -> Person | None:
        """None for nobody, and for someone who has been removed."""
        person = self.rows.get(id or "")
        return person and self.rows.get(person.merged_into or "", person)

    def spelt(self, name: str) -> Person | None:
        """The row with this name, which may be another spelling of someone's."""
        return self.rows.get(self._ids.get(name_key(name), ""))

    def named(self, name: str) -> Person | None:
        return self.get(self._ids.get(name_key(name)))

    def with_phone(self, token: str) -> Person | None:
        return self._phones.get(token)

    def spellings(self, person: Person) -> list[Person]:
        """Those that were merged into this person."""
        return [each for each in self.rows.values() if each.merged_into == person.id]

    def having(self, *changed: Person) -> "People":
        return People((self.rows | {each.id: each for each in changed}).values())

    def without(self, person: Person) -> "People":
        return People(each for each in self.rows.values() if person.id not in (each.id, each.merged_into))
