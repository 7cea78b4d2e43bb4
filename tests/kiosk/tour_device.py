"""Visits the screens of the device itself, on a fake Pi."""

from contextlib import contextmanager

from companion.cli.fallbacks import read_settings
from companion.core import Message
from companion.system.hotspot import ADDRESS, SECRET
from companion.system.machine import Machine
from companion.system.watchdog import Watchdog
from tests.helpers import LONG_NAMES, start, wait_for
from tests.kiosk.driver import FakeServices, drive


@contextmanager
def on_pi(pi, table, lang="en", size=(800, 480)):
    machine = Machine(pi.root, "auto", Watchdog(table, has_screen=True))
    with drive(table, table.folder, lang, size, FakeServices(machine=machine)) as ui:
        ui.machine = machine
        yield ui
    machine.close()


def tour(ui, pi):
    from companion.kiosk.device.fault import FaultPage

    hotspot, services = ui.machine.hotspot, ui.kiosk.services
    start(ui.table, "kabu", 5, names=LONG_NAMES)
    ui.tap("menu")
    hotspot.follow(ADDRESS)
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
    ui.kiosk.show_board()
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
    fault = read_settings(ui.table.folder, None)[2]
    ui.kiosk.open(FaultPage(ui.kiosk, Message("system.defaults", {"fault": fault})))
    ui.kiosk.repaint()
    yield "bad-settings"
    ui.kiosk.open(FaultPage(ui.kiosk, Message("storage.moves_lost", {"aside": "damaged/1"}), "storage.title"))
    ui.kiosk.repaint()
    yield "restored"
