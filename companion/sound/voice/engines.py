"""Turns a clause into sound. Only the voice's own process calls this, since Piper is under the GPL."""

import json
import os
import re
import textwrap
from functools import cache
from math import ceil
from typing import TYPE_CHECKING, Any

from companion.sound.synth import RATE
from companion.sound.voice import pronouncing
from companion.sound.voice.installed import FOLDER, MODEL
from companion.text import Language

if TYPE_CHECKING:
    from numpy.typing import NDArray

JAPANESE_SPEED = 1.15
MOST_PHONEMES = 64  # at once: Piper takes 2 MB of memory for each
LOUDNESS, PEAK = 0.14, 0.7  # shares of full scale, which leave room for a cue
SILENCE = 0.005  # as a share of the peak
MARGIN_SECONDS = 0.04  # that are kept of the silence at each end


def load(lang: Language) -> None:
    """Call it first, in a new process."""
    os.nice(5)
    # One core is enough, and ONNX Runtime would otherwise report to its makers.
    os.environ.update(OPENBLAS_NUM_THREADS="1", ORT_DISABLE_TELEMETRY="1")
    speak(lang, "1")


def speak(lang: Language, clause: str) -> bytes:
    """As the mixer takes it, at an even level and with no silence around it."""
    import numpy as np

    wave, rate = _japanese(clause) if lang == "ja" else _english(clause)
    if not wave.any():
        return b""
    heard, margin = np.flatnonzero(abs(wave) > SILENCE * abs(wave).max()), round(MARGIN_SECONDS * rate)
    wave = wave[max(0, heard[0] - margin) : heard[-1] + margin]
    if rate != RATE:
        wave = np.fft.irfft(np.fft.rfft(wave), len(wave) * RATE // rate)
    gain = min(LOUDNESS / wave.std(), PEAK / abs(wave).max())
    return bytes((wave * gain * 32767).astype(np.int16))


def _japanese(clause: str) -> "tuple[NDArray[Any], int]":
    import numpy as np
    import pyopenjtalk

    text = pronouncing.for_japanese(clause)
    # These two load more dictionaries, for words that the games do not use.
    labels = pyopenjtalk.extract_fullcontext(text, use_sudachi_kanji_yomi=False, predict_nani=False)
    if not labels:  # such as a name that is all emoji
        return np.zeros(0), RATE
    return pyopenjtalk.synthesize(labels, speed=JAPANESE_SPEED)


def _english(clause: str) -> "tuple[NDArray[Any], int]":
    import numpy as np

    piper, text = _piper(), pronouncing.for_english(clause)
    phonemes = " ".join("".join(sentence) for sentence in piper.phonemize(text))
    width = min(MOST_PHONEMES, len(phonemes) // max(1, ceil(len(phonemes) / MOST_PHONEMES)) + 15)
    pieces = textwrap.wrap(phonemes, width) if re.search(r"\w", phonemes) else []
    waves = [piper.phoneme_ids_to_audio(piper.phonemes_to_ids([*piece])) for piece in pieces]
    return np.concatenate([np.zeros(0), *waves]), piper.config.sample_rate


@cache
def _piper() -> Any:
    import onnxruntime
    from piper import PiperConfig, PiperVoice

    onnxruntime.set_seed(0)  # Piper adds noise, so a clause would sound different each time
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_cpu_mem_arena = False  # which never gives memory back
    options.enable_mem_pattern = False  # which keeps a plan for each length of clause
    config = PiperConfig.from_dict(json.loads((FOLDER / f"{MODEL}.json").read_bytes()))
    return PiperVoice(onnxruntime.InferenceSession(FOLDER / MODEL, options), config)
