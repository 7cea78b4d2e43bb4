"""Finds the sound cards. ALSA's own default is the first card, which on a Pi is never the speaker."""

from enum import IntEnum
from pathlib import Path
from typing import NamedTuple


class Kind(IntEnum):
    """The likeliest to have a speaker comes first: someone fitted it on purpose."""

    USB = 0
    OTHER = 1  # such as an I2S amplifier
    JACK = 2
    HDMI = 3


class Output(NamedTuple):
    kind: Kind
    card: str  # ALSA's id for it
    device: Path

    @property
    def alsa_name(self) -> str:
        # Unlike "hw", it converts the samples to what the card takes.
        return f"sysdefault:CARD={self.card}"


def find_outputs(wanted: str, root: Path = Path("/")) -> list[Output]:
    """The cards that can play, best first. `wanted` is one card's id, or "auto" for all."""
    outputs = []
    for folder in root.glob("proc/asound/card[0-9]*"):
        try:
            card = (folder / "id").read_text(errors="replace").strip()
        except OSError:  # it has just been unplugged
            continue
        device = min(root.glob(f"dev/snd/pcmC{folder.name.removeprefix('card')}D*p"), default=None)
        if device and wanted in ("auto", card):
            outputs.append(Output(_kind(folder, card), card, device))
    return sorted(outputs)


def _kind(folder: Path, card: str) -> Kind:
    if (folder / "usbid").exists():
        return Kind.USB
    if "hdmi" in card.lower():
        return Kind.HDMI
    return Kind.JACK if card == "Headphones" else Kind.OTHER
