"""A fake Pi: a folder with the files and commands that the app and the installer look for."""

from companion.system.hotspot import SECRET

BACKLIGHT = "sys/class/backlight/10-0045"
FILES = {
    SECRET: "Table-KQWM\nfk7m2xw9hp4c\n",
    f"{BACKLIGHT}/brightness": "255",
    f"{BACKLIGHT}/max_brightness": "255",
    "sys/class/drm/card1-DSI-1/status": "connected\n",
    "sys/class/input/event0/device/properties": "0\n",
    "sys/class/input/event4/device/properties": "2\n",
    "sys/class/net/wlan0/wireless": "",
    "sys/class/bluetooth/hci0": "",
    "sys/class/rfkill/rfkill0/type": "bluetooth\n",
    "sys/class/rfkill/rfkill0/soft": "0\n",
    "sys/class/rfkill/rfkill1/type": "wlan\n",
    "sys/class/rfkill/rfkill1/soft": "0\n",
    "proc/device-tree/model": "Raspberry Pi 5 Model B Rev 1.0\0",
    "dev/gpiochip11": "gpio-brcmstb@107d508500",
    "dev/gpiochip15": "pinctrl-rp1",
} | dict.fromkeys(("dev/dri/card1", "dev/dri/renderD128", "dev/input/event4"), "")


def gpio_ioctl(file, request, buffer):
    """The kernel's GPIO_GET_CHIPINFO_IOCTL, for a file that holds its chip's label."""
    assert (request, len(buffer)) == (2 << 30 | 68 << 16 | 0xB4 << 8 | 1, 68)
    return bytes(32) + file.read().ljust(36, b"\0")


class FakePi:
    def __init__(self, root, files=FILES):
        self.root = root
        self.write("calls", "")
        for name, text in files.items():
            self.write(name, text)
        self.command("systemctl")
        self.pin_functions({2: "SDA1", 3: "SCL1"})

    def pin_functions(self, functions):
        """As `pinctrl get` prints them."""
        lines = (
            f"{pin:2}: {'no' if name == 'none' else 'a1'}    pd | -- // GPIO{pin} = {name}"
            for pin, name in (dict.fromkeys(range(28), "none") | functions).items()
        )
        self.write("usr/bin/pinctrl", "#!/bin/sh\necho '{}'".format("\n".join(lines))).chmod(0o755)

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def sound_card(self, number, name, usb=False, direction="p"):
        """With the direction "c" it only captures, like a webcam's microphone."""
        self.write(f"proc/asound/card{number}/id", f"{name}\n")
        if usb:
            self.write(f"proc/asound/card{number}/usbid", "1908:2070\n")
        return self.write(f"dev/snd/pcmC{number}D0{direction}", "")

    def command(self, name, then="", folder="usr/bin"):
        """It notes how it was called, and then runs these lines of shell."""
        script = f'#!/bin/sh\necho "{name} $*" >>"{self.root}/calls"\n{then}\n'
        self.write(f"{folder}/{name}", script).chmod(0o755)

    @property
    def calls(self):
        return (self.root / "calls").read_text().replace(" --no-ask-password", "").splitlines()

    @property
    def brightness(self):
        return (self.root / BACKLIGHT / "brightness").read_text()
