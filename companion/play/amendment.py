"""An amendment as the journal holds it: the moves that it puts in place of others, and how it is told."""

from dataclasses import replace
from typing import Any

from msgspec import structs

from companion.core import MARKS, Entry, Figure, Game, Message, Refusal, Setup, check_seat, clockwise
from companion.core.amending import Line, amending_of, reseated
from companion.core.beats import Aside, Effect
from companion.core.registry import title
from companion.play.events import Amended, Played, Players
from companion.play.lineup import Lineup
from companion.play.moves import Amendment, Move


def lineup_after(game: Game, now: Lineup, players: Players | None, revision: int) -> Lineup:
    if not players:
        return now
    count, kept = len(players.seats), [seat for seat in players.seats if isinstance(seat, int)]
    if count not in game.seats:
        least, most = game.seats[0], game.seats[-1]
        raise Refusal("record.players", game=title(game.name), least=least, most=most, count=count)
    for seat in kept:
        check_seat(seat, len(now.people))
    if len(set(kept)) < len(kept):
        raise Refusal("amend.refuse.seated_twice")
    people = [
        now.people[old] if isinstance(old, int) else (revision, new) for new, old in enumerate(players.seats)
    ]
    marks = _chosen_marks(now.chosen_marks, players) if now.chosen_marks else ()
    return Lineup(tuple(people), tuple(map(str, players.seats)), {}, players.first_mark, marks).updated(now)


def _chosen_marks(old: tuple[int, ...], players: Players) -> tuple[int, ...]:
    """Each player keeps their own, and a newcomer gets the first that is free."""
    kept = [old[seat] if isinstance(seat, int) else None for seat in players.seats]
    free = (mark for mark in range(MARKS) if mark not in kept)
    return tuple(next(free) if mark is None else mark for mark in kept)


def is_rotation(players: Players, seats: int) -> bool:
    """Whether only the start player changes."""
    return any(players.seats == clockwise(first, seats) for first in range(seats))


def amend(game: Game, setup: Setup, old: Move, lineups: tuple[Lineup, Lineup], event: Amended) -> Move:
    """The head of the amended game. It remembers the `old` one, for Undo."""
    head = Move.start(game, structs.replace(setup, players=lineups[1].names)) if event.players else old
    for _ in range(0 if event.players else event.moves):
        if not head.parent:
            raise Refusal("amend.refuse.gone")
        head = head.parent
    grown = head.count + sum(len(played.actions) for played in event.played) - old.count
    for played in event.played:
        head = head.then(game, played if played.made is not None else _dated(played, head, old, grown))
    seats = lineups[0].seats_in(lineups[1])
    changes = [(_headline(old, was, seats), _headline(head, now)) for was, now in event.changes]
    what = told_players(event.players, *lineups) if event.players else told_change(*changes.pop(0))
    later = tuple(told_change(*change) for change in changes)
    return replace(head, amendment=Amendment(old, lineups, what, later))


def _dated(played: Played, head: Move, old: Move, grown: int) -> Played:
    """Format 1 did not store `made`, so a move takes that of the old one as far from the end."""
    at = head.count - grown
    return structs.replace(played, made=max(head.made, old.holding(at).made) if at >= 0 else head.made)


def _headline(head: Move, index: int | None, seats: tuple[int | None, ...] | None = None) -> Entry | None:
    if index is None:
        return None
    move = head.holding(index)
    headline = move.headlines[index - move.count]
    return moved(headline, seats) if seats else headline


def moved(entry: Entry, seats: tuple[int | None, ...]) -> Entry | None:
    """With its player's new seat. None if they have left."""
    if (seat := getattr(entry.fact, "seat", None)) is not None and seats[seat] is None:
        return None
    numbers = [each or 0 for each in seats]
    return reseated(structs.replace(entry, fact=reseated(entry.fact, numbers)), numbers, "owner")


def told_change(old: Entry | None, new: Entry | None) -> Message:
    if old and old == new:  # it is sealed, so its entry does not say what it is
        return Message("amend.told.fitted", {"what": new})
    if old and new:
        return Message("amend.told.instead", {"old": old, "new": new})
    what = old or new or Message("key.undo_correction")  # only that can name a player who has left
    return Message("amend.told.added" if new else "amend.told.struck", {"what": what})


def told_players(players: Players, before: Lineup, after: Lineup) -> Message:
    if is_rotation(players, len(before.people)):
        return Message("amend.told.start", {"name": after.names[0], "old": before.names[0]})
    return Message("amend.told.players", {"names": after.names})


def differences(game: Game, title: Message, old: Move, new: Move, seats: tuple[int | None, ...]) -> Aside:
    """Each player's changed figures as effects, and the table's as details. `seats` are the old numbers."""
    before, after = _sheet(game, old.state), _sheet(game, new.state)
    details, effects = [], []
    for figure, line in after.items():
        seat = figure.seat
        was = before.get(figure if seat is None else figure._replace(seat=seats[seat]))
        if was and was.value != line.value:
            text = Message("amend.told.figure", {"what": line.label, "old": was.value, "new": line.value})
            if seat is None:
                details.append(text)
            else:
                effects.append(Effect(seat, text, line.worth - was.worth))
    touched = tuple(sorted({effect.seat for effect in effects}))
    return Aside(title=title, details=tuple(details), effects=tuple(effects), seats=touched)


def _sheet(game: Game, state: Any) -> dict[Figure, Line]:
    if sheet := amending_of(game.name).sheet:
        return sheet(state)
    figures = game.figures(state).items()
    return {figure: Line(Message(f"{game.name}.csv.{figure.name}"), value) for figure, value in figures}
