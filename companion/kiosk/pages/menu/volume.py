"""The menu's keys for the volume and the voice."""

from functools import partial
from typing import get_args

from msgspec.structs import replace

from companion.kiosk.render import theme
from companion.kiosk.render.painter import CHOSEN, PLAIN, Painter
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host
from companion.settings import VoiceLevel

VOLUMES = (20, 40, 60, 80, 100)


def draw_volume(p: Painter, rect: Rect, host: Host) -> None:
    """Mute, and then a rising bar for each step."""
    now = host.device.speaker.settings
    heard = 0 if now.mute else now.volume
    caption, keys = rect.rows(18, None)
    p.text(caption.inset(2, 0), host.words("sound.volume"), 14, theme.MUTED)
    mute, steps = keys.cols(96, None)
    press = partial(_change, host, mute=not now.mute)
    p.key(mute, "mute", host.words("sound.mute"), press, look=PLAIN if heard else CHOSEN, size=16)
    nearest = min(VOLUMES, key=lambda volume: abs(volume - heard)) if heard else 0  # the file takes any
    for cell, volume in zip(steps.grid(len(VOLUMES)), VOLUMES, strict=True):
        press = partial(_change, host, mute=False, volume=volume)
        p.key(cell, f"volume.{volume}", "", press, look=CHOSEN if volume == nearest else PLAIN)
        _, bar = cell.middle(16, 30).rows(None, 30 * volume / 100, gap=0)
        p.box(bar, theme.GOLD if volume <= nearest else theme.FAINT, 2)


def draw_voice(p: Painter, rect: Rect, host: Host) -> None:
    installed, now = host.device.voice.is_installed(host.words.lang), host.device.speaker.settings.voice
    caption, keys = rect.rows(18, None)
    p.text(caption.inset(2, 0), host.words("voice.title" if installed else "voice.absent"), 14, theme.MUTED)
    for cell, level in zip(keys.grid(3), get_args(VoiceLevel), strict=True):
        press = partial(_change, host, voice=level) if installed else None
        look = CHOSEN if installed and level == now else PLAIN
        p.key(cell, f"voice.{level}", host.words(f"voice.level.{level}"), press, look=look, size=16)


def _change(host: Host, **changes: object) -> None:
    speaker = host.device.speaker
    speaker.settings = replace(speaker.settings, **changes)
    speaker.hush()
    speaker.play("money")  # to judge the volume by
    host.device.files.save_setting("sound", changes)
