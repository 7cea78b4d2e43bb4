"""Practice, hints and the computers' reasons."""

from itertools import count
from random import Random

from companion.autoplay import bots
from companion.play.events import COMPUTER
from companion.table.coach import reasons
from companion.table.commands import Answer, Chance, Seat
from tests.helpers import start, wait_for


def computers_move(table, seed=0):
    """Until a person must decide."""
    while not (play := table.snapshot.play).over:
        prompt = play.head.prompt
        seat = next((seat for seat in prompt.seats if seat in play.computers), None)
        if prompt.kind == "roll":
            table.do(Chance(play.prompt_id))
        elif seat is None:
            break
        else:
            seen = bots.observe(play.setup, play.head.state, seat, play.hidden)
            action = bots.decide(play.computers[seat], seen, Random(seed))
            table.do(Answer(play.prompt_id, (action,), source=COMPUTER))
    return play


def thought(ui):
    wait_for(lambda: ui.kiosk.host.words("coach.thinking") not in ui.text, seconds=60)


def await_own_move(ui):
    computers_move(ui.table)
    ui.watch()
    while "lesson.next" in ui.keys:
        ui.tap("lesson.next")
        ui.watch()


def practice(ui, game):
    for move in count():
        if move > 1 and len(reasons.moves(ui.play)) > 4:
            break
        await_own_move(ui)
        if not move:
            yield f"practice-{game}"
        ui.tap(*(["coach"] if "coach" in ui.keys else ["help", "coach"]))
        thought(ui)
        if move < 2:
            yield f"hint-{game}"
        ui.tap("follow")
    await_own_move(ui)
    ui.tap("help", "coach", "why")
    for _ in range(2):
        thought(ui)
        yield f"why-{game}"
        ui.tap("earlier")
    ui.tap("back", "back")


def tour(ui, names, seats):
    yield "start-practise"
    ui.tap("practise.eco")
    yield from practice(ui, "eco")
    ui.tap("menu", "start", "practise.kabu")
    yield from practice(ui, "kabu")
    start(ui.table, "eco", seats, names=names, cards="app")
    ui.table.do(Seat(1, "hard"))
    ui.watch()
    ui.tap("help", "coach", "hint")
    yield "hints-off"
    ui.tap("option.hints")
    yield "hints-who"
    ui.tap("hint.0")
    thought(ui)
    yield "hint-among-people"
    ui.tap("follow", "menu", "players")
    yield "players-with-a-computer"
    ui.tap("back", "start", "practise.eco")
    yield "practise-sets-aside"
    ui.tap("back", "new.eco", "seats.5", "player.2", "player.3", "player.4", "player.0")
    yield "setup-with-computers"
