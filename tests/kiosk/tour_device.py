"""Visits the screens of the device itself, on a fake Pi."""

from contextlib import contextmanager

from companion.cli.fallbacks import read_settings
from companion.core import Message
from companion.system import sticks
from companion.system.hotspot import ADDRESS, SECRET
from companion.system.machine import Machine
from companion.system.network import Network
from companion.system.watchdog import Watchdog
from companion.table.commands import Claim
from tests.helpers import LONG_NAMES, start, wait_for
from tests.kiosk.driver import FakeServices, drive


@contextmanager
def on_pi(pi, table, lang="en", size=(800, 480)):
    machine = Machine(pi.root, "auto", Watchdog(table, has_screen=True))
    with drive(table, table.folder, lang, size, FakeServices(machine=machine)) as ui:
        ui.machine, ui.pi, ui.kiosk.speaker._root = machine, pi, pi.root
        yield ui
    machine.close()


def look(ui):
    """For USB sticks, as their thread does every few seconds."""
    ui.kiosk.services.sticks.look(ui.pi.root)
    ui.wait(1)


def plug_in(ui):
    """A stick, which is taken out first if it is in."""
    (ui.pi.root / sticks.DEVICES / "sda1").unlink(missing_ok=True)
    look(ui)
    ui.pi.write(f"{sticks.DEVICES}/sda1", "")
    (stick := ui.pi.root / sticks.MOUNTS / "sda1").mkdir(parents=True, exist_ok=True)
    look(ui)
    return stick


def usb_stick(ui):
    stick = plug_in(ui)
    yield "stick-offer"
    ui.tap("back_up")
    yield "stick-working"
    look(ui)
    yield "stick-done"
    ui.tap("close")
    backup = next(stick.rglob("*.zip"))
    backup.rename(backup.with_name("0123abcd-1.zip"))
    plug_in(ui)
    yield "stick-backup"
    ui.tap("restore")
    look(ui)
    yield "stick-restored"
    ui.tap("back")


def first_check(ui):
    from companion.kiosk.pages.device.check import offer_check

    machine, router = ui.machine, ui.kiosk.services.router
    offer_check(ui.kiosk.host, ui.table.folder / "settings.toml")
    ui.kiosk.repaint()
    yield "check-language"
    ui.wait(20)
    yield "check-no-touch"
    ui.tap("onward")
    yield "check-rotation"
    ui.tap("onward", "corner.0")
    yield "check-touch"
    ui.tap("onward")
    yield "check-sound"
    for number, card in enumerate(("Headphones", "vc4hdmi0", "vc4hdmi1", "UACDemoV10")):
        ui.pi.sound_card(number, card, usb=number == 3)
    ui.tap("play", "output.vc4hdmi0")
    yield "check-outputs"
    ui.tap("onward")
    router.report("gpio", Message("dice.gpio.ready"))
    router.roll("gpio", 7, ui.table.snapshot)
    yield "check-reader"
    ui.tap("onward")
    machine.addresses.follow([Network("192.168.1.20", "wifi"), Network("10.0.0.5", "wired")], ui.table)
    yield "check-phone"
    machine.addresses.follow([Network(ADDRESS, "hotspot")], ui.table)
    machine.hotspot.follow(ADDRESS)
    yield "check-wifi"
    machine.hotspot.follow(None)
    ui.tap("onward")


def addresses(ui):
    follow, others = (
        ui.machine.addresses.follow,
        [Network("10.0.3.1", "virtual"), Network("100.96.0.7", "tunnel")],
    )
    for seat in (0, 1, 3):
        ui.table.do(Claim(seat, f"phone {seat}"))
    ui.settle()
    follow([], ui.table)
    yield "network-lost"
    follow([Network("192.168.1.20", "wifi"), Network("192.168.42.129", "tether"), *others], ui.table)
    yield "address-changed"
    ui.tap("networks")
    yield "networks"
    for seat in (0, 1, 3):
        ui.table.do(Claim(seat, f"phone {seat} again"))
    follow([Network(ADDRESS, "hotspot")], ui.table)
    ui.machine.addresses.stranded = frozenset()
    ui.tap("back")


def tour(ui, pi):
    from companion.kiosk.pages.device.fault import FaultPage

    hotspot, services = ui.machine.hotspot, ui.kiosk.services
    yield from first_check(ui)
    yield from usb_stick(ui)
    start(ui.table, "kabu", 5, names=LONG_NAMES)
    yield from addresses(ui)
    ui.tap("menu")
    hotspot.follow(ADDRESS)
    ui.machine.boot_keys = {"screen.rotation"}
    ui.tap("device")
    yield "device"
    ui.tap("power")
    yield "power"
    pi.command("systemctl", "echo 'Call to PowerOff failed: Access denied' >&2; exit 1")
    ui.tap("shut_down")
    wait_for(lambda: "denied" in ui.text)
    yield "power-failed"
    pi.command("systemctl")
    ui.tap("shut_down")
    yield "power-going"
    ui.kiosk.host.show_board()
    ui.kiosk.repaint()
    ui.tap("join")
    yield "wifi"
    ui.tap("next")
    yield "join"
    pi.write(SECRET, f"{'Wi' * 16}\n{'password' * 4}\n")
    hotspot.follow(None)
    hotspot.follow(ADDRESS)
    ui.tap("step.wifi")
    yield "wifi-long"
    services.join_url = None
    hotspot.follow(None)
    yield "waiting"
    cause = "Job for kiosk-hotspot.service failed because the control process exited with error code"
    hotspot.fault = Message("hotspot.failed", {"fault": Message("system.failed", {"cause": cause})})
    yield "hotspot-failed"
    (ui.table.folder / "settings.toml").write_text("[screen]\nrotaton = 90")
    ui.kiosk.host.open(FaultPage(ui.kiosk.host, read_settings(ui.table.folder, None)[2]))
    ui.kiosk.repaint()
    yield "bad-settings"
    ui.kiosk.host.open(
        FaultPage(ui.kiosk.host, Message("storage.moves_lost", {"aside": "damaged/1"}), "storage.title")
    )
    ui.kiosk.repaint()
    yield "restored"
