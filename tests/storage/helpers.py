import sqlite3
from contextlib import closing

from companion.storage.database import FILE
from companion.storage.migration import add_checksums
from companion.text import LANGUAGES, Words

PAGE = 4096


def sql(folder, statement, *values):
    with closing(sqlite3.connect(folder / FILE)) as db, db:
        return db.execute(statement, values).fetchall()


def said(snapshot):
    assert all(Words(lang).say(snapshot.notice) for lang in LANGUAGES)
    return snapshot.notice.key


def overwrite(path, offset, data):
    with path.open("r+b") as file:
        file.seek(offset)
        file.write(data)


def store(folder, statement, *values):
    """A change that is not damage: its checksums are right, as if the app had made it."""
    with closing(sqlite3.connect(folder / FILE)) as db, db:
        db.execute(statement, values)
        add_checksums(db)
