"""Nothing that a phone receives depends on a secret that it has no right to.

Two tables get the same commands, but their secrets differ: each sealed bid, and each hidden trade.
The test keeps its own account of who may know what. A phone that may know none of the secrets that differ
must be sent the same bytes by both.
"""

import tempfile
from contextlib import ExitStack
from pathlib import Path
from unittest.mock import patch

import msgspec
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from companion.core import Refusal, Roll
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Done, TakeBack, Trade
from companion.phone import protocol
from companion.phone.orders import command_for, request_id
from companion.phone.state import charts_for, guide_for, ledger_for, state_for, story_for
from companion.play.events import COMPUTER
from companion.table.commands import Admit, Answer, Claim, Free, Redo, Seat, Undo
from tests.helpers import answer, open_table, start

PHONES = ("token-a", "token-b", "token-c")
SEATS = st.integers(0, 3)
TOKENS = st.sampled_from(PHONES)


class Twins(RuleBasedStateMachine):
    @initialize(game=st.sampled_from(["eco", "kabu"]), headless=st.booleans(), seated=st.integers(0, 3))
    def begin(self, game, headless, seated):
        self.folder, self.stack = tempfile.TemporaryDirectory(), ExitStack()
        self.game, self.headless, self.orders = game, headless, 0
        self.entitled = (
            set()
        )  # phones that made a secret in this auction, or were allowed a seat that has one
        self.secret_seats = set()
        self.open()
        for table in self.tables:
            with patch("companion.table.dispatch.secrets.token_bytes", bytes):
                options = {"trade_together": True} if game == "kabu" else None
                start(table, game, options=options, cards="app", hidden=game == "kabu", guided=True)
        for seat in range(seated):
            self.claim(PHONES[seat], seat)

    def open(self):
        folders = (Path(self.folder.name, name) for name in "ab")
        self.tables = [self.stack.enter_context(open_table(each, self.headless)) for each in folders]
        for table in self.tables:
            table.presence.update(frozenset(PHONES))

    def teardown(self):
        if hasattr(self, "stack"):
            self.stack.close()
            self.folder.cleanup()

    @property
    def now(self):
        return self.tables[0].snapshot

    def both(self, command_of):
        """Whether it was taken. That is told to the sender, so it must not differ either."""
        refusals = []
        for twin, table in enumerate(self.tables):
            try:
                table.do(command_of(twin, table.snapshot))
                refusals.append(None)
            except Refusal as refusal:
                refusals.append(refusal.message)
        assert refusals[0] == refusals[1]
        return refusals[0] is None

    def order(self, token, fields_of):
        self.orders += 1

        def command(twin, snapshot):
            order = {"id": str(self.orders), "prompt": snapshot.play.prompt_id, **fields_of(twin)}
            return command_for(protocol.DECODER.decode(msgspec.json.encode(order)), token, snapshot)

        return self.both(command)

    def play(self, seat, by_phone, action_of):
        """From the seat's phone, its computer or the kiosk. Returns the phone, if it was one."""
        token = self.now.seating.phones.get(seat) if by_phone else None
        if token:
            self.order(token, lambda twin: {"type": "act", "action": action_of(twin)})
        else:
            source = COMPUTER if seat in self.now.play.computers else "kiosk"
            self.both(lambda twin, now: Answer(now.play.prompt_id, (action_of(twin),), source=source))
        return token

    def allowed(self, token):
        """Hidden holdings belong to the seat, so a phone that is let in may see them. A bid does not."""
        if self.game == "kabu" and self.now.seating.seat_of(token) in self.secret_seats:
            self.entitled.add(token)

    @rule(token=TOKENS, seat=SEATS)
    def claim(self, token, seat):
        nobody_to_ask = self.headless and set(self.now.seating.phones.values()) <= {token}
        self.order(token, lambda _: {"type": "claim", "seat": seat})
        if nobody_to_ask:
            self.allowed(token)

    @rule(token=TOKENS)
    def leave(self, token):
        before = self.now.seating
        self.order(token, lambda _: {"type": "leave"})
        for asker in before.asking.values():
            if self.headless and set(before.phones.values()) <= {token, asker}:
                self.allowed(asker)

    @precondition(lambda self: self.now.seating.asking)
    @rule(judge=TOKENS, allow=st.booleans())
    def answer_a_request(self, judge, allow):
        seat, asker = next(iter(self.now.seating.asking.items()))
        may = self.headless and judge != asker and judge in self.now.seating.phones.values()
        assert (
            self.order(judge, lambda _: {"type": "admit", "request": request_id(asker), "allow": allow})
            == may
        )
        if not self.headless:
            self.both(lambda *_: Admit(seat, asker, allow))
        if allow and (may or not self.headless):
            self.allowed(asker)

    @rule(seat=SEATS, what=st.sampled_from(["free", "easy", None]))
    def change_a_seat_at_the_kiosk(self, seat, what):
        self.both(lambda *_: Free(seat) if what == "free" else Seat(seat, what))

    @precondition(lambda self: self.now.play.head.prompt.kind == "bid")
    @rule(seat=SEATS, by_phone=st.booleans(), amounts=st.sampled_from([(0, 7), (9, 2), (4, 4)]))
    def bid(self, seat, by_phone, amounts):
        """After the reveal the bids are public, so the tables differ by right. It is undone at once."""
        last = self.now.play.head.prompt.seats == (seat,)
        token = self.play(seat, by_phone, lambda twin: Bid(seat, amounts[twin]))
        if amounts[0] != amounts[1]:
            self.entitled.add(token)
        if last and self.now.undo:
            self.both(lambda *_: Undo())
            assert [table.snapshot.play.head.state.bids for table in self.tables] == [{}, {}]
            self.entitled.clear()
            self.both(lambda twin, now: Answer(now.play.prompt_id, (Bid(seat, amounts[twin]),)))  # ends Redo

    @precondition(lambda self: self.game == "kabu")
    @rule(seat=SEATS, by_phone=st.booleans(), stocks=st.permutations(["rail", "motors"]), back=st.booleans())
    def trade(self, seat, by_phone, stocks, back):
        if self.now.roll_due:
            self.both(lambda _, now: Answer(now.play.prompt_id, (Roll(12),)))
        if seat not in self.now.play.head.prompt.seats or min(self.cash(seat)) < 20_000:
            return
        self.secret_seats.add(seat)
        self.entitled.add(self.now.seating.phones.get(seat))
        self.play(seat, by_phone, lambda twin: Trade(seat, stocks[twin], 1 + twin))
        if back:
            self.play(seat, by_phone, lambda _: TakeBack(seat))

    @precondition(lambda self: self.game == "kabu")
    @rule(face=st.sampled_from([1, 3, 5]))
    def end_the_turn_and_roll(self, face):
        """The market moves, and so each secret holding gains or loses."""
        while (prompt := self.now.play.head.prompt).kind == "trade":
            self.finish_trading(prompt.seats[0], False)
        if self.now.play.head.rolls < 3:  # the seed's first few cards hand no shares over
            self.both(lambda _, now: Answer(now.play.prompt_id, (Roll(face),)))

    def cash(self, seat):
        return [table.snapshot.play.head.state.players[seat].cash for table in self.tables]

    @precondition(lambda self: self.now.play.head.prompt.kind == "trade")
    @rule(seat=SEATS, by_phone=st.booleans())
    def finish_trading(self, seat, by_phone):
        self.play(seat, by_phone, lambda _: Done(seat))

    @rule(command=st.sampled_from([Undo(), Redo()]))
    def rewind(self, command):
        self.both(lambda *_: command)

    @rule()
    def restart(self):
        self.stack.close()
        self.open()

    @invariant()
    def phones_with_no_right_to_a_secret_cannot_tell_the_tables_apart(self):
        over_the_reveal = self.game == "eco" and self.now.play.head.prompt.kind != "bid"
        for token in () if over_the_reveal else (*PHONES, "watcher"):
            if token not in self.entitled or self.now.seating.seat_of(token) is None:
                first, second = (
                    (
                        *(sent(now, token, "en") for sent in (state_for, ledger_for, story_for)),
                        charts_for(now),
                        guide_for(now, "en"),
                    )
                    for now in (table.snapshot for table in self.tables)
                )
                assert first == second
                assert not any(other.encode() in first[0] for other in PHONES)


@pytest.mark.parametrize("games", [12, pytest.param(120, marks=pytest.mark.slow)])
def test_twin_tables_that_differ_only_in_secrets_send_the_same(games):
    run_state_machine_as_test(Twins, settings=settings(max_examples=games, stateful_step_count=40))


def test_not_even_the_number_of_hidden_trades_shows(tmp_path):
    def sent(trades):
        with open_table(tmp_path / str(trades)) as table:
            with patch("companion.table.dispatch.secrets.token_bytes", bytes):
                start(table, "kabu", cards="app", hidden=True, guided=True)
            table.do(Claim(1, "token-b"))
            answer(table, Roll(12))
            for _ in range(trades):  # more than a feed has room for
                answer(table, Trade(0, "rail", 1))
            answer(table, *map(Done, range(4)), Roll(2))
            now = table.snapshot
            return [
                told(now, token, "en") for told in (state_for, story_for) for token in ("token-b", "watcher")
            ]

    assert sent(0) == sent(18)
