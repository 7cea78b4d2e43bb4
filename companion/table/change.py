"""Works out what one command does, inside the Table's transaction."""

import secrets
import time

from msgspec.structs import replace

from companion.autoplay import dealer
from companion.autoplay.bots import Strength
from companion.games.base import Action, Message, Refusal, Roll, Setup, check_seat, clockwise
from companion.records.record import check_name
from companion.table import commands
from companion.table.events import Event, Opened, Played, Redone, Renamed, Rested, Seated, Style, Styled
from companion.table.journal import Journal
from companion.table.play import Play
from companion.table.seating import Seating, same_players
from companion.table.snapshot import Snapshot
from companion.table.stored import Stored


class Change:
    def __init__(self, journal: Journal, snapshot: Snapshot) -> None:
        self._journal = journal
        self._before = snapshot
        self._events: list[Event] = []
        self.now = snapshot

    def run(self, command: commands.Command) -> None:
        seating, computer = self.now.seating, command.source == commands.COMPUTER
        match command:
            case commands.Answer(prompt, actions):
                self._check_prompt(prompt)
                self._add(Played(actions, command.source, automatic=computer))
            case commands.Chance(prompt, seat):
                self._check_prompt(prompt)
                if seat is not None and not (self.now.roll_due and seat in self._play.head.prompt.seats):
                    raise Refusal("table.not_your_roll")
                self._add(Played((self._chance(),), command.source, by_app=True, automatic=computer))
            case commands.Rest(prompt, seat, resting):
                self._check_prompt(prompt)
                check_seat(seat, len(self._play.setup.players))
                self._add(Rested(seat, resting))
                if resting and (action := self._play.pass_for(seat)):
                    self._add(Played((action,), command.source))
            case commands.Undo(revision):
                if revision not in (None, self._play.revision):
                    raise Refusal("table.stale")
                if not (undo := self.now.undo):
                    raise Refusal("table.no_undo")
                self._add(undo.event)
            case commands.Redo():
                if not self._play.redo:
                    raise Refusal("table.no_redo")
                self._add(Redone())
            case commands.Restyle(style):
                self._add(Styled(style))
            case commands.Rename(seat, name):
                check_seat(seat, len(self._play.setup.players))
                check_name(name)
                self._add(Renamed(seat, name))
            case commands.Start(setup, style, actions, computers):
                self._start(setup, style or self.now.last_style(setup.game), computers)
                for action in actions:
                    self._add(Played((action,), "record"))
            case commands.Rematch():
                self._rematch()
            case commands.Reopen(game):
                self._open(self._mended(game)[0])
            case commands.Claim(seat, token):
                check_seat(seat, len(self._play.setup.players))
                self._seat(seating.claimed(seat, token))
                if seat in self._play.computers and self.now.seating.seat_of(token) == seat:
                    self._add(Seated(seat, None))
            case commands.Seat(seat, strength):
                self._hand_over(seat, strength)
            case commands.Delete(game):
                if game == self._play.id:
                    raise Refusal("table.delete_current")
                self._journal.delete(game)
                self.now = replace(
                    self.now, stored=tuple(each for each in self.now.stored if each.id != game)
                )
            case commands.Admit(seat, token, allow):
                self._seat(seating.answered(seat, token, allow))
            case commands.Free(seat):
                self._seat(seating.freed(seat))
            case commands.RenewKey():
                self._seat(replace(seating, key=Seating.new_key(), asking={}))

    def resume(self, game: int) -> None:
        """At the start. Phones keep their seats, and their prompt unless the game had to be cut back."""
        opening = self.now.notice
        play, cut = self._mended(game)
        self.now = replace(self.now, play=play)
        if cut:
            self._add(Opened())
        if cut and opening:
            both = Message("storage.both", {"first": opening, "second": self.now.notice})
            self.now = replace(self.now, notice=both)

    def finish(self, command_id: str | None) -> Snapshot:
        """Play what needs no person, and write everything."""
        while self.now.play and (action := self._automatic()):
            self._add(Played((action,), commands.APP, by_app=True, automatic=True))
        if self._events:
            self._journal.add_events(self._play.id, self._events, command_id)
            # Moves in the midst of a game, which are nearly all commands, change nothing in its summary.
            ends = self._play.over or (self._before.play and self._before.play.over)
            if ends or not self._before.play or not all(isinstance(event, Played) for event in self._events):
                self._summarise()
        if self.now.seating != self._before.seating:
            self._journal.set_seating(self.now.seating)
        return self.now

    @property
    def _play(self) -> Play:
        if not self.now.play:
            raise Refusal("table.no_game")
        return self.now.play

    def _check_prompt(self, prompt: str) -> None:
        if prompt != self._play.prompt_id:
            raise Refusal("table.stale")

    def _add(self, event: Event) -> None:
        self.now = replace(self.now, play=self._play.after(event))
        self._events.append(event)
        if isinstance(event, Played) and event.source != "record" and isinstance(event.actions[0], Roll):
            self.now = replace(self.now, rolled_at=time.monotonic())

    def _automatic(self) -> Action | None:
        if self.now.is_automatic(self._play.head.prompt):
            return self._chance()
        return next(filter(None, map(self._play.pass_for, self._play.resting)), None)

    def _chance(self) -> Action:
        head, seed = self._play.head, self._journal.seed(self._play.id)
        if head.prompt.draw:
            return self._play.game.drawn(head.prompt.draw.deck, dealer.deal(seed, head.prompt.draw))
        if head.prompt.kind == "roll":
            return Roll(dealer.roll(seed, head.rolls))
        raise Refusal("table.no_chance")

    def _summarise(self) -> None:
        play, stored = self._play, self.now.stored
        old = next((each for each in stored if each.id == play.id), None)
        new = Stored.of(play, old.started if old else int(time.time()))
        if new != old:
            self._journal.set_summary(new)
            stored = tuple(new if each is old else each for each in stored) if old else (new, *stored)
            self.now = replace(self.now, stored=stored)

    def _hand_over(self, seat: int, strength: Strength | None) -> None:
        check_seat(seat, len(self._play.setup.players))
        if strength and not getattr(self._play.setup.options, "track_cards", True):
            raise Refusal("table.computer_needs_cards")
        self._add(Seated(seat, strength))
        if strength:
            self._seat(self.now.seating.freed(seat))

    def _start(self, setup: Setup, style: Style, computers: dict[int, Strength]) -> None:
        self._open(Play.begin(self._journal.add_game(setup, secrets.token_bytes(32)), setup))
        self._add(Styled(style))
        for seat, strength in computers.items():
            self._hand_over(seat, strength)

    def _rematch(self) -> None:
        """The next player starts. Phones, computers and marks stay with their players."""
        last, seating = self._play, self.now.seating
        seats = clockwise(1, len(last.setup.players))
        setup = replace(last.setup, players=tuple(last.setup.players[seat] for seat in seats))
        computers = {new: last.computers[old] for new, old in enumerate(seats) if old in last.computers}
        self._start(setup, replace(last.style, first_mark=last.marks[1]), computers)
        self._seat(seating.moved(seats))

    def _mended(self, game: int) -> tuple[Play, bool]:
        """A stored game at its last good action, and whether that meant cutting it back."""
        play, bad = self._journal.replay(game)
        if bad is None:
            return play, False
        self._journal.cut(game, bad)
        self.now = replace(self.now, notice=Message("storage.cut_back", {"count": len(play.record.actions)}))
        return self._journal.replay(game).play, True

    def _open(self, play: Play) -> None:
        last = self.now.play
        self._seat(
            self.now.seating.moved(same_players(last.setup.players if last else (), play.setup.players))
        )
        self.now = replace(self.now, play=play)
        self._add(Opened())

    def _seat(self, seating: Seating) -> None:
        self.now = replace(self.now, seating=seating)
