"""Brings a backup up to date with every row of a damaged journal that is still sound."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from sqlite3 import Connection
from typing import Any

import msgspec

from companion.storage import database, rows
from companion.storage.checks import is_json
from companion.storage.database import Damage, connect, reading
from companion.storage.recovery_markers import Outcome
from companion.storage.rows import Cut, Progress, StoredEvent, checksum


def salvage(path: Path, db: Connection, reached: Progress) -> Outcome:
    """`db` is a copy of the backup, or empty. `reached` is how far the journal is known to have come."""
    backed_up = rows.progress(db)
    moves_lost = edits_lost = True
    if database.size_of(path):
        with suppress(Damage), reading(path), connect(path, "ro") as damaged:
            work = _Salvage(path, damaged, db)
            work.run()
            moves_lost, edits_lost = work.moves_lost, work.edits_lost
    now = rows.progress(db)
    if moves_lost or now.event < reached.event:
        return "moves_lost" if now.event > backed_up.event else "restored" if now.event else "no_backup"
    return "edits_lost" if edits_lost or now.edit < reached.edit else "carried_over"


class _Salvage:
    """Each step reads for itself, so that one damaged page costs only what is on it."""

    def __init__(self, path: Path, damaged: Connection, db: Connection) -> None:
        self._path = path
        self._damaged = damaged
        self._db = db
        self.moves_lost = False
        self.edits_lost = False
        with reading(path):
            # By its tables, since the format's number may be what is damaged.
            tables = damaged.execute("SELECT 1 FROM sqlite_master WHERE name = 'uncut'")
            self._format_1 = bool(tables.fetchone())

    def run(self) -> None:
        backed_up, table = rows.progress(self._db), rows.current_game(self._db)
        if self._is_older_than(backed_up):  # it has lost its log
            self.moves_lost = True
            return
        played = self._add_events(backed_up.event)
        for game in rows.game_ids(self._db):
            self._update_game(game, game in played)
        self._add_cuts()
        self._update_seating(table)
        self._update_people()
        self._add_commands()

    def _is_older_than(self, backup: Progress) -> bool:
        """If not, the backup takes over the journal's count of edits."""
        with suppress(Damage), reading(self._path):
            if rows.last_seq(self._damaged) < backup.event:
                return True
        with suppress(Damage), reading(self._path):
            edits = 0 if self._format_1 else rows.edits(self._damaged)
            if edits < backup.edit and rows.last_seq(self._damaged) == backup.event:
                return True
            rows.put_edits(self._db, max(edits, backup.edit))
        return False

    def _add_events(self, after: int) -> set[int]:
        """Each game goes on up to its first damaged event. Returns those that have gone on."""
        played, stopped = set[int](), set[int]()
        try:
            for row in self._read("SELECT * FROM events WHERE seq > ?", after):
                event = StoredEvent(*row[:2], *row[3:]) if self._format_1 else StoredEvent(*row[:4])
                if event.game not in stopped and self._is_next(event, row[-1]) and self._add_game(event.game):
                    rows.put_event(self._db, event)
                    played.add(event.game)
                else:
                    stopped.add(event.game)
                    self.moves_lost = True
        except Damage:
            self.moves_lost = True
        return played

    def _is_next(self, event: StoredEvent, stored: object) -> bool:
        well_formed = tuple(map(type, event)) == (int, int, int, bytes)
        if not well_formed or event.seq <= rows.last_seq(self._db):
            return False
        return self._format_1 or stored == rows.next_checksum(self._db, event)

    def _add_game(self, game: int) -> bool:
        """Unless it is there. False if its set-up is lost."""
        if self._db.execute("SELECT 1 FROM games WHERE id = ?", (game,)).fetchone():
            return True
        with suppress(Damage):
            for _, _, seed, setup, *stored in self._read("SELECT * FROM games WHERE id = ?", game):
                if is_json(setup) if self._format_1 else stored[0] == checksum(game, seed, setup):
                    rows.put_game(self._db, game, seed, setup)
                    return True
        return False

    def _update_game(self, game: int, played: bool) -> None:
        """Delete it or take its summary, which holds its ratings and notes."""
        [(old,)] = self._db.execute("SELECT summary FROM games WHERE id = ?", (game,))
        new = None
        with suppress(Damage):
            found = list(self._read("SELECT * FROM games WHERE id = ?", game))
            # A deletion takes the events too. Damage would leave one or the other.
            if not found and not list(self._read("SELECT 1 FROM events WHERE game = ? LIMIT 1", game)):
                rows.delete_game(self._db, game)
                return
            for _, summary, *_, stored in found:
                if is_json(summary) if self._format_1 else stored == checksum(game, summary):
                    new = summary
        self.edits_lost |= new is None
        summary = new or old or b"{}"
        if played if new is None else self.moves_lost and new != old:
            summary = msgspec.json.encode(msgspec.json.decode(summary) | {"outdated": True})
        rows.put_summary(self._db, game, summary)

    def _add_cuts(self) -> None:
        try:
            for row in self._read("SELECT * FROM cuts"):
                cut, query = Cut(*row[:3]), "SELECT 1 FROM events WHERE seq = ? AND game = ?"
                if not self._format_1 and row[-1] != checksum(*cut):
                    self.edits_lost = True
                elif self._db.execute(query, (cut.last, cut.game)).fetchone():  # or it would cut new moves
                    rows.put_cut(self._db, cut)
        except Damage:
            self.edits_lost = True

    def _update_seating(self, backups_game: int | None) -> None:
        """Seats from another game would show phones each other's secrets, so they then scan again."""
        game = rows.current_game(self._db)
        with suppress(Damage), reading(self._path):
            if not self.moves_lost or rows.current_game(self._damaged) == game:
                for _, seating, *stored in self._read("SELECT * FROM seating"):
                    if is_json(seating) if self._format_1 else stored == [checksum(seating)]:
                        rows.put_seating(self._db, seating)
                        return
        self.edits_lost = True
        if game != backups_game:
            self._db.execute("DELETE FROM seating")

    def _update_people(self) -> None:
        """Someone who is missing was removed, unless damage could have hidden them."""
        if self._format_1:
            return
        sound, whole = dict[bytes, bytes](), True
        try:
            for id, person, stored in self._read("SELECT * FROM people"):
                if stored == checksum(id, person):
                    sound[id] = person
                else:
                    whole = False
            # The index is a second list of them, so a page that has lost rows does not pass for removals.
            whole &= sound.keys() == {id for (id,) in self._read("SELECT id FROM people ORDER BY id")}
        except Damage:
            whole = False
        if whole:
            self._db.execute("DELETE FROM people")
        for id, person in sound.items():
            rows.put_person(self._db, id, person)
        self.edits_lost |= not whole

    def _add_commands(self) -> None:
        """Not if moves are lost: a phone that sent one again would be told that it was saved."""
        query = "SELECT command FROM events" if self._format_1 else "SELECT id FROM commands ORDER BY number"
        with suppress(Damage):
            for (id,) in () if self.moves_lost else self._read(query):
                if id:
                    rows.put_command(self._db, id)

    def _read(self, query: str, *values: int) -> Iterator[Any]:
        with reading(self._path):
            yield from self._damaged.execute(query, values)
