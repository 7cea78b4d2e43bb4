"""Visits every dice, Pixels and camera screen, in each of its states. No reader is started."""

from functools import cache
from itertools import product
from types import SimpleNamespace

from companion.camera.die import pictures
from companion.camera.status import CameraStatus, Progress, Question
from companion.core import Message, Roll
from companion.core.registry import known_dice
from companion.dice.pixels.messages import Advert
from companion.dice.serial.ports import PortChoice
from companion.settings import COMPONENTS
from companion.text import catalogue
from tests.camera.helpers import TRAY, photo_of
from tests.camera.render import Die, Scene, render
from tests.dice.test_fairness import BIASED, EVEN
from tests.helpers import LONG_NAMES, answer, start, wait_for

VALUES = {
    "port": "…ino.cc__0043_7583435-if00",
    "name": "dice-pad 1.0",
    "count": "100+",
    "pin": 17,
    "cause": "No powered Bluetooth adapters found on this very small…",
    "keys": [5, Message("dice.reading.undo")],
    "adapter": "hci0",
    "die": "00C0FFEE",
    "battery": 100,
}
CAMERA_VALUES = {
    "mark": 12,
    "name": "evening.avi",
    "die": Message("kabu.die.short_name"),
    "cause": Message("file.format", {"place": "d12.json", "format": 2, "known": 1}),
}
NEARBY = (
    Advert("00C0FFEE", "Pixel c0ffee", True, 7, True, 80),
    Advert("06F08A5A", "Francis", False, 11, False, 72),
    Advert("00000BAD", "W" * 31, True, 12, False, 100),
    Advert("12345678", "Pixels"),
)
PORTS = (
    PortChoice("pico", "Raspberry Pi Pico", "/dev/ttyACM0", "serial A", True),
    PortChoice("uno", "Arduino Uno", "/dev/ttyACM1", "serial B", False),
    PortChoice(
        "gone", "usb-Arduino__www.arduino.cc__0043_75834353930351A0B1C2-if00", None, "serial C", False
    ),
    *(PortChoice(f"usb{n}", "USB Serial", f"/dev/ttyUSB{n}", f"serial {n}", False) for n in range(8)),
)


def says(key):
    return Message(f"dice.{key}", VALUES)


def camera_says(prefix):
    return [Message(key, CAMERA_VALUES) for key in catalogue() if key.startswith(f"camera.{prefix}.")]


def throw(router, source, counts):
    for face, count in enumerate(counts, 1):
        for _ in range(count):
            router.roll(source, face, router.table.snapshot)


def hear(ui, nearby=NEARBY, fault=None):
    ui.kiosk.services.pixels._radio = SimpleNamespace(nearby=nearby, fault=fault)
    ui.kiosk.services.router.mark_changed()


def tour(ui):
    """Yields a name at each stop."""
    router = ui.kiosk.services.router
    start(ui.table, "kabu", names=LONG_NAMES)
    answer(ui.table, Roll(6), Roll(6))
    ui.tap("menu", "device", "dice")
    wait_for(lambda: router.histogram("tap", False).rolls)
    for kind in ("tap", "app", "serial", "gpio", "pixels", "camera"):
        ui.tap(f"source.{kind}")
        yield f"dice-{kind}"
    for part in (_serial, _gpio, _pixels, _camera, _readings):
        yield from part(ui)
    ui.tap("back", "back", "die.0-6", "device", "dice", "source.tap")
    yield "dice-0-6"
    ui.tap("back", "back", "back")
    yield from _questions(ui)
    yield from _board(ui)


def _serial(ui):
    router, wired = ui.kiosk.services.router, ui.kiosk.services.wired
    ui.tap("source.serial", "page")
    yield "serial-empty"
    wired.choices = PORTS[:2]
    router.report("serial A", says("reader_ready"))
    yield "serial-auto"
    wired.choices = PORTS[:3]
    router.report("serial B", says("reader_ready"))
    router.report("serial C", says("serial.lost"), says("serial.lost_advice"))
    throw(router, "serial B", [0, 0, 1])
    ui.tap("port.uno", "port.gone")
    yield "serial-chosen"
    wired.choices = PORTS
    for name in "ABC":
        router.report(f"serial {name}", None)
    ui.tap("serial.none")
    yield "serial-many"
    ui.tap("back")


def _gpio(ui):
    router, keys = ui.kiosk.services.router, [f"component.{each}" for each in COMPONENTS]
    ui.tap("source.gpio", "page", *keys)
    yield "gpio-off"
    ui.tap(*keys)
    router.report("gpio", says("gpio.ready"), detail=says("gpio.detail"))
    throw(router, "gpio", [0, 1])
    yield "gpio-on"
    ui.tap("component.buzzer")
    router.report("gpio", says("gpio.failed"), says("gpio.failed_advice"))
    yield "gpio-fault"
    router.report("gpio", says("gpio.ready"), detail=says("gpio.detail"))
    ui.tap("back")


def _pixels(ui):
    ui.tap("source.pixels", "page")
    yield "pixels-searching"
    for fault in ("no_radio_advice", "no_bleak"):
        hear(ui, (), says(f"pixels.{fault}"))
        yield f"pixels-{fault}"
    hear(ui)
    ui.tap("die.00C0FFEE", "page")
    yield "pixels-nearby"
    ui.tap("back")
    ui.kiosk.services.router.report("pixels 1", says("pixels.ready"), detail=says("pixels.low"))


@cache
def _pictures():
    """Of the tray, and of the die."""
    scene = Scene((Die(5, 400, 200, 30),))
    return pictures.preview(render(scene), TRAY), pictures.picture(photo_of(scene))


def _camera(ui):
    camera, (live, photo) = ui.kiosk.services.camera, _pictures()
    ready = CameraStatus(working=True, box=TRAY, taught=(("d12", 72),))
    faults = {fault.key: ready._replace(fault=fault) for fault in camera_says("fault")}
    ui.tap("source.camera", "page")
    yield "camera-off"
    camera.source, camera.picture = "usb", live
    camera.status = CameraStatus(Message("camera.fault.unmarked"), working=True)
    yield "camera-unmarked"
    ui.tap("mark")
    yield "marking"
    ui.tap("picture")
    yield "marking-second"
    ui.tap("back")
    camera.source = "evening.avi"
    for name, camera.status in (*faults.items(), ("camera-ready", ready)):
        yield name
    ui.tap("teach.0-6")
    first = Progress(1, (0,) * 12, None, False, None)
    later = Progress(7, (3,) * 6 + (0,) * 6, None, False, photo)
    lessons = {
        "lesson-start": first,
        "lesson-next": later._replace(face=1, taken=(1,) + (0,) * 11),
        "lesson-twin": later,
        **{each.key: later._replace(warning=each, can_keep=True) for each in camera_says("warn")},
        "lesson-done": later._replace(face=None, taken=(3,) * 12),
    }
    for name, lesson in lessons.items():
        camera.status = ready._replace(lesson=lesson)
        yield name
    for name, status in faults.items():
        camera.status = status._replace(lesson=later)
        yield f"lesson-{name}"
    ui.tap("back", "back")


def _readings(ui):
    router, uneven = ui.kiosk.services.router, [14, 3, 4, 2, 5, 6, 3, 9, 5, 4, 0, 5]
    router.report("serial A", says("reader_ready"), detail=says("serial.noisy"))
    for source, counts in (("serial A", EVEN), ("pixels 1", BIASED), ("gpio", uneven)):
        throw(router, source, counts)
        yield f"thrown-{source}"
    sources = {"serial": "serial B", "gpio": "gpio", "pixels": "pixels 1", "camera": "camera"}
    for kind, state, advice in _faults():
        router.report(sources[kind], state, advice)
        router.undo(sources[kind], ui.table.snapshot)  # which turns the screen to that source
        yield f"advice-{advice.key}"


def _faults():
    """Each with its kind of source, its state and its advice."""
    for key in catalogue():
        if key.startswith("dice.") and key.endswith("_advice"):
            state = key.removesuffix("_advice").replace("stopped", "failed")
            yield key.split(".")[1], Message(state), Message(key, VALUES)
    for state, advice in zip(camera_says("state"), camera_says("fault"), strict=True):
        yield "camera", state, advice


def _questions(ui):
    camera, (tray, photo) = ui.kiosk.services.camera, _pictures()
    for why, die in product(("unsure", "glare", "stranger", "several", "empty"), known_dice().values()):
        picture, guesses = (tray, ()) if why in ("several", "empty") else (photo, (12, 6, 1))
        question = Question(ui.play.prompt_id, die, Message(f"camera.ask.{why}"), picture, guesses)
        camera.status = CameraStatus(question=question)
        yield f"ask-{why}-{die.name}"
    camera.status = CameraStatus()


def _board(ui):
    working = [*map(says, ("pixels.seeking", "pixels.ready", "gpio.ready")), Message("camera.ready")]
    for state in (*working, *(state for _, state, _ in _faults())):
        ui.kiosk.services.reader_states = (state,)
        yield f"board-{state.key}"
