"""Clauses that have been spoken, kept in a folder so that they need not be made again."""

import hashlib
import logging
import os
import shutil
import zlib
from pathlib import Path

from companion.text import Language

TAKE = 1  # raise it when the engines come to sound different
MOST_BYTES = 100_000_000  # about 20 minutes
TRIM_EVERY = 20  # clauses
LEAST_FREE_BYTES = 500_000_000  # the games need the disk more


class Recordings:
    """Only a cache: whatever cannot be read or written is made again."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._kept = folder, 0

    def read(self, lang: Language, clause: str) -> bytes | None:
        path = self._path(lang, clause)
        try:
            os.utime(path)
            return zlib.decompress(path.read_bytes())
        except (OSError, zlib.error):  # its checksum finds what a power cut has left
            return None

    def keep(self, lang: Language, clause: str, samples: bytes) -> None:
        try:
            self._folder.mkdir(exist_ok=True)
            if shutil.disk_usage(self._folder).free >= LEAST_FREE_BYTES:
                self._path(lang, clause).write_bytes(zlib.compress(samples, 1))
                if self._kept % TRIM_EVERY == 0:
                    self._trim()
                self._kept += 1
        except OSError as error:
            logging.getLogger(__name__).debug("A clause was not kept: %s", error)

    def _trim(self) -> None:
        """Those that have gone unused for longest go first."""
        files, room = {path: path.stat() for path in self._folder.iterdir()}, MOST_BYTES
        for path in sorted(files, key=lambda path: files[path].st_mtime, reverse=True):
            room -= files[path].st_size
            if room < 0:
                path.unlink()

    def _path(self, lang: Language, clause: str) -> Path:
        return self._folder / hashlib.sha256(f"{TAKE} {lang} {clause}".encode()).hexdigest()[:32]
