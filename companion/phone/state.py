"""What one phone is sent. It is made only from what that phone's seat may see.

Nothing in it counts commands, so a hidden trade changes no byte of another seat's state.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

from msgspec.json import encode
from msgspec.structs import replace

from companion.core import Entry, Message
from companion.core.cast import face_of
from companion.core.memo import memo
from companion.core.registry import has_part
from companion.phone import messages
from companion.phone.entry import asked
from companion.phone.feed import feed_for, told
from companion.phone.lessons import new_lessons
from companion.phone.messages import merged
from companion.phone.new_game import lobby, worded
from companion.phone.part import page_of
from companion.phone.pictures import art_name
from companion.phone.protocol import VERSION
from companion.phone.requests import own_proposal, requests, take_backs
from companion.play.play import Play
from companion.playtest.inbox import Sent
from companion.table.coach import hints
from companion.table.coach.thinker import has_coach
from companion.table.people.wording import thought
from companion.table.seats import phone_entry
from companion.table.snapshot import Snapshot
from companion.table.stored.offers import questions
from companion.table.telling import charts, guide, story
from companion.text import Language, Words, printable

LEDGER_LINES = 300
STORY_LINES = 200
T = TypeVar("T")


def state_for(snapshot: Snapshot, token: str, lang: Language, sent: Sequence[Sent] = ()) -> bytes:
    """`sent` are the editions that wait to be accepted."""
    return encode(keys_for(snapshot, token, lang, sent))


def keys_for(snapshot: Snapshot, token: str, lang: Language, sent: Sequence[Sent] = ()) -> dict[str, object]:
    play, seating = snapshot.play, snapshot.seating
    if not play:
        return merged(messages.NoGame(VERSION, lobby(snapshot, token, lang)), None)
    seat = seating.seat_of(token)
    words = Words(lang, play.setup.players)
    feed = feed_for(play, seat, words)
    notice, reason = play.notice(seat), seating.reasons.get(token)
    state = messages.State(
        version=VERSION,
        table=None,
        seat=seat,
        asking=seating.asked_by(token),
        reason=words(f"seat.reason.{reason}") if reason else None,
        requests=requests(snapshot, token, sent, words),
        lobby=lobby(snapshot, token, lang),
        take_backs=[] if seat is None else take_backs(snapshot, play, seat, words),
        proposed=own_proposal(snapshot, token, words),
        notice=words.say(notice) if notice else None,
        own=None if seat is None else play.own(seat, snapshot.is_sealer(seat, token)),
        feed=[line.told for line in feed.lines],
        feed_cut=feed.cut,
        lessons=None if seat is None else new_lessons(snapshot, play, words),
    )
    if play.table_options.phone_entry and seat is not None:
        state = _with_entry(state, snapshot, play, words)
    own_keys = merged(state, page_of(play.game.name).private(play, seat, words))
    return own_keys | {"table": _table(snapshot, play, lang)}  # `merged` would copy it for each phone


def _with_entry(state: messages.State, snapshot: Snapshot, play: Play, words: Words) -> messages.State:
    if state.seat == phone_entry.enterer(snapshot):
        state = replace(state, entry=asked(play, words))
        if snapshot.roll_due and (dice := questions(play.game).get("die")):
            state = replace(state, dice=worded("die", dice, words), die=play.die.name)
    if state.seat is not None and (last := phone_entry.own_entry(play, state.seat)):
        state = replace(state, entered=words.say(last.headlines[0]))
    return state


@memo(lambda snapshot, play, lang: (snapshot, lang), size=2)
def _table(snapshot: Snapshot, play: Play, lang: Language) -> dict[str, object]:
    """The same for every phone."""
    view, prompt, over = play.view(), play.head.prompt, play.over
    say, phones = Words(lang).say, snapshot.seating.phones
    news = [messages.News(each.number, say(each.message)) for each in snapshot.news if each.game == play.id]
    seats = [
        messages.Seat(printable(name), play.marks[seat], seat in phones, seat in play.computers, _face(name))
        for seat, name in enumerate(play.setup.players)
    ]
    timer, times = snapshot.timer, thought(play)
    table = messages.Table(
        game=play.setup.game,
        id=play.id,
        prompt=play.prompt_id,
        due=prompt.kind,
        awaited=prompt.seats,
        kiosk=not snapshot.headless,
        news=news,
        seats=seats,
        view=view,
        winners=play.game.winners(play.head.state) if over else (),
        standings=charts.standings(play) if over else None,
        art=art_name(play.setup),
        lang=lang,
        edition=Words(lang).show(play.setup.edition.name),
        may_end=play.game.can_end_early and not over,
        has_bots=has_part(play.game.name, "bots"),
        explains=has_coach(play.game.name),
        hints=hints.allowed(play) and not over,
        table_hears=play.table_options.hints and not hints.is_alone(play),
        ended_early=over and play.early_end is not None,
        entering=phone_entry.enterer(snapshot) if play.table_options.phone_entry else None,
        timer=messages.Timer(timer.since, timer.seconds, timer.paused, timer.held) if timer else None,
        thought=[times.get(seat, "") for seat in range(len(seats))] if times else [],
    )
    return merged(table, page_of(play.game.name).public(view, play.setup.edition, lang))


def _face(name: str) -> str | None:
    return (icon := face_of(name)) and f"icon.{icon}"


def charts_for(snapshot: Snapshot) -> bytes:
    play = snapshot.play
    drawn = play and page_of(play.game.name).charts(play)
    return encode(merged(messages.Charts(), drawn or messages.NoCharts()))


def guide_for(snapshot: Snapshot, lang: Language) -> bytes:
    if not (play := snapshot.play):
        return encode(messages.Guide(None, ()))
    words = Words(lang, play.setup.players)
    rules = guide.rules(play, words, guide.controls_of(snapshot, "phone"))
    return encode(messages.Guide(rules, guide.decks(play, words)))


def story_for(snapshot: Snapshot, token: str, lang: Language, page: int = 0) -> bytes:
    """Everyone's moves, as far as this phone's seat may know them."""
    play, seat = snapshot.play, snapshot.seating.seat_of(token)
    if not play:
        return encode(messages.Story([]))
    beats, more = _page_of(story.told(play, seat), page, STORY_LINES)
    words = Words(lang, play.setup.players)
    return encode(messages.Story([told(beat, words) for beat in beats], more))


def ledger_for(snapshot: Snapshot, token: str, lang: Language, page: int = 0) -> bytes:
    """A seat's own changes, the latest first. With no seat, what has happened in public."""
    play, seat = snapshot.play, snapshot.seating.seat_of(token)
    if not play:
        return encode(messages.Ledger([]))
    words = Words(lang, play.setup.players)
    unnamed = Words(lang, [""] * len(play.setup.players))  # they are all this seat's

    def wanted(heading: Message, entry: Entry) -> bool:
        if seat is None:
            return not entry.figure
        if entry.figure:
            return entry.figure.seat == seat
        return bool(entry.opens) and words.say(entry) == words.say(heading)

    def line(heading: Message, entry: Entry) -> messages.LedgerLine:
        text = unnamed.change(entry).strip() if entry.figure else words.say(entry)
        reason = words.say(entry.fact) if entry.figure else ""
        return messages.LedgerLine(text, reason, entry.delta, words.say(heading))

    shown = [(heading, entry) for heading, entry in _headed(play, seat) if wanted(heading, entry)]
    entries, more = _page_of(reversed(shown), page, LEDGER_LINES)
    return encode(messages.Ledger([line(*each) for each in entries], more))


def _page_of(lines: Iterable[T], page: int, size: int) -> tuple[list[T], bool]:
    """Also says whether more follow. Pages never grow, so that each fits its message's padding."""
    found = list(islice(lines, page * size, (page + 1) * size + 1))
    return found[:size], len(found) > size


def _headed(play: Play, seat: int | None) -> Iterator[tuple[Message, Entry]]:
    """What a seat may see, the oldest first, each with its round or turn. Only public entries open one."""
    heading = Message("phone.ledger.start")
    for entry in reversed(list(play.ledger(seat))):
        if entry.opens:
            heading = Message(f"{play.game.name}.period", {"period": entry.opens, **entry.fact.values})
        yield heading, entry
