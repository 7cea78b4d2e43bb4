"""A whole data folder as one ZIP file, to be kept on another disk."""

import io
import json
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from companion import files, settings
from companion.core import Refusal
from companion.storage import editions
from companion.storage.checks import check
from companion.storage.database import FILE, Damage
from companion.storage.read_only import read_journal

FORMAT = 1
MANIFEST = "backup.json"
MEGABYTES = 256  # unpacked; a game takes about 0.1
MOST_FILES = 2000
SETTINGS = "settings.toml"
OUTSIDE = re.compile(r"^[/\\]|^\w:|(^|[/\\])\.\.([/\\]|$)")
OURS = re.compile(rf"{MANIFEST}|{FILE}|{SETTINGS}|(editions|{editions.REMOVED}|camera)/[^/]+")


def pack(folder: Path) -> bytes:
    """As of one commit, whether or not the app is running."""
    if not settings.exists(folder):
        raise Refusal("backup.no_folder", path=str(folder))
    packed = io.BytesIO()
    with (
        TemporaryDirectory() as scratch,
        ZipFile(packed, "w", ZIP_DEFLATED, strict_timestamps=False) as archive,
    ):
        with read_journal(folder) as journal:
            journal.copy_to(copy := Path(scratch, FILE))
        try:
            check(copy, thorough=True)
        except Damage as damage:
            raise Damage(folder / FILE, damage.message.values["cause"]) from None
        archive.writestr(MANIFEST, json.dumps({"format": FORMAT}))
        for name, path in {FILE: copy, **_users_files(folder)}.items():
            with files.naming_file(path):
                archive.writestr(name, files.read_bytes(path, MEGABYTES))
        _check_size(archive)  # or it could never be restored
    return packed.getvalue()


def _users_files(folder: Path) -> dict[str, Path]:
    found = {SETTINGS: settings.file_in(folder)}
    for path in [*folder.glob("editions/*"), *editions.removed_in(folder), *folder.glob("camera/*.json")]:
        found[path.relative_to(folder).as_posix()] = path
    for path in editions.files_in(folder):
        if path.parent == folder:  # an edition that was saved beside the settings
            name = f"editions/{path.name}"
            found[f"editions/beside-{path.name}" if name in found else name] = path
    return {
        os.fsencode(name).decode(errors="replace"): path for name, path in found.items() if path.is_file()
    }


@contextmanager
def unpacked(path: Path, stream: BinaryIO | None = None) -> Iterator[Path]:
    """As a data folder of its own, once all of it is known to be sound. It is read from any `stream`."""
    with TemporaryDirectory() as scratch:
        with files.naming_file(path):
            data = stream.read(MEGABYTES * 2**20) if stream else files.read_bytes(path, MEGABYTES)
            try:
                _unpack(data, Path(scratch))
            except (BadZipFile, zlib.error, EOFError, ValueError, RuntimeError, Damage):
                raise Refusal("backup.damaged") from None
            except OSError as error:
                raise Refusal("backup.not_unpacked", cause=error.strerror or str(error)) from None
        yield Path(scratch)


def _unpack(data: bytes, folder: Path) -> None:
    with ZipFile(io.BytesIO(data)) as archive:
        _check_size(archive)
        if outside := next(filter(OUTSIDE.search, names := archive.namelist()), None):
            raise Refusal("backup.outside", name=outside[:80])
        if not {MANIFEST, FILE} <= set(names):
            raise Refusal("backup.not_one")
        archive.extractall(folder, [name for name in names if OURS.fullmatch(name)])
    try:
        files.check_format(files.read_json(folder / MANIFEST), FORMAT)
        check(folder / FILE, thorough=True)
    except Refusal as refusal:
        if refusal.message.key in ("file.format", "storage.newer"):
            raise Refusal("backup.newer") from None
        raise


def _check_size(archive: ZipFile) -> None:
    """A member is never unpacked past the size that it declares."""
    members = archive.infolist()
    if len(members) > MOST_FILES or sum(member.file_size for member in members) > MEGABYTES * 2**20:
        raise Refusal("backup.too_large", megabytes=MEGABYTES, files=MOST_FILES)


def add_files(source: Path, folder: Path) -> int:
    """Adds what `folder` lacks, and replaces nothing. Returns how many files it has added to."""
    kept = [*editions.files_in(folder), *editions.removed_in(folder), *folder.glob("editions/*")]
    contents = {path.read_bytes() for path in kept if path.is_file()}
    added = 0
    for name, path in _users_files(source).items():
        data, to = path.read_bytes(), settings.file_in(folder) if name == SETTINGS else folder / name
        if name.startswith("editions/"):
            to = editions.free_name(to)
            if data in contents:
                continue
        if not settings.exists(to):
            for parent in reversed(to.relative_to(folder).parents):
                files.make_folder(folder / parent)
            files.write_bytes(to, data)
            added += 1
        elif name == SETTINGS:
            with suppress(Refusal):  # either file may be broken, which a start reports
                added += settings.fill_in(to, path)
    return added
