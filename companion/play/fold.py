"""What each of the journal's events does to a game."""

from collections.abc import Container
from functools import reduce
from itertools import islice
from typing import assert_never

from msgspec.structs import replace

from companion.core import Decision, Entry, Message, put
from companion.core.beats import Aside, PassEnded
from companion.play.amendment import amend, differences, lineup_after
from companion.play.events import (
    APP,
    RECORD,
    Amended,
    AmendmentBegun,
    AutoPassSet,
    Event,
    Hinted,
    Opened,
    Played,
    Redone,
    Renamed,
    Seated,
    TableOptionsSet,
    Uncovered,
    Undone,
)
from companion.play.lineup import Lineup
from companion.play.moves import Move, cancelled, rewind
from companion.play.notes import Note, plain
from companion.play.play import Play
from companion.play.shown import Shown
from companion.play.timing import Timing


def after(play: Play, event: Event) -> Play:
    """Raises the rules' refusal if the event holds a bad action."""
    now = _applied(replace(play, revision=play.revision + 1), event)
    if play.hidden and not now.hidden and (now.over or play.has_decided(*range(len(play.people)))):
        now = replace(now, shown=replace(now.shown, holdings=now.revision + 1))
        return now if now.over else _noted(now, plain("aside.unhidden", *range(len(now.people))))
    return now


def _applied(play: Play, event: Event) -> Play:
    match event:
        case Played():
            return _played(play, replace(event, made=play.revision))
        case Undone() | Redone():
            return _rewound(play, event)
        case Amended():
            return _amended(play, event)
        case AmendmentBegun():
            return _begun(play, event)
        case Opened():
            timing = Timing(event.date) if event.timed else play.timing
            return replace(play, prompts=play.prompts + 1, rewound=None, timing=timing)
        case TableOptionsSet(table_options):
            return replace(play, table_options=table_options)
        case Renamed():
            return _renamed(play, event)
        case Uncovered(seat):
            return _noted(play, plain("aside.uncovered", seat, seat=seat))
        case Hinted(seat):
            play = replace(play, hinted={**play.hinted, seat: play.prompts})
            return _noted(play, plain("aside.hinted", seat, seat=seat))
        case Seated():
            return _seated(play, event)
        case AutoPassSet():
            return _auto_pass_set(play, event)
        case _:
            assert_never(event)


def _noted(play: Play, aside: Aside, private: bool = False, leaver: int | None = None) -> Play:
    note = Note(play.notes, play.revision, play.head.made, play.lineup, aside, private, leaver)
    return replace(play, notes=note)


def _played(before: Play, event: Played) -> Play:
    head = before.head.then(before.game, event)
    moved_on = head.prompt.stage != before.head.prompt.stage or head.corrects
    play = replace(
        before,
        head=head,
        redo=None,
        shown=before.shown.after(head),
        prompts=before.prompts + moved_on,
        rewound=None if moved_on else before.rewound,
        dealt=(),
        timing=_timed(before.timing, event),
    )
    if event.proxy:
        play = _by_proxy(play, before)
    if play.pass_ended:
        kept = {seat: why for seat, why in play.pass_ended.items() if seat not in _deciders(head)}
        play = replace(play, pass_ended=kept)
    return _passes_checked(play, head.headlines[-1]) if play.auto_passing else play


def _timed(timing: Timing | None, event: Played) -> Timing | None:
    if not timing or event.source == RECORD:
        return None
    return timing if event.source == APP else timing.after_move(event.seconds, event.date)


def _deciders(move: Move) -> tuple[int, ...]:
    return tuple([action.seat for action in move.actions if isinstance(action, Decision)])


def _by_proxy(play: Play, before: Play) -> Play:
    """The story tells every other decision anyway."""
    action = play.head.actions[0]
    if not isinstance(action, Decision):
        return play
    if action.seat in before.head.prompt.sealed:
        key = "aside.replaced_for"
    elif action.sealed:
        key = "aside.sealed_for"
    elif action == before.pass_for(action.seat):
        key = "aside.passed_for"
    else:
        return play
    return _noted(play, plain(key, action.seat, seat=action.seat))


# Undo, redo and amendments


def _rewound(before: Play, event: Undone | Redone) -> Play:
    head, redo, undo = rewind(
        before.head, before.redo, event, lambda head, move: head.then(before.game, move.played)
    )
    undone, play = isinstance(event, Undone), replace(before, head=head, redo=redo)
    key = "table.undone" if undone else "table.redone"
    if undo.event.amendment and (amendment := undo.move.amendment):
        title = Message(f"{key}_amendment", {"what": amendment.what})
        return _switched(before, play, amendment.lineups[not undone], title)
    details = [Message("aside.holdings_seen")] if play.hidden and not before.hidden else []
    by = undo.event.by if undone else None
    if by is not None:
        taken = list(islice(before.head.back(), undo.event.moves))
        others = cancelled(move for move in taken if undo.event.reveal or move is not undo.move)
        details += [Message("aside.also_undone", {"what": each}) for each in others]
    if undo.event.reveal:
        key = f"{key}_reveal" if by is None else "table.undone_reveal_by"
        aside = plain(key, *range(len(play.people)), seat=by)
        return _announced(play, replace(aside, details=tuple(details)))
    seats = _deciders(undo.move)
    aside = plain(key if by is None else "table.undone_by", *seats, what=[*undo.move.headlines], seat=by)
    return _announced(play, replace(aside, details=tuple(details)), seats if undone else ())


def _amended(before: Play, event: Amended) -> Play:
    lineup = lineup_after(before.game, before.lineup, event.players, before.revision)
    head = amend(before.game, before.setup, before.head, (before.lineup, lineup), event)
    assert head.amendment
    shown = reduce(Shown.after, list(islice(head.back(), len(event.played)))[::-1], before.shown)
    play = replace(before, head=head, redo=None, shown=shown)
    title = Message("table.amended", {"what": head.amendment.what})
    return _switched(before, play, lineup, title, head.amendment.later)


def _switched(
    before: Play, play: Play, lineup: Lineup, title: Message, later: tuple[Message, ...] = ()
) -> Play:
    """From one side of an amendment to the other."""
    seats, ended = lineup.seats_in(before.lineup), list[int]()
    if lineup.people != before.people:  # the states that passes are measured from have the old seats
        ended = [new for new, old in enumerate(seats) if old in before.auto_passing]
        play = play.seated(lineup.updated(before.lineup))
        play = replace(play, auto_passing=dict.fromkeys(ended), pass_ended={})
    aside = differences(play.game, title, before.head, play.head, seats)
    return _announced(play, replace(aside, details=(*later, *aside.details)), ended)


def _announced(play: Play, aside: Aside, disturbed: Container[int] = ()) -> Play:
    play = _noted(play, aside)
    play = replace(play, prompts=play.prompts + 1, rewound=play.notes, dealt=())
    # A pass that is due would at once play again what was undone.
    ended = [seat for seat in play.auto_passing if seat in disturbed or play.pass_for(seat)]
    assert isinstance(aside.title, Message)
    return _passes_checked(play, aside.title, ended)


def _begun(play: Play, event: AmendmentBegun) -> Play:
    actions = [play.game.draw(each.deck, each.cards) for each in event.dealt]
    kinds = (Message(f"{play.game.name}.action.{action.kind}") for action in actions)
    details = tuple(
        Message("aside.dealt", {"kind": kind, "cards": each.cards})
        for kind, each in zip(kinds, event.dealt, strict=True)
    )
    deals = (Played((action,), APP, made=play.revision) for action in actions)
    shown = replace(play.shown, deals=(*play.shown.deals, *deals))
    play = replace(play, dealt=(*play.dealt, *event.dealt), shown=shown)
    return _noted(play, Aside(title=Message("aside.amending"), details=details))


# Auto-passes


def _auto_pass_set(play: Play, event: AutoPassSet) -> Play:
    seat = event.seat
    passing = {other: since for other, since in play.auto_passing.items() if other != seat}
    ended = {other: why for other, why in play.pass_ended.items() if other != seat}
    if event.on:
        play = replace(play, auto_passing={**passing, seat: play.head.state}, pass_ended=ended)
        return _noted(play, plain("pass.set_for", seat, seat=seat)) if event.proxy else play
    if event.proxy and seat in play.auto_passing:
        return _pass_ended(play, seat, Message("pass.why.kiosk"), play.head.headlines[-1:])
    return replace(play, auto_passing=passing)


def _passes_checked(play: Play, last: Entry | Message, disturbed: Container[int] = ()) -> Play:
    rule, state = play.game.auto_pass, play.head.state
    for seat, since in play.auto_passing.items():
        if seat in disturbed:
            play = _pass_ended(play, seat, Message("pass.why.changed"), (last,))
        elif rule and not rule.holds(since, state, seat):
            play = _pass_ended(play, seat, rule.why(since, state, seat), (last,))
    return play


def _pass_ended(play: Play, seat: int, why: Message, last: tuple[Entry | Message, ...]) -> Play:
    """`last` is what had just happened, if anything had."""
    when = tuple(Message("pass.when", {"what": each}) for each in last)
    play = replace(
        play,
        auto_passing={other: since for other, since in play.auto_passing.items() if other != seat},
        pass_ended={**play.pass_ended, seat: Message("pass.yours", {"why": why, "when": [*when]})},
    )
    # Private, because the reason names what the seat holds.
    aside = PassEnded(title=Message("pass.ended", {"seat": seat, "why": why}), seats=(seat,))
    return _noted(play, aside, private=True)


# Seats that change hands


def _renamed(play: Play, event: Renamed, told: Aside | None = None) -> Play:
    seat, name = event.seat, event.name
    person, old = play.people[seat], play.setup.players[seat]
    earlier = tuple(each for each in play.earlier if each != (person, name))  # they have come back
    if event.takeover:
        play = _noted(play, told or plain("seat.handed_over", old=old, name=name), leaver=seat)
        earlier = (*earlier, (person, old))
    return replace(
        play, setup=replace(play.setup, players=put(play.setup.players, seat, name)), earlier=earlier
    )


def _seated(play: Play, event: Seated) -> Play:
    seat, computer, old = event.seat, event.computer, play.setup.players[event.seat]
    takeover = (seat in play.computers) != bool(computer) and play.has_decided(seat)
    told = (
        plain("seat.to_computer", name=old)
        if computer
        else plain("seat.from_computer", name=event.name or old)
    )
    if computer and seat not in play.computers:
        play = replace(play, stood_down={**play.stood_down, play.people[seat]: old})
    if event.name:
        play = _renamed(play, Renamed(seat, event.name, takeover), told)
    elif takeover:
        play = _noted(play, told)
    kept = {other: strength for other, strength in play.computers.items() if other != seat}
    return replace(play, computers={**kept, seat: computer} if computer else kept)
