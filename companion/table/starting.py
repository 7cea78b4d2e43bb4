"""Puts a game on the table: a new one, a rematch or a stored one."""

import secrets

from msgspec.structs import replace

from companion.autoplay.bots import Strength
from companion.core import MARKS, Message, Refusal, Setup, TableOptions, check_seat, clockwise
from companion.core.cast import cast_for
from companion.core.registry import title
from companion.play.events import RECORD, Opened, Played, TableOptionsSet
from companion.play.play import Play
from companion.table.commands import Start
from companion.table.seats import claims, joining
from companion.table.seats.seating import Joiner, same_players
from companion.table.stored.replay import replay
from companion.table.transaction import Transaction


def start(tx: Transaction, command: Start) -> None:
    check_marks(command)
    setup, computers = command.setup, command.computers
    usual = tx.now.last_table_options(setup.game)
    usual = replace(usual, guided=usual.guided and not command.actions and command.source != RECORD)
    table_options = command.table_options or usual
    if command.random_start:
        first = int.from_bytes(secrets.token_bytes(8)) % len(setup.players)
        setup, table_options, computers = _turned(setup, table_options, computers, first)
    _begin(tx, setup, table_options, computers)
    if table_options.practice and command.phone:
        tx.seating = replace(tx.seating, joined={command.phone: Joiner(setup.players[0], 0)})
    joining.seat_joiners(tx)
    if command.random_start:
        tx.announce(Message("table.random_start", {"name": tx.play.setup.players[0]}))
    for action in command.actions:
        tx.add(Played((action,), RECORD, device=RECORD))


def check_marks(command: Start) -> None:
    marks = command.table_options.chosen_marks if command.table_options else ()
    if marks and not len(marks) == len(set(marks) & set(range(MARKS))) == len(command.setup.players):
        raise Refusal("table.bad_marks")


def rematch(tx: Transaction) -> None:
    """The next player starts, and phones stay with their players."""
    last = tx.play
    turned = _turned(last.setup, replace(last.table_options, guided=False), last.computers, 1)
    _begin(tx, *turned, clockwise(1, len(last.people)))


def reopen(tx: Transaction, game: int) -> None:
    _open(tx, load(tx, game))


def load(tx: Transaction, game: int) -> Play:
    """A stored game. If it holds a bad action, it stops before that, and says so."""
    play = replay(tx.journal, game)
    if play.bad_event:
        tx.now = tx.now.noting(Message("storage.cut_back", {"count": len(play.record.actions)}))
    return play


def _turned(
    setup: Setup, table_options: TableOptions, computers: dict[int, Strength], first: int
) -> tuple[Setup, TableOptions, dict[int, Strength]]:
    """With another start player. Computers and marks stay with their players."""
    order = clockwise(first, len(setup.players))
    marks = tuple(table_options.marks(len(order))[seat] for seat in order)
    return (
        replace(setup, players=tuple(setup.players[seat] for seat in order)),
        replace(table_options, first_mark=marks[0], chosen_marks=table_options.chosen_marks and marks),
        {new: computers[old] for new, old in enumerate(order) if old in computers},
    )


def _begin(
    tx: Transaction,
    setup: Setup,
    table_options: TableOptions,
    computers: dict[int, Strength],
    old_seats: tuple[int, ...] | None = None,
) -> None:
    for seat in computers:
        check_seat(seat, len(setup.players))
    setup = replace(setup, players=cast_for(setup.players, computers))
    _open(tx, Play.begin(tx.journal.add_game(setup, secrets.token_bytes(32)), setup), old_seats)
    tx.add(TableOptionsSet(table_options))
    for seat, strength in computers.items():
        claims.seat_computer(tx, seat, strength)


def _open(tx: Transaction, play: Play, old_seats: tuple[int, ...] | None = None) -> None:
    """`old_seats` has each player's seat in the last game. Without it, they are matched by name."""
    last = tx.now.play
    tx.remember_phones()
    tx.now = replace(tx.now, play=play)
    tx.add(Opened())
    if last and last.id == play.id:
        return
    claims.carry_over(tx, old_seats or same_players(last.setup.players if last else (), play.setup.players))
    if last and last.under_way:
        tx.announce(Message("table.set_aside", {"game": title(last.setup.game)}))
