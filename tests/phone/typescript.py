"""Writes each `types.d.ts` from the Structs that the server sends: `python -m tests.phone.typescript`."""

import json
from pathlib import Path
from types import NoneType
from typing import Any, get_type_hints

from msgspec import inspect

from companion.core.registry import GAMES, folder_of, has_part
from companion.phone import analysis, messages
from companion.phone.big_screen import admission
from companion.phone.big_screen import messages as big
from companion.phone.part import page_of

HEADING = "// What the table sends. Do not edit: run `python -m tests.phone.typescript`.\n"
PLAIN = {
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.StrType: "string",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
    inspect.AnyType: "unknown",
    inspect.RawType: "unknown",
}


class Declarations:
    """Gives types their TypeScript spelling, and declares each Struct that it meets."""

    def __init__(self):
        self._classes, self._lines = {}, []

    def __str__(self):
        return "".join(self._lines)

    def of(self, annotation):
        return self._spell(inspect.type_info(annotation))

    def _spell(self, info):
        match info:
            case inspect.StructType():
                return self._declare(info)
            case inspect.UnionType(types):
                return " | ".join(map(self._spell, types))
            case inspect.LiteralType(values):
                return " | ".join(map(json.dumps, values))
            case inspect.CollectionType(item_type=item):
                spelt = self._spell(item)
                return f"({spelt})[]" if " | " in spelt else f"{spelt}[]"
            case inspect.TupleType(items):
                return f"[{', '.join(map(self._spell, items))}]"
            case inspect.NamedTupleType(fields=fields):
                return f"[{', '.join(f'{field.name}: {self._spell(field.type)}' for field in fields)}]"
            case inspect.DictType(value_type=value):
                return f"Record<string, {self._spell(value)}>"
            case inspect.Metadata(inner):
                return self._spell(inner)
        return PLAIN[type(info)]

    def _declare(self, info):
        name = info.cls.__name__
        if name not in self._classes:
            self._classes[name] = info.cls
            keys = [f"{info.tag_field}: {json.dumps(info.tag)}"] if info.tag_field else []
            for field in info.fields:
                optional = "?" if info.cls.__struct_config__.omit_defaults and not field.required else ""
                keys.append(f"{field.encode_name}{optional}: {self._spell(field.type)}")
            body = "".join(f"  {key};\n" for key in keys)
            self._lines.append(f"\nexport type {name} = {{\n{body}}};\n")
        assert self._classes[name] is info.cls, f"two Structs are called {name}"
        return name


def shared_types():
    types = Declarations()
    fetched = (analysis.WordedAnalysis, big.Big, admission.Answer)
    for message in (messages.Table, *messages.Sent.__subclasses__(), *fetched):
        types.of(message)
    return f"{HEADING}{types}"


def game_types(game):
    def returned(function):
        return get_type_hints(function).get("return", Any)

    page, types = page_of(game), Declarations()
    view, own = types.of(returned(page.game.view)), types.of(returned(page.game.own))
    added = [types.of(kind) for kind in map(returned, (page.public, page.private)) if kind is not NoneType]
    for function in (page.charts, page.big, page.moment):
        types.of(returned(function))
    state = " & ".join(["Shared", f"{{ view: {view}; own: {own} | null }}", *added])
    imports = 'import type { State as Shared } from "/page.js";'
    return f"{HEADING}{imports}\n\nexport type State = {state};\n{types}"


def generated():
    """Each file with what it should hold. A game has one if its scripts name it."""
    files = {Path(messages.__file__).with_name("static") / "types.d.ts": shared_types()}
    for game in GAMES:
        folder = Path(folder_of(game)) / "phone"
        if has_part(game, "phone") and any("./types.js" in each.read_text() for each in folder.glob("*.js")):
            files[folder / "types.d.ts"] = game_types(game)
    return files


if __name__ == "__main__":
    for path, text in generated().items():
        path.write_text(text)
