"""Finds the catalogue keys that the source uses, without running it.

A key is used if a string spells it out, or if a pattern such as f"eco.bond.{kind}" gives it. A pattern's hole
stands only for words that its file can get hold of: those written in it, in a file that it imports or in a
file that imports it, and those that a type allows (a `Literal`, a Struct's tag). It may also stand for
another key, as in f"{key}_sub".
"""

import ast
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import companion
from companion.core.registry import GAMES, folder_of

SHARED = Path(companion.__file__).parent
SAYERS = {"w", "words", "say", "Message", "Refusal"}  # they take a key first
KEY = re.compile(r"[a-z_]+(\.[\w-]+)+")
JS_COMMENT = re.compile(r"/\*\*.*?\*/|(?<!\S)//[^\n]*", re.DOTALL)

Pattern = tuple[str, ...]  # the text around its holes


@dataclass
class Source:
    strings: set[str] = field(default_factory=set)
    patterns: set[Pattern] = field(default_factory=set)
    said: set[Pattern] = field(default_factory=set)  # certainly meant as keys
    typed: set[str] = field(default_factory=set)
    imports: set[Path] = field(default_factory=set)


@cache
def sources(game: str | None) -> dict[Path, Source]:
    """One game's, or else the shared ones."""
    root = Path(folder_of(game)) if game else SHARED
    paths = [path for path in root.rglob("*") if game or not path.is_relative_to(SHARED / "games")]
    readers = {".py": _python, ".js": _script}
    return {path: readers[path.suffix](path) for path in paths if path.suffix in readers}


def _python(path: Path) -> Source:
    source = Source()
    for node in ast.walk(ast.parse(path.read_text())):
        match node:
            case ast.Constant(str(text)):
                source.strings.add(text)
            case ast.JoinedStr():
                source.patterns |= _patterns(node)
            case ast.Call(ast.Name(name) | ast.Attribute(attr=name), [first, *_]) if name in SAYERS:
                source.said |= _patterns(first)
            case ast.Subscript(ast.Name("Literal"), values):
                source.typed |= {each.value for each in ast.walk(values) if _is_text(each)}
            case ast.ClassDef(keywords=keywords):
                tags = {each.value.value for each in keywords if each.arg == "tag" and _is_text(each.value)}
                source.typed |= tags
                source.said |= {(tag,) for tag in tags if KEY.fullmatch(tag)}  # a fact's tag is its key
            case ast.ImportFrom(str(module), names) if module.startswith("companion"):
                for name in (module, *(f"{module}.{each.name}" for each in names)):
                    stem = SHARED.parent / name.replace(".", "/")
                    source.imports |= {stem.with_suffix(".py"), stem / "__init__.py"}
    return source


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _patterns(node: ast.expr) -> set[Pattern]:
    match node:
        case ast.Constant(str(text)):
            return {(text,)}
        case ast.IfExp(_, one, other):
            return _patterns(one) | _patterns(other)
        case ast.JoinedStr(parts):
            return {tuple("".join(part.value if _is_text(part) else "\0" for part in parts).split("\0"))}
    return set()


def _script(path: Path) -> Source:
    def pattern(text: str) -> Pattern:
        return tuple(re.split(r"\$\{[^}]*\}", text))

    code = JS_COMMENT.sub("", path.read_text())
    source = Source(set(re.findall(r'(?="([\w.]+)")', code)))
    source.patterns = {pattern(text) for text in re.findall(r"\bt\(`([^`]+)`", code)}
    keys = {text for text in source.strings if "page" in text.split(".")[:2] and KEY.fullmatch(text)}
    source.said = source.patterns | {(key,) for key in keys | set(re.findall(r'\bt\("([^"]+)"', code))}
    source.imports = {path.with_name(name) for name in re.findall(r'from "\./([\w.]+)"', code)}
    return source


def matches(pattern: Pattern, key: str, words: set[str] | None = None) -> bool:
    """Whether the pattern gives the key with these words, or with any, in its holes."""
    first, *rest = pattern
    if not key.startswith(first):
        return False
    key = key.removeprefix(first)
    if not rest:
        return not key
    return any(
        (words is None or key[:end] in words) and matches(tuple(rest), key[end:], words)
        for end in range(1, len(key) + 1)
    )


def _compounds(source: Source) -> set[str]:
    """The words that a file builds from its own, as in f"not_{question}"."""
    starts = [each[0] for each in source.patterns if each[1:] == ("",) and re.fullmatch(r"\w+_", each[0])]
    return {start + word for start in starts for word in source.strings}


def unused(keys: set[str], game: str | None, prefixes: set[str]) -> set[str]:
    """Of a game's keys, or of the shared ones. `prefixes` are those of the catalogue's `{x:@prefix}` gaps."""
    owners = [game] if game else [None, *GAMES]
    files = {path: source for owner in owners for path, source in sources(owner).items()}
    typed = {word for source in files.values() for word in source.typed} | set(map(str, range(1, 6)))
    typed |= keys | sources(None)[SHARED / "core" / "guide.py"].typed  # a guide is worded by its `Controls`
    keys = keys.difference(*(source.strings for source in files.values()))
    patterns = [((f"{prefix}.", ""), typed) for prefix in prefixes]
    for path, source in files.items():
        own = [pattern for pattern in source.patterns if re.search("[a-z]", "".join(pattern))]
        if not own:
            continue
        near = [each for at, each in files.items() if at in {path, *source.imports} or path in each.imports]
        words = typed.union(*(each.strings for each in near), _compounds(source))
        patterns += [(pattern, words) for pattern in own]
    return {key for key in keys if not any(matches(pattern, key, words) for pattern, words in patterns)}
