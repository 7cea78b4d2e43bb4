"""What the big screen fetches besides the cards' art: the join code and the kiosk's tunes."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_args

from aiohttp import web

from companion.core.beats import Cue
from companion.phone import page


@dataclass(frozen=True)
class Sources:
    """What the server is given by the packages beside it."""

    join_url: Callable[[], str | None] = lambda: None
    tune: Callable[[Cue, int], bytes] | None = None  # a WAV file, after so many steps. It may take seconds.


class Media:
    def __init__(self, sources: Sources) -> None:
        self._sources = sources
        self._composing = asyncio.Lock()

    def code(self, request: web.Request, key: str) -> web.Response:
        """The kiosk's own, since this screen may have come by an address that no phone can reach."""
        url = self._sources.join_url() or f"http://{request.host[:100]}/?k={key}"
        return page.respond(request, page.file_of("svg", _qr(url)))

    async def tune(self, request: web.Request) -> web.Response:
        cue: Any = request.match_info["cue"]
        if not self._sources.tune or cue not in get_args(Cue):
            raise web.HTTPNotFound
        async with self._composing:
            sound = await asyncio.to_thread(self._sources.tune, cue, int(request.match_info["steps"]))
        return web.Response(body=sound, content_type="audio/wav")


def _qr(text: str) -> bytes:
    import qrcode

    code = qrcode.QRCode(border=3, error_correction=qrcode.ERROR_CORRECT_L)  # the fewest, largest squares
    code.add_data(text)
    rows = code.get_matrix()
    squares = "".join(f"M{x} {y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(rows)} {len(rows)}">'
        f'<rect width="100%" height="100%" fill="#fff"/>'
        f'<path shape-rendering="crispEdges" d="{squares}"/></svg>'
    ).encode()
