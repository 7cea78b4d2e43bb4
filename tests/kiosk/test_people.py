"""Tonight, the people's pages, picking people at set-up, and the turn timer."""

from companion.core import End
from companion.table.commands import SetMark
from tests.helpers import LONG_NAMES, answer, start
from tests.kiosk import tour_people
from tests.kiosk.driver import drive
from tests.kiosk.modes import in_mode
from tests.kiosk.stops import assert_large, assert_readable, assert_usable, on_every_screen
from tests.table.test_people import id_of, into_round, names
from tests.table.test_tonight import bidding


@on_every_screen()
def test_every_page_fits_with_five_long_names(table, tmp_path, lang, size):
    with drive(table, tmp_path, lang, size) as ui:
        for stop in tour_people.tour(ui, LONG_NAMES):
            assert_usable(ui, stop)
            assert_readable(ui, stop)
            if stop.startswith("thinking"):
                with in_mode(ui, "large"):
                    assert ui.text.count(ui.kiosk.host.words("thinking.caption")) == 5


def test_the_champion_is_crowned_given_a_reading_from_romaji_and_removed(ui, table):
    start(table, "eco", 3)
    into_round(table, 2)
    ui.watch()
    answer(table, End())
    assert "tonight" not in ui.keys  # it would give the final count away
    ui.watch()
    ui.tap("tonight")
    assert "Tonight's champion\nBen" in ui.text
    assert_large(ui, "tonight", "Ben", "3 pts")
    ui.tap("person.Ben", "edit", "reading", "kana")
    assert table.snapshot.reading("Ben") == "べん"
    ui.tap("reading", "letter.b", "letter.e", "letter.n", "letter.j", "letter.i", "kana")
    assert table.snapshot.reading("Ben") == "べんじ"
    ui.tap("remove", "really")
    assert names(table) == ["Aki", "Chie"] and "Tonight's champion\nChie" in ui.text


def test_a_person_who_is_picked_at_set_up_brings_their_colour(ui, table):
    start(table, "eco", 3, names=("Zoe", "Ben", "Chie"))
    table.do(SetMark(id_of(table, "Zoe"), 0))
    start(table, "eco", 3)
    ui.tap("menu", "start", "new.eco", "name.2", "name.Zoe", "begin")
    assert (ui.play.setup.players[2], ui.play.marks[2]) == ("Zoe", 0)


def test_the_timer_counts_down_on_the_board_and_paints_nothing_when_off(ui, table, monkeypatch):
    now = [1000]
    monkeypatch.setattr("companion.table.timer.tick", lambda: now[0])
    monkeypatch.setattr("companion.table.transaction.tick", lambda: now[0])
    bidding(table)
    ui.watch()
    painted, now[0] = ui.kiosk.painter, 1010
    assert "timer" not in ui.keys and ui.kiosk.painter is painted
    ui.tap("menu", "timer.30s", "back")
    now[0] += 12
    assert "0:18" in ui.text
    ui.tap("timer")
    now[0] += 100
    assert "0:18\nResume" in ui.text
    ui.tap("timer")
    now[0] += 100
    assert "Time's up" in ui.text and ui.play.head.prompt.kind == "bid"
