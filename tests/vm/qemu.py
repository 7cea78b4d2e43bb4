"""Boots what tests/vm/build made. The machine has no way out to a real network."""

import base64
import json
import socket
import subprocess
import time
from contextlib import contextmanager

from PIL import Image

PATIENCE_SECONDS = 900  # software emulation on a busy machine
# The first card has two displays, like a Pi 4. The other is like a Pi 5's card for its ribbon.
DISPLAYS = {"Virtual-1": ("first", 0), "Virtual-2": ("first", 1), "Virtual-3": ("second", 0)}
KERNEL_FLAGS = "root=/dev/vda rw console=ttyS0 quiet mitigations=off video=Virtual-2:1024x600e"
# NumPy, which the voice uses, stops on QEMU's default processor.
HARDWARE = """
    -nodefaults -display none -no-reboot -m 2048 -accel tcg -cpu Nehalem -serial file:console.log
    -kernel root/vmlinuz -initrd root/initrd.img
    -drive file=root.img,format=raw,if=virtio -drive file=boot.img,format=raw,if=virtio
    -device virtio-gpu-pci,id=first,max_outputs=2,xres=720,yres=1280
    -device virtio-gpu-pci,id=second,xres=800,yres=480
    -device qemu-xhci -audiodev wav,id=speaker,path=sound.wav -device usb-audio,audiodev=speaker
    -nic user,model=virtio-net-pci,restrict=on
    -netdev user,id=tether,net=192.168.42.0/24,restrict=on -device usb-net,netdev=tether
    -device virtio-serial -device virtserialport,chardev=agent,name=org.qemu.guest_agent.0
    -mon monitor,mode=control
"""


def until(probe):
    end = time.monotonic() + PATIENCE_SECONDS
    while not (found := probe()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(2)
    return found


class Channel:
    """QEMU's monitor and the guest agent speak the same protocol."""

    def __init__(self, link):
        link.settimeout(PATIENCE_SECONDS)
        self._file = link.makefile("rw")

    def __call__(self, command, **arguments):
        print(json.dumps({"execute": command, "arguments": arguments}), file=self._file, flush=True)
        while "return" not in (reply := json.loads(self._file.readline())):
            assert "error" not in reply, reply
        return reply["return"]


class VirtualPi:
    def __init__(self, folder, process, monitor, agent):
        self.folder, self.process = folder, process
        self.monitor, self._agent = Channel(monitor), Channel(agent)
        self.monitor("qmp_capabilities")

    def run(self, script):
        """As root. Returns what it printed."""
        job = self._agent(
            "guest-exec", path="sh", arg=["-c", f"exec 2>&1; {script}"], **{"capture-output": True}
        )
        done = until(lambda: (status := self._agent("guest-exec-status", **job))["exited"] and status)
        return base64.b64decode(done.get("out-data", "")).decode().strip()

    def picture(self, display):
        device, head = DISPLAYS[display]
        self.monitor("screendump", filename="screen.ppm", device=device, head=head)
        with Image.open(self.folder / "screen.ppm") as picture:
            return picture.copy()

    def send_input(self, kind, *events):
        self.monitor("input-send-event", events=[{"type": kind, "data": data} for data in events])

    def click(self):
        for down in (True, False):
            self.send_input("btn", {"button": "left", "down": down})
            time.sleep(0.1)


@contextmanager
def booted(folder):
    pairs = {name: socket.socketpair() for name in ("monitor", "agent")}
    command = ["qemu-system-x86_64", *HARDWARE.split(), "-append", KERNEL_FLAGS]
    for name, (_, theirs) in pairs.items():
        command += ["-chardev", f"socket,id={name},fd={theirs.fileno()}"]
    with subprocess.Popen(
        command, cwd=folder, pass_fds=[pair[1].fileno() for pair in pairs.values()]
    ) as qemu:
        try:
            for _, theirs in pairs.values():
                theirs.close()
            yield VirtualPi(folder, qemu, *(ours for ours, _ in pairs.values()))
        finally:
            qemu.kill()
