"""The SDL mixer that comes with Kivy, called directly.

Kivy's `SoundLoader` opens the device once, holding the GIL, and never closes it. So it would wake all
evening, stall a tap, and miss a speaker that is plugged in later.
"""

import ctypes
import os
import sys
from ctypes import c_char_p, c_void_p
from functools import cache
from importlib import import_module

from companion.sound.synth import RATE

INIT_AUDIO = 0x10
SIGNED_16_BITS = 0x8010 if sys.byteorder == "little" else 0x9010
BUFFER_SAMPLES = 1024  # 21 ms
FULL_VOLUME = 128
ANY_CHANNEL = -1
SPEECH, *CUE_CHANNELS = range(8)
FADE_MILLISECONDS = 200
SPEECH_FADE_MILLISECONDS = 40


@cache
def _sdl() -> ctypes.CDLL:
    """Kivy's audio module is linked to SDL and its mixer, so their functions are found through it."""
    sdl = ctypes.CDLL(import_module("kivy.core.audio.audio_sdl2").__file__)
    sdl.SDL_GetError.restype = c_char_p
    sdl.Mix_QuickLoad_RAW.restype = c_void_p
    return sdl


class Mixer:
    """An open sound device. Use it from one thread, and open one at a time."""

    def __init__(self, alsa_name: str) -> None:
        """Raises OSError if it will not open. A desktop's sound server ignores the name."""
        self._sdl = sdl = _sdl()
        self._chunks: dict[bytes, c_void_p] = {}  # SDL does not copy the samples, so this keeps them alive
        self._speech: tuple[bytes, c_void_p] | None = None
        os.environ["AUDIODEV"] = alsa_name
        if sdl.SDL_InitSubSystem(INIT_AUDIO) < 0:
            raise self._error()
        if sdl.Mix_OpenAudioDevice(RATE, SIGNED_16_BITS, 1, BUFFER_SAMPLES, None, 0) < 0:
            error = self._error()
            sdl.SDL_QuitSubSystem(INIT_AUDIO)
            raise error
        sdl.Mix_ReserveChannels(SPEECH + 1)

    def play(self, samples: bytes, gain: float) -> None:
        if samples not in self._chunks:
            self._chunks[samples] = c_void_p(self._sdl.Mix_QuickLoad_RAW(samples, len(samples)))
        self._start(ANY_CHANNEL, self._chunks[samples], gain)

    def say(self, samples: bytes, gain: float) -> None:
        """In place of what was being said."""
        self._free_speech()
        self._speech = (samples, c_void_p(self._sdl.Mix_QuickLoad_RAW(samples, len(samples))))
        self._start(SPEECH, self._speech[1], gain)

    def fade_out(self) -> None:
        for channel in CUE_CHANNELS:
            self._sdl.Mix_FadeOutChannel(channel, FADE_MILLISECONDS)

    def stop_saying(self) -> None:
        self._sdl.Mix_FadeOutChannel(SPEECH, SPEECH_FADE_MILLISECONDS)

    def _start(self, channel: int, chunk: c_void_p, gain: float) -> None:
        self._sdl.Mix_VolumeChunk(chunk, max(1, round(gain * FULL_VOLUME)))
        if (channel := self._sdl.Mix_PlayChannelTimed(channel, chunk, 0, -1)) >= 0:
            self._sdl.Mix_Volume(channel, FULL_VOLUME)  # a sound that ends in a fade leaves its channel low

    def _free_speech(self) -> None:
        if self._speech:
            self._sdl.Mix_FreeChunk(self._speech[1])  # which stops it first
            self._speech = None

    def close(self) -> None:
        self._free_speech()
        for chunk in self._chunks.values():
            self._sdl.Mix_FreeChunk(chunk)
        self._sdl.Mix_CloseAudio()
        self._sdl.SDL_QuitSubSystem(INIT_AUDIO)  # or its thread that looks for new devices would run on

    def _error(self) -> OSError:
        return OSError(self._sdl.SDL_GetError().decode(errors="replace"))
