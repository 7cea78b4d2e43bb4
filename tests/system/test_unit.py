"""The units and rules, as far as they can be checked without running them."""

import json
import os
import subprocess

from tests.helpers import ROOT
from tests.system.pi import FakePi

UNIT = ROOT / "kiosk.service"
SYSTEMD, LOGIN = "org.freedesktop.systemd1.", "org.freedesktop.login1."


def check(*command):
    done = subprocess.run([*map(str, command)], capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def test_the_units_verify():
    check("systemd-analyze", "verify", "--recursive-errors=no", UNIT, *ROOT.glob("packaging/kiosk-*"))


def test_the_unit_is_confined_but_reaches_its_devices():
    report = check("systemd-analyze", "security", "--offline=true", "--threshold=40", "--json=short", UNIT)
    shut = {row["json_field"] for row in json.loads(report) if row["set"]}
    assert {"NoNewPrivileges", "UserOrDynamicUser", "ProtectSystem"} <= shut
    assert not shut & {"PrivateDevices", "PrivateUsers", "PrivateNetwork", "DeviceAllow", "ProtectClock"}
    assert not shut & {f"RestrictAddressFamilies_AF_{kind}" for kind in ("UNIX", "NETLINK", "INET_INET6")}


def test_the_unit_reaches_a_sound_card():
    lines = UNIT.read_text().splitlines()
    assert "audio" in next(line for line in lines if line.startswith("SupplementaryGroups=")).split()
    assert "Environment=SDL_AUDIODRIVER=alsa" in lines
    assert not any(line.startswith("ProcSubset=") for line in lines)  # it would hide /proc/asound
    assert "alsa-utils" in (ROOT / "packaging/pi.packages").read_text().split()
    # ALSA mixes through System V shared memory, and SDL asks for a higher priority.
    allowed_calls = check("systemd-analyze", "syscall-filter", "@system-service").split()
    assert {"@ipc", "@resources", "ioctl"} <= set(allowed_calls)
    assert [line for line in lines if line.startswith("SystemCallF")] == ["SystemCallFilter=@system-service"]


def allowed(user, action, **details):
    harness = f"""
        const polkit = {{ Result: {{ YES: "yes", NOT_HANDLED: null }}, addRule: (rule) => console.log(
            rule({{ id: "{action}", lookup: (key) => ({json.dumps(details)})[key] }},
                 {{ user: "{user}" }})) }};
    """
    return check("node", "-e", harness + (ROOT / "packaging/polkit.rules").read_text()) == "yes\n"


def test_polkit_allows_the_hotspot_and_power_off_and_no_more():
    manage, hotspot = SYSTEMD + "manage-units", "kiosk-hotspot.service"
    assert allowed("companion", manage, unit=hotspot, verb="restart")
    assert allowed("companion", manage, unit=hotspot, verb="stop")
    assert allowed("companion", LOGIN + "power-off")
    assert not allowed("companion", manage, unit=hotspot, verb="set-property")
    assert not allowed("companion", manage, unit="ssh.service", verb="stop")
    assert not allowed("companion", LOGIN + "power-off-ignore-inhibit")
    assert not allowed("pi", LOGIN + "power-off")


def test_the_scripts_pass_shellcheck():
    check(
        "shellcheck",
        "-x",
        "scripts/install",
        "scripts/run",
        "scripts/test",
        "scripts/lib.sh",
        "packaging/companion",
        "tests/vm/build",
        "tests/arm/build",
    )


def test_the_doctor_is_run_on_the_kiosks_screen_and_as_its_user(tmp_path):
    pi = FakePi(tmp_path)
    pi.command("sudo")
    check("env", f"PATH={tmp_path}/usr/bin", ROOT / "packaging/companion", "doctor")
    wanted = {"SDL_VIDEODRIVER=kmsdrm", "COMPANION_APPLIANCE=/"}
    assert wanted <= set(pi.calls[0].split()) & set(UNIT.read_text().replace("Environment=", "").split())
    assert pi.calls[0].startswith("sudo -u companion ")


def test_a_backup_file_is_opened_as_the_caller_and_the_kiosk_stops_for_a_restore(tmp_path):
    pi, file = FakePi(tmp_path), tmp_path / "our table.zip"
    pi.command("sudo", f'case $* in *backup*) echo zipped;; *restore*) cat >>"{tmp_path}/calls";; esac')
    command = ("env", f"PATH={tmp_path}/usr/bin:{os.defpath}", ROOT / "packaging/companion")
    check(*command, "backup", "-o", file)
    check(*command, "restore", file)
    assert [call.split("bin/companion ")[-1] for call in pi.calls] == [
        "backup -o -",
        "sudo systemctl stop kiosk",
        "restore -",
        "zipped",
        "sudo systemctl start kiosk",
    ]
