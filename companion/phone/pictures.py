"""The cards' art for the phones. It needs the key, since it shows the edition."""

import asyncio
import hashlib

from aiohttp import web
from msgspec.json import encode

from companion.art.svg import svg
from companion.core import Refusal, Setup
from companion.core.memo import memo
from companion.phone import page
from companion.play.play import Play
from companion.text import Language, Words

KEPT = 500  # pictures: every card of a big edition, in both forms and both languages
FOR_A_DAY = "private, max-age=86400"  # no longer, since a new release may redraw them


@memo(lambda setup: (setup,))
def art_name(setup: Setup) -> str:
    """It names the edition, so that a phone can keep the pictures from game to game."""
    return hashlib.sha256(encode((setup.game, setup.edition))).hexdigest()[:12]


class Pictures:
    def __init__(self) -> None:
        self._drawing = asyncio.Lock()  # one thread at most competes with the server's loop
        self._drawn: dict[tuple[str, str, Language], page.File] = {}  # the oldest first

    async def respond(self, request: web.Request, play: Play | None) -> web.Response:
        name, id = request.match_info["art"], request.match_info["id"]
        lang: Language = "ja" if request.query.get("lang") == "ja" else "en"
        if not play or name != art_name(play.setup):
            raise web.HTTPNotFound
        key = (name, id, lang)
        if key not in self._drawn:
            async with self._drawing:
                if key not in self._drawn:
                    self._drawn[key] = await asyncio.to_thread(_draw, play.setup, id, lang)
                    if len(self._drawn) > KEPT:
                        del self._drawn[next(iter(self._drawn))]
        response = page.respond(request, self._drawn[key])
        response.headers["Cache-Control"] = FOR_A_DAY
        return response


def _draw(setup: Setup, id: str, lang: Language) -> page.File:
    try:
        picture = svg(setup.game, setup.edition, id, lang)
    except Refusal as missing:  # Pango, which only the pictures need at a table with no kiosk
        raise web.HTTPServiceUnavailable(text=Words(lang).say(missing.message)) from None
    if not picture:
        raise web.HTTPNotFound
    return page.file_of("svg", picture)
