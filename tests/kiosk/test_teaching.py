"""The guided game, the help and the cards at the kiosk."""

import pytest

from companion.core import Roll, TableOptions
from companion.core.guide import Lesson
from companion.games.kabu.rules.actions import Done, Trade
from companion.storage.record import new_setup
from companion.table.commands import Claim, Start
from companion.table.telling import guide
from tests.helpers import LONG_NAMES, NAMES, answer, start
from tests.kiosk import tour_teaching
from tests.kiosk.driver import drive
from tests.kiosk.small_print import watch_print
from tests.kiosk.stops import assert_readable, assert_usable, on_every_screen
from tests.storage.test_editions import extreme


def showing(ui):
    ui.watch()
    lesson = ui.kiosk.timeline.moment
    return lesson.id if isinstance(lesson, Lesson) else None


def read_all(ui):
    seen = []
    while name := showing(ui):
        seen.append(name)
        ui.tap("lesson.next", after=1)
    return seen


@on_every_screen(("ja", (800, 480)), ("en", (480, 800)))
def test_every_teaching_screen_fits_with_five_long_names(table, tmp_path, monkeypatch, lang, size):
    with drive(table, tmp_path, lang, size) as ui:
        small_print = watch_print(ui, monkeypatch)
        for stop in tour_teaching.tour(ui, LONG_NAMES, 5):
            assert_usable(ui, stop)
            assert_readable(ui, stop)
            assert small_print == [], stop


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_the_smallest_and_the_largest_edition_are_taught(ui, table, game, large):
    table.do(Start(new_setup(game, NAMES, edition=extreme(game, large)), TableOptions(guided=True)))
    ui.tap("laid_out")
    assert "goal" in read_all(ui)
    ui.tap("help", "cards")
    for deck in guide.decks(ui.play, ui.kiosk.host.words):
        ui.tap(f"deck.{deck.id}")
        assert_usable(ui, deck.id)
    assert not ui.kiosk.notices.toast


def trade(ui, table, **options):
    """Up to the lessons that the first purchase brings."""
    start(table, "kabu", cards="app", guided=True, **options)
    ui.tap("laid_out")
    read_all(ui)
    ui.tap("face.12")
    assert read_all(ui) == ["trade"]
    answer(table, Trade(0, "power", 11))


def test_a_first_game_shows_the_layout_and_three_lessons_before_the_first_trade(ui, table):
    start(table, "kabu", guided=True)
    assert "Set up the table" in ui.text
    ui.tap("laid_out")
    assert read_all(ui) == ["goal", "prices"]
    ui.tap("face.12")
    assert read_all(ui) == ["trade"]


def test_only_the_first_game_is_guided(ui):
    ui.tap("new.kabu", "begin", "laid_out")
    assert read_all(ui)
    ui.tap("face.12", "menu", "start", "new.kabu", "begin")
    assert "face.5" in ui.keys and not showing(ui)


def test_a_lesson_leaves_what_it_describes_in_sight(ui, table):
    play = start(table, "kabu", cards="app", guided=True)
    ui.tap("laid_out", "lesson.next")
    assert showing(ui) == "prices"
    assert {f"chart.{stock.id}" for stock in play.edition.stocks} <= ui.keys.keys() and "¥60,000" in ui.text
    start(table, "eco", cards="app", guided=True)
    ui.tap("laid_out")
    ui.watch()
    ui.tap("lesson.next")
    assert showing(ui) == "prizes" and "to bid" in ui.text
    fund = [kind for kind in ui.play.edition.kinds_in_deck if kind.id in ui.play.view().fund]
    assert fund and all(kind.name.en in ui.text for kind in fund)
    ui.tap("lesson.next", after=1)
    assert showing(ui) == "bid" and "What was your bid?" in ui.text and "on a dial" in ui.text
    table.do(Claim(1, "a phone"))
    assert showing(ui) == "bid" and "dial" not in ui.text


def test_a_lesson_follows_the_moments_and_stays_until_the_next_move(ui, table):
    start(table, "kabu", cards="app", guided=True)
    ui.tap("laid_out")
    read_all(ui)
    ui.tap("face.5")
    assert ui.kiosk.timeline.moment and not isinstance(ui.kiosk.timeline.moment, Lesson)
    assert showing(ui) == "trade"
    ui.wait(100)
    assert showing(ui) == "trade"
    answer(table, Done(0))
    assert "trade" not in read_all(ui)
    ui.tap("undo")
    assert showing(ui) == "trade"


def test_a_quick_move_keeps_the_lessons_that_were_waiting_their_turn_and_their_numbers_follow(ui, table):
    trade(ui, table)
    assert showing(ui) == "payoff"
    answer(table, Trade(0, "power", 2))
    assert showing(ui) == "misorder" and "holds 13" in " ".join(ui.text.split())


def test_a_restart_shows_the_lessons_that_are_due(table, tmp_path):
    start(table, "kabu", cards="app", guided=True)
    answer(table, Roll(12))
    answer(table, Trade(0, "power", 11))
    with drive(table, tmp_path) as ui:
        assert read_all(ui) == ["payoff", "misorder"]


def test_a_hidden_trade_neither_ends_a_lesson_nor_brings_one(ui, table):
    trade(ui, table, hidden=True)
    assert not showing(ui)
    answer(table, Done(0))
    assert showing(ui) == "payoff"
    answer(table, Trade(1, "power", 11))
    assert read_all(ui) == ["payoff"]


def test_the_guide_is_switched_on_a_lesson_and_in_the_menu(ui, table):
    start(table, "kabu", cards="app", guided=True)
    ui.tap("laid_out", "lesson.off")
    assert not ui.play.table_options.guided and not showing(ui) and "face.1" in ui.keys
    ui.tap("face.12", "menu", "option.guided", "back")
    assert showing(ui) == "trade"
    ui.tap("menu", "option.guided", "back")
    assert not showing(ui)


def test_putting_the_last_lesson_away_lets_the_computer_move(ui, table):
    table.do(Start(new_setup("kabu", NAMES[:2]), TableOptions(guided=True), computers={0: "easy"}))
    ui.tap("laid_out", "lesson.next")
    assert guide.reading_time(table.snapshot) > 0
    read_all(ui)
    assert guide.reading_time(table.snapshot) == 0


def test_the_help_opens_at_the_step_and_shows_which_cards_are_out(ui, table):
    start(table, "kabu", cards="app")
    (drawn,) = set(ui.play.edition.event_ids) - set(answer(table, Roll(5)).view().deck)
    ui.tap("help")
    assert "Our ruling:" in ui.text and "¥1,000" in ui.text
    ui.tap("cards", f"show.event.{drawn}")
    assert "Already out" in ui.text and "31 of 32 to come" in ui.text
