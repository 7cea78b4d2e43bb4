"""A game's moves as beats, for one viewer."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby

from msgspec.structs import replace

from companion.core import Message, put
from companion.core.beats import Aside, Beat, PassEnded, Phrase, Scene, Story
from companion.core.memo import memo
from companion.core.registry import has_part, load_part
from companion.play.moves import Move
from companion.play.notes import Note, placed
from companion.play.play import Play


@cache
def story_of(game: str) -> Story:
    return load_part(game, "story", Story) if has_part(game, "story") else Story()


def scene_of(play: Play, move: Move, seat: int | None = None) -> Scene:
    states = ((move.parent or move).state, move.state)
    viewer = seat if play.hidden else None
    return Scene(play.game, play.setup, states, move.entries, play.hidden, viewer, play.die)


@memo(lambda play, move, seat=None: (move, play.die, play.hidden, seat if play.hidden else None), size=200)
def beats(play: Play, move: Move, seat: int | None = None) -> tuple[Beat, ...]:
    return tuple(story_of(play.game.name).tell(scene_of(play, move, seat)))


def telling(play: Play, move: Move, seat: int | None = None) -> tuple[Beat, ...]:
    """A move's beats under the names that the players had then, and the asides that followed it."""
    own = beats(play, move, seat)
    if move.played.entered_by is not None:
        who = Message("entry.by", {"seat": move.played.entered_by})
        own = (replace(own[0], details=(*own[0].details, who), routine=False), *own[1:])
    if chore := lay_out(play, move):
        note = Message(f"{chore.key}_note", chore.values)
        own = (replace(own[0], details=(*own[0].details, note), routine=False), *own[1:])
    if not play.notes:
        return own
    if (names := names_at(play, move)) != play.setup.players:
        own = tuple(replace(beat, names=names) for beat in own)
    notes = _following(play.notes, play.head).get(move, ())
    return (*own, *_passes_joined(aside for note in notes if (aside := _aside(play, note, seat))))


def _passes_joined(asides: Iterable[Aside]) -> Iterator[Aside]:
    """Passes that end together share a line, so that they do not bury their cause."""
    for passes, run in groupby(asides, key=lambda aside: isinstance(aside, PassEnded)):
        alike = list(run)
        seats = [seat for aside in alike for seat in aside.seats]
        yield from [passes_ended(seats)] if passes and len(set(seats)) > 1 else alike


def passes_ended(seats: Iterable[int]) -> PassEnded:
    ended = tuple(sorted(set(seats)))
    return PassEnded(title=Message("story.passes_ended", {"seats": ended, "count": len(ended)}), seats=ended)


def told(play: Play, seat: int | None = None) -> Iterator[Beat]:
    """The whole game with its asides, the latest first."""
    for move in play.head.back():
        yield from reversed(telling(play, move, seat))


def lay_out(play: Play, move: Move) -> Message | None:
    """If the app drew at a table with real cards, which ones the players must lay out."""
    draw = move.parent and move.parent.prompt.draw
    if not (draw and move.played.by_app and play.table_options.cards == "real"):
        return None
    key = "story.lay_out.last" if len(draw.left) == draw.count else "story.lay_out.dealt"
    return Message(key, {"what": move.headlines[0], "count": draw.count})


def to_lay_out(play: Play) -> list[Message]:
    """All that the app has drawn since a person last played, the oldest first."""
    found = []
    for move in play.head.back():
        if message := lay_out(play, move):
            found.append(message)
        if not move.played.automatic:
            break
    return found[::-1]


def names_at(play: Play, move: Move) -> tuple[str, ...]:
    """Who had the seats when this move was made."""
    names = play.setup.players
    for note in _leavers(play.notes):
        assert note.leaver is not None
        if move.made < note.revision and (person := note.lineup.people[note.leaver]) in play.people:
            names = put(names, play.people.index(person), note.lineup.names[note.leaver])
    return names


def pass_ended(play: Play, seat: int) -> Message | None:
    """When and why the seat's auto-pass ended, until it next decides."""
    why = play.pass_ended.get(seat)
    return play.veiled(why, seat) if why else None


@memo(lambda latest, head: (latest, head), size=4)  # each move that is told asks for it
def _following(latest: Note | None, head: Move) -> dict[Move, list[Note]]:
    """The notes that are told after each move, the oldest first."""
    notes: dict[Move, list[Note]] = {}
    for at, note in placed(latest):
        while head.parent and head.made > at:
            head = head.parent
        notes.setdefault(head, []).insert(0, note)
    return notes


@lru_cache(maxsize=4)
def _leavers(latest: Note | None) -> list[Note]:
    return [note for _, note in placed(latest) if note.leaver is not None]


def _aside(play: Play, note: Note, seat: int | None) -> Aside | None:
    """As far as the seat may know it. Its wording keeps the seats of its own time."""
    aside, now = note.aside, note.lineup.seats_in(play.lineup)
    viewer = now.index(seat) if seat is not None and seat in now else None
    if play.hidden:
        if note.private and viewer not in aside.seats:
            return None
        assert isinstance(aside.title, Message)
        aside = replace(
            aside,
            title=play.veiled(aside.title, viewer),
            # Left out, not veiled: the number of private entries is a secret too.
            details=tuple(each for each in aside.details if _shows(play, each, viewer)),
            effects=tuple(effect for effect in aside.effects if effect.seat == viewer),
            seats=tuple(each for each in aside.seats if each == viewer),
        )
    # A new spelling holds for the past too, but a new player's name does not.
    replaced, then = {person for person, _ in play.earlier}, note.lineup
    spelt = zip(then.people, then.names, then.updated(play.lineup).names, strict=True)
    names = tuple(old if person in replaced else new for person, old, new in spelt)
    return replace(
        aside,
        effects=tuple(replace(each, seat=at) for each in aside.effects if (at := now[each.seat]) is not None),
        seats=tuple(at for each in aside.seats if (at := now[each]) is not None),
        names=() if names == play.setup.players else names,
    )


def _shows(play: Play, phrase: Phrase, seat: int | None) -> bool:
    return not isinstance(phrase, Message) or play.veiled(phrase, seat) == phrase


def latest(play: Play, seat: int | None = None) -> list[Beat]:
    return [beat for move in play.recent_moves for beat in beats(play, move, seat)]


def this_period(play: Play, seat: int | None = None) -> list[Beat]:
    """Since the round or the turn opened, the oldest first."""
    found = []
    for beat in (beat for move in play.head.back() for beat in reversed(beats(play, move, seat))):
        found.append(beat)
        if beat.opens:
            return found[::-1]
    return []
