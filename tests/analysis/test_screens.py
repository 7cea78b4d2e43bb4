import urllib.error
import urllib.request

import pytest
from playwright.sync_api import expect

from companion.analysis.display import position
from companion.storage.record import Record
from companion.table.commands import Undo
from tests.analysis.helpers import InstantAnalyses, analyse, load, played
from tests.helpers import LONG_NAMES, answer, start, wait_for
from tests.kiosk import tour_analysis
from tests.kiosk.driver import drive
from tests.kiosk.stops import assert_readable, assert_usable, on_every_screen
from tests.phone.helpers import phone, press, served


@on_every_screen()
@pytest.mark.slow
def test_every_page_fits_with_five_long_names(table, tmp_path, lang, size):
    with drive(table, tmp_path, lang, size) as ui:
        for stop in tour_analysis.tour(ui, LONG_NAMES):
            assert_usable(ui, stop)
            assert_readable(ui, stop)


def ended(table, game):
    setup, actions = played(game)
    load(table, Record(setup, actions[:-1]))
    return answer(table, actions[-1])


def test_a_turning_point_shows_its_table_until_the_end_is_undone(ui):
    ui.kiosk.services.analyses = InstantAnalyses()
    play = ended(ui.table, "eco")
    ui.wait(60)
    ui.watch()
    ui.tap("analysis")
    assert_usable(ui, "chart")
    point = analyse(play.record).turning_points[0]
    ui.tap("point.1")
    assert ui.kiosk.host.words("analysis.swing.full", point=point) in ui.text.replace("\n", " ")
    then = position(play, point.at).head
    assert then.count == point.at
    assert {str(player.money) for player in then.state.players} <= set(ui.text.split())
    ui.table.do(Undo(play.revision))
    ui.wait(1)
    ui.wait(1)
    assert not ui.kiosk.pages


def test_a_stored_game_has_its_analysis_under_its_own_names(ui):
    ui.kiosk.services.analyses = InstantAnalyses()
    ended(ui.table, "eco")
    start(ui.table, "kabu", names="WXYZ")
    ui.wait(60)
    ui.tap("menu", "start", "past_games", "game.1", "analysis")
    wait_for(lambda: "review.1" in ui.keys)
    ui.tap("review.1", "line.1")
    assert "Ben: Costliest decision" in ui.text


def test_nothing_is_sent_before_the_end_or_without_the_key(table):
    def status(url):
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as answer:
                return answer.status
        except urllib.error.HTTPError as error:
            with error:
                return error.code

    setup, actions = played("eco")
    load(table, Record(setup, actions[:-1]))
    with served(table, analyses=InstantAnalyses()) as site:
        urls = [site.url("127.0.0.1", path) for path in ("analysis", "analysis/0", "analysis/81")]
        assert [*map(status, urls)] == [404, 404, 404]
        answer(table, actions[-1])
        assert [*map(status, urls)] == [200, 200, 404]
        assert status(f"{urls[0]}x") == 403


def test_a_phone_shows_progress_and_then_its_players_review(table, browser):
    analyses, play = InstantAnalyses(), ended(table, "kabu")
    analyses.status, point = 0.5, analyse(play.record).turning_points[0]
    with served(table, analyses=analyses) as site, phone(browser, site.url(), seat=1) as page:
        press(page, "Analysis")
        expect(page.locator("progress")).to_have_attribute("value", "0.5")
        analyses.status = None
        press(page, "①")
        left = play.edition.finish - position(play, point.at).head.state.position
        expect(page.locator(".then > b")).to_contain_text(str(left))
        expect(page.locator(".reviewed .chosen")).to_contain_text("Ben")
        expect(page.get_by_role("button", name="Costliest decision")).to_contain_text("Better: ")
