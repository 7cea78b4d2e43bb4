"""A speech recogniser. CTranslate2's own converter needs PyTorch, so this one reads the weights as arrays."""

import json
import os
import shutil
from pathlib import Path

import numpy as np

from companion.sound.synth import RATE

MODEL = "openai/whisper-small"
WHISPER_RATE = 16_000


class Whisper:
    def __init__(self, folder):
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        from faster_whisper import WhisperModel
        from huggingface_hub import snapshot_download

        _convert(Path(snapshot_download(MODEL, allow_patterns=["*.json", "model.safetensors"])), folder)
        self._model = WhisperModel(str(folder), device="cpu", compute_type="int8", cpu_threads=1)

    def hear(self, samples, lang):
        wave = np.frombuffer(samples, np.int16) / 32768
        wave = np.fft.irfft(np.fft.rfft(wave), len(wave) * WHISPER_RATE // RATE) * WHISPER_RATE / RATE
        found, _ = self._model.transcribe(
            wave.astype(np.float32), lang, temperature=0, beam_size=2, without_timestamps=True
        )
        return "".join(segment.text for segment in found)


def _convert(source, folder):
    from ctranslate2.specs import WhisperSpec
    from safetensors.numpy import load_file
    from tokenizers import Tokenizer

    config = json.loads((source / "config.json").read_text())
    weights = load_file(source / "model.safetensors")

    def linear(spec, *names):
        matrices = [weights[f"{name}.weight"] for name in names]
        biases = [weights.get(f"{name}.bias", np.zeros(len(matrices[0]), np.float32)) for name in names]
        spec.weight, spec.bias = np.concatenate(matrices), np.concatenate(biases)

    def norm(spec, name):
        spec.gamma, spec.beta = weights[f"{name}.weight"], weights[f"{name}.bias"]

    def attention(spec, name, *groups):
        norm(spec.layer_norm, f"{name}_layer_norm")
        for each, parts in zip(spec.linear, (*groups, ["out"]), strict=True):
            linear(each, *(f"{name}.{part}_proj" for part in parts))

    sizes = (
        config[f"{half}_{size}"] for half in ("encoder", "decoder") for size in ("layers", "attention_heads")
    )
    spec = WhisperSpec(*sizes)
    for half, name in ((spec.encoder, "model.encoder"), (spec.decoder, "model.decoder")):
        half.position_encodings.encodings = weights[f"{name}.embed_positions.weight"]
        norm(half.layer_norm, f"{name}.layer_norm")
        for index, layer in enumerate(half.layer):
            at = f"{name}.layers.{index}"
            attention(layer.self_attention, f"{at}.self_attn", "qkv")
            if half is spec.decoder:
                attention(layer.attention, f"{at}.encoder_attn", "q", "kv")
            norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")
            linear(layer.ffn.linear_0, f"{at}.fc1")
            linear(layer.ffn.linear_1, f"{at}.fc2")
    linear(spec.encoder.conv1, "model.encoder.conv1")
    linear(spec.encoder.conv2, "model.encoder.conv2")
    spec.decoder.embeddings.weight = spec.decoder.projection.weight = weights[
        "model.decoder.embed_tokens.weight"
    ]
    tokenizer = Tokenizer.from_file(str(source / "tokenizer.json"))
    spec.register_vocabulary([tokenizer.id_to_token(id) for id in range(config["vocab_size"])])
    spec.config.suppress_ids, spec.config.suppress_ids_begin = (
        config["suppress_tokens"],
        config["begin_suppress_tokens"],
    )
    spec.validate()
    spec.optimize("int8")
    spec.save(str(folder))
    shutil.copy(source / "tokenizer.json", folder)
