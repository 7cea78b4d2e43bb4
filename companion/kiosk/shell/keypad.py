"""A USB keypad. It presses the screen's own keys by name, so it can do only what a tap could."""

from collections.abc import Callable
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from companion.core import Refusal
from companion.kiosk.render import theme
from companion.kiosk.render.painter import Painter, Press, Span
from companion.kiosk.render.rect import TOUCH, Rect
from companion.kiosk.shell.notices import TOP

if TYPE_CHECKING:
    from companion.kiosk.screen import Host, Screen

# USB usage ids, which SDL calls scancodes. Neither Num Lock nor the keyboard's language changes them.
KEYS = {
    **dict(zip(range(30, 40), "1234567890", strict=True)),  # the top row
    **dict(zip(range(89, 99), "1234567890", strict=True)),
    # With its own Num Lock off, a keypad may send End, Down, Page Down and so on.
    **dict(zip((77, 81, 78, 80, 156, 79, 74, 82, 75, 73), "1234567890", strict=True)),
    **dict.fromkeys((40, 88), "enter"),
    **dict.fromkeys((42, 76, 99), "erase"),  # Backspace, and Delete on a keypad that has none
    **dict.fromkeys((45, 86), "minus"),
}
LONGEST = 4
FORGET_SECONDS = 15  # or a number that someone left would begin the next player's
RETYPE_SECONDS = 1.0  # after a lost digit, the rest of its number is dropped too
MASK = "●●●"  # however many digits


class Pad(NamedTuple):
    """Which of a screen's keys the keypad presses. `digit.N` and `erase` need no mention."""

    numbered: tuple[str, ...] = ("face", "card", "used", "last", "number")  # 12 and Enter press `face.12`
    enter: str = "confirm"
    minus: str | None = None
    hint: str | None = None  # the wording's key, where Enter is not the only way on
    secret: bool = False


class Keypad:
    def __init__(
        self, host: "Host", keys: Callable[[], dict[str, Press]], clock: Callable[[], float]
    ) -> None:
        """`keys` lays out the top screen without showing it."""
        self._host, self._keys, self._clock = host, keys, clock
        self._held: set[int] = set()
        self._typed = ""
        self._hinting = False
        self._question: object = None  # that is being answered
        self._typed_at = self._dropping_until = -inf

    def down(self, scancode: int) -> str | None:
        """The key, unless it is none of ours or is only repeating because it is held."""
        held = scancode in self._held
        self._held.add(scancode)
        return None if held else KEYS.get(scancode)

    def up(self, scancode: int) -> None:
        self._held.discard(scancode)

    def clear(self) -> bool:
        """True if something was shown."""
        shown = bool(self._typed or self._hinting)
        self._typed, self._hinting = "", False
        return shown

    def tick(self) -> bool:
        """True if there is something new to draw."""
        return self._clock() - self._typed_at > FORGET_SECONDS and self.clear()

    def follow(self, question: object) -> None:
        """A number ends with its question."""
        if question != self._question:
            if self._typed:
                self._dropping_until = self._typed_at + RETYPE_SECONDS
            self._question = question
            self.clear()

    def press(self, key: str, screen: "Screen", busy: bool) -> None:
        """It is `busy` while the last move's work is under way."""
        device, now = self._host.device, self._clock()
        if device.panel.wake():
            device.taps.surprise()
        if device.taps.is_key_bounce(key):
            return
        if busy or device.taps.surprised or now < self._dropping_until:
            self.clear()
            self._dropping_until = now + RETYPE_SECONDS if key.isdigit() else -inf
            raise Refusal("keypad.ignored")
        self._typed_at, pad, keys = now, screen.pad, self._keys()
        if key.isdigit():
            self._digit(key, pad, keys)
        elif key == "erase":
            self._erase(keys)
        elif key == "enter":
            self._enter(pad, keys)
        elif pad.minus in keys:
            self.clear()
            keys[pad.minus]()

    def _digit(self, digit: str, pad: Pad, keys: dict[str, Press]) -> None:
        self._hinting = bool(pad.hint)
        if "digit.0" in keys and not pad.secret:  # the screen shows it, with what it would bring
            keys[f"digit.{digit}"]()
        elif "digit.0" in keys or _numbered(pad, keys):
            self._typed = str(int(self._typed + digit))[:LONGEST]
        else:
            self._dropping_until = self._clock() + RETYPE_SECONDS if "skip" in keys else -inf
            self._hinting = False
            raise Refusal("keypad.ignored" if "skip" in keys else pad.hint or "keypad.not_here")

    def _erase(self, keys: dict[str, Press]) -> None:
        if self._typed:
            self._typed = self._typed[:-1]
        elif "erase" in keys:
            keys["erase"]()

    def _enter(self, pad: Pad, keys: dict[str, Press]) -> None:
        typed = self._typed
        self.clear()
        if typed and not self._choose(typed, pad, keys):
            raise Refusal("keypad.not_open")  # which does not repeat a secret number
        keys = self._keys() if typed else keys
        names = (pad.enter,) if typed else (pad.enter, "skip", "moment", "lesson.next")
        if name := next((name for name in names if name in keys), None):
            keys[name]()

    def _choose(self, number: str, pad: Pad, keys: dict[str, Press]) -> bool:
        """Its key may be on another page, or behind a key such as `bid.more` that asks for digits."""
        seen: list[list[str]] = []
        while (names := _numbered(pad, keys)) and names not in seen:
            if name := next((name for name in names if name.endswith(f".{number}")), None):
                keys[name]()
                return True
            seen.append(names)
            if more := keys.get(next((name for name in names if name.endswith(".more")), "more")):
                more()
                keys = self._keys()
        return "digit.0" in keys and self._fill(number, pad, keys)

    def _fill(self, number: str, pad: Pad, keys: dict[str, Press]) -> bool:
        """It leaves the screen's digits empty unless the number can be entered."""
        erase = ["erase"] * LONGEST
        for name in (*erase, *(f"digit.{digit}" for digit in number)):
            keys[name]()
        if not (fits := pad.enter in self._keys()):
            for name in erase:
                keys[name]()
        return fits

    def draw(self, p: Painter, pad: Pad) -> None:
        """Over the game's part of the header, so that it hides nothing that the number rests on."""
        if not (self._typed or self._hinting):
            return
        number = Span(f"{MASK if pad.secret else self._typed}  " if self._typed else "", bold=True, scale=1.7)
        spans = [number, Span(self._host.words(pad.hint or "keypad.enter"))]
        rect = Rect(6, TOP if p.portrait else 6, p.area.w - 12 if p.portrait else 490, TOUCH)
        p.box(rect, theme.TEXT, 10)
        p.text(rect.inset(10, 0), spans, 18, theme.INK, "centre")


def _numbered(pad: Pad, keys: dict[str, Press]) -> list[str]:
    ends = ((name, *name.partition(".")[::2]) for name in keys)
    return [name for name, kind, end in ends if kind in pad.numbered and (end.isdigit() or end == "more")]
