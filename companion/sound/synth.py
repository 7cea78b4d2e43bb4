"""A small synthesiser: struck notes, bursts of noise, and a way to mix them."""

from array import array
from collections.abc import Iterable
from math import cos, exp, pi, sin, tau
from operator import add
from random import Random

RATE = 48_000  # what USB and HDMI outputs take without resampling
SAMPLE_BYTES = 2
ATTACK_SECONDS = 0.004  # a note that starts at once would click
RELEASE_SECONDS = 0.03
DECAY = 5.0  # a note ends at e to the minus this of its first level

Wave = list[float]
Timbre = tuple[tuple[float, float], ...]  # each overtone's multiple of the pitch, and its level

MARIMBA: Timbre = ((1, 1), (2, 0.12), (4, 0.25))
BELL: Timbre = ((1, 1), (2, 0.35), (3, 0.12))
HORN: Timbre = ((1, 1), (2, 0.6), (3, 0.4), (4, 0.2))  # a small speaker needs overtones to play low
WOOD: Timbre = ((1, 1), (1.6, 0.6), (2.7, 0.35))


def hertz(note: str) -> float:
    """Of a name such as "C5" or "Eb4"."""
    semitone = "C D EF G A B".index(note[0]) - ("b" in note) + 12 * int(note[-1])
    return 440 * 2 ** ((semitone - 57) / 12)


def strike(timbre: Timbre, pitch: float, seconds: float, bend: float = 0) -> Wave:
    """Higher overtones die sooner, as real ones do. By the end the pitch has changed by the share `bend`."""
    count = round(seconds * RATE)
    phases = [tau * pitch * index / RATE * (1 + bend * index / count / 2) for index in range(count)]
    wave = [0.0] * count
    for multiple, level in timbre:
        fading = -DECAY * multiple**0.5 / count
        wave = [
            wave[index] + level * exp(fading * index) * sin(multiple * phase)
            for index, phase in enumerate(phases)
        ]
    return _rounded_off(wave)


def swish(low: float, high: float, seconds: float) -> Wave:
    """Noise that swells and dies, through a band-pass filter that sweeps from one pitch to the other."""
    count, noise = round(seconds * RATE), Random(0)
    wave, below, band = [], 0.0, 0.0
    for index in range(count):
        tuning = 2 * sin(pi * (low + (high - low) * index / count) / RATE)
        band += tuning * (noise.uniform(-1, 1) - below - 0.6 * band)
        below += tuning * band
        wave.append(band * sin(pi * index / count) ** 2)
    return wave


def mix(parts: Iterable[tuple[float, float, Wave]]) -> Wave:
    """Each part is when it starts, its level, and its wave."""
    whole: Wave = []
    for seconds, level, wave in parts:
        start = round(seconds * RATE)
        end = start + len(wave)
        whole += [0.0] * (end - len(whole))
        whole[start:end] = map(add, whole[start:end], [level * sample for sample in wave])
    return whole


def pcm(wave: Wave, peak: float, seconds: float = 0) -> bytes:
    """16-bit mono samples that reach `peak` of full scale, with silence added up to `seconds`."""
    scale = 32767 * peak / max(map(abs, wave))
    samples = array("h", [round(scale * sample) for sample in wave])
    return samples.tobytes().ljust(SAMPLE_BYTES * round(seconds * RATE), b"\0")


def _rounded_off(wave: Wave) -> Wave:
    for seconds, first, direction in ((ATTACK_SECONDS, 0, 1), (RELEASE_SECONDS, -1, -1)):
        count = round(seconds * RATE)
        for index in range(count):
            wave[first + direction * index] *= (1 - cos(pi * index / count)) / 2
    return wave
