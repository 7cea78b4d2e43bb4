"""Turns lines into clauses, which are what the engines make and the recordings keep.

Most lines open with a clause that is known ahead, such as "Ben buys", and the rest is made while that plays.
In the voice's wording, ^ ends a clause where no punctuation does, and each line of a text is another way to
say it.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from companion.core import Message
from companion.core.beats import Phrase
from companion.text import Language, Words, catalogue
from companion.text.words import HONORIFICS

# What screens write, and how it is said.
SYMBOLS: dict[Language, dict[str, str]] = {
    "en": {
        r" *[(][^)]*[)]": "",
        r"¥([\d,]*\d)": r"\1 yen",
        r"[+▲](?=\d)": "plus ",
        r"[−▼]": " minus ",
        r"(?<=[\d}] )(EP|pts)\b": "points",
        r"\bEP\b": "eco points",
        r"\brep\b": "reputation",
        r"\b1 points": "1 point",
        r" *→ *": " to ",
        r" *× *": " of ",
        r'["“”]': "",
    },
    "ja": {
        r"（[^）]*）": "",
        r"¥([\d,]*\d)": r"\1円",
        r"[+](?=\d)": "プラス",
        r"[+＋]": "、足す",
        r"[−]": "マイナス",
        r"[=＝]": "は、",
        r"(?<=[\d}])EP": "点",
        r"EP": "エコポイント",
        r"〜": "から",
        r" *[→：・] *": "、",
        r"[「」]": "",
    },
}
CLAUSE_END = re.compile(r"(?<=[,.:;!?]) +|(?<=[、。！？])|\^ *")
NAME_WORD = re.compile("[0-9A-Za-zÀ-ÖØ-öø-ɏ'ぁ-ゖァ-ヺー々一-鿿]+")  # in the scripts that the engines read
SEAT_GAP = re.compile(r"\{seat:(\w+)\}")
TO_KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}
ANNOUNCEMENTS = ("table.undone", "table.redone", "table.amended")  # said in the screen's own words


def spoken_name(name: str, reading: str | None, lang: Language) -> str:
    """Only its letters, so that nothing in it is taken for a pause or for markup."""
    if reading and (lang == "ja" or reading.isascii() or not name.isascii()):
        name = reading  # but in English, Alice is not "Arisu"
    name = " ".join(NAME_WORD.findall(unicodedata.normalize("NFKC", name)))
    honorific = next(filter(name.endswith, HONORIFICS), "")
    # In hiragana, the へ of へいた would be read as a particle.
    return name.removesuffix(honorific).translate(TO_KATAKANA) + honorific


class Reader:
    """Words lines for the ear, in one language and for one set of players."""

    def __init__(self, lang: Language, names: Sequence[str]) -> None:
        names = [name or Words(lang)("game.player", number=seat + 1) for seat, name in enumerate(names)]
        self.words = Words(lang, names)
        self._said: Counter[str] = Counter()

    def read(self, phrases: Iterable[Phrase]) -> list[str]:
        """A phrase with several wordings takes them in turn."""
        found = []
        for phrase in phrases:
            wordings = self._wordings(phrase)
            key = phrase.key if isinstance(phrase, Message) else ""
            found += self._clauses(wordings[self._said[key] % len(wordings)])
            self._said[key] += 1
        return found

    def foreseen(self, game: str, phrases: Iterable[Phrase]) -> list[str]:
        """The clauses with no gap but a player's name, and those of these phrases.

        They rest on the set-up alone, and so on no secret. The likeliest to open a line come first.
        """
        texts = catalogue(game) | catalogue()
        keys = [key for key in texts if key.startswith((f"{game}.voice.", "voice.say.", *ANNOUNCEMENTS))]
        wordings = [self._clauses(each) for key in keys for each in texts[key][self.words.lang].split("\n")]
        wordings += [self._clauses(each) for phrase in phrases for each in self._wordings(phrase)]
        clauses = [first for first, *_ in wordings] + [each for _, *rest in wordings for each in rest]
        return [*dict.fromkeys(each for clause in clauses for each in self._for_each_seat(clause))]

    def _for_each_seat(self, clause: str) -> Iterator[str]:
        gap = SEAT_GAP.search(clause)
        if re.search("[{}]", SEAT_GAP.sub("", clause)):
            return
        for seat in range(len(self.words.players)):
            yield clause.replace(gap[0], self.words.show(seat, gap[1])) if gap else clause

    def _wordings(self, phrase: Phrase) -> list[str]:
        text = self.words.say(phrase)
        return text.split("\n") if isinstance(phrase, Message) and "voice." in phrase.key else [text]

    def _clauses(self, text: str) -> list[str]:
        for symbol, said in SYMBOLS[self.words.lang].items():
            text = re.sub(symbol, said, text)
        if text[-1:].isalnum() or text.endswith("}"):
            text += "。" if self.words.lang == "ja" else "."
        return [clause.strip() for clause in CLAUSE_END.split(text) if re.search(r"\w", clause)] or [""]
