"""The settings file. docs/hosting/settings.md lists its keys; flags override them."""

import re
import unicodedata
from pathlib import Path
from typing import Annotated, Any, Literal, get_args

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import asdict

from companion import files
from companion.core import Refusal
from companion.text import Language

FORMAT = 1
SIZE = r"^[1-9][0-9]{2,3}x[1-9][0-9]{2,3}$"

Pin = Annotated[int, Meta(ge=0, le=27)]
Absent = Literal["none"]
HotspotMode = Literal["auto", "on", "off"]
VoiceLevel = Literal["off", "big", "all"]
Serial = tuple[str, ...] | Literal["auto", "none"]
Component = Literal["keys", "roll", "undo", "light", "buzzer"]
COMPONENTS: tuple[Component, ...] = get_args(Component)


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Screen(Section, frozen=True):
    size: Annotated[str, Meta(pattern=SIZE)] | None = None  # None fills the display
    display: Annotated[str, Meta(min_length=1)] = "auto"  # or a connector, such as "HDMI-A-1"
    rotation: Literal[0, 90, 180, 270] = 0
    touch: Literal["mouse", "mtdev", "hidinput"] = "mouse"
    touch_axes: tuple[Literal["swap", "mirror_x", "mirror_y"], ...] = ()
    font: str | None = None
    brightness: Annotated[int, Meta(ge=10, le=100)] = 100
    dim_minutes: Annotated[int, Meta(ge=0, le=1440)] = 10  # 0 is never
    flat: bool = False  # it lies on the table, and the picture turns to each player
    calm: bool = False  # nothing moves
    large_text: bool = False
    furigana: bool = False
    inches: Annotated[float, Meta(ge=3, le=120)] | None = None  # the diagonal; None asks the display


class Sound(Section, frozen=True):
    volume: Annotated[int, Meta(ge=0, le=100)] = 60
    mute: bool = False
    voice: VoiceLevel = "all"
    card: Annotated[str, Meta(min_length=1)] = "auto"  # or an id from /proc/asound/cards


class Phones(Section, frozen=True):
    host: str = "0.0.0.0"
    port: Annotated[int, Meta(ge=0, le=65535)] = 8080
    hotspot: HotspotMode = "auto"


class Gpio(Section, frozen=True):
    """BCM numbers. The defaults keep clear of the displays' I²C, and of SPI and the UART."""

    rows: tuple[Pin, Pin, Pin, Pin] | Absent = (5, 6, 13, 26)
    columns: tuple[Pin, Pin, Pin] | Absent = (16, 20, 21)
    roll: Pin | Absent = 17
    undo: Pin | Absent = 27
    light: Pin | Absent = 22
    buzzer: Pin | Absent = 23
    off: tuple[Component, ...] = ()  # unlike "none", this keeps a component's pins for later

    def __post_init__(self) -> None:
        users: dict[int, str] = {}
        for key, pin in self.pins:
            if pin in users:
                raise Refusal("dice.gpio.shared", pin=pin, first=users[pin], second=key)
            users[pin] = key

    @property
    def pins(self) -> list[tuple[str, int]]:
        """Each pin in use, after its key."""
        wirings = (self.wiring(component) for component in COMPONENTS if self.uses(component))
        return [(key, pin) for wiring in wirings for key, pins in wiring.items() for pin in pins]

    def uses(self, component: Component) -> bool:
        return component not in self.off and all(getattr(self, key) != "none" for key in _keys_of(component))

    def wiring(self, component: Component) -> dict[str, tuple[int, ...]]:
        """The pins under each of a component's keys, as they are when it is on."""
        return {
            key: (pins,) if isinstance(pins, int) else pins for key, pins in self._when_on(component).items()
        }

    def switched(self, component: Component, on: bool) -> "Gpio":
        """Refused if another component has taken one of its pins."""
        others = tuple(each for each in self.off if each != component)
        changes: dict[str, Any] = (
            {**self._when_on(component), "off": others} if on else {"off": (*others, component)}
        )
        return Gpio(**asdict(self) | changes)

    def _when_on(self, component: Component) -> dict[str, Any]:
        return {
            key: getattr(Gpio() if getattr(self, key) == "none" else self, key) for key in _keys_of(component)
        }


def _keys_of(component: Component) -> tuple[str, ...]:
    return ("rows", "columns") if component == "keys" else (component,)


class Pixels(Section, frozen=True):
    die: Annotated[str, Meta(pattern="^([0-9A-Fa-f]{8}|none)$")] = "none"
    adapter: Annotated[str, Meta(pattern="^hci[0-9]+$")] = "hci0"


class Camera(Section, frozen=True):
    source: Annotated[str, Meta(min_length=1)] = "none"  # or "usb", "pi", a device or a video file
    mat: Annotated[str, Meta(min_length=1)] = "same"  # the one that reads cards; or any other source


class Settings(Section, frozen=True):
    format: int = FORMAT
    lang: Language = "ja"
    serial: Serial = "auto"
    screen: Screen = Screen()
    phones: Phones = Phones()
    gpio: Gpio = Gpio()
    pixels: Pixels = Pixels()
    camera: Camera = Camera()
    sound: Sound = Sound()


def file_in(folder: Path) -> Path:
    """Notepad may add ".txt" to the name of a new file, where Windows does not show it."""
    path = folder / "settings.toml"
    return next(filter(exists, (path, folder / "settings.toml.txt")), path)


def load(path: Path, over: Settings | None = None) -> Settings:
    """A key that the file leaves out has its value from `over`, or else its default."""
    with files.naming_file(path):
        return _parse(files.toml_text(path), over)


def save(path: Path, key: str, value: Any) -> None:
    """Change one dotted key, or with a dict those keys of a section. The rest stays as its owner wrote it."""
    section, _, name = key.rpartition(".")
    section, changes = (key, value) if isinstance(value, dict) else (section, {name: value})
    try:
        with files.naming_file(path):
            text = files.toml_text(path) if exists(path) else f"format = {FORMAT}\n"
            _parse(text)  # a broken or newer file is not ours to change
            text = _changed(text, section, changes)
            _parse(text)  # nor may a change break it
            files.write_text(path, text)
    except Refusal as refusal:
        raise Refusal("settings.not_saved", fault=refusal.message) from None


def fill_in(path: Path, source: Path) -> bool:
    """Add the keys that only `source` sets. False if there are none."""
    load(path, over=load(source))  # both must be sound, and so must the two together
    ours, theirs = files.read_toml(path), files.read_toml(source)
    lacking = [
        (f"{section}.{key}", value)
        for section, keys in theirs.items()
        if isinstance(keys, dict)
        for key, value in keys.items()
        if key not in ours.get(section, {})
    ] + [(key, value) for key, value in theirs.items() if key not in ours and not isinstance(value, dict)]
    for key, value in lacking:
        save(path, key, value)
    return bool(lacking)


def plain_size(size: str) -> str:
    """800x480, from 800×480, 800 X 480 and the like."""
    return re.sub("[×✕✖*]", "x", "".join(unicodedata.normalize("NFKC", size[:80]).lower().split()))


def _parse(text: str, over: Settings | None = None) -> Settings:
    data = files.parse_toml(text)
    files.check_format(data, FORMAT)
    match data:
        case {"screen": {"size": str(size)}}:
            data["screen"]["size"] = plain_size(size)
    for key, old in to_builtins(over).items() if over else ():
        new = data.setdefault(key, old)
        if isinstance(old, dict) and isinstance(new, dict):
            data[key] = old | new
    settings: Settings = files.convert(data, Settings)
    return settings


def _changed(text: str, section: str, changes: dict[str, Any]) -> str:
    import tomlkit
    from tomlkit.exceptions import TOMLKitError

    try:
        document: Any = tomlkit.parse(text)
        table = document.setdefault(section, tomlkit.table()) if section else document
        table.update(changes)
        return tomlkit.dumps(document)
    except (ValueError, TOMLKitError) as error:
        raise Refusal("file.syntax", format="TOML", cause=str(error)) from None


def exists(path: Path) -> bool:
    try:
        return path.exists()
    except OSError:  # the data folder is closed to us, which opening it will say better
        return False
