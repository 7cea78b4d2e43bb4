"""Typing a name: remembered ones, Latin letters, or kana. Kanji need a phone."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import partial

from companion.core import without
from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Look, Painter, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.screen import Host, Screen
from companion.storage.names import check_new_name, default_names, is_taken, name_key
from companion.text import printable

LONGEST = 16
RECENT_GAMES = 30
LATIN = "1234567890qwertyuiopasdfghjkl-zxcvbnm.'!"
LATIN_NARROW = "abcdefghijklmnopqrstuvwxyz-.'!1234567890"
KANA_COLUMNS = (
    "あいうえおかきくけこさしすせそたちつてとなにぬねのはひふへほまみむめもやゆよ゛゜らりるれろわをんー小"
)
KANA = "".join(KANA_COLUMNS[row::5] for row in range(5))
SMALL = dict(zip("あいうえおつやゆよアイウエオツヤユヨ", "ぁぃぅぇぉっゃゅょァィゥェォッャュョ", strict=True))
MARKS = {"゛": "\u3099", "゜": "\u309a"}
KATAKANA = {code: code + 0x60 for code in range(ord("ぁ"), ord("ゖ") + 1)}


class KeyboardPage(Screen):
    def __init__(
        self, host: Host, current: str, taken: Sequence[str], accept: Callable[[str], object]
    ) -> None:
        super().__init__(host)
        self._current, self._accept = current, accept
        self._text = ""
        self._script = "hiragana" if self.w.lang == "ja" else "latin"
        self._shifted = False
        defaults = default_names()
        known = (name for stored in host.snapshot.played[:RECENT_GAMES] for name in stored.players)
        spellings: dict[str, str] = {}
        for name in known:
            spellings.setdefault(name_key(name), name)
        self._remembered = [
            name
            for key, name in spellings.items()
            if key and name not in defaults and not is_taken(name, taken)
        ]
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
        matching = [name for name in self._remembered if name.lower().startswith(self._text.lower())]
        if not matching:
            full = len(self._text) == LONGEST
            hint = self.w("keyboard.full" if full else "keyboard.hint", most=LONGEST)
            p.text(rect.inset(4, 0), hint, 14, theme.GOLD if full else theme.MUTED)
        for cell, name in zip(rect.grid(4 if p.portrait else 6), matching, strict=False):
            label = [Span(printable(name), bold=True, gives_way=True)]
            p.key(
                cell, f"name.{name}", label, partial(self._accept, name), look=Look(theme.SUGGESTION), size=16
            )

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
        elif len(self._text) < LONGEST:
            self._text += letter

    def _erase(self) -> None:
        self._text = self._text[:-1]
