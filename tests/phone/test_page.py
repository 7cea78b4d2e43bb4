"""The page in real Chromium, on a host name that is not a secure context."""

import random
import re
import tomllib

import pytest
from playwright.sync_api import expect

from companion.core import End, Roll
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Trade
from companion.storage import editions, record
from companion.table.commands import Rematch, RenewKey, Start, Undo
from tests.helpers import EXAMPLES, LONG_NAMES, NAMES, answer, open_table, play_on, start, wait_for
from tests.phone.helpers import phone, press, served

expect.set_options(timeout=15_000)


@pytest.fixture
def site(table):
    with served(table) as site:
        yield site


def test_a_name_in_any_script_stays_text_and_the_language_switches(browser, site):
    name = "<img src=x onerror=alert(1)>김철수🎲"
    start(site.table, "eco")
    with phone(browser, site.url(), locale="ja-JP") as page:
        page.get_by_label("あなたの名前").fill(name)
        press(page, "Ben")
        expect(page.locator("header h1")).to_have_text(f"★ {name}")
        assert (site.table.snapshot.play.setup.players[1], page.locator("img[onerror]").count()) == (name, 0)
        press(page, "English")
        page.reload()
        expect(page.locator("header")).to_contain_text("Round 1 of 8")
        expect(page.locator("html")).to_have_attribute("lang", "en")


def test_a_phone_keeps_its_seat_through_a_reload_a_restart_and_a_rematch(browser, tmp_path):
    with phone(browser, "about:blank") as page:
        with open_table(tmp_path) as table, served(table) as site:
            start(table, "kabu")
            answer(table, Roll(12))
            page.goto(site.url())
            press(page, "Aki")
            expect(page.locator("header h1")).to_contain_text("Aki")
            page.reload()
            press(page, "Aoba Rail")
        expect(page.locator(".banner")).to_contain_text("Connection lost")
        page.get_by_role("button", name="Buy 1").tap()  # it waits for the link
        with open_table(tmp_path) as table, served(table, port=site.port):
            expect(page.locator(".big").first).to_have_text("¥56,000")
            expect(page.locator("header")).to_contain_text("live")
            table.do(Rematch())
            expect(page.locator("#page")).to_have_attribute("data-prompt", table.snapshot.play.prompt_id)
            assert table.snapshot.play.setup.players[3] == "Aki"
            expect(page.locator("h1 .mark0")).to_have_text("● Aki")


def test_a_socket_that_dies_without_a_word_is_noticed(browser, site):
    start(site.table, "kabu")
    with phone(browser, "about:blank") as page:
        page.clock.install()
        # As on a sleeping iPhone: the first socket goes deaf, with no close event.
        page.add_init_script(
            "window.WebSocket = class extends WebSocket { constructor(u) { super(u); window.last = this } }"
        )
        page.goto(site.url())
        press(page, "Aki")
        for cash, wake in ((1, "document.dispatchEvent(new Event('visibilitychange'))"), (2, None)):
            expect(page.locator("nav")).to_be_visible()
            page.evaluate("last.onmessage = last.onclose = null")
            answer(site.table, Correct("cash", cash, 0))
            page.evaluate(wake) if wake else page.clock.run_for(13_000)
            expect(page.locator(".big").first).to_have_text(f"¥{cash}")


def test_phones_follow_an_undo_a_loaded_game_and_a_new_game_and_a_notice_shows_once(browser, site):
    table = site.table
    start(table, "kabu")
    answer(table, Roll(12))
    with phone(browser, site.url(), seat=0) as page:
        answer(table, Trade(0, "rail", 2))
        expect(page.locator(".big").first).to_have_text("¥53,000")
        table.do(Undo())
        expect(page.locator(".big").first).to_have_text("¥60,000")
        expect(page.locator("#notice")).to_have_text("Undone: Aki buys 2 Aoba Rail at ¥3,000")
        page.evaluate("document.getElementById('notice').replaceChildren()")
        for reconnect in (lambda: page.evaluate("dispatchEvent(new Event('online'))"), page.reload):
            reconnect()
            expect(page.locator("header")).to_contain_text("live")
            assert page.locator("#notice").text_content() == ""
        setup, actions = record.read(EXAMPLES / "eco-last-place-takes-loan.json")
        table.do(Start(setup, actions=[action for action, _ in record.replay(setup, actions) if action]))
        expect(page.locator(".big")).to_have_text(["13", "10", "0", "10"])
        start(table, "kabu", names=("Wu", "Xi", "Yu", "Zed"))
        expect(page.get_by_text("Which seat is yours?")).to_be_visible()
        table.do(RenewKey())
        expect(page.locator(".banner")).to_contain_text("Scan the QR code")


def test_a_bid_can_be_changed_and_typing_survives_the_others_bids(browser, site):
    start(site.table, "eco", cards="app")
    with phone(browser, site.url(), seat=1) as page:
        field = page.get_by_role("textbox", name="Your bid")
        field.fill("７")
        answer(site.table, Bid(0, 2))
        expect(page.locator("table")).to_contain_text("sealed")
        expect(field).to_be_focused()
        press(page, "Seal 7")
        expect(page.locator("footer")).to_contain_text("Sealed")
        expect(page.locator("footer input")).to_have_count(0)
        expect(page.locator("footer")).not_to_contain_text("7")
        press(page, "See or change")
        press(page, "One less")
        press(page, "Change to 6")
        wait_for(lambda: site.table.snapshot.play.head.state.bids[1] == Bid(1, 6))
        press(page, "Ledger")
        expect(page.locator("main")).to_contain_text("money +11 → 11starting money")


def test_each_round_or_turn_heads_its_own_lines_in_the_ledger(browser, site):
    start(site.table, "eco", cards="app")
    answer(site.table, *(Bid(seat, 4 - seat) for seat in range(4)))
    with phone(browser, site.url(), seat=0) as page:
        press(page, "Ledger")
        lines = page.locator("main > :is(h2, p)")
        expect(lines.first).to_have_text("Round 1: Aki starts")
        expect(page.locator("main")).to_contain_text(re.compile("−4 → 6.*Start of the game.*starting money$"))
        expect(page.locator("#page").get_by_text("Round 1: Aki starts")).to_have_count(1)
        start(site.table, "kabu", options={"trade_together": True})
        for stock in ("rail", "motors"):
            answer(site.table, Roll(12), Trade(0, stock, 1), *map(Done, range(4)))
        page.locator(".stock").first.wait_for()  # a new game opens on the Game tab
        press(page, "Ledger")
        expect(page.locator("main h2")).to_have_text(["Turn 2: Ben", "Turn 1: Aki", "Start of the game"])
        expect(lines.nth(1)).to_contain_text("fee on Kabuto Motors")


def test_a_double_tap_buys_once_and_a_trade_can_be_taken_back(browser, site):
    start(site.table, "kabu")
    answer(site.table, Roll(12))
    with phone(browser, site.url(), seat=0) as page:
        press(page, "Aoba Rail")
        press(page, "Max 19")
        expect(page.get_by_role("button", name="Buy 19 leaves ¥2,000")).to_be_enabled()
        page.get_by_role("textbox", name="Shares").fill("2")  # few enough to afford twice
        page.get_by_role("button", name="Buy 2").evaluate("key => { key.click(); key.click() }")
        expect(page.locator("footer")).to_contain_text("Bought 2 Aoba Rail")
        press(page, "Take back")
        press(page, "Pass until my turn")
        expect(page.locator("footer")).to_contain_text("Passing until your turn")
    assert [action.kind for action in site.table.snapshot.play.record.actions] == [
        "roll",
        "trade",
        "take_back",
        "done",
    ]


def test_nothing_is_sealed_until_an_amount_is_chosen_and_0_is_one_tap(browser, site):
    start(site.table, "eco", cards="app")
    with phone(browser, site.url(), seat=1) as page:
        expect(page.get_by_role("button", name="One more")).to_be_enabled()
        expect(page.get_by_role("button", name="Pick a bid")).to_be_disabled()
        press(page, "0")
        press(page, "Seal 0")
        wait_for(lambda: site.table.snapshot.play.head.state.bids == {1: Bid(1, 0)})


def test_keys_rest_when_they_change_by_a_tap_or_by_themselves(browser, site):
    def ignores_a_tap(name):
        wait_for(lambda: page.evaluate("Boolean(settled)"))
        key = page.get_by_role("button", name=name)
        key.tap(force=True)
        page.evaluate("settled(); settled = null")
        assert key.is_enabled()  # an order would have made it rest again

    start(site.table, "kabu")
    with phone(browser, site.url(), seat=1) as page:
        expect(page.get_by_role("button", name="Pass until")).to_be_enabled()
        page.evaluate("settleMs = 1e6; settled = null")
        answer(site.table, Roll(12))
        expect(page.locator("main")).to_contain_text("Aki rolls")
        assert page.get_by_role("button", name="Pass until").is_enabled()  # it means what it did
        answer(site.table, Done(0))
        ignores_a_tap("Done trading")
        press(page, "Aoba Rail")
        press(page, "Buy 1")
        ignores_a_tap("Done trading")  # it has taken the place of Buy
    assert site.table.snapshot.play.record.actions == [Roll(12), Done(0), Trade(1, "rail", 1)]


def test_cash_a_bought_row_and_each_new_story_are_in_sight(browser, site):
    start(site.table, "kabu", options={"trade_together": True})
    answer(site.table, Roll(12))
    with phone(browser, site.url(), seat=0, height=640) as page:
        row = page.locator("button.stock", has_text="Akatsuki Space")
        row.tap()
        top = row.bounding_box()["y"]
        answer(site.table, Trade(1, "rail", 1))
        press(page, "Buy 1")
        expect(row).to_contain_text("1 × ¥")
        assert row.bounding_box()["y"] == pytest.approx(top, abs=1)  # a page scrolls by whole pixels
        expect(page.locator(".big").first).to_be_in_viewport(ratio=1)
        expect(page.locator(".feed:not(.lessons)")).not_to_be_in_viewport()
        press(page, "Done trading")
        expect(page.locator("footer")).to_contain_text("Waiting for")
        answer(site.table, *map(Done, range(1, 4)), Roll(5), DrawEvent(32))
        expect(page.locator(".feed:not(.lessons)")).to_contain_text("Fat Finger")
        expect(page.locator(".feed:not(.lessons)")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize(("locale", "rank"), [("en", "You are 5th, with a bid of 1"), ("ja", "あなたは5位")])
def test_everyones_money_is_in_sight_while_bidding_and_ones_rank_after_it(browser, site, locale, rank):
    start(site.table, "eco", 5, names=LONG_NAMES, cards="app")
    with phone(browser, site.url(), seat=4, locale=locale, height=640) as page:
        expect(page.locator(".everyone")).to_be_in_viewport(ratio=1)
        answer(site.table, *(Bid(seat, 5 - seat) for seat in range(5)))
        expect(page.locator("footer").get_by_text(rank)).to_be_in_viewport(ratio=1)


def test_a_stock_names_its_sector_and_japanese_shows_a_loss_with_a_minus(browser, site):
    start(site.table, "kabu")
    answer(site.table, Roll(12), Trade(0, "motors", 1), Correct("price", 2, stock="motors"))
    with phone(browser, site.url(), seat=0) as page:
        row = page.locator(".stock").first
        expect(row).to_contain_text(re.compile(r"▼\d.*normal.*bankrupt if price falls \d step"))
        press(page, "日本語")
        expect(row).to_contain_text(re.compile(r"−\d.*普通業種.*株価があと\d段下がると倒産"))
        expect(page.locator("main")).not_to_contain_text(re.compile("[▲▼]"))


@pytest.mark.parametrize("locale", [pytest.param("en", marks=pytest.mark.slow), "ja"])
def test_nothing_overflows_at_320_px_and_every_control_has_a_name(browser, site, locale):
    check = """() => [...document.querySelectorAll('#page *')].filter((node) => {
        const box = node.getBoundingClientRect(), control = node.matches('button, input');
        const named = node.textContent || node.ariaLabel || node.labels?.length;
        const clipped = node.closest('.name');
        return (!clipped && box.right > innerWidth + 1)
            || (control && (!named || (node.type != 'range' && box.height < 47)))
            || (node.matches('button, .big') && node.scrollWidth > node.clientWidth + 1);
    }).map((node) => node.outerHTML)"""
    start(site.table, "eco", 5, names=LONG_NAMES, cards="app")
    with phone(browser, site.url(), seat=4, locale=locale, width=320, height=568) as page:
        rng = random.Random(1)
        for game, kinds in (
            ("eco", ("bid", "place", "act", "over")),
            ("kabu", ("trade", "liquidate", "over")),
        ):
            start(site.table, game, 5, names=LONG_NAMES)
            for kind in kinds:
                page.goto("about:blank")  # to draw every move would take seconds
                play = play_on(
                    site.table,
                    rng,
                    lambda play, kind=kind: play.head.prompt.kind == kind and 4 in play.head.prompt.seats,
                )
                page.goto(site.url())
                expect(page.locator("#page")).to_have_attribute("data-prompt", play.prompt_id)
                if kind == "trade":
                    page.locator("button.stock").first.tap()
                assert page.evaluate(check) == [], kind
                assert not re.search(
                    r"undefined|NaN|[{}](?<!\{0\})(?!0\})", page.locator("#page").text_content()
                )


def test_a_finished_game_shows_its_charts_and_downloads_but_an_unfinished_one_does_not(browser, site):
    start(site.table, "kabu", hidden=True)
    with phone(browser, site.url(), seat=0) as page:
        fetch = "async (path) => (await fetch(path)).status"
        assert page.evaluate(fetch, site.url(path="files/record.json")) == 409
        press(page, "Charts")
        expect(page.locator("svg.chart")).to_have_count(9)
        page.goto("about:blank")  # to draw every move would take seconds
        play = play_on(site.table, random.Random(1))
        page.goto(site.url())
        assert page.evaluate(fetch, "files/record.json?k=wrong") == 403
        expect(
            page.get_by_role("img", name="Worth, turn by turn").locator("polyline:not(.grid)")
        ).to_have_count(4)
        saved = {}
        for name in ("Record", "Ledger (CSV)"):
            with page.expect_download() as download:
                page.get_by_role("link", name=name).tap()
            saved[download.value.suggested_filename] = download.value.path().read_bytes()
    assert saved["kabu-1-record.json"].decode() == record.write(play.record)
    assert saved["kabu-1-ledger.csv"].startswith("\ufeffTurn,Player".encode())


def test_the_marks_of_equal_lines_stand_side_by_side_and_a_six_digit_label_is_whole(browser, site):
    start(site.table, "kabu")
    answer(site.table, Correct("cash", 128_000, 0), End())
    places = "marks => marks.map((mark) => ['x', 'y'].map((name) => Number(mark.getAttribute(name))))"
    with phone(browser, site.url(), seat=0) as page:
        highest = page.locator(".axis:not(.period-number)").last
        expect(highest).to_have_text("¥128,000")
        assert highest.evaluate("label => label.getBBox().x") >= 0
        _, *equals = page.locator("svg.chart text:not(.axis)").evaluate_all(places)
        x, y = equals[0]
        assert equals == [[x, y], [x + 12, y], [x + 24, y]]


def test_an_amount_that_cannot_be_is_pointed_out_and_never_changed(browser, site):
    start(site.table, "eco", cards="app")
    with phone(browser, site.url(), seat=0) as page:
        for typed, why in (("15", "only 10"), ("2.5", "whole number"), ("-3", "whole number")):
            page.get_by_role("textbox", name="Your bid").fill(typed)
            expect(page.get_by_role("button", name=why)).to_be_disabled()
            expect(page.get_by_role("textbox", name="Your bid")).to_have_value(typed)
            expect(page.get_by_role("button", name="Seal")).to_have_count(0)
        start(site.table, "kabu")
        answer(site.table, Roll(12))
        press(page, "Aoba Rail")
        for typed, why in (
            ("1.5", "whole number"),
            ("-3", "whole number"),
            ("１,000", "Buy 1000 not enough"),
        ):
            page.get_by_role("textbox", name="Shares").fill(typed)
            expect(page.get_by_role("button", name=why)).to_be_disabled()


def test_a_stock_may_have_any_id(browser, site):
    source = editions.source("kabu").replace('"rail"', '"constructor"').replace('"motors"', '"__proto__"')
    site.table.do(Start(record.new_setup("kabu", NAMES[:4], edition=tomllib.loads(source))))
    with phone(browser, site.url(), seat=0) as page:
        expect(page.locator("main")).to_contain_text("Aoba Rail")
        assert "NaN" not in page.locator("#page").text_content()
        answer(
            site.table, Correct("shares", 20, 0, "constructor"), Correct("shares", 1, 0, "__proto__"), Roll(6)
        )
        page.get_by_role("textbox", name="Aoba Rail").fill("21")
        expect(page.get_by_role("button", name="you hold 20")).to_be_disabled()
        page.get_by_role("textbox", name="Aoba Rail").fill("10")
        page.get_by_role("textbox", name="Kabuto Motors").fill("1")
        press(page, "Sell")
        sale = wait_for(
            lambda: [each for each in site.table.snapshot.play.head.actions if each.kind == "liquidate"]
        )
    assert sale[0].shares == {"constructor": 10, "__proto__": 1}
