from companion.core import Decision
from companion.table.commands import Claim
from tests.helpers import LONG_NAMES, answer, start
from tests.kiosk import tour_coach
from tests.kiosk.driver import drive
from tests.kiosk.stops import assert_readable, assert_usable, on_every_screen


@on_every_screen()
def test_every_page_fits_with_five_long_names(table, tmp_path, lang, size):
    with drive(table, tmp_path, lang, size) as ui:
        for stop in tour_coach.tour(ui, LONG_NAMES, 5):
            assert_usable(ui, stop)
            assert_readable(ui, stop)


def test_a_secret_hint_waits_for_its_player_and_goes_with_the_decision(ui, table):
    play = start(table, "eco", cards="app", hints=True)
    table.do(Claim(3, "phone"))
    ui.watch()
    ui.tap("coach")
    assert "look away" in ui.text and "Bid " not in ui.text
    assert {key for key in ui.keys if key.startswith("hint.")} == {"hint.0", "hint.1", "hint.2"}
    ui.tap("hint.1")
    tour_coach.thought(ui)
    assert "Bid " in ui.text
    answer(
        table, next(c.action for c in play.choices() if isinstance(c.action, Decision) and c.action.seat == 1)
    )
    assert "follow" not in ui.keys
