"""Finds the people behind a game's names, and remembers those who are new."""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.storage.names import is_nobody
from companion.table.people.person import People, Person
from companion.table.stored.summary import GameSummary

REMOVED = ""  # in a game, for the id of someone who has been removed


def matched(game: GameSummary, people: People) -> tuple[GameSummary, People]:
    """A name is matched once, unless damage has lost its person. So a removed person stays removed."""
    if game.table_options.practice:
        return game, people
    ids = dict(game.people)
    for name, mark in zip(game.finishers, game.table_options.marks(len(game.players)), strict=False):
        if name is None or ids.get(name) == REMOVED or ids.get(name) in people.rows:
            continue
        if not is_nobody(name):
            if not (person := people.spelt(name)):
                people = people.having(person := Person(name, mark))
            ids[name] = person.id
    return game if ids == game.people else replace(game, people=ids), people


def without_slips(people: People, old: GameSummary, new: GameSummary, games: Sequence[GameSummary]) -> People:
    """A name that was put right in its only game, and was given nothing, was mistyped."""
    if new.finishers.count(None) > old.finishers.count(None):  # a computer stands in
        return people
    kept = {*new.finishers, *(name for _, name in new.earlier)}
    for person in [
        people.rows[id] for name, id in old.people.items() if name not in kept and id in people.rows
    ]:
        cared_for = person.reading or person.merged_into or people.spellings(person)
        if not cared_for and all(person.id not in game.people.values() for game in games):
            people = people.without(person)
    return people


def with_phones(people: People, names: dict[str, str]) -> People:
    """`names` has each phone's player. A phone belongs to the last person who played on it."""
    for token, name in names.items():
        person, owner = people.named(name), people.with_phone(token)
        if person and person is not owner:
            parted = [replace(owner, phone=None)] if owner else []
            people = people.having(*parted, replace(person, phone=token))
    return people
