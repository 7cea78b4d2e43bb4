"""The mat's screens. The camera is never started: each stop sets what it would report."""

from functools import cache

from companion.camera.mat import pictures as mat_pictures
from companion.camera.status import MatQuestion, MatStatus
from companion.core import Message, Roll
from companion.games.eco.rules.actions import Bid, Fund, Offer
from companion.games.eco.rules.bonds import DRAFT_11
from companion.text import catalogue
from tests.camera.render import Die, Scene
from tests.helpers import answer, start

CARDS = (("bond.loan", True), ("bond.trend", True), ("card.4", True), ("card.6", False))
DIALS = ((0, (12,)), (1, (4, 5)), (2, (0,)), (3, (7,)), (4, (99,)))


def said(group, **values):
    return {key: Message(key, values) for key in catalogue() if key.startswith(f"mat.{group}.")}


@cache
def live():
    from companion.camera.mat.reader import PieceReader
    from tests.camera.printed import printed
    from tests.camera.table_top import picture, tray

    kit = printed("eco")
    things = [*kit.in_place("fund", "loan", "trend"), *kit.in_place("offer", 4), *kit.in_dials({0: 12, 2: 0})]
    frame = picture("eco", *things, tray(Scene((Die(5),)), kit.part.mat.tray.centre))
    seen = PieceReader(kit.part, kit.edition).read(frame)
    return mat_pictures.preview(frame, seen, kit.part.mat, hide_dials=False)


def tour(ui, names, seats):
    mat = ui.kiosk.services.camera.mat

    def report(**status):
        mat.status = MatStatus(working=True, prompt=ui.play.prompt_id, **status)

    start(ui.table, "eco", seats, names=names)
    ui.tap("menu", "device", "dice", "source.camera", "page")
    yield "camera"
    ui.tap("mat")
    yield "mat-off"
    mat.choose("evening.avi")
    yield "mat-from-settings"
    mat.choose("usb")
    mat.picture = live()
    for key, flaw in said("flaw").items():
        report(fault=flaw)
        yield key
    ui.kiosk.services.camera.choose("usb")
    report(cards=CARDS, dials=DIALS[:seats])
    yield "mat-ready"
    ui.tap("back", "back", "back", "back")

    refund, trend = (DRAFT_11[kind].name for kind in ("refund", "trend"))
    values = {"cards": [refund, trend], "card": refund, "more": 1}
    hints = said("hint", count=3, **values) | said("problem", count=1, seat=seats - 1, **values)
    of_dials = [key for key in hints if key.endswith(("dials", "between", "too_high"))]
    for key in [key for key in hints if key not in of_dials]:
        report(hint=hints[key])
        yield key
    report(question=MatQuestion(hints["mat.problem.too_few"], picture="bond.refund"))
    yield "mat-too-few"
    answer(ui.table, Fund(("loan", "trend", "loan")), Offer((2, 6)))
    for key in of_dials:
        report(hint=hints[key])
        yield key
    for amounts in ((4, 5), (0, 9, 10, 19)):
        answers = tuple((amount, Bid(seats - 1, amount)) for amount in amounts)
        report(question=MatQuestion(hints["mat.problem.between"], seats - 1, answers=answers))
        yield f"mat-dial-{len(amounts)}"

    start(ui.table, "kabu", seats, names=names)
    answer(ui.table, Roll(5))
    ui.wait(6)  # until the notice about the last game has gone
    report(hint=Message("mat.hint.lay", {"count": 1}))
    yield "mat-kabu"
    report(question=MatQuestion(Message("mat.problem.drawn", {"card": 17}), picture="event.17"))
    yield "mat-drawn"
