"""What one phone is sent. It is made only from what that phone's seat may see.

Nothing in it counts commands, so a hidden trade changes no byte of another seat's state.
"""

from collections.abc import Callable, Iterator
from itertools import count
from typing import Any

from msgspec import Raw
from msgspec.json import encode

from companion.games.base import Entry, Message
from companion.games.eco.view import EcoView
from companion.games.kabu.edition import Edition
from companion.games.kabu.view import KabuView
from companion.games.memo import memo
from companion.phone.orders import request_id
from companion.phone.protocol import VERSION
from companion.table import charts
from companion.table.play import Play
from companion.table.seating import Seating
from companion.table.snapshot import News, Snapshot
from companion.text import Language, Words, printable
from companion.text.choices import bond_effect, label
from companion.text.story import tell

LEDGER_LINES = 300
Json = dict[str, Any]


def state_for(snapshot: Snapshot, token: str, lang: Language) -> bytes:
    play, seating = snapshot.play, snapshot.seating
    if not play:
        return encode({"type": "state", "version": VERSION, "table": None})
    seat, words = seating.seat_of(token), Words(lang, play.setup.players)
    notice, reason = play.notice(seat), seating.reasons.get(token)
    return encode(
        {
            "type": "state",
            "version": VERSION,
            "table": _public(snapshot, play, lang),
            "seat": seat,
            "asking": seating.asked_by(token),
            "reason": words(f"seat.reason.{reason}") if reason else None,
            "requests": [
                {"id": request_id(asker), "text": words.say(snapshot.request(asked))}
                for asked, asker in seating.asking.items()
                if snapshot.may_admit(token, asker)
            ],
            "notice": words.say(notice) if notice else None,
            "own": None if seat is None else play.own(seat, snapshot.is_sealer(seat, token)),
            **PRIVATE[play.setup.game](play, seat, words),
        }
    )


@memo(lambda snapshot, play, lang: (snapshot, lang), size=2)
def _public(snapshot: Snapshot, play: Play, lang: Language) -> Raw:
    """The same for every phone, so it is built and encoded once."""
    view = play.view()
    table = {
        "game": play.setup.game,
        "id": play.id,
        "prompt": play.prompt_id,
        "kiosk": not snapshot.always_deal,
        "news": _news(snapshot.news, play, lang),
        "seats": _seats(play, snapshot.seating),
        "view": view,
        "standings": charts.standings(play) if play.over else None,
        **PUBLIC[play.setup.game](view, play.setup.edition, lang),
    }
    return Raw(encode(table))


@memo(lambda news, play, lang: (news, play.setup, lang))
def _news(news: tuple[News, ...], play: Play, lang: Language) -> Raw:
    say = Words(lang).say
    return Raw(encode([{"number": n.number, "text": say(n.message)} for n in news if n.game == play.id]))


@memo(lambda play, seating: (play.setup, play.style, play.computers, seating))
def _seats(play: Play, seating: Seating) -> Raw:
    seats = [
        {
            "name": printable(name),
            "mark": play.marks[seat],
            "phone": seat in seating.phones,
            "computer": seat in play.computers,
        }
        for seat, name in enumerate(play.setup.players)
    ]
    return Raw(encode(seats))


def _eco_public(view: EcoView, edition: Any, lang: Language) -> Json:
    return {"fund": [_bond(kind, view, edition, lang) for kind in view.fund]}


@memo(lambda kind, view, edition, lang: (kind, view.trend_money, edition, lang), size=100)
def _bond(kind: str, view: EcoView, edition: Any, lang: Language) -> Json:
    words = Words(lang)
    return {"name": words(f"eco.bond.{kind}"), "effect": bond_effect(kind, view, edition, words)}


def _eco_private(play: Play, seat: int | None, words: Words) -> Json:
    prompt, choices = play.head.prompt, []
    if prompt.kind in ("place", "act") and seat in prompt.seats:
        for choice in play.choices():
            title, detail = label(choice, words)
            choices.append({"action": choice.action, "title": title, "detail": detail})
    return {"choices": choices}


@memo(lambda view, edition, lang: (edition, lang))
def _kabu_public(view: KabuView, edition: Edition, lang: Language) -> Json:
    name = Words(lang).show
    stocks = [{"name": name(stock.name), "sector": stock.sector} for stock in edition.stocks]
    return {"stocks": stocks, "finish": edition.finish}


def _kabu_private(play: Play, seat: int | None, words: Words) -> Json:
    return {"turn": _turn(play, seat if play.hidden else None, words), "resting": seat in play.resting}


# Trades add nothing to the story, so it stands as long as the prompt does.
@memo(lambda play, seat, words: (play.prompt_id, play.setup, play.style, seat, words.lang))
def _turn(play: Play, seat: int | None, words: Words) -> Json | None:
    turn = play.since("kabu.roll", seat)
    story = [
        {"title": words.say(each.title), "text": words("list.stop").join(map(words.say, each.phrases))}
        for each in tell(turn, play.setup.edition, play.hidden)
    ]
    return {"roll": words.say(turn[0]), "story": story} if turn else None


PUBLIC: dict[str, Callable[[Any, Any, Language], Json]] = {"eco": _eco_public, "kabu": _kabu_public}
PRIVATE: dict[str, Callable[[Play, int | None, Words], Json]] = {"eco": _eco_private, "kabu": _kabu_private}


def charts_for(snapshot: Snapshot) -> Json:
    play = snapshot.play
    prices = charts.prices(play) if play and play.setup.game == "kabu" else []
    return {"type": "charts", "prices": [stock._asdict() for stock in prices]}


def ledger_for(snapshot: Snapshot, token: str, lang: Language) -> Json:
    """A seat's own changes, the latest first. With no seat, what has happened in public."""
    play, seat = snapshot.play, snapshot.seating.seat_of(token)
    if not play:
        return {"type": "ledger", "lines": []}
    words = Words(lang, play.setup.players)
    unnamed = Words(lang, [""] * len(play.setup.players))  # they are all this seat's

    def wanted(entry: Entry) -> bool:
        if seat is None:
            return not entry.figure
        return entry.figure.seat == seat if entry.figure else entry.key == "eco.round"

    def line(heading: Message, entry: Entry) -> Json:
        text = unnamed.change(entry).strip() if entry.figure else words.say(entry)
        reason = words.reason(entry) if entry.figure else ""
        return {"text": text, "reason": reason, "delta": entry.delta, "heading": words.say(heading)}

    shown = [(heading, entry) for heading, entry in _headed(play, seat) if wanted(entry)]
    return {"type": "ledger", "lines": [line(*each) for each in reversed(shown[-LEDGER_LINES:])]}


def _headed(play: Play, seat: int | None) -> Iterator[tuple[Message, Entry]]:
    """What a seat may see, the oldest first, each with its round or turn. Only public entries open one."""
    heading, turns = Message("phone.ledger.start"), count(1)
    for entry in reversed(list(play.ledger(seat))):
        if entry.key == "eco.round":
            heading = entry
        elif entry.key == "kabu.roll":
            heading = Message("phone.ledger.turn", {"turn": next(turns), "seat": entry.values["seat"]})
        yield heading, entry
