"""Reads JSON and TOML as people really save them, and says plainly what is wrong."""

import errno
import json
import os
import re
import secrets
import shutil
import tomllib
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from companion.core import Refusal
from companion.files.schema import convert as convert
from companion.files.slips import check_thousands, syntax_refusal

MEGABYTES = 2
MOST_DIGITS = 4000  # Python cannot print more than 4,300, and a price times a holding must fit
MOST_ITEMS = 2**21  # a large file of nothing but `[],` would take gigabytes to parse
MOST_KEY_PARTS = 20  # tomllib's time and memory grow with the square of a dotted key's length

STRING = r'"(?:[^"\\\n]|\\.)*+"?'
JSON_TEXT = re.compile(f"({STRING})")
TOML_TEXT = re.compile(rf'''("""(?s:.*?)(?:"""|\Z)|{STRING}|'[^'\n]*+'?|#.*)''')
# One character at a time, because normalising a long run of accents takes quadratic time.
WIDE = (0xA0, *range(0x2000, 0x200B), 0x202F, 0x3000, *range(0xFF01, 0xFF5F))
NARROW = {code: unicodedata.normalize("NFKC", chr(code)) for code in WIDE}
# A Japanese keyboard's minus key gives a long vowel mark, and word processors turn a minus into a dash.
MINUS = re.compile(r"(?<!\w)[−ーｰ‐‑‒–—―](?=\d)")


@contextmanager
def naming_file(path: Path) -> Iterator[None]:
    """Put the file's name before any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal("file.fault", path=str(path), fault=refusal.message) from None


def read_bytes(path: Path, megabytes: int = MEGABYTES) -> bytes:
    limit = megabytes * 2**20
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise Refusal("file.unreadable", cause=error.strerror) from None
    if len(data) > limit:
        raise Refusal("file.too_big", limit=megabytes)
    return data


def decode(data: bytes) -> str:
    """Any of Unicode's encodings, with or without a byte order mark."""
    with suppress(UnicodeError):
        text = data.decode(json.detect_encoding(data))
        if not re.search("[\0\x0e\x1b]", text):  # binary files and ISO-2022 can be valid UTF-8
            return text
    raise Refusal("file.encoding")


def read_text(path: Path, megabytes: int = MEGABYTES) -> str:
    return decode(read_bytes(path, megabytes)).replace("\r\n", "\n").replace("\r", "\n")


def write_text(path: Path, text: str) -> None:
    write_bytes(path, text.encode())


def write_bytes(path: Path, data: bytes, overwrite: bool = True) -> None:
    """A full disk or a power cut leaves the old file or the new one, never part of either."""
    try:
        if not overwrite and os.path.lexists(path):
            raise OSError(errno.EEXIST, os.strerror(errno.EEXIST))
        if path.exists() and not path.is_file():  # a pipe or a device, which must not be replaced
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except OSError as error:
        raise Refusal("file.unwritable", cause=error.strerror) from None


def make_folder(path: Path) -> None:
    """If it is missing. A power cut could otherwise lose it, along with a file that is on disk inside."""
    try:
        path.mkdir(exist_ok=True)
        _sync(path.parent)
    except OSError as error:
        raise Refusal("file.unwritable", cause=error.strerror) from None


def put_in_place(draft: Path, path: Path) -> None:
    """Rename a file, with both its contents and its new name on disk."""
    _sync(draft)
    draft.replace(path)
    _sync(path.parent)


def read_json(path: Path, megabytes: int = MEGABYTES) -> Any:
    text = read_text(path, megabytes)
    if count_items(text) > MOST_ITEMS:
        raise Refusal("file.too_many", most=MOST_ITEMS)
    text = _narrowed(text, JSON_TEXT)
    check_thousands(text, _bare(text, JSON_TEXT))
    try:
        data = json.loads(text, object_pairs_hook=_unrepeated, parse_int=_integer)
        json.dumps(data, ensure_ascii=False).encode()  # half a surrogate pair could not be stored
    except (ValueError, RecursionError) as error:
        raise syntax_refusal("JSON", text, error) from None
    return data


def count_items(text: str) -> int:
    """Roughly how many lists, tables, strings and numbers some JSON holds, without parsing it."""
    return sum(map(text.count, ",[{，［｛")) + (text.count('"') + text.count("＂") + 1) // 2


def toml_text(path: Path) -> str:
    text = _narrowed(read_text(path), TOML_TEXT)
    bare = _bare(text, TOML_TEXT)
    if any(piece.count(".") >= MOST_KEY_PARTS for piece in re.split(r"[\n,=]", bare)):
        raise Refusal("file.long_key", most=MOST_KEY_PARTS)
    check_thousands(text, bare)
    return text


def read_toml(path: Path) -> Any:
    return parse_toml(toml_text(path))


def parse_toml(text: str) -> Any:
    try:
        data = tomllib.loads(text)
        # Its numbers must fit in a refusal, and in a record.
        json.loads(json.dumps(data, default=str), parse_int=_integer)
    except (ValueError, RecursionError) as error:
        raise syntax_refusal("TOML", text, error) from None
    return data


def check_format(data: Any, known: int, place: str = "format") -> None:
    """Before anything else, since a newer format may differ in every other way."""
    found = data.get("format", known) if isinstance(data, dict) else known
    if convert(found, int, place) != known:
        raise Refusal("file.format", place=place, format=found, known=known)


def _replace(path: Path, data: bytes) -> None:
    draft = path.with_name(f".{secrets.token_hex(8)}.new")
    try:
        with draft.open("xb") as file:
            if path.exists():
                path.open("ab").close()  # a rename would ignore that the file is write-protected
                with suppress(OSError):  # a USB stick's file system has no modes
                    shutil.copymode(path, draft)
            file.write(data)
        put_in_place(draft, path)
    finally:
        with suppress(OSError):
            draft.unlink()


def _sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def _narrowed(text: str, strings: re.Pattern[str]) -> str:
    """Make full-width digits, signs and spaces plain, except inside strings."""
    parts = strings.split(text)
    parts[::2] = [MINUS.sub("-", part.translate(NARROW)) for part in parts[::2]]
    return "".join(parts)


def _bare(text: str, strings: re.Pattern[str]) -> str:
    """With spaces in place of its strings and comments."""
    return strings.sub(lambda found: " " * len(found[0]), text)


def _integer(digits: str) -> int:
    if len(digits.lstrip("-")) > MOST_DIGITS:
        raise ValueError(f"the number {digits[:18]}… is too large")
    return int(digits)


def _unrepeated(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = {}
    for key, value in pairs:
        if key in table:
            raise Refusal("file.repeated", key=key[:80])
        table[key] = value
    return table
