"""Applies SQLite's write-ahead log in memory, for when nothing can be written to the disk.

SQLite's own ways do not serve: `immutable=1` leaves the log out, and a connection with no locks may
delete the log as it closes. The format is at https://sqlite.org/fileformat2.html#walformat.
"""

import struct
from collections.abc import Iterator
from pathlib import Path

HEADER = struct.Struct(">I4xI4x8s2I")  # magic number, page size, salt, checksum
FRAME = struct.Struct(">II8s2I")  # page number, the file's pages if this ends a commit, salt, checksum
BYTE_ORDERS = {0x377F0682: "<", 0x377F0683: ">"}  # of the checksums, by magic number
VERSIONS = slice(18, 20)  # in the database's header: 2 with a log, 1 without


def merged(path: Path) -> bytearray:
    """The database as of its last commit, as one file with no log."""
    image, log = bytearray(path.read_bytes()), Path(f"{path.resolve()}-wal")
    for size, pages in _commits(log.read_bytes() if log.exists() else b""):
        image += bytes(max(0, size - len(image)))
        for start, page in pages.items():
            image[start : start + len(page)] = page
        del image[size:]
    image[VERSIONS] = b"\1\1"
    return image


def _commits(log: bytes) -> Iterator[tuple[int, dict[int, bytes]]]:
    """Each commit's file size, and its pages by offset. A torn or outdated frame ends the log."""
    if len(log) < HEADER.size:
        return
    magic, page_size, salt, *expected = HEADER.unpack_from(log)
    order = BYTE_ORDERS.get(magic)
    if not order or (checksum := _checksum(order, log[:24], [0, 0])) != expected:
        return
    pages, step = {}, FRAME.size + page_size
    for at in range(HEADER.size, len(log) - step + 1, step):
        number, count, frame_salt, *expected = FRAME.unpack_from(log, at)
        page = log[at + FRAME.size : at + step]
        checksum = _checksum(order, log[at : at + 8] + page, checksum)
        if frame_salt != salt or checksum != expected:
            return
        pages[(number - 1) * page_size] = page
        if count:
            yield count * page_size, pages
            pages = {}


def _checksum(order: str, data: bytes, start: list[int]) -> list[int]:
    first, second = start
    for even, odd in struct.iter_unpack(f"{order}II", data):
        first = (first + even + second) & 0xFFFFFFFF
        second = (second + odd + first) & 0xFFFFFFFF
    return [first, second]
