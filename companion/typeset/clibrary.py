"""Loads a C library that may not be installed."""

from collections.abc import Mapping
from ctypes import CDLL
from typing import Any


def load_library(file: str, signatures: Mapping[str, tuple[Any, ...]]) -> Any:
    """A signature is the result's type and then the arguments'. None if the file or a function is missing."""
    try:
        library = CDLL(file)
        for name, (result, *arguments) in signatures.items():
            function = getattr(library, name)
            function.restype, function.argtypes = result, arguments
    except (OSError, AttributeError):
        return None
    return library
