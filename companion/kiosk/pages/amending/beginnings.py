"""The ways into an amendment: a wrong entry, a forgotten one, or the wrong start player."""

from functools import partial

from companion.core import Action, Message, clockwise
from companion.kiosk.pages.amending.preview import PreviewPage
from companion.kiosk.pages.amending.question import EarlierBoardPage, Question
from companion.kiosk.pages.choice import Choice, ChoicePage
from companion.kiosk.pages.secrets import uncover
from companion.kiosk.render.painter import Span
from companion.kiosk.screen import Screen
from companion.play import steps
from companion.play.events import Players
from companion.play.steps import Step
from companion.table.commands import Edit, Insert, Replace, Strike


def amend_entry(screen: Screen, step: Step) -> None:
    host, play, strike = screen.host, screen.play, partial(_preview, screen, Strike(step.at))
    if steps.is_unprompted(step.action):  # a correction has no prompt to answer again
        strike()
        return

    def answer(action: Action) -> None:
        nothing = action == steps.pass_for(play.game, step.before, step.seat)
        _preview(screen, Strike(step.at) if nothing else Replace(step.at, action))

    entered = Message("amend.entered", {"what": step.after.headlines[0]})
    key = ("strike_turn" if step.opens else "strike", strike) if steps.can_strike(play.game, step) else None
    question = Question(step.before, play.lineup, step.seat, Message("amend.ask"), (entered,), answer, key)
    host.open(EarlierBoardPage(host, question))


def amend_start(screen: Screen) -> None:
    play, w = screen.play, screen.w
    choices = []
    for seat, mark in enumerate(play.marks):
        press = partial(_preview, screen, Players(clockwise(seat, len(play.marks)), mark)) if seat else None
        sub = "" if seat else w("amend.start.entered")
        choices.append(Choice(f"start.{seat}", screen.seat(seat), press, sub))
    screen.host.open(ChoicePage(screen.host, w("amend.start.title"), w("amend.start.hint"), choices))


def amend_forgotten(screen: Screen) -> None:
    """Where holdings are hidden, this is also the way to a player's own entries."""
    w, kind = screen.w, "private" if screen.play.hidden else "forgotten"
    choices = [
        Choice(f"seat.{seat}", screen.seat(seat), partial(_choose_turn, screen, seat))
        for seat in range(len(screen.play.people))
    ]
    screen.host.open(ChoicePage(screen.host, w(f"amend.{kind}.title"), w(f"amend.{kind}.hint"), choices))


def _choose_turn(screen: Screen, seat: int, shown: bool = False) -> None:
    host, play, w = screen.host, screen.play, screen.w
    found = [*steps.passes(play, seat)]
    if shown:
        found += [
            step for step in steps.amendable(play, play.head, seat) if step.after.headlines[0].owner == seat
        ]
    choices = [_turn_key(screen, step) for step in sorted(found, key=lambda step: -step.at)]
    if play.hidden and not shown:
        show = partial(uncover, host, seat, partial(_choose_turn, screen, seat, True))
        choices.insert(0, Choice("show", w("amend.key.show"), show, w("amend.private.look_away")))
    hint = w("amend.forgotten.when" if found else "amend.forgotten.none", seat=seat)
    title = w("amend.private.title" if play.hidden else "amend.forgotten.title")
    host.open(ChoicePage(host, title, w("amend.private.shown", seat=seat) if shown else hint, choices))


def _turn_key(screen: Screen, step: Step) -> Choice:
    game, w = screen.play.game, screen.w
    turn = w(f"{game.name}.period", period=step.before.prompt.period, seat=game.turn(step.before.state))
    if steps.is_pass(game, step):
        add = partial(_add, screen, step)
        return Choice(
            f"turn.{step.before.prompt.period}",
            [Span(w("amend.forgotten.add", turn=turn), gives_way=True)],
            add,
        )
    return Choice(
        f"entry.{step.at}",
        [Span(w.say(step.after.headlines[0]), gives_way=True)],
        partial(amend_entry, screen, step),
        turn,
    )


def _add(screen: Screen, step: Step) -> None:
    title, details = Message("amend.forgotten.ask"), (Message("amend.forgotten.then"),)

    def answer(action: Action) -> None:
        _preview(screen, Insert(step.at, action))

    screen.host.open(
        EarlierBoardPage(
            screen.host, Question(step.before, screen.play.lineup, step.seat, title, details, answer)
        )
    )


def _preview(screen: Screen, edit: Edit) -> None:
    """A Refusal leaves the player where they are, to answer again."""
    screen.host.open(PreviewPage(screen.host, edit))
