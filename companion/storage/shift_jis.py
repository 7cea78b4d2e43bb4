"""A migration: versions that wrote format 1 read Shift_JIS, and this one reads only Unicode.

The app cannot write to a Pi's boot partition, so `scripts/install` runs this module on the settings there.
"""

import re
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from companion import files
from companion.core import Refusal
from companion.storage import backups, database, editions

# Other encodings can decode as Shift_JIS too. They give half-width kana, or a kanji stuck to a Latin letter.
JAPANESE = re.compile(r"[\u2010-\u30ff\uff01-\uff5e\uffe0-\uffe5°±×÷]|(?<!\w)[一-\ufa2d]|[一-\ufa2d]{2}")


def convert_folder(folder: Path) -> None:
    """Until its journal is migrated, which therefore comes after this."""
    for path in (folder / database.FILE, *backups.listed(folder)):
        if format := database.stored_format(path):
            if format == 1:
                for each in (folder / "settings.toml", *editions.files_in(folder)):
                    convert(each)
            return


def convert(path: Path) -> None:
    """The original stays beside it. A file that cannot be converted is left, and reading it says why."""
    with suppress(Refusal, UnicodeError):
        data = files.read_bytes(path)
        if not _is_unicode(data) and JAPANESE.search(text := data.decode("cp932")):
            names = (path.with_name(f"{path.name}.shift-jis-{number}.bak") for number in count(1))
            kept = next(name for name in names if not name.exists() or files.read_bytes(name) == data)
            files.write_bytes(kept, data)
            files.write_text(path, text)


def _is_unicode(data: bytes) -> bool:
    try:
        files.decode(data)
    except Refusal:
        return False
    return True


if __name__ == "__main__":
    for name in sys.argv[1:]:
        convert(Path(name))
