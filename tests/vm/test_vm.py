"""The real installer, systemd, udev, polkit and KMSDRM, in one boot of a virtual machine. It needs root.

The tests follow each other like an owner's first evening. A kiosk on this machine gets the same taps: it
tells where each key is, and what the virtual machine's display should show.
"""

import array
import os
import subprocess
import time
from pathlib import Path

import pytest
import zxingcpp
from PIL import Image, ImageChops, ImageFilter
from platformdirs import user_cache_path

from companion.storage.backup_file import unpacked
from tests.helpers import ROOT, open_table
from tests.kiosk.tour_device import look, on_pi, plug_in
from tests.system.pi import FakePi
from tests.vm.qemu import booted, until

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(3600),
    pytest.mark.skipif(os.geteuid() != 0, reason="debootstrap and chroot need root"),
]
FOLDER = user_cache_path("table-companion-vm")
SETTLE_SECONDS = 5
NETWORKS = """/opt/table-companion/current/bin/python -c '
from companion.system.network import find_networks
print(*(each.kind for each in find_networks()))'"""
MORE_NETWORKS = """
up() { ip link set $1 up; ip addr add $2 dev $1; }
ip link add incusbr0 type bridge; ip link add guest type dummy; ip link set guest master incusbr0 up
up incusbr0 10.0.1.1/24
ip link add CloudflareWARP type wireguard; up CloudflareWARP 10.0.0.2/32
for usb in /sys/bus/usb/devices/*/net/*; do up ${usb##*/} 192.168.42.129/24; done
ip -brief addr"""
BOOT_FILE = "table-companion.toml"


def write_card(text):
    """From another computer, as Notepad saves it."""
    (FOLDER / BOOT_FILE).write_text(text, "utf-8-sig", newline="\r\n")
    (FOLDER / "boot.img").unlink(missing_ok=True)
    subprocess.run(["mformat", "-i", "boot.img", "-C", "-T", "65536"], cwd=FOLDER, check=True)
    subprocess.run(["mcopy", "-i", "boot.img", BOOT_FILE, "::"], cwd=FOLDER, check=True)


class Owner:
    def __init__(self, vm, twin):
        self.vm, self.twin = vm, twin
        self.display, self.turned = "Virtual-1", False

    def place(self, key):
        """On the panel, from 0 to 1, whichever way the picture is turned."""
        (x, y), (width, height) = self.twin.keys[key].center, self.twin.kiosk.size
        x, y = x / width, 1 - y / height
        return (y, 1 - x) if self.turned else (x, y)

    def plug(self, device):
        kiosk = self.vm.run("systemctl show -P MainPID kiosk")
        self.vm.monitor("device_add", driver=f"usb-{device}", id=device)
        node = f"$(readlink -e /dev/input/by-id/*USB_{device.title()}*-event-mouse || echo absent)"
        until(lambda: self.vm.run(f'ls -l /proc/{kiosk}/fd 2>/dev/null | grep "{node}$"'))

    def unplug(self, device):
        self.vm.monitor("device_del", id=device)
        until(lambda: f"USB {device.title()}" not in self.vm.run("cat /proc/bus/input/devices"))

    def click(self, key):
        """With the tablet, which SDL spreads over the first display of its card."""
        x, y = (int(share * 32767) for share in self.place(key))
        for off in (1, 0):  # the kernel drops a value that is the same as the last
            self.vm.send_input("abs", {"axis": "x", "value": x + off}, {"axis": "y", "value": y + off})
        self.vm.click()

    def tap(self, *keys):
        """Each must change the picture."""
        for key in keys:
            before = self.picture()
            self.click(key)
            until(lambda before=before: self.picture() != before)
            time.sleep(SETTLE_SECONDS)
            self.twin.tap(key)

    def touch(self, key, panel):
        x, y = self.place(key)
        assert self.vm.run(f"timeout 600 python3 /src/tests/vm/panel.py {panel} {x} {y} || echo unread") == ""
        self.twin.tap(key)

    def picture(self):
        picture = self.vm.picture(self.display)
        return picture.transpose(Image.Transpose.ROTATE_270) if self.turned else picture

    def sees_the_same(self):
        def same():
            seen = self.picture()
            if seen.size != wanted.size:
                return False
            # Thin differences are two Debian releases' ways of drawing an edge.
            difference = ImageChops.difference(seen, wanted).convert("L").filter(ImageFilter.BoxBlur(4))
            return difference.getextrema()[1] < 40

        wanted = self.twin.screenshot()
        wanted.save(FOLDER / "wanted.png")
        return until(same)

    def choose_display(self, display, size):
        """For the next start."""
        text = f'lang = "en"\n[screen]\ndisplay = "{display}"\nrotation = 0\ndim_minutes = 0\ninches = 7'
        self.vm.run(f"echo '{text}' >/boot/firmware/{BOOT_FILE}")
        self.display, self.turned, self.twin.kiosk.size = display, False, size


@pytest.fixture(scope="module")
def owner(tmp_path_factory):
    FOLDER.mkdir(parents=True, exist_ok=True)
    subprocess.run([ROOT / "tests/vm/build", FOLDER], check=True)
    write_card('lang = "en"\n[screen]\ndim_minutes = 0\ninches = 7\n')
    data = tmp_path_factory.mktemp("twin")
    with (
        booted(FOLDER) as vm,
        open_table(data) as table,
        on_pi(FakePi(data / "pi"), table, size=(720, 1280)) as twin,
    ):
        yield Owner(vm, twin)
        if vm.process.poll() is None:
            print(vm.run("journalctl -b -u 'kiosk*'"))


def test_the_first_boot_fills_720x1280_in_the_cards_language_and_misses_its_touchscreen(owner):
    from companion.kiosk.pages.device.check import offer_check

    until(lambda: owner.vm.run("systemctl is-active kiosk") == "active")
    offer_check(owner.twin.kiosk.host, Path("absent"))
    owner.twin.wait(60)
    assert "Does touching do nothing?" in owner.twin.text
    assert owner.sees_the_same()


def test_a_usb_tablet_and_a_mouse_work_when_plugged_in_late(owner):
    vm, (x, y) = owner.vm, owner.place("lang.en")
    owner.plug("tablet")
    owner.tap("lang.en")
    assert owner.sees_the_same()
    owner.unplug("tablet")
    owner.plug("mouse")
    to_x, to_y = owner.place("rotation.90")
    across, down = round((to_x - x) * 720), round((to_y - y) * 1280)
    vm.send_input("rel", {"axis": "x", "value": across}, {"axis": "y", "value": down})
    vm.click()
    owner.twin.tap("rotation.90")
    owner.twin.kiosk.size, owner.turned = (1280, 720), True
    assert until(lambda: "rotation = 90" in vm.run("cat /var/lib/table-companion/settings.toml"))
    owner.unplug("mouse")
    owner.plug("tablet")


def test_each_kind_of_panel_reaches_its_corner_of_the_turned_picture(owner):
    owner.tap("onward")
    for corner, panel in enumerate(("multi-touch", "single-touch", "with-a-pen", "like-a-mouse")):
        owner.touch(f"corner.{corner}", panel)
        assert owner.sees_the_same(), panel


def test_sound_leaves_the_sandbox_by_a_usb_speaker(owner):
    def loudest():
        samples = (FOLDER / "sound.wav").read_bytes()[44:]
        return max(array.array("h", samples[: len(samples) // 2 * 2]), default=0)

    def heard():
        owner.click("play")
        time.sleep(SETTLE_SECONDS)
        return loudest() > 100

    assert loudest() == 0
    owner.tap("onward")
    assert until(heard)


def test_the_code_holds_the_cables_address_beside_a_bridge_a_vpn_and_a_tethered_phone(owner):
    said = owner.vm.run(MORE_NETWORKS)
    owner.tap("onward", "onward")
    (code,) = until(lambda: zxingcpp.read_barcodes(owner.picture()))
    owner.tap("onward")
    assert code.text.startswith("http://10.0.2.15:8080/?k=")
    assert owner.vm.run(NETWORKS).split() == ["wired", "tether", "virtual", "tunnel"], said
    assert owner.sees_the_same()


def test_the_voice_loads_in_the_sandbox(owner):
    def resting():
        """The state of the process that has the engine."""
        process = "$(dirname $(grep -l onnxruntime_pybind /proc/[0-9]*/maps 2>/dev/null))"
        return owner.vm.run(f"for _ in 1 2 3; do cut -d' ' -f3 {process}/stat; sleep 1; done").split() == [
            *"SSS"
        ]

    assert until(resting)
    assert "voice failed" not in owner.vm.run("journalctl -b -u kiosk")


def test_the_settings_choose_another_display_of_the_card(owner):
    owner.choose_display("Virtual-2", (1024, 600))
    owner.vm.run("systemctl restart kiosk")
    assert owner.sees_the_same()


def test_a_frozen_kiosk_is_started_again_and_takes_the_other_card(owner):
    vm = owner.vm
    owner.choose_display("Virtual-3", (800, 480))
    vm.run("systemctl kill --kill-whom=main --signal=STOP kiosk")
    assert owner.sees_the_same()
    assert vm.run("journalctl -b -u kiosk").count("Watchdog timeout") == 1


def test_a_usb_stick_gets_a_backup_and_is_left_unmounted(owner):
    vm, stick = owner.vm, FOLDER / "stick.img"
    stick.unlink(missing_ok=True)
    subprocess.run(["mformat", "-i", stick, "-C", "-T", "65536"], check=True)
    subprocess.run(["mcopy", "-i", stick, FOLDER / BOOT_FILE, "::own.txt"], check=True)
    vm.monitor(
        "blockdev-add", driver="raw", file={"driver": "file", "filename": str(stick)}, **{"node-name": "s"}
    )
    vm.monitor("device_add", driver="usb-storage", id="stick", drive="s", removable=True)
    plug_in(owner.twin)
    assert owner.sees_the_same()
    owner.tap("back_up")
    look(owner.twin)
    assert owner.sees_the_same()
    assert until(lambda: "/media/" not in vm.run("grep vfat /proc/mounts"))
    vm.monitor("device_del", id="stick")
    assert until(lambda: "/media/" not in vm.run("cat /proc/mounts"))
    owner.tap("close")
    own, *_, backup = subprocess.check_output(["mdir", "-i", stick, "-/", "-b"], text=True).splitlines()
    subprocess.run(["mcopy", "-o", "-i", stick, backup, FOLDER / "backup.zip"], check=True)
    assert own == "::/own.txt"
    with unpacked(FOLDER / "backup.zip") as folder:
        assert "rotation = 90" in (folder / "settings.toml").read_text()
    assert "Restored 0 games" in vm.run("cd /root && companion backup -o a.zip && companion restore a.zip")
    assert owner.sees_the_same()


def test_the_log_is_on_the_disk_and_a_spare_wifi_profile_outlives_netplans(owner):
    vm = owner.vm
    assert "companion" in vm.run("journalctl --directory /var/log/journal -t companion")
    assert vm.run("nmcli -g 802-11-wireless.ssid connection show spare-wlan0-Home") == "Home"
    assert "wifi.powersave=2" in vm.run("NetworkManager --print-config")


def test_the_hotspot_comes_up_on_its_channel_and_takes_its_answers_down_with_it(owner):
    vm, state = owner.vm, "systemctl is-active kiosk-connectivity.socket; ls /run/kiosk-hotspot/hosts"
    vm.run("modprobe mac80211_hwsim radios=1")
    owner.tap("device", "hotspot.on")
    until(lambda: vm.run("systemctl is-active kiosk-hotspot") == "active")
    assert "channel 6 " in vm.run("iw dev")
    assert vm.run(state).split() == ["active", "/run/kiosk-hotspot/hosts"]
    assert until(lambda: "read /run/kiosk-hotspot/hosts" in vm.run("journalctl -b -t dnsmasq"))
    assert (
        vm.run("systemctl start kiosk-connectivity; sleep 30; systemctl is-active kiosk-connectivity")
        == "active"
    )
    owner.tap("hotspot.off")
    assert until(lambda: vm.run(state).startswith("inactive\nls: cannot access"))


def test_shutting_down_leaves_a_report_on_the_card(owner):
    owner.tap("power")
    owner.click("shut_down")
    until(lambda: owner.vm.process.poll() is not None)
    command = ["mtype", "-i", FOLDER / "boot.img", "::table-companion-report.txt"]
    report = subprocess.check_output(command, text=True)
    assert ("Display: Virtual-1, 720x1280" in report, "Table-" in report) == (True, False)
