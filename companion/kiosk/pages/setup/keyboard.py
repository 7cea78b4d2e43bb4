"""Typing a name or its reading: remembered people, Latin letters, or kana. Kanji need a phone."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from companion.core import without
from companion.kiosk.pages.choice import Choice, ChoicePage
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Look, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen, marked
from companion.storage.names import check_new_name, name_key
from companion.table.commands import SetReading
from companion.table.people.person import Person
from companion.text import printable

LONGEST = 16
LATIN = "1234567890qwertyuiopasdfghjkl-zxcvbnm.'!"
LATIN_NARROW = "abcdefghijklmnopqrstuvwxyz-.'!1234567890"
KANA_COLUMNS = (
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよ゛゜らりるれろわをんー小"
)
KANA = "".join(KANA_COLUMNS[row::5] for row in range(5))
SMALL = dict(zip("あいうえおつやゆよアイウエオツヤユヨ", "ぁぃぅぇぉっゃゅょァィゥェォッャュョ", strict=True))
MARKS = {"゛": "\u3099", "゜": "\u309a"}
KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


def name_of(person: Person) -> list[Span]:
    return marked(theme.MARKS[person.mark], printable(person.name))


class KeyboardPage(Screen):
    longest = LONGEST

    def __init__(
        self, host: Host, current: str, taken: Sequence[str], accept: Callable[[str], object]
    ) -> None:
        super().__init__(host)
        self._current, self._accept = current, accept
        self._text = ""
        self._script = "hiragana" if self.w.lang == "ja" else "latin"
        self._shifted = False
        seated = [host.snapshot.people.named(name) for name in taken]
        self._remembered = [person for person in host.snapshot.regulars if person not in seated]
        self._others = without(tuple(taken), current)

    def draw(self, p: Painter, area: Rect) -> None:
        bar, names, letters, controls = area.rows(TOUCH, TOUCH, None, TOUCH, gap=6)
        back, field, done = bar.cols(64, None, 110, gap=6)
        p.key(back, "back", "←", self.host.back, size=22)
        p.box(field, theme.SUNKEN, border=theme.GOLD)
        typed = (
            Span(self._text, bold=True, gives_way=True)
            if self._text
            else Span(printable(self._current), theme.FAINT, gives_way=True)
        )
        p.text(field.inset(12, 0), [typed, Span("|" if self._text else "", theme.GOLD)], 22)
        p.key(done, "accept", self.w("key.ok"), self._finish, look=PRIMARY)
        self._names(p, names)
        self._letters(p, letters)
        self._controls(p, controls)

    def _finish(self) -> None:
        """With nothing typed, the name stays."""
        if self._text:
            check_new_name(self._text.strip(), self._others)
        self._accept(self._text.strip() or self._current)

    def _names(self, p: Painter, rect: Rect) -> None:
        typed, cells = name_key(self._text), rect.grid(4 if p.portrait else 6)
        matching = [
            person
            for person in self._remembered
            if any(name_key(each).startswith(typed) for each in (person.name, person.reading))
        ]
        if len(matching) > len(cells):
            p.key(cells.pop(), "everyone", self.w("people.everyone"), partial(self._list, matching), size=16)
        if not matching:
            full = len(self._text) == LONGEST
            hint = self.w("keyboard.full" if full else "keyboard.hint", most=LONGEST)
            p.text(rect.inset(4, 0), hint, 14, theme.GOLD if full else theme.MUTED)
        for cell, person in zip(cells, matching, strict=False):
            press = partial(self._accept, person.name)
            p.key(cell, f"name.{person.name}", name_of(person), press, look=Look(theme.PANEL), size=16)

    def _list(self, people: list[Person]) -> None:
        def pick(name: str) -> None:
            self.host.back()
            self._accept(name)

        choices = [Choice(f"name.{each.name}", name_of(each), partial(pick, each.name)) for each in people]
        self.host.open(ChoicePage(self.host, self.w("people.title"), self.w("people.pick"), choices))

    def _letters(self, p: Painter, rect: Rect) -> None:
        if self._script == "latin":
            letters, across = (LATIN_NARROW, 5) if p.portrait else (LATIN, 10)
            # A name starts with a capital unless Shift says otherwise.
            if self._shifted != (not self._text or self._text.endswith(" ")):
                letters = letters.upper()
        else:
            letters, across = (KANA_COLUMNS, 5) if p.portrait else (KANA, 10)
            letters = letters.translate(KATAKANA) if self._script == "katakana" else letters
        for cell, letter in zip(rect.grid(len(letters), across), letters, strict=True):
            p.key(
                cell, f"letter.{letter.lower()}", letter, partial(self._type, letter), size=22, repeats=True
            )

    def _controls(self, p: Painter, rect: Rect) -> None:
        scripts = {"latin": "ABC", "hiragana": "かな", "katakana": "カナ"}
        *cells, shift, space, erase = rect.cols(*[64] * len(scripts), 64, None, 80)
        for cell, (script, label) in zip(cells, scripts.items(), strict=True):
            look = CHOSEN if script == self._script else PLAIN
            p.key(
                cell, f"script.{script}", label, partial(setattr, self, "_script", script), look=look, size=16
            )
        press = partial(setattr, self, "_shifted", not self._shifted) if self._script == "latin" else None
        p.key(shift, "shift", "Aa", press, look=CHOSEN if self._shifted else PLAIN, size=16)
        p.key(space, "space", self.w("keyboard.space"), partial(self._type, " "), size=16)
        p.key(erase, "erase", self.w("keyboard.erase"), self._erase, size=16, repeats=True)

    def _type(self, letter: str) -> None:
        start, last = self._text[:-1], self._text[-1:]
        self._shifted = False
        if letter == "小":
            self._text = start + SMALL.get(last, last)
        elif letter in MARKS:
            marked = unicodedata.normalize("NFC", unicodedata.normalize("NFD", last)[:1] + MARKS[letter])
            self._text = start + (marked if last and len(marked) == 1 else last)
        elif len(self._text) < self.longest:
            self._text += letter

    def _erase(self) -> None:
        self._text = self._text[:-1]


class ReadingPage(KeyboardPage):
    """It offers the kana for what is typed in romaji, or at first for the name itself."""

    longest = 2 * LONGEST

    def __init__(self, host: Host, name: str) -> None:
        def accept(reading: str) -> None:
            host.send(SetReading(name, reading), host.back)

        reading = host.snapshot.reading(name) or ""
        super().__init__(host, reading, [reading], accept)
        self._name = name

    def _names(self, p: Painter, rect: Rect) -> None:
        import jaconv  # on use, so that the kiosk starts no slower

        offer, clear = rect.cols(None, 110, gap=6)
        romaji = unicodedata.normalize("NFKC", self._text or self._name).lower()
        kana = jaconv.alphabet2kana(romaji)
        if romaji.isascii() and re.fullmatch("[ぁ-ゖー ]+", kana):
            label = [Span(kana, bold=True, gives_way=True)]
            p.key(offer, "kana", label, partial(self._accept, kana), look=Look(theme.SUGGESTION), size=20)
        else:
            p.paragraph(offer.inset(4, 0), self.w("people.reading_hint"), 14, theme.MUTED)
        press = partial(self._accept, "") if self._current else None
        p.key(clear, "clear", self.w("people.clear_reading"), press, size=14)
