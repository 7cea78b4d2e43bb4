"""The scripts. The installer is always under --root, where it can run no system command but the fakes."""

import configparser
import os
import re
import subprocess

import pytest

from companion.system.boot import FILE as BOOT_FILE
from companion.system.hotspot import SECRET, read_wifi
from tests.helpers import ROOT
from tests.system.pi import FakePi

APP = "opt/table-companion"
GAMES = "var/lib/table-companion/journal.sqlite"
PROFILE = "etc/NetworkManager/system-connections/table-companion.nmconnection"
NETPLAN = "run/NetworkManager/system-connections/netplan"
ROUTER = """[connection]
id=netplan-wlan0-Our home
type=wifi
uuid=1cdb3920-82f6-3a30-a05d-51bf770adb39

[wifi]
ssid=Our home

[wifi-security]
key-mgmt=wpa-psk
psk=open sesame
"""
UV = """[ "$1" = sync ] || exit 0
mkdir -p "$UV_PROJECT_ENVIRONMENT/bin" && cp /bin/true "$UV_PROJECT_ENVIRONMENT/bin/companion"
"""


@pytest.fixture
def pi(tmp_path):
    pi = FakePi(
        tmp_path / "a pi", {"etc/os-release": "VERSION_CODENAME=trixie\n", "etc/group": "video:x:44:\n"}
    )
    for name in ("apt-get", "usermod", "udevadm", "nmcli", "raspi-config", "rfkill"):
        pi.command(name)
    pi.command("groupadd", f'echo "$2:x:900:" >>"{pi.root}/etc/group"')
    pi.command("useradd", f'echo "companion:x:900:900" >>"{pi.root}/etc/passwd"')
    pi.command("uv", UV, f"{APP}/tools/bin")
    return pi


def install(pi, *flags, status=0):
    pi.write("calls", "")
    command = [ROOT / "scripts/install", "--root", pi.root, *flags]
    done = subprocess.run(command, capture_output=True, text=True, timeout=60)
    assert done.returncode == status, done.stderr
    return done.stdout + done.stderr


def contents(pi):
    files = (path for path in pi.root.rglob("*") if path.is_file() and path.name != "calls")
    return {str(path.relative_to(pi.root)): path.read_bytes() for path in files}


def test_it_installs_a_kiosk_that_starts_at_boot(pi):
    said = install(pi, "--country", "jp")
    calls, wifi, profile = "\n".join(pi.calls), read_wifi(pi.root), configparser.ConfigParser()
    profile.read(pi.root / PROFILE)
    assert (profile["wifi"]["ssid"], profile["wifi-security"]["psk"]) == wifi
    assert profile["wifi"]["channel"] in ("1", "6", "11")
    assert (len(wifi.password), wifi.password in said) == (12, False)
    assert [(pi.root / name).stat().st_mode & 0o777 for name in (PROFILE, SECRET)] == [0o600, 0o640]
    assert contents(pi)["etc/systemd/system/kiosk.service"] == (ROOT / "kiosk.service").read_bytes()
    assert (pi.root / APP / "current/bin/companion").exists()
    for part in (
        "fonts-morisawa",
        "dnsmasq-base",
        "video,render,audio,input,dialout,gpio,bluetooth",
        "country JP",
    ):
        assert part in calls
    assert "rfkill unblock bluetooth" in pi.calls
    assert ("--frozen --no-dev --all-extras --group pi" in calls, "uv pip" in calls) == (True, False)
    assert ("groupadd --system gpio" in calls, "groupadd --system video" in calls) == (True, False)
    assert pi.calls[-2:] == [
        "systemctl enable kiosk.service kiosk-report.timer",
        "systemctl restart kiosk.service",
    ]


def test_an_upgrade_keeps_the_games_and_the_password_and_a_failed_one_keeps_the_app(pi):
    install(pi)
    pi.write(GAMES, "games")
    before = contents(pi)
    pi.command("uv", "exit 1", f"{APP}/tools/bin")
    install(pi, status=1)
    assert not any(call.startswith("systemctl") for call in pi.calls)
    pi.command("uv", UV, f"{APP}/tools/bin")
    assert contents(pi) == before
    install(pi)
    assert {name.replace(f"{APP}/b/", f"{APP}/a/"): data for name, data in contents(pi).items()} == before
    assert (pi.root / APP / "current").resolve().name == "b"
    assert not any(call.startswith(("useradd", "groupadd")) for call in pi.calls)


def test_an_upgrade_with_no_way_to_fetch_the_voice_keeps_the_one_that_it_has(pi):
    install(pi)
    voice = f"{APP}/current/share/table-companion-voices/voice.onnx"
    pi.write(voice, "kept")
    fails = """printf '#!/bin/sh\\n[ $1 != voice ]' >"$UV_PROJECT_ENVIRONMENT/bin/companion\""""
    pi.command("uv", UV + fails, f"{APP}/tools/bin")
    assert "/b/bin/companion voice" in install(pi)
    assert ((pi.root / APP / "current").readlink().name, (pi.root / voice).read_text()) == ("b", "kept")


def test_the_boot_partition_gets_a_settings_file_that_stays_its_owners(pi):
    pi.write("boot/firmware/config.txt", "")
    install(pi)
    assert contents(pi)[BOOT_FILE] == (ROOT / "packaging/boot.toml").read_bytes()
    pi.write(BOOT_FILE, 'lang = "en"')
    install(pi)
    assert contents(pi)[BOOT_FILE] == b'lang = "en"'


def test_it_warns_when_ssh_is_off(pi):
    assert "SSH is off" in install(pi, "--dry-run")
    pi.write("etc/systemd/system/multi-user.target.wants/ssh.service", "")
    assert "SSH is off" not in install(pi, "--dry-run")


def test_uninstalling_leaves_only_the_games_and_their_owner(pi):
    fresh = contents(pi)
    install(pi)
    pi.write(GAMES, "games")
    install(pi, "--uninstall")
    assert pi.calls[:2] == ["systemctl disable kiosk.service", "systemctl stop kiosk.service"]
    install(pi, "--uninstall")
    assert (contents(pi).keys() - fresh.keys(), contents(pi)[GAMES]) == ({GAMES, "etc/passwd"}, b"games")


def test_a_dry_run_says_everything_and_does_nothing(pi):
    for flags, step in (([], "apt-get install"), (["--uninstall"], "systemctl disable")):
        before = contents(pi)
        assert step in install(pi, "--dry-run", *flags)
        assert (contents(pi), pi.calls) == (before, [])
        install(pi)


def test_a_system_command_with_no_fake_is_skipped(pi):
    assert "- sync (skipped under --root)" in install(pi)


def test_bad_input_is_refused_before_anything_is_done(pi):
    assert "two letters" in install(pi, "--country", "Japan", status=1)
    assert "Usage" in install(pi, "--force", status=2)
    pi.write(SECRET, "Ours\nshort\n")
    assert "8〜32文字" in install(pi, status=1)
    pi.write("etc/os-release", "VERSION_CODENAME=bullseye\n")
    assert ("Bookworm or Trixie" in install(pi, status=1), pi.calls) == (True, [])


def test_apt_is_asked_only_for_what_no_installed_package_provides(pi):
    def need(*packages):
        pi.write("calls", "")
        command = ["bash", "-euc", '. scripts/lib.sh; need_packages "$@"', "-", *packages]
        env = {"PATH": f"{pi.root}/usr/bin:{os.defpath}", "DPKG_ADMINDIR": str(pi.root)}
        subprocess.run(command, check=True, cwd=ROOT, env=env)
        return pi.calls

    pi.command("sudo", '"$@"')
    pi.write(
        "status",
        "Package: libmtdev1t64\nStatus: install ok installed\nVersion: 1\nProvides: libmtdev1 (= 1)\n\n"
        "Package: libgl1\nStatus: deinstall ok config-files\nVersion: 1\n\n"
        "Package: python3-venv\nStatus: install ok installed\nVersion: 1\n",
    )
    assert need("libmtdev1", "python3-venv") == []
    assert need("libmtdev1", "libgl1", "python3")[-1].endswith("--no-install-recommends libgl1 python3")


@pytest.mark.parametrize("flags", [[], ["--dry-run"]])
def test_a_country_that_raspi_config_would_refuse_stops_it_at_once(pi, flags):
    assert "--country GB" in install(pi, "--country", "uk", *flags, status=1)
    assert "XQ is no country's code" in install(pi, "--country", "XQ", *flags, status=1)
    assert pi.calls == []


@pytest.mark.parametrize("command", ["apt-get", "usermod", "raspi-config"])
def test_a_step_that_fails_in_silence_is_named(pi, command):
    pi.command(command, "exit 7")
    *_, english, japanese = install(pi, "--country", "GB", status=1).splitlines()
    assert "failed with status 7" in english and command in english and command in japanese


def test_a_step_that_is_not_needed_is_named_too(pi):
    pi.command("rfkill", "exit 3")
    assert re.search("Going on without .* status 3: .*rfkill unblock", install(pi))


def test_the_log_outlives_a_power_cut_and_wifi_does_not_doze(pi):
    pi.write("usr/lib/systemd/journald.conf.d/40-rpi-volatile-storage.conf", "[Journal]\nStorage=volatile\n")
    install(pi)
    command = ["systemd-analyze", "--root", pi.root, "cat-config", "systemd/journald.conf"]
    pi.write("etc/systemd/journald.conf", "")
    config = configparser.ConfigParser(strict=False)
    config.read_string(subprocess.check_output(command, text=True))
    config.read(pi.root / "etc/NetworkManager/conf.d/table-companion.conf")
    assert (config["Journal"]["Storage"], config["Journal"]["SystemMaxUse"]) == ("persistent", "50M")
    assert config["connection-table-companion"]["wifi.powersave"] == "2"


def test_the_routers_profile_gets_a_copy_that_netplan_does_not_rewrite(pi):
    pi.write(f"{NETPLAN}-eth0.nmconnection", "[connection]\nid=netplan-eth0\ntype=ethernet\n")
    pi.write(f"{NETPLAN}-wlan0-Our%20home.nmconnection", ROUTER)
    said = install(pi)
    (copy,) = (pi.root / PROFILE).parent.glob("spare-*")
    kept = configparser.ConfigParser()
    kept.read(copy)
    assert dict(kept["connection"]) == {
        "id": "spare-wlan0-Our home",
        "type": "wifi",
        "autoconnect-priority": "-1",
    }
    assert (kept["wifi"]["ssid"], kept["wifi-security"]["psk"]) == ("Our home", "open sesame")
    assert (copy.stat().st_mode & 0o777, "sesame" in said) == (0o600, False)
    (pi.root / f"{NETPLAN}-wlan0-Our%20home.nmconnection").unlink()
    install(pi)
    install(pi, "--uninstall")
    assert copy.exists()


@pytest.mark.parametrize(
    ("key", "offered", "choice"),
    [("wpa-psk", "WPA2 WPA3", "--set"), ("sae", "WPA2 WPA3", "--auto"), ("wpa-psk", "WPA3", "--auto")],
)
def test_the_firmware_for_more_phones_is_used_unless_the_router_needs_wpa3(pi, key, offered, choice):
    pi.write("lib/firmware/cypress/cyfmac43455-sdio-minimal.bin", "")
    pi.write(f"{NETPLAN}-wlan0.nmconnection", ROUTER.replace("wpa-psk", key))
    pi.command("nmcli", f"echo ' :WPA3'; echo '*:{offered}'")
    pi.command("update-alternatives")
    assert ("8 phones" in install(pi)) == (choice == "--auto")
    assert [call.split()[1] for call in pi.calls if call.startswith("update-alternatives")] == [choice]
    install(pi, "--uninstall")
    assert "update-alternatives --auto cyfmac43455-sdio.bin" in pi.calls
