"""The page's own files, and each game's. They hold no game data, so they need no key."""

import gzip
import hashlib
import re
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import NamedTuple

from aiohttp import web
from msgspec.json import encode

from companion.art.palette import ON_SCREEN
from companion.core.registry import GAMES, folder_of, has_part
from companion.phone.part import page_of
from companion.text import catalogue, readings

TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "svg": "image/svg+xml",
    "json": "application/json",
}
GAME_WORDS = ("page.", "title", "standings")
HEADERS = {"Cache-Control": "no-cache"}
# Safari before 15.4 does not count a WebSocket as 'self'.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; media-src 'self';"
    " connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class File(NamedTuple):
    type: str
    plain: bytes
    zipped: bytes
    digest: str


def find(game: str | None, name: str) -> File | None:
    """One of a game's files, or else of the shared ones."""
    if game is None:
        return _shared_files().get(name)
    return _game_files(game).get(name) if game in GAMES and has_part(game, "phone") else None


def video() -> web.FileResponse:
    """The one that keeps a screen on. Safari plays a video only from a server that answers ranges."""
    return web.FileResponse(Path(__file__).with_name("static") / "awake.mp4", headers=HEADERS)


def wording(game: str | None) -> dict[str, dict[str, str]]:
    """The part of the catalogue that the page is sent."""
    return _starting(game, (*GAME_WORDS, *page_of(game).wording) if game else ("page.",))


def big_wording(game: str | None) -> dict[str, dict[str, str]]:
    """What the big screen is sent besides."""
    return _starting(game, ("big.",))


def _starting(game: str | None, starts: tuple[str, ...]) -> dict[str, dict[str, str]]:
    starts = tuple(f"{game}.{start}" for start in starts) if game else starts
    return {key: text for key, text in catalogue(game).items() if key.startswith(starts)}


@cache
def _shared_files() -> dict[str, File]:
    library = files("companion_tweetnacl") / "nacl-fast.min.js"  # see hatch_build.py
    sources = _read(files(__package__) / "static") | {"nacl.js": library.read_bytes()}
    colours = "".join(f"--{name}:#{code};" for name, code in ON_SCREEN.items())
    sources["style.css"] += f":root{{{colours}}}\n".encode()
    return _files(sources, None)


@cache
def _game_files(game: str) -> dict[str, File]:
    glossary = encode({"pattern": readings.pattern(game).pattern, "terms": readings.terms(game)})
    sources = {"style.css": b"", "table/style.css": b"", "readings.json": glossary}
    return _files(sources | _read(folder_of(game) / "phone"), game)


def _read(folder: Traversable) -> dict[str, bytes]:
    """With the big screen's files, which are in its `table` folder."""
    found = {source.name: source.read_bytes() for source in folder.iterdir() if _kind(source.name) in TYPES}
    big = _read(folder / "table") if (folder / "table").is_dir() else {}
    return found | {f"table/{name}": body for name, body in big.items()}


def _files(sources: dict[str, bytes], game: str | None) -> dict[str, File]:
    sources = sources | {"words.json": encode(wording(game)), "table/words.json": encode(big_wording(game))}
    return {name: file_of(_kind(name), body) for name, body in sources.items()}


def _kind(name: str) -> str:
    return name.rpartition(".")[2]


def file_of(kind: str, body: bytes) -> File:
    return File(TYPES[kind], body, gzip.compress(body), hashlib.sha256(body).hexdigest()[:10])


async def remove_date(_: web.Request, response: web.StreamResponse) -> None:
    """A Pi's wrong date would make pictures expire."""
    response.headers.pop("Date", None)


def respond(request: web.Request, file: File) -> web.Response:
    """Each encoding has its own ETag, and a shared cache must always ask, so no `Vary` is needed."""
    zipped = "gzip" in request.headers.get("Accept-Encoding", "")
    etag = f'"{file.digest}"' if zipped else f'"{file.digest}-plain"'
    headers = {**HEADERS, "ETag": etag}
    if file.type in (TYPES["html"], TYPES["svg"]):  # a picture may hold an edition's text
        headers["X-Content-Type-Options"] = "nosniff"
    if file.type == TYPES["html"]:
        host = request.host if re.fullmatch(r"[\w.:\[\]-]+", request.host, re.ASCII) else "localhost"
        headers |= {"Content-Security-Policy": POLICY.format(host=host), "Referrer-Policy": "no-referrer"}
    if request.headers.get("If-None-Match") == etag:
        return web.Response(status=304, headers=headers)
    if zipped:
        headers["Content-Encoding"] = "gzip"
    return web.Response(body=file.zipped if zipped else file.plain, content_type=file.type, headers=headers)
