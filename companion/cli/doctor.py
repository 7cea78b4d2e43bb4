"""`companion doctor`. It opens no window, port or camera, so it is safe while the kiosk runs."""

import fcntl
import os
import sys
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

import click

from companion.cli.fallbacks import read_settings, video_driver
from companion.cli.report import describe, without_secrets
from companion.cli.run import config_option
from companion.cli.services import EVERY_ADDRESS, listen
from companion.cli.terminal import data_option, lang_option, words
from companion.core import Message, Refusal
from companion.dice import header
from companion.kiosk import display
from companion.settings import Camera, Settings, Sound
from companion.sound.outputs import Kind, find_outputs
from companion.system import checks, health
from companion.system.appliance import appliance_root
from companion.system.boot import boot_file, boot_keys
from companion.system.checks import Finding, bad, good, unused
from companion.text import Language
from companion.typeset import shaping
from companion.typeset.fonts import FALLBACK_PACKAGES, find_font, standard_files

MARKS = {"good": ("✓", "green"), "unused": ("-", None), "bad": ("✗", "red")}
WEBCAMS = {"usb": 0, "usb2": 1}


@click.command()
@data_option
@config_option
@lang_option
@click.option("--report", is_flag=True, help="Add the machine's details, and leave out anything private.")
def doctor(data: Path, config: Path | None, lang: Language | None, report: bool) -> None:
    """Check the screen, sound, font, storage, network and readers, and say how to fix each."""
    say, appliance = words(), appliance_root()
    root = appliance or Path("/")
    path, settings, fault = read_settings(data, config)
    parts = {
        "settings": _settings(path, fault, appliance),
        "screen": _screen(settings.screen.display, root),
        "sound": _sound(settings.sound, root),
        "font": _font(settings.screen.font),
        "storage": checks.storage(data),
        "power": health.power(root, data),
        "network": _network(settings, data, appliance),
        "serial": _serial(settings),
        "gpio": _gpio(settings, root),
        "pixels": _pixels(settings, root),
        "camera": _cameras(settings.camera, root),
    } | ({"service": checks.service(appliance)} if appliance else {})
    if report:
        click.echo("\n".join([*describe(root, data, settings), ""]))
    faults = 0
    for part, findings in parts.items():
        for verdict, message in _all(findings):
            mark, colour = MARKS[verdict]
            finding = without_secrets(message) if report else message
            line = say("doctor.line", part=Message(f"doctor.part.{part}"), finding=finding)
            click.echo(f"{click.style(mark, colour)} {line}")
            faults += verdict == "bad"
    click.echo(say("doctor.faults", count=faults) if faults else say("doctor.well"))
    sys.exit(bool(faults))


def _all(findings: Iterator[Finding]) -> Iterator[Finding]:
    """One part's failure does not hide the others'."""
    try:
        yield from findings
    except Refusal as refusal:
        yield Finding("bad", refusal.message)
    except OSError as error:
        yield bad("unreadable", path=str(error.filename), cause=error.strerror)


def _settings(path: Path, fault: Message | None, appliance: Path | None) -> Iterator[Finding]:
    if fault:
        yield bad("bad_settings", fault=fault)
        return
    yield good("usable", path=str(path)) if os.path.lexists(path) else unused("no_settings", path=str(path))
    if appliance and (keys := sorted(boot_keys(appliance))):
        yield good("boot_settings", path=str(boot_file(appliance)), settings=keys)


def _screen(wanted: str, root: Path) -> Iterator[Finding]:
    driver = video_driver(root)
    if driver == "x11" and not display.x11_size():
        yield bad("no_x11", display=os.environ.get("DISPLAY", ""))
    elif not driver or (driver == "kmsdrm" and not display.has_panel(root)):
        yield bad("no_screen")
    elif driver in ("dummy", "offscreen"):
        yield bad("invisible", driver=driver)
    else:
        yield good("screen", driver=driver)
        if driver == "kmsdrm":
            yield from checks.console(root, wanted)


def _sound(sound: Sound, root: Path) -> Iterator[Finding]:
    """Having no speaker is no fault, unless the settings name one."""
    outputs, named = find_outputs(sound.card, root), sound.card != "auto"
    if not outputs:
        yield bad("no_card", card=sound.card) if named else unused("no_sound")
    elif (access := checks.access(outputs[0].device, "audio")).verdict == "bad":
        yield access
    elif named or outputs[0].kind not in (Kind.JACK, Kind.HDMI):
        yield good("sound", card=outputs[0].card)
    else:
        yield unused("built_in_sound", cards=[output.card for output in outputs])
    if sound.mute or not sound.volume:
        yield unused("muted")


def _font(asked: str | None) -> Iterator[Finding]:
    """A missing font for other scripts is no fault, since only some names need it."""
    face = find_font(asked).regular
    yield good("usable", path=asked or standard_files()[0])
    missing = [name for name, sample in FALLBACK_PACKAGES.items() if not shaping.shape(face, sample).complete]
    yield unused("few_scripts", packages=" ".join(missing)) if missing else good("scripts")


def _network(settings: Settings, data: Path, appliance: Path | None) -> Iterator[Finding]:
    from companion.system.network import best_address, find_networks

    phones = settings.phones
    address = best_address(find_networks()) if phones.host in EVERY_ADDRESS else phones.host
    try:
        listen(phones).close()
        port = good("port", port=phones.port)
    except Refusal as refusal:
        # An appliance runs even when another program has its port.
        others = appliance and checks.listeners(appliance, phones.port) - {os.getuid()}
        ours = refusal.message.key == "cli.port_taken" and _is_running(data) and not others
        port = good("serving", port=phones.port) if ours else Finding("bad", refusal.message)
    if port.message.key != "cli.cannot_listen":
        yield good("address", address=address) if address else bad("no_network")
    yield port
    if appliance:
        yield unused("no_hotspot") if phones.hotspot == "off" else checks.hotspot(appliance)


def _is_running(data: Path) -> bool:
    try:
        with (data / "lock").open() as lock:
            fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
    except OSError as error:
        return isinstance(error, BlockingIOError)
    return False


def _serial(settings: Settings) -> Iterator[Finding]:
    from companion.dice.serial.ports import PortFinder

    if settings.serial == "none":
        yield unused("off")
        return
    ports = PortFinder(None if settings.serial == "auto" else settings.serial).find()
    for path in (Path(port.path) for port in ports):
        yield checks.access(path, "dialout") if path.is_char_device() else bad("no_port", path=str(path))
    if not ports:
        yield unused("no_pad")


def _gpio(settings: Settings, root: Path) -> Iterator[Finding]:
    if not settings.gpio.pins:
        yield unused("off")
    elif not header.is_pi(root):
        yield unused("no_pi")
    else:
        try:
            chip = header.find_chip(root)
            yield checks.access(chip, "gpio") if chip else bad("no_pins")
            if clash := header.clash(settings.gpio, root):
                yield Finding("unused", clash)
        except PermissionError as error:
            yield bad("denied", path=str(error.filename), group="gpio")


def _pixels(settings: Settings, root: Path) -> Iterator[Finding]:
    if settings.pixels.die == "none":
        yield unused("off")
    else:
        _need("bleak", "dice.pixels.no_bleak")
        yield checks.bluetooth(root, settings.pixels.adapter)


def _cameras(camera: Camera, root: Path) -> Iterator[Finding]:
    sources = [each for each in dict.fromkeys((camera.source, camera.mat)) if each not in ("none", "same")]
    if not sources:
        yield unused("off")
    for source in sources:
        yield from _all(_camera(source, root))


def _camera(source: str, root: Path) -> Iterator[Finding]:
    _need("cv2", "camera.fault.no_opencv")
    if source == "pi":
        _need("picamera2", "camera.fault.no_picamera2")
        yield good("picamera2")
    elif source in WEBCAMS or source.startswith(("/dev/video", "/dev/v4l/")):
        pattern = "dev/v4l/by-id/*-video-index0" if source in WEBCAMS else source[1:]
        if not (devices := sorted(root.glob(pattern))[WEBCAMS.get(source, 0) :]):
            raise Refusal("camera.fault.missing")
        yield checks.access(devices[0], "video")
    elif Path(source).expanduser().is_file():
        yield good("usable", path=source)
    else:
        raise Refusal("camera.fault.no_file", name=source)


def _need(library: str, advice: str) -> None:
    try:
        import_module(library)
    except Exception:  # also when it was built against another NumPy
        raise Refusal(advice) from None
