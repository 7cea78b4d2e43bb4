"""Turns a file's bytes into text, and refuses what could be text in more than one encoding.

Shift_JIS has no byte order mark, and it decodes much that is really Windows-1252, EUC-JP, GBK and
so on. Statistical detectors need more text than one name, so this looks at the bytes of each word.
"""

import codecs
import re
from itertools import islice

from companion.core import Refusal

MARKS = {  # UTF-32's first, because one of them begins with UTF-16's
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
# NUL, shift out and escape. With them, unmarked UTF-16, UTF-32 and ISO-2022 would pass for ASCII.
CONTROLS = "\0\x0e\x1b"
MOST_WORDS = 1000

# Shift_JIS's characters. Few other encodings begin a letter with a byte from 0x81 to 0x9F.
COMMON = rb"[\x81-\x9f][\x40-\xfc]"  # punctuation, kana and the usual kanji
RARE = rb"[\xe0-\xef\xfa-\xfc][\x40-\xfc]"  # the other kanji
OTHER = rb"(?:[\xf0-\xf9][\x40-\xfc]|[\x80\xa0-\xdf\xfd-\xff])"  # private use, and half-width kana
WIDE = rb"(?:%b|%b)" % (COMMON, RARE)
# Rare kanji alone look like EUC or GBK, but these are common in names.
NAME_KANJI = b"|".join(
    re.escape(kanji.encode("cp932")) for kanji in "翔颯凜莉茉煌漣澪皓眞絆綺遙琥珀澤邊邉齋齊濱"
)

WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+(?:(?:%b|%b)[A-Za-z]*+)++" % (WIDE, OTHER))
JAPANESE = re.compile(
    b"|".join(
        [
            rb"(?:%b)*+%b%b*+" % (RARE, COMMON, WIDE),
            rb"(?:%b)++" % NAME_KANJI,
            # Beside Latin letters, one wide character could be an accented letter and the next one.
            rb"[A-Za-z]*+(?:%b){2}%b*+(?:[A-Z].*)?" % (COMMON, WIDE),
            rb"[A-Za-z]*+(?:\x82[\x9f-\xf1]|\x83[\x40-\x96]){2}.*",  # kana
            rb"[A-Za-z]*+\x81[\x40\x7b-\x97].*",  # a full-width space or sign
        ]
    )
)
LOOKALIKES = re.compile(
    b"|".join(
        [
            rb"(?:\x8e[\xa6-\xdf]){2,}",  # EUC-JP's half-width kana
            rb"(?:[\xe3-\xe9][\x80-\xbf]{2})+",  # UTF-8, with a stray byte elsewhere in the file
            rb"[\x80-\x9f][\xa0-\xaf\xe0-\xef]{3,}",  # a Cyrillic name from DOS
            rb"[\x8a\x8e][a-z\xe0-\xfc](?:[\x9a\x9e\xe0-\xfc][a-z\xe0-\xfc])+",  # Šašo, from Windows
            rb"[A-Z][a-z]*+(?:[\x81-\x9f\xe0-\xfc][a-z])+",  # Hélén, from DOS or a Mac
        ]
    )
)


def decode(data: bytes) -> str:
    marked = [encoding for mark, encoding in MARKS.items() if data.startswith(mark)]
    for encoding in marked[:1] or ["utf-8", "cp932"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if any(control in text for control in CONTROLS):
            break
        if encoding != "cp932" or _has_japanese(data):
            return text
    raise Refusal("file.encoding")


def _has_japanese(data: bytes) -> bool:
    """Whether some word makes sense as Shift_JIS alone."""
    words = (found[0] for found in islice(WORD.finditer(data), MOST_WORDS))
    return any(JAPANESE.fullmatch(word) and not LOOKALIKES.fullmatch(word) for word in words)
