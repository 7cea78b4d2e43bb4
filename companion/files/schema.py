"""Checks data against a msgspec type, and names the place and the fix when it does not fit."""

import json
import re
import unicodedata
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import inspect

from companion.core import Message, Refusal

TYPES = "int|float|str|bool|array|object|null"
# msgspec's complaints, which come as English text alone.
FAULTS = {
    "file.missing": r"Object missing required field `(?P<key>.*)`",
    "file.unknown": r"Object contains unknown field `(?P<key>.*)`",
    "file.type": rf"Expected `(?P<expected>{TYPES})\b.*`, got `(?P<got>{TYPES})`",
    "file.value": r"Invalid (?:enum )?value (?P<value>.*)",
    "file.at_least": r"Expected `\w+` >= (?P<limit>.*)",
    "file.at_most": r"Expected `\w+` <= (?P<limit>.*)",
    "file.too_short": r"Expected `\w+` of length >= (?P<limit>.*)",
    "file.length": r"Expected `array` of length (?P<limit>\d+).*",
    "file.form": r"Expected `str` matching regex .*",
    "file.too_long": r"Expected `\w+` of length <= (?P<limit>.*)",
}


def convert(data: Any, kind: Any, place: str = "") -> Any:
    """`place` is where `data` stands in its file."""
    with suppress(msgspec.ValidationError):
        return msgspec.convert(data, kind)
    data = _respelt(data, inspect.type_info(kind))
    try:
        return msgspec.convert(data, kind)
    except msgspec.ValidationError as error:
        cause, _, at = str(error).partition(" - at ")
    path, value, expected = _follow(
        data, inspect.type_info(kind), at.rpartition("$")[2].rstrip("`"), "`key`" in at
    )
    where = (place + path).lstrip(".") or Message("file.top")
    allowed = _allowed(expected, value)
    if isinstance(value, str) and _takes_texts(expected):
        example = json.dumps([value[:80]], ensure_ascii=False)
        raise Refusal("file.list_or" if allowed else "file.list", place=where, list=example, allowed=allowed)
    if quoted := re.fullmatch(r"Expected `(int|bool)`, got `str`", cause):
        example = "true" if quoted[1] == "bool" else "90"
        raise Refusal("file.quoted", place=where, expected=Message(f"type.{quoted[1]}"), example=example)
    for key, pattern in FAULTS.items():
        if found := re.fullmatch(pattern, cause, re.DOTALL):
            values = {
                name: Message(f"type.{text}") if key == "file.type" else text[:80]
                for name, text in found.groupdict().items()
            }
            raise Refusal(key, place=where, allowed=allowed, **values)
    raise Refusal("file.invalid", place=where, cause=cause[:200])


def _respelt(data: Any, kind: inspect.Type) -> Any:
    """With "en" for "EN" or "ｅｎ ", wherever only certain words are allowed."""
    members = _options(kind, data)
    if isinstance(data, str):
        word = unicodedata.normalize("NFKC", data[:80]).strip().lower()
        is_allowed = any(isinstance(each, inspect.LiteralType) and word in each.values for each in members)
        return word if is_allowed else data
    for member in members:
        if isinstance(data, list) and isinstance(member, inspect.CollectionType):
            return [_respelt(item, member.item_type) for item in data]
        if isinstance(data, dict) and isinstance(member, inspect.DictType):
            return {key: _respelt(value, member.value_type) for key, value in data.items()}
        if isinstance(data, dict) and isinstance(member, inspect.StructType):
            if (tag := member.tag_field) in data:  # first, since it says which fields there are
                data = data | {tag: _respelt(data[tag], _field(kind, None, str(tag)))}
            return {key: _respelt(value, _field(kind, data, key)) for key, value in data.items()}
    return data


def _follow(data: Any, kind: inspect.Type, path: str, of_key: bool) -> tuple[str, Any, inspect.Type]:
    """The path as a person would look for it, the value there, and the type that it should have."""
    shown = ""
    for step in re.findall(r"\.\w+|\[[^]]*\]", path):
        if step == "[...]" and isinstance(kind, inspect.DictType):  # msgspec does not say which key
            key = next((key for key, value in data.items() if not _fits(value, kind.value_type)), "?")
            data, kind, step = data.get(key), kind.value_type, f".{key[:40]}"
        elif step.startswith("[") and isinstance(kind, inspect.CollectionType):
            data, kind = data[int(step[1:-1])], kind.item_type
            if isinstance(data, dict) and isinstance(data.get("id"), str | int):
                step = f"[id={str(data['id'])[:40]}]"
        else:
            data, kind = data.get(step[1:]) if isinstance(data, dict) else None, _field(kind, data, step[1:])
        shown += step
    if of_key and isinstance(kind, inspect.DictType):
        kind = kind.key_type
    return shown, data, kind


def _takes_texts(kind: inspect.Type) -> bool:
    lists = (member for member in _options(kind, None) if isinstance(member, inspect.CollectionType))
    return any(isinstance(each.item_type, inspect.StrType | inspect.LiteralType) for each in lists)


def _options(kind: inspect.Type, data: Any) -> list[inspect.Type]:
    """A union's members; only the one that the data's tag names, if it names one."""
    members = list(kind.types) if isinstance(kind, inspect.UnionType) else [kind]
    tagged: list[inspect.Type] = [
        member
        for member in members
        if isinstance(member, inspect.StructType)
        and isinstance(data, dict)
        and data.get(member.tag_field) == member.tag
    ]
    return tagged or members


def _field(kind: inspect.Type, data: Any, name: str) -> inspect.Type:
    structs = [member for member in _options(kind, data) if isinstance(member, inspect.StructType)]
    if structs and name == structs[0].tag_field:
        return inspect.LiteralType(tuple(str(struct.tag) for struct in structs))
    fields = (field.type for struct in structs for field in struct.fields if field.encode_name == name)
    return next(fields, inspect.AnyType())


def _allowed(kind: inspect.Type, data: Any) -> list[str]:
    allowed = []
    for member in _options(kind, data):
        if isinstance(member, inspect.LiteralType):
            allowed += [str(value) for value in member.values]
        elif isinstance(member, inspect.StructType):
            allowed += [*filter(None, [member.tag_field]), *(field.encode_name for field in member.fields)]
    return allowed


def _fits(data: Any, kind: inspect.Type) -> bool:
    if isinstance(kind, inspect.IntType):
        return type(data) is int and (kind.ge or 0) <= data <= (kind.le or data)
    try:
        msgspec.convert(data, kind.cls if isinstance(kind, inspect.StructType) else Any)
    except msgspec.ValidationError:
        return False
    return True
