"""A phone's lessons. The phone remembers which it has read, and asks for the next."""

from collections.abc import Container

from msgspec.json import encode
from msgspec.structs import replace

from companion.phone import messages
from companion.phone.feed import told
from companion.play.play import Play
from companion.table.snapshot import Snapshot
from companion.table.telling import guide
from companion.text import Language, Words


def new_lessons(snapshot: Snapshot, play: Play, words: Words) -> list[messages.Told] | None:
    """For the state: those that the last move brought, which are the same for every seat."""
    lessons = [told(each, words) for each in guide.lessons(play, guide.controls_of(snapshot, "phone"))]
    lessons[:0] = _laying_out(snapshot, play, words).values()
    return lessons if lessons or guide.is_guided(play) else None


def lessons_for(snapshot: Snapshot, token: str, lang: Language, read: Container[str]) -> bytes:
    """Whatever the table chose, since a phone may switch the guide on for itself."""
    play, seat = snapshot.play, snapshot.seating.seat_of(token)
    if not play or seat is None:
        return encode(messages.Lessons([]))
    words = Words(lang, play.setup.players)
    due = guide.due(play, guide.controls_of(snapshot, "phone"), seat)
    # Anyone on the network sees which pictures a phone fetches, and these follow from the seat's holdings.
    lines = _laying_out(snapshot, play, words) | {
        id: told(replace(each, pictures=()) if play.hidden else each, words) for id, each in due.items()
    }
    if not (unread := [id for id in lines if id not in read]):
        return encode(messages.Lessons([]))
    first = unread[0]
    return encode(messages.Lessons(unread, lines[first], due[first].subject if first in due else None))


def _laying_out(snapshot: Snapshot, play: Play, words: Words) -> dict[str, messages.Told]:
    """With no kiosk to show how the real cards are laid out, the phones say it, until the first move."""
    if not (snapshot.headless and play.table_options.phone_entry) or play.head.parent:
        return {}
    if not (layout := guide.layout(play, guide.controls_of(snapshot, "phone"))):
        return {}
    tasks = [f"{number}. {words.say(task)}" for number, task in enumerate(layout.tasks, 1)]
    return {"layout": messages.Told(words("guide.layout_title"), tasks)}
