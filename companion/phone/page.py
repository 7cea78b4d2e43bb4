"""The page's own files. They hold no game data, so they need no key."""

import gzip
import hashlib
import json
import re
from importlib.resources import files
from typing import NamedTuple

from aiohttp import web

from companion.text import LANGUAGES, catalogue

TYPES = {
    "html": "text/html",
    "js": "text/javascript",
    "css": "text/css",
    "svg": "image/svg+xml",
    "json": "application/json",
}
WORDS = ("page.", "kabu.sector.")  # the parts of the catalogue that the page is sent
# The scripts' types and comments are a quarter of a first visit.
COMMENTS = re.compile(rb"/\*\*.*?\*/|^ *//[^\n]*", re.DOTALL | re.MULTILINE)
HEADERS = {"X-Content-Type-Options": "nosniff", "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
# Safari before 15.4 does not count a WebSocket as 'self'.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self' ws://{host};"
    " base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


class File(NamedTuple):
    type: str
    plain: bytes
    zipped: bytes
    etag: str


def load() -> dict[str, File]:
    contents = {source.name: source.read_bytes() for source in (files(__package__) / "static").iterdir()}
    contents = {
        name: COMMENTS.sub(b"", body) if name.endswith(".js") else body for name, body in contents.items()
    }
    for lang in LANGUAGES:
        words = {
            key.removeprefix("page."): text[lang]
            for key, text in (catalogue() | catalogue("kabu")).items()
            if key.startswith(WORDS)
        }
        contents[f"{lang}.json"] = json.dumps(words, ensure_ascii=False, separators=(",", ":")).encode()
    return {
        name: File(TYPES[kind], body, gzip.compress(body), f'W/"{hashlib.sha256(body).hexdigest()[:16]}"')
        for name, body in contents.items()
        if (kind := name.rpartition(".")[2]) in TYPES
    }


def respond(request: web.Request, file: File) -> web.Response:
    headers = {**HEADERS, "ETag": file.etag}
    if file.type == "text/html":
        host = request.host if re.fullmatch(r"[\w.:\[\]-]+", request.host, re.ASCII) else "localhost"
        headers |= {"Content-Security-Policy": POLICY.format(host=host), "Referrer-Policy": "no-referrer"}
    if request.headers.get("If-None-Match") == file.etag:
        return web.Response(status=304, headers=headers)
    zipped = "gzip" in request.headers.get("Accept-Encoding", "")
    if zipped:
        headers["Content-Encoding"] = "gzip"
    return web.Response(
        body=file.zipped if zipped else file.plain, content_type=file.type, charset="utf-8", headers=headers
    )
