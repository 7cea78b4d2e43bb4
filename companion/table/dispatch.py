"""What each command does."""

import secrets
from typing import assert_never

from msgspec.structs import replace

from companion.autoplay.bots import Strength
from companion.core import Message, Refusal, Setup, TableOptions, check_seat, clockwise
from companion.core.registry import title
from companion.play.events import (
    COMPUTER,
    RECORD,
    AmendmentBegun,
    AutoPassSet,
    Opened,
    Played,
    Players,
    Redone,
    TableOptionsSet,
    Uncovered,
)
from companion.play.play import Play
from companion.table import commands
from companion.table.amending.rework import Rework
from companion.table.seats import claims, phone_entry
from companion.table.seats.presence import Presence
from companion.table.seats.seating import Seating, same_players
from companion.table.stored import reviews
from companion.table.stored.replay import replay
from companion.table.transaction import Transaction


def execute(tx: Transaction, command: commands.Command, presence: Presence) -> None:
    if command.only_in is not None and command.only_in != tx.play.id:
        raise Refusal("table.stale")
    source, device = command.source, command.phone or command.source
    computer = source == COMPUTER
    match command:
        case commands.Answer(prompt, actions):
            _check_prompt(tx, prompt)
            claims.check_actions(tx, command, actions)
            proxy = not command.phone and any(claims.has_phone(tx, action) for action in actions)
            tx.add(Played(actions, source, automatic=computer, device=device, proxy=proxy))
        case commands.Chance(prompt, seat):
            _check_prompt(tx, prompt)
            if seat is not None:
                claims.check_sender(tx, command, seat)
                if not (tx.now.roll_due and seat in tx.play.head.prompt.seats):
                    raise Refusal("table.not_your_roll")
            tx.add(Played((tx.chance(),), source, by_app=True, automatic=computer, device=device))
        case commands.Enter(prompt, seat, values):
            _check_prompt(tx, prompt)
            claims.check_sender(tx, command, seat)
            tx.add(
                Played(
                    (phone_entry.action_for(tx.now, seat, values),), source, device=device, entered_by=seat
                )
            )
        case commands.Retract(prompt, seat):
            _check_prompt(tx, prompt)
            claims.check_sender(tx, command, seat)
            tx.add(phone_entry.undo_for(tx.play, seat))
        case commands.AutoPass(prompt, seat, on):
            _check_prompt(tx, prompt)
            check_seat(seat, len(tx.play.setup.players))
            claims.check_sender(tx, command, seat)
            tx.add(AutoPassSet(seat, on, proxy=not command.phone and seat in tx.seating.phones))
            if on and (action := tx.play.pass_for(seat)):
                tx.add(Played((action,), source, device=device))
        case commands.Undo(revision):
            if revision not in (None, tx.play.revision):
                raise Refusal("table.stale")
            if not (undo := tx.now.undo):
                raise Refusal("table.no_undo")
            tx.add(undo.event)
        case commands.Redo():
            tx.add(Redone())
        case commands.Amend():
            _amend(tx, command)
        case commands.SetTableOptions(table_options):
            tx.add(TableOptionsSet(table_options))
        case commands.Announce(message):
            tx.announce(message)
        case commands.Uncover(seat):
            if seat in tx.seating.phones:
                tx.add(Uncovered(seat))
        case commands.Refuse(why):
            raise Refusal(why.key, **why.values)
        case commands.LessonsRead(prompt):
            if prompt == tx.play.prompt_id:
                tx.now = replace(tx.now, read=tx.play.head)
        case commands.Start(setup, table_options, actions, computers):
            usual = tx.now.last_table_options(setup.game)
            usual = replace(usual, guided=usual.guided and not actions and source != RECORD)
            _start(tx, setup, table_options or usual, computers)
            for action in actions:
                tx.add(Played((action,), RECORD, device=RECORD))
        case commands.Rematch():
            _rematch(tx)
        case commands.Reopen(game):
            _open(tx, load(tx, game))
        case commands.Delete(game):
            if game == tx.journal.current():
                raise Refusal("table.delete_current")
            tx.journal.delete(game)
            tx.now = replace(tx.now, stored=tuple(each for each in tx.now.stored if each.id != game))
        case commands.LeaveReview():
            tx.store(reviews.reviewed(tx.now, command))
        case commands.Rename(seat, name, takeover):
            claims.check_sender(tx, command, seat)
            claims.rename(tx, seat, name, command.phone, takeover)
        case commands.Seat(seat, strength):
            claims.hand_over(tx, seat, strength)
        case commands.Claim(seat, token):
            claims.claim(tx, seat, token, presence)
        case commands.Admit(seat, token, allow):
            claims.admit(tx, seat, token, allow, command.phone, presence)
        case commands.CheckRequests():
            claims.review_requests(tx, presence)
        case commands.Leave(token):
            claims.leave(tx, token, presence)
        case commands.Free(seat):
            claims.free(tx, seat)
        case commands.RenewKey():
            tx.seating = replace(tx.seating, key=Seating.new_key(), asking={})
        case _:
            assert_never(command)


def load(tx: Transaction, game: int) -> Play:
    """A stored game. If it holds a bad action, it stops before that, and says so."""
    play = replay(tx.journal, game)
    if play.bad_event:
        tx.now = tx.now.noting(Message("storage.cut_back", {"count": len(play.record.actions)}))
    return play


def _check_prompt(tx: Transaction, prompt: str) -> None:
    if prompt != tx.play.prompt_id:
        raise Refusal("table.stale")


def _amend(tx: Transaction, command: commands.Amend) -> None:
    if command.revision != tx.play.revision:
        raise Refusal("table.stale")
    if isinstance(command.edit, Players):
        claims.check_newcomers(tx, command.edit)
    rework = Rework(tx.now, command, tx.deal)
    if not (rework.question or rework.unforeseen):
        tx.add(rework.event, command.publish)
    elif rework.dealt or tx.play.hidden:
        tx.add(AmendmentBegun(tuple(rework.dealt)))
    else:
        raise Refusal("amend.refuse.unanswered")


def _start(
    tx: Transaction,
    setup: Setup,
    table_options: TableOptions,
    computers: dict[int, Strength],
    old_seats: tuple[int, ...] | None = None,
) -> None:
    _open(tx, Play.begin(tx.journal.add_game(setup, secrets.token_bytes(32)), setup), old_seats)
    tx.add(TableOptionsSet(table_options))
    for seat, strength in computers.items():
        claims.seat_computer(tx, seat, strength)


def _rematch(tx: Transaction) -> None:
    """The next player starts. Phones, computers and marks stay with their players."""
    last = tx.play
    order = clockwise(1, len(last.setup.players))
    setup = replace(last.setup, players=tuple(last.setup.players[seat] for seat in order))
    computers = {new: last.computers[old] for new, old in enumerate(order) if old in last.computers}
    _start(tx, setup, replace(last.table_options, first_mark=last.marks[1], guided=False), computers, order)


def _open(tx: Transaction, play: Play, old_seats: tuple[int, ...] | None = None) -> None:
    """`old_seats` has each player's seat in the last game. Without it, they are matched by name."""
    last = tx.now.play
    tx.now = replace(tx.now, play=play)
    tx.add(Opened())
    if last and last.id == play.id:
        return
    claims.carry_over(tx, old_seats or same_players(last.setup.players if last else (), play.setup.players))
    if last and last.begun and not last.over:
        tx.announce(Message("table.set_aside", {"game": title(last.setup.game)}))
