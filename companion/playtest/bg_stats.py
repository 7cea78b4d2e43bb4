"""The link that hands a finished game to BG Stats, the play tracker."""

from datetime import UTC, datetime
from urllib.parse import quote

import msgspec

from companion.core.registry import title
from companion.playtest.results import house_rules, minutes, state
from companion.storage.names import name_key
from companion.table.clock import PLAUSIBLE, Instant
from companion.table.stored.summary import GameSummary
from companion.text import Words, printable

ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def link(stored: GameSummary, w: Words, now: Instant) -> str:
    comments = house_rules(stored, w) + state(stored, w)
    play = {
        "sourceName": "Table Companion",
        "sourcePlayId": f"{stored.game}-{stored.id}-{stored.started}",  # every table has a game 1
        "playDate": f"{_ended(stored, now).astimezone(UTC):%Y-%m-%d %H:%M:%S}",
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


def _ended(stored: GameSummary, now: Instant) -> datetime:
    """BG Stats needs a date, so where no clock could be trusted it gets the machine's own."""
    if stored.end and (date := stored.end.dated_by(now)):
        return date
    if stored.started in PLAUSIBLE:
        return datetime.fromtimestamp(stored.started + (stored.seconds or 0), UTC)
    return now.date or datetime.now(UTC)


def _player(stored: GameSummary, seat: int) -> dict[str, object]:
    keys = [name_key(stored.credited(each)) for each in range(len(stored.players))]
    namesakes = keys[:seat].count(keys[seat])
    return {
        "name": printable(stored.credited(seat)),
        "sourcePlayerId": f"{keys[seat]} {namesakes + 1}" if namesakes else keys[seat],
        "winner": seat in stored.winners,
        "startPlayer": seat == 0,
        "score": stored.scores[seat],
        "rank": stored.places[seat],
    }
