"""Which languages can be spoken here. Only the English voice has to be fetched."""

import sys
from importlib.util import find_spec
from pathlib import Path

from companion.core import Refusal
from companion.text import Language

# With the libraries, and not in a home folder, which the Pi's service cannot read.
FOLDER = Path(sys.prefix) / "share" / "table-companion-voices"
REPOSITORY = "rhasspy/piper-voices"
MODEL = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
FILES = (f"{MODEL}.json", MODEL)
LIBRARIES = ("huggingface_hub", "jaconv", "kanalizer", "piper", "pyopenjtalk")


def is_installed(lang: Language) -> bool:
    fetched = lang == "ja" or all((FOLDER / name).is_file() for name in FILES)
    return fetched and all(map(find_spec, LIBRARIES))


def fetch() -> None:
    """Each file appears whole or not at all."""
    if not is_installed("ja"):
        raise Refusal("voice.no_extra")
    if is_installed("en"):
        return
    from huggingface_hub import get_hf_file_metadata, hf_hub_download, hf_hub_url

    try:
        # With no network this fails at once, where a download would keep the app waiting while it retried.
        get_hf_file_metadata(hf_hub_url(REPOSITORY, MODEL), timeout=10)
        for name in FILES:
            hf_hub_download(REPOSITORY, name, local_dir=FOLDER)
    except Exception as error:  # of the hub's, its HTTP library's or the disk's many kinds
        raise Refusal("voice.not_fetched", cause=str(error).partition("\n")[0]) from None
