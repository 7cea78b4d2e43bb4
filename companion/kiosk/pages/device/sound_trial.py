"""Finds the output that has a speaker. A Pi cannot tell: a Pi 4's jack is there even when it is empty."""

from functools import partial

from msgspec.structs import replace

from companion.kiosk.render.painter import CHOSEN, PLAIN, PRIMARY, Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host
from companion.sound.outputs import Kind

MOST_OUTPUTS = 4
NAMES = {Kind.USB: "usb", Kind.OTHER: "other", Kind.JACK: "jack", Kind.HDMI: "hdmi"}


class SoundTrial:
    def __init__(self, host: Host) -> None:
        self._host, self._speaker = host, host.device.speaker
        self._kept = self._speaker.settings.card
        self._outputs = self._speaker.outputs()

    @property
    def has_choice(self) -> bool:
        return len(self._outputs) > 1 or (self._kept != "auto" and bool(self._outputs))

    @property
    def _card(self) -> str:
        card = self._speaker.settings.card
        return self._outputs[0].card if card == "auto" else card

    def play(self, card: str | None = None) -> None:
        self._outputs = self._speaker.outputs()  # one may have been plugged in
        self._use(card or self._speaker.settings.card)
        self._speaker.hush()
        self._speaker.play("money")

    def end(self) -> None:
        self._use(self._kept)

    def draw_outputs(self, p: Painter, rect: Rect) -> None:
        outputs = self._outputs[:MOST_OUTPUTS]
        for cell, (kind, card, _) in zip(
            rect.grid(len(outputs), 2 if p.portrait else None), outputs, strict=True
        ):
            label, look = (
                self._host.words(f"check.output.{NAMES[kind]}"),
                CHOSEN if card == self._card else PLAIN,
            )
            p.key(cell, f"output.{card}", label, partial(self.play, card), card, look, 16)

    def draw_keys(self, p: Painter, rect: Rect) -> None:
        w = self._host.words
        if self.has_choice:
            rect, heard = rect.grid(2)
            if self._card == self._kept:
                p.key(heard, "heard", w("check.kept"), None, size=20)
            else:
                p.key(heard, "heard", w("check.heard"), self._keep, look=PRIMARY, size=20)
        p.key(rect, "play", w("check.play"), self.play, size=20)

    def _use(self, card: str) -> None:
        self._speaker.settings = replace(self._speaker.settings, card=card)

    def _keep(self) -> None:
        self._kept = self._card
        self._use(self._kept)
        self._host.device.files.save_setting("sound.card", self._kept)
