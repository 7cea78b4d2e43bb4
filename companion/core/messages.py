"""Things to say, in no language yet. `companion.text` turns them into sentences."""

from functools import partial
from typing import Annotated, Any

from msgspec import Meta, Struct


class Data(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Something that people write in a file, where a misspelt key must not pass unseen."""


class Name(Data, frozen=True):
    """A name in one language or both."""

    ja: Annotated[str, Meta(max_length=60)] = ""
    en: Annotated[str, Meta(max_length=60)] = ""


class Message(Struct, frozen=True):
    """Something to say, in no language yet: a catalogue key and the values for its gaps."""

    key: str
    values: dict[str, Any] = {}


class Refusal(Exception):
    """An action or a file was turned down, and nothing has changed."""

    def __init__(self, key: str, /, **values: Any) -> None:
        super().__init__(key, values)
        self.message = Message(key, values)

    def __reduce__(self) -> tuple[Any, ...]:
        """So that it can come back from another process."""
        return (partial(Refusal, self.message.key, **self.message.values), ())
