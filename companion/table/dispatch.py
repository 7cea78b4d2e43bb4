"""What each command does."""

from typing import assert_never

from msgspec.structs import replace

from companion.core import Decision, End, Message, Refusal, check_seat
from companion.play.events import (
    COMPUTER,
    PHONE,
    AmendmentBegun,
    AutoPassSet,
    Played,
    Players,
    Redone,
    TableOptionsSet,
    Uncovered,
)
from companion.table import commands, gate, starting
from companion.table.amending.rework import Rework
from companion.table.coach import hints
from companion.table.people import editing
from companion.table.proposals import voting
from companion.table.proposals.proposal import Proposal
from companion.table.seats import claims, joining, phone_entry, screens
from companion.table.seats.presence import Presence
from companion.table.seats.seating import Seating
from companion.table.stored import restoring, reviews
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
            bot = (
                tx.play.computers.get(actions[0].seat)
                if computer and isinstance(actions[0], Decision)
                else None
            )
            tx.add(Played(actions, source, automatic=computer, device=device, proxy=proxy, bot=bot))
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
            if command.phone:  # which can change only the die
                die = Message(f"{tx.play.die.wording}.name")
                tx.announce(Message("table.die_chosen", {"name": tx.now.name_of(command.phone), "die": die}))
        case commands.Announce(message):
            tx.announce(message)
        case commands.Uncover(seat):
            if seat in tx.seating.phones:
                tx.add(Uncovered(seat))
        case commands.AskHint(prompt):
            _check_prompt(tx, prompt)
            hints.ask(tx, command)
        case commands.Refuse(why):
            raise Refusal(why.key, **why.values)
        case commands.LessonsRead(prompt):
            if prompt == tx.play.prompt_id:
                tx.now = replace(tx.now, read=tx.play.head)
        case commands.Start():
            starting.start(tx, command)
        case commands.Rematch():
            starting.rematch(tx)
        case commands.Reopen(game):
            starting.reopen(tx, game)
        case commands.Delete(game):
            if game == tx.journal.current():
                raise Refusal("table.delete_current")
            tx.journal.delete(game)
            tx.now = replace(tx.now, stored=tuple(each for each in tx.now.stored if each.id != game))
        case commands.Restore(folder):
            restoring.restore(tx, folder)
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
            _carry_out(tx, voting.settled(tx, presence))
        case commands.Leave(token):
            claims.leave(tx, token, presence)
        case commands.Free(seat):
            claims.free(tx, seat)
        case commands.RenewKey():
            tx.seating = replace(tx.seating, key=Seating.new_key(), asking={})
            tx.now = replace(tx.now, screens={})
        case commands.AskToShow(number, asking):
            screens.ask(tx, number, asking)
        case commands.AdmitScreen(number, allow):
            screens.admit(tx, number, allow, command.phone)
        case commands.Invite(on):
            tx.now = replace(tx.now, inviting=on)
        case commands.Join():
            joining.join(tx, command, presence)
        case commands.Unjoin(token):
            joining.unjoin(tx, token)
        case commands.Propose(wish, prompt):
            assert command.phone
            if prompt is not None:
                _check_prompt(tx, prompt)
            _carry_out(tx, voting.propose(tx, command.phone, wish, presence))
        case commands.Vote():
            _carry_out(tx, voting.vote(tx, command, presence))
        case commands.PauseTimer(on):
            tx.pause(on)
        case _:
            editing.edit(tx, command)
    voting.review(tx, presence)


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


def _carry_out(tx: Transaction, proposal: Proposal | None) -> None:
    if not proposal:
        return
    tx.now = replace(tx.now, granted=tx.now.granted + 1)
    phone = proposal.phone
    if isinstance(proposal.wish, commands.Start) and proposal.wish.phone:  # practice, for that phone alone
        starting.start(tx, proposal.wish)
        return
    seat, name = tx.seating.seat_of(phone), tx.now.name_of(phone)
    match wish := proposal.wish:
        case commands.TakeBack():
            assert proposal.move and seat is not None
            tx.add(gate.plan_take_back(tx.play, proposal.move, seat))
        case commands.EndNow():
            tx.add(Played((End(),), PHONE, device=phone, entered_by=seat))
        case commands.HandOver(other, strength):
            told = Message("proposal.handed_over", {"name": name, "other": tx.play.setup.players[other]})
            claims.seat_computer(tx, other, strength)
            tx.announce(told)
        case commands.Start() | commands.Rematch():
            starting.start(tx, wish) if isinstance(wish, commands.Start) else starting.rematch(tx)
            tx.announce(Message("proposal.started", {"name": name}))
        case _:
            assert_never(wish)
