"""The link that hands a finished game to BG Stats, the play tracker."""

from datetime import UTC
from urllib.parse import quote

import msgspec

from companion.core.registry import title
from companion.playtest.results import house_rules, minutes, state
from companion.storage.names import name_key
from companion.table.stored.summary import GameSummary
from companion.text import Words, printable

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def link(stored: GameSummary, w: Words) -> str:
    comments = house_rules(stored, w) + state(stored, w)
    play = {
        "sourceName": "Table Companion",
        "sourcePlayId": f"{stored.game}-{stored.id}-{stored.started}",  # every table has a game 1
        "playDate": f"{stored.date.astimezone(UTC):%Y-%m-%d %H:%M:%S}" if stored.date else None,
        "durationMin": minutes(stored),
        "board": w.show(stored.edition),
        "comments": w.show(comments),
        "game": {
            "name": w.show(title(stored.game)),
            "sourceGameId": stored.game,
            "highestWins": True,
            "noPoints": False,
        },
        "players": [_player(stored, seat) for seat in range(len(stored.scores))],
    }
    known = {key: value for key, value in play.items() if value is not None}
    return ADDRESS + quote(msgspec.json.encode(known), safe="")


def _player(stored: GameSummary, seat: int) -> dict[str, object]:
    keys = [name_key(name) for name in stored.players]
    namesakes = keys[:seat].count(keys[seat])
    return {
        "name": printable(stored.players[seat]),
        "sourcePlayerId": f"{keys[seat]} {namesakes + 1}" if namesakes else keys[seat],
        "winner": seat in stored.winners,
        "startPlayer": seat == 0,
        "score": stored.scores[seat],
        "rank": stored.places[seat],
    }
