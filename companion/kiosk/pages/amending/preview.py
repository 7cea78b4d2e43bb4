"""What an amendment would change, and the later moves that it asks about. Nothing changes until Apply."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from companion.core import Action, Message, Refusal
from companion.kiosk.pages.amending.question import EarlierBoardPage, Question
from companion.kiosk.pages.amending.rows import Row, draw_rows, paged, player_row, text_row
from companion.kiosk.pages.secrets import publish, uncover
from companion.kiosk.render import theme
from companion.kiosk.render.painter import PRIMARY, Painter, Press, Span
from companion.kiosk.render.rect import Rect
from companion.kiosk.screen import Host, Screen, marked
from companion.play.amendment import differences, told_change, told_players
from companion.play.events import Players
from companion.play.steps import pass_for
from companion.table.amending.rework import Change, Rework
from companion.table.commands import Amend, Edit
from companion.text import Words


class PreviewPage(Screen):
    def __init__(self, host: Host, edit: Edit) -> None:
        super().__init__(host)
        self._edit, self._page = edit, 0
        self._begun = False  # everyone has been told, so questions may rest on hidden holdings
        self._fault: Message | None = None
        self._rework_with(())

    def _rework_with(self, answers: tuple[Action | None, ...]) -> None:
        command = Amend(self.play.revision, self._edit, answers)
        self._rework, self._command = Rework(self.host.snapshot, command), command

    def _catch_up(self) -> None:
        """Phones and computers play on meanwhile."""
        if self._command.revision != self.play.revision and not self._fault:
            try:
                self._rework_with(self._command.answers)
            except Refusal as refusal:
                self._fault = refusal.message

    @property
    def _has_question(self) -> bool:
        return self._rework.question is not None and (self._begun or not self.play.hidden)

    def opened(self) -> None:
        self._ask_next()

    def _ask_next(self) -> None:
        if self._has_question:
            self._ask(len(self._rework.answers))

    def _ask(self, number: int, shown: bool = False) -> None:
        """`shown`: the player has asked to see their private entry."""
        play, (head, seat, old, why) = self.play, self._rework.questions[number]
        details: tuple[Message, ...] = (Message("amend.new_prompt"),)
        key: tuple[str, Press] | None = None
        if old and play.hidden and seat is not None and not shown:
            details = (Message("amend.private.misfit", {"seat": seat}),)
            seated = play.people.index(self._rework.lineup.people[seat])
            key = ("show", partial(uncover, self.host, seated, partial(self._show, number)))
        elif old and why:
            details = (Message("amend.entered", {"what": old}), why)
            key = ("strike", partial(self._answer, number, None)) if pass_for(play.game, head, seat) else None
        title, answer = Message("amend.misfit" if old else "amend.ask"), partial(self._answer, number)
        self.host.open(
            EarlierBoardPage(
                self.host, Question(head, self._rework.lineup, seat, title, details, answer, key)
            )
        )

    def _show(self, number: int) -> None:
        self.host.back()
        self._ask(number, shown=True)

    def _answer(self, number: int, action: Action | None) -> None:
        self._rework_with((*self._rework.answers[:number], action))
        self.host.back()
        self._ask_next()

    def _apply(self) -> None:
        if self._rework.publishes:
            agreed = partial(self._send, replace(self._command, publish=True))
            publish(self.host, Message("secrets.amend_why"), Message("amend.key.apply"), agreed)
        else:
            self._send(self._command)

    def _send(self, command: Amend) -> None:
        old = self.play.head

        def applied() -> None:
            if any(move.unamended is old for move in self.play.head.back()):
                self.host.show_board()
            else:
                self._begun = True
                self._catch_up()
                self._ask_next()
                if not self._has_question and not self._rework.publishes:
                    self.host.say(Message("amend.not_yet"))

        self.host.send(command, applied)

    def draw(self, p: Painter, area: Rect) -> None:
        self._catch_up()
        w, (room, body) = self.w, self.page(p, area, self.w("amend.title"), spare=200 if p.portrait else 232)
        more, primary = room.cols(None, 132)
        p.box(body, theme.PANEL, 10)
        inner = body.inset(12, 6)
        pages = paged(list(self._rows(p, inner.w)), inner.h)
        self._page %= len(pages)
        draw_rows(p, inner, pages[self._page])
        if pages[1:]:
            turn = partial(setattr, self, "_page", self._page + 1)
            p.key(more, "more", "→", turn, f"{self._page + 1} / {len(pages)}")
        if self._has_question:
            p.key(primary, "answer", w("amend.key.answer"), self._ask_next, look=PRIMARY)
        else:
            p.key(primary, "apply", w("amend.key.apply"), None if self._fault else self._apply, look=PRIMARY)

    def _rows(self, p: Painter, width: float) -> Iterator[Row]:
        play, rework = self.play, self._rework
        w, row = Words(self.w.lang, rework.lineup.names), partial(text_row, p, width)
        if isinstance(self._edit, Players):
            what, later = told_players(self._edit, play.lineup, rework.lineup), rework.changes
        else:
            first, *later = rework.changes
            what = told_change(first.old, first.new)
        # Once it has begun, others may be at the screen.
        yield row([Span(w.say(play.veiled(what) if self._begun else what), theme.GOLD, bold=True)], 20)
        if self._fault:
            yield row([Span(w.say(self._fault), theme.GOLD)])
        elif rework.publishes:
            yield row([Span(w("secrets.amend_why"), theme.GOLD)], 20)
        elif play.hidden:  # even whether a later move still fits would tell something
            yield row([Span(w("amend.hidden"))])
        else:
            if later:
                yield row([Span(w("amend.later", count=len(later)), theme.MUTED)], 16)
                yield from (self._change(p, width, w, change) for change in later)
            if rework.shifts_cards:
                yield row([Span(w("amend.shifts_cards"), theme.MUTED)])
            if rework.question or rework.needs_card:
                yield row([Span(w("amend.needs_card" if rework.needs_card else "amend.unanswered"))])
            else:
                yield from self._differences(p, width, w, what)

    def _change(self, p: Painter, width: float, w: Words, change: Change) -> Row:
        lines = [Span(w.say(told_change(change.old, change.new)), bold=True)]
        lines += [Span(w.say(change.why), theme.GOLD)] if change.why else []
        if (number := change.question) is None:
            return text_row(p, width, lines)
        return text_row(
            p, width, lines, key=(f"change.{number}", w("amend.key.change"), partial(self._ask, number))
        )

    def _differences(self, p: Painter, width: float, w: Words, what: Message) -> Iterator[Row]:
        play, head, lineup = self.play, self._rework.head, self._rework.lineup
        found = differences(play.game, what, play.head, head, lineup.seats_in(play.lineup))
        marks = play.seated(lineup).marks
        for seat, mark in enumerate(marks):
            spans = [
                Span(w.say(each.text), self.tint(each.gain)) for each in found.effects if each.seat == seat
            ]
            who = marked(theme.MARKS[mark], w.player(seat))
            yield player_row(p, width, who, spans or [Span(w("amend.unchanged"), theme.MUTED)])
        if head.prompt.stage != play.head.prompt.stage:
            due = w(f"{play.game.name}.due.{head.prompt.kind}") if head.prompt.kind != "over" else None
            yield text_row(
                p, width, [Span(w("amend.goes_on", due=due) if due else w("game.over"), theme.GOLD)]
            )
        for detail in found.details:
            yield text_row(p, width, [Span(w.say(detail))], 20)
