"""Nothing that a phone receives depends on a secret that it has no right to.

Two tables get the same commands, but their secrets differ: each sealed bid, and each hidden trade.
The test keeps its own account of who may know what. A phone that may know none of the secrets that differ
must be sent the same bytes by both.
"""

import io
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random
from types import SimpleNamespace
from typing import get_args
from unittest.mock import patch
from urllib.error import HTTPError
from urllib.parse import quote
from urllib.request import urlopen
from uuid import UUID
from zlib import crc32

import pytest
from aiohttp import web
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
from msgspec.json import encode
from msgspec.structs import replace

from companion.autoplay.bots import Reason
from companion.core import End, Message, Refusal, Roll, TableOptions, clockwise
from companion.games.eco.rules.actions import Bid, Correct
from companion.games.kabu.rules.actions import Correct as KabuCorrect
from companion.games.kabu.rules.actions import Done, TakeBack, Trade
from companion.phone import analysis, protocol
from companion.phone.big_screen.panels import panels_for
from companion.phone.big_screen.show import Show
from companion.phone.big_screen.state import big_for
from companion.phone.coach import hint_for, why_for
from companion.phone.orders import command_for, request_id
from companion.phone.people import people_for
from companion.phone.state import charts_for, guide_for, ledger_for, state_for, story_for
from companion.play import steps
from companion.play.events import COMPUTER, Players
from companion.playtest.inbox import Inbox
from companion.storage import backup_file, backups
from companion.storage.database import FILE
from companion.storage.record import new_setup
from companion.table import commands
from companion.table.commands import Admit, Amend, Answer, Claim, Free, Redo, Replace, Seat, Strike, Undo
from companion.table.seats import phone_entry
from companion.table.telling.spreadsheet import ledger_csv
from tests.analysis.helpers import InstantAnalyses
from tests.helpers import NAMES, answer, open_table, start
from tests.phone.helpers import served

PHONES = ("token-a", "token-b", "token-c")
SEATS = st.integers(0, 3)
TOKENS = st.sampled_from(PHONES)


def digest(seen):
    """Stands in for the coach's worker, as a reason that differs if anything that it was shown does."""
    return Reason(Message("coach.asked", {"name": crc32(repr(seen).encode())}), ())


def analysed(snapshot, analyses, **at):
    request = SimpleNamespace(query={"view": "table"}, match_info=at)
    try:
        return analysis.respond(request, snapshot, analyses).body
    except web.HTTPNotFound as refusal:
        return refusal.text


class Twins(RuleBasedStateMachine):
    taken = set()  # the kinds of command that both tables have obeyed, in any run

    @initialize(
        game=st.sampled_from(["eco", "kabu"]),
        headless=st.booleans(),
        seated=st.integers(0, 3),
        real_cards=st.booleans(),
    )
    def begin(self, game, headless, seated, real_cards):
        self.folder, self.stack = tempfile.TemporaryDirectory(dir="/dev/shm"), ExitStack()
        self.stack.callback(self.folder.cleanup)
        self.stack.enter_context(patch("companion.table.starting.secrets.token_bytes", bytes))
        self.luck, self.ticks, self.shows = Random(), 0, [Show(None, lambda: 0) for _ in "ab"]
        for name, same_for_both in {
            "people.person.uuid.uuid4": lambda: UUID(int=self.luck.getrandbits(128)),
            "clock.time": SimpleNamespace(time=lambda: 1_800_000_000, monotonic=lambda: self.ticks),
            "clock.Clock._read": lambda *_: "",
            "coach.hints.think": lambda _, seen: (End(), digest(seen)),
            "coach.reasons.think": lambda _, cases: [digest(case.seen) for case in cases],
        }.items():
            self.stack.enter_context(patch(f"companion.table.{name}", same_for_both))
        self.analyses = InstantAnalyses()
        self.analyses.status = 0.5
        self.opened = self.stack.enter_context(ExitStack())
        self.game, self.headless, self.orders = game, headless, 0
        self.entitled = set()  # those that made a secret in this auction, or got a seat that has one
        self.secret_players = set()
        self.open()
        setup = new_setup(game, NAMES[:4], {"trade_together": True} if game == "kabu" else None)
        cards = "real" if real_cards and game == "eco" else "app"
        options = TableOptions(
            cards, hidden=game == "kabu", guided=True, phone_entry=True, hints=True, timer="30s"
        )
        self.kiosk(commands.Start(setup, options))
        for seat in range(seated):
            self.claim(PHONES[seat], seat)
        self.enter(0)
        self.enter(0)

    def open(self):
        folders = (Path(self.folder.name, name) for name in "ab")
        self.tables = [self.opened.enter_context(open_table(each, self.headless)) for each in folders]
        for table in self.tables:
            table.presence.update(frozenset(PHONES))

    def teardown(self):
        if hasattr(self, "stack"):
            self.stack.close()

    close = teardown

    @property
    def now(self):
        return self.tables[0].snapshot

    def both(self, command_of):
        """Whether it was taken. That is told to the sender, so it must not differ either."""
        refusals = []
        self.ticks += 1
        for twin, table in enumerate(self.tables):
            self.luck.seed(self.ticks)  # for new people's ids
            try:
                table.do(command := command_of(twin, table.snapshot))
                self.taken.add(type(command))
                refusals.append(None)
            except Refusal as refusal:
                refusals.append(refusal.message)
            self.shows[twin].follow(table.snapshot.play)
        assert refusals[0] == refusals[1]
        return refusals[0] is None

    def kiosk(self, command):
        return self.both(lambda *_: command)

    def order(self, token, fields_of):
        self.orders += 1

        def command(twin, snapshot):
            order = {"id": str(self.orders), "prompt": snapshot.play.prompt_id, **fields_of(twin)}
            return command_for(protocol.DECODER.decode(encode(order)), token, snapshot)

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
        seat = self.now.seating.seat_of(token)
        if seat is not None and self.now.play.people[seat] in self.secret_players:
            self.entitled.add(token)

    @rule(token=TOKENS, seat=SEATS)
    def claim(self, token, seat):
        self.order(token, lambda _: {"type": "claim", "seat": seat})

    @rule(token=TOKENS)
    def leave(self, token):
        self.order(token, lambda _: {"type": "leave"})

    @precondition(lambda self: self.now.seating.asking)
    @rule(judge=TOKENS, allow=st.booleans())
    def answer_a_request(self, judge, allow):
        seat, asker = next(iter(self.now.seating.asking.items()))
        phones = self.now.seating.phones
        may = (
            self.headless
            and judge != asker
            and judge in ([phones[seat]] if seat in phones else phones.values())
        )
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
        if amounts[0] != amounts[1] and token and self.now.is_sealer(seat, token):
            self.entitled.add(token)
        if last and self.now.play.head.prompt.kind != "bid" and self.now.undo:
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
        self.secret_players.add(self.now.play.people[seat])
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

    @rule(pick=st.integers(0, 2))
    def enter(self, pick):
        """The real die or cards, from the phone whose turn it is if there is one."""
        prompt, seat = self.now.play.head.prompt, phone_entry.enterer(self.now)
        if not (prompt.draw or (prompt.kind == "roll" and self.now.play.head.rolls < 3)):
            return
        values = prompt.draw.left[pick:][: prompt.draw.count] if prompt.draw else ((12, 1, 5)[pick],)
        if seat is not None:
            self.order(self.now.seating.phones[seat], lambda _: {"type": "enter", "values": values})
        else:
            action = self.now.play.game.draw(prompt.draw.deck, values) if prompt.draw else Roll(*values)
            self.kiosk(Answer(self.now.play.prompt_id, (action,)))

    @rule()
    def retract(self):
        for token in PHONES:
            self.order(token, lambda _: {"type": "retract"})

    @rule(token=TOKENS, seat=SEATS, kind=st.sampled_from(["take back", "take back", "hand over"]))
    def propose(self, token, seat, kind):
        """Taking back one's own hidden trade says that there was one, as it does in both tables."""
        wishes = {"take back": commands.TakeBack(), "hand over": commands.HandOver(seat, "easy")}
        self.kiosk(commands.Propose(wishes[kind], phone=token))

    @precondition(lambda self: self.now.proposal)
    @rule(token=st.sampled_from([*PHONES, None]), allow=st.booleans())
    def vote(self, token, allow):
        self.kiosk(commands.Vote(self.now.proposal.id, allow, phone=token))

    @rule(pick=st.integers(0, 5))
    def amend_a_public_entry(self, pick):
        play = self.now.play
        if entries := list(steps.amendable(play, play.head)):
            step = entries[pick % len(entries)]
            if draw := step.before.prompt.draw:
                edit = Replace(step.at, play.game.draw(draw.deck, draw.left[-draw.count :]))
            else:
                edit = Replace(step.at, Roll((12, 1, 5)[pick // 2])) if pick % 2 else Strike(step.at)
            self.kiosk(Amend(play.revision, edit))

    @rule(first=st.integers(1, 3))
    def amend_the_start_player(self, first):
        self.kiosk(Amend(self.now.play.revision, Players(clockwise(first, 4), 0)))

    @precondition(lambda self: self.secret_players)
    @rule(seat=SEATS, strike=st.booleans())
    def amend_a_hidden_trade(self, seat, strike):
        play = self.now.play
        for step in steps.amendable(play, play.head, seat):
            if isinstance(step.action, Trade):
                more = [replace(each.snapshot.play.record.actions[step.at], shares=3) for each in self.tables]
                edits = [Strike(step.at) if strike else Replace(step.at, action) for action in more]
                self.both(lambda twin, now, edits=edits: Amend(now.play.revision, edits[twin]))
                return

    @rule(seat=SEATS)
    def correct(self, seat):
        fix = Correct("money", 12, seat) if self.game == "eco" else KabuCorrect("shares", 2, seat, "bio")
        self.kiosk(Answer(self.now.play.prompt_id, (fix,)))

    @precondition(lambda self: self.now.play.head.prompt.kind == "bid")
    @rule(token=TOKENS, rematch=st.booleans())
    def end_now_and_go_back(self, token, rematch):
        """Ending Eco Crazy reveals no bid, so the files that any phone can fetch are the same."""
        game = self.now.play.id
        self.kiosk(Answer(self.now.play.prompt_id, (End(),)))
        self.order(token, lambda _: {"type": "review", "of": game, "rating": 3})
        self.order(token, lambda _: {"type": "retract"})
        self.phones_with_no_right_to_a_secret_cannot_tell_the_tables_apart()
        first, second = (
            (steps.public_actions(each.snapshot.play), ledger_csv(each.snapshot.play, "en"))
            for each in self.tables
        )
        assert first == second
        for at in range(self.now.play.head.count + 1):
            first, second = (analysed(each.snapshot, self.analyses, at=str(at)) for each in self.tables)
            assert first == second
        if rematch:
            other = self.kiosk(commands.Rematch()) and self.now.play.id
            self.kiosk(commands.Reopen(game))
            self.kiosk(commands.Delete(other))
        self.kiosk(Undo())

    @rule(seat=SEATS, on=st.booleans())
    def everything_else(self, seat, on):
        if self.now.roll_due and self.now.play.head.rolls == 0:
            self.kiosk(commands.Chance(self.now.play.prompt_id))
        play = self.now.play
        for command in (
            commands.Rename(seat, f"Name {play.revision}", takeover=on),
            commands.Uncover(seat),
            commands.AutoPass(play.prompt_id, seat, False),  # when one ends, the rules give a hint
            commands.SetTableOptions(replace(play.table_options, guided=on)),
            commands.LessonsRead(play.prompt_id),
            commands.Announce(Message("table.stale")),
            commands.CheckRequests(),
            commands.RenewKey(),
            commands.Invite(on),
            commands.Join("watcher", "Zoe", seat),
            commands.Unjoin("watcher"),
        ):
            self.kiosk(command)

    @rule(token=TOKENS)
    def ask_for_a_hint(self, token):
        seat, prompt = self.now.seating.seat_of(token), self.now.play.prompt_id
        if seat is not None and self.kiosk(commands.AskHint(prompt, seat, phone=token)):
            first, second = (hint_for(table, token, "en", prompt) for table in self.tables)
            assert first == second or token in self.entitled

    @rule(token=TOKENS, on=st.booleans())
    def pause_and_let_a_tv_in(self, token, on):
        self.order(token, lambda _: {"type": "pause", "on": on})
        self.kiosk(commands.AskToShow("4821", asking=True))
        self.phones_with_no_right_to_a_secret_cannot_tell_the_tables_apart()
        self.kiosk(commands.AdmitScreen("4821", on))

    @rule(forget=st.booleans())
    def edit_people(self, forget):
        for name in ("Yu", "Zed"):
            self.kiosk(commands.SetReading(name, "ゆう"))
        one, other = (self.now.people.spelt(name).id for name in ("Yu", "Zed"))
        for command in (
            commands.SetMark(one, 2),
            commands.RenamePerson(one, "Yuu"),
            commands.Merge(other, one),
            commands.Separate(other),
            *[commands.Forget(one)] * forget,
        ):
            self.kiosk(command)

    def restore_a_backup(self):
        with ExitStack() as stack:
            packed = (io.BytesIO(backup_file.pack(table.folder)) for table in self.tables)
            folders = [stack.enter_context(backup_file.unpacked(Path("backup"), each)) for each in packed]
            self.both(lambda twin, _: commands.Restore(folders[twin]))

    @rule()
    def restart(self):
        self.opened.close()
        self.open()

    @invariant()
    def phones_with_no_right_to_a_secret_cannot_tell_the_tables_apart(self):
        over_the_reveal = self.game == "eco" and self.now.play.head.state.ranks
        if not over_the_reveal:
            first, second = (
                (
                    encode(big_for(now.play, show, "en")),
                    panels_for(now, self.analyses, "en"),
                    why_for(now, "en", 0),
                    analysed(now, self.analyses),
                    analysed(now, self.analyses, at=str(now.play.head.count)),
                    now.timer and now.timer.left,
                )
                for now, show in zip((table.snapshot for table in self.tables), self.shows, strict=True)
            )
            assert first == second
        for token in () if over_the_reveal else (*PHONES, "watcher"):
            if token not in self.entitled or self.now.seating.seat_of(token) is None:
                first, second = (
                    (
                        *(sent(now, token, "en") for sent in (state_for, ledger_for, story_for)),
                        people_for(now, token, "en", next((each.id for each in now.people), None)),
                        charts_for(now),
                        guide_for(now, "en"),
                    )
                    for now in (table.snapshot for table in self.tables)
                )
                assert first == second
                assert not any(other.encode() in first[0] for other in PHONES)


@pytest.mark.parametrize("games", [12, pytest.param(200, marks=pytest.mark.slow)])
def test_twin_tables_that_differ_only_in_secrets_send_the_same(games):
    run_state_machine_as_test(Twins, settings=settings(max_examples=games, stateful_step_count=40))


def test_the_twins_obey_every_kind_of_command():
    Twins.taken.clear()
    with closing(Twins()) as eco:
        eco.begin("eco", headless=False, seated=2, real_cards=True)
        eco.retract()
        eco.enter(1)
        eco.bid(0, True, (0, 7))
        eco.ask_for_a_hint(PHONES[1])
        eco.pause_and_let_a_tv_in(PHONES[1], on=True)
        eco.edit_people(forget=True)
        eco.restore_a_backup()
        eco.amend_a_public_entry(0)
        eco.end_now_and_go_back(PHONES[0], rematch=True)
        eco.rewind(Redo())
        eco.claim(PHONES[2], 0)
        eco.answer_a_request(PHONES[0], allow=True)
        eco.propose(PHONES[1], 0, "hand over")
        eco.vote(None, allow=False)
        eco.leave(PHONES[1])
        eco.change_a_seat_at_the_kiosk(0, "free")
        eco.change_a_seat_at_the_kiosk(0, "easy")
    with closing(Twins()) as kabu:
        kabu.begin("kabu", headless=False, seated=0, real_cards=False)
        kabu.rewind(Undo())
        kabu.everything_else(0, on=True)
    assert set(get_args(commands.Command)) - Twins.taken == {commands.Refuse}


def test_no_phone_can_fetch_a_backup_or_restore_one(tmp_path):
    """A backup has every secret. The order called `restore` only puts back a removed edition."""
    with open_table(tmp_path, headless=True) as table, served(table) as site:
        start(table, "eco")
        now = table.do(Claim(0, "token-a"))
        backups.back_up(tmp_path)
        (tmp_path / "backup.zip").write_bytes(backup_file.pack(tmp_path))
        for file in (tmp_path / "backup.zip", tmp_path / FILE, *backups.listed(tmp_path)):
            name = str(file.relative_to(tmp_path))
            for route in ("", "files/", "past/", "editions/", "games/eco/0/"):
                with pytest.raises(HTTPError, match="404"):
                    urlopen(site.url("127.0.0.1", route + quote(name, safe="")))
            for each in (name, str(file), str(tmp_path)):
                command = command_for(protocol.Restore(each, id="1"), "token-a", now, Inbox(tmp_path, False))
                assert command.why == Message("sent.refuse.gone")


def test_not_even_the_number_of_hidden_trades_shows(tmp_path):
    def sent(trades):
        with open_table(tmp_path / str(trades)) as table:
            with patch("companion.table.starting.secrets.token_bytes", bytes):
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
