"""The big screen in Chromium."""

import io
import random

import pytest
import zxingcpp
from PIL import Image, ImageStat
from playwright.sync_api import expect

from companion.analysis.display import position
from companion.games.eco.rules.actions import Bid, Fund, Offer
from companion.phone.big_screen.media import Sources
from companion.sound.wav import tune_file
from companion.table.commands import AdmitScreen, Claim, Invite, RenewKey, Start
from companion.text import Words
from tests.analysis.helpers import InstantAnalyses, load, played
from tests.helpers import LONG_NAMES, answer, chance, play_on, start, wait_for
from tests.kiosk.stops import at
from tests.phone.big_screen import big_screen, crowded, lobby, tour
from tests.phone.helpers import phone, press, secret, served

SIZES = [(1280, 720), (1920, 1080), (3840, 2160), (1024, 768), (768, 1024), (1180, 820), (820, 1180)]
# Each piece of text that reaches beyond the window, or beyond the box that should hold it.
SPILT = """() => {
    const found = [];
    const root = document.querySelector('.stage:not(.throw)') ?? document.getElementById('screen');
    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), range = document.createRange();
    while (texts.nextNode()) {
        const { parentElement: parent, data } = texts.currentNode;
        if (!data.trim() || parent.closest('.ticker')) continue;
        range.selectNodeContents(texts.currentNode);
        const text = range.getBoundingClientRect();
        const slack = 0.2 * parseFloat(getComputedStyle(parent).fontSize);
        const holders = '#screen, .fits, .line, .seat, .quote, .world, .slide, .placing, .top, .effect';
        for (let box = parent; (box = box.closest(holders)); box = box.parentElement) {
            const room = box.getBoundingClientRect();
            const across = Math.max(room.left - text.left, text.right - room.right);
            const down = Math.max(room.top - text.top, text.bottom - room.bottom);
            if (Math.max(across, down) > slack) found.push(`${data} in ${box.className || box.id}`);
        }
    }
    const { scrollWidth, scrollHeight } = document.documentElement;
    return scrollWidth > innerWidth || scrollHeight > innerHeight ? ['it scrolls'] : found;
}"""
MAIN = ":is(.seat, .column, .ranked, .placing, .effect, .joiner) .who, .company, .amount, .sum"
SMALLEST = "(all) => Math.min(...all.map((each) => parseFloat(getComputedStyle(each).fontSize)))"


def check_fit(screen, sizes, name):
    for width, height in sizes:
        screen.page.set_viewport_size({"width": width, "height": height})
        screen.wait(0)
        assert screen.page.evaluate(SPILT) == [], (name, width, height)
        filled = screen.page.locator("#screen").bounding_box()
        assert (filled["width"], filled["height"]) == (width, height)
        if height == 1080:
            assert screen.page.locator(MAIN).evaluate_all(SMALLEST) >= 40, name


def deal(table):
    start(table, "eco")
    answer(table, Fund(("loan", "trend", "image")), Offer((6, 3)))


def test_both_boards_fit_with_five_long_names_and_twelve_stocks(browser, table):
    with served(table) as site, big_screen(browser, site, "ja") as screen:
        for game, due in (("eco", "place"), ("kabu", "trade")):
            crowded(table, game, 5, LONG_NAMES)
            play_on(
                table, random.Random(2), lambda play, due=due: at(due)(play) and play.head.prompt.period > 4
            )
            screen.catch_up()
            screen.wait(30)
            check_fit(screen, [(1280, 720), (768, 1024), (1920, 1080)], game)
            assert all(name in screen.text(".seats") for name in LONG_NAMES)
        assert screen.page.locator(".quote").count() == 12


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_every_screen_fits_at_every_size(browser, table, game, lang):
    with served(table) as site, big_screen(browser, site, lang) as screen:
        lobby(screen, LONG_NAMES)
        check_fit(screen, SIZES, "lobby")
        table.do(Invite(on=False))
        for name in tour(screen, game, LONG_NAMES, crowded):
            check_fit(screen, SIZES, name)


def test_a_players_browser_shows_no_secret_and_never_gets_ahead_of_the_reveal(browser, table):
    deal(table)
    table.do(Claim(1, secret(1)))
    with served(table) as site, big_screen(browser, site, size=(1280, 720), url="about:blank") as screen:
        unsent = '[{"order": {"type": "leave", "id": "x"}, "label": "", "sent": false}]'
        screen.page.add_init_script(
            f"localStorage.secret = '{secret(1)}'; localStorage.pending ??= '{unsent}'"
        )
        screen.page.goto(f"{site.url()}&view=table")
        answer(table, Bid(0, 5), Bid(1, 9), Bid(2, 7))
        expect(screen.page.locator(".seats .bid")).to_have_text(["✓ sealed"] * 3 + [""])
        assert "9" not in screen.text()
        answer(table, Bid(3, 4))
        screen.catch_up()
        for shown, hidden in (("4", "579"), ("5", "79"), ("7", "9")):
            assert shown in screen.text(".placings")
            assert not set(hidden) & set(screen.text(".placings"))
            assert "Ben" not in screen.text(".stage") + screen.text(".top")
            assert "9" not in screen.page.locator("body").text_content()
            screen.wait(0.7)
        assert "Ben wins the auction" in screen.text(".stage")
        assert "Ben to place" in screen.text(".top")
        screen.wait(5)
        assert "1st · 9" in screen.text(".seats")
        assert screen.page.evaluate("localStorage.pending") == unsent
        assert table.snapshot.seating.phones == {1: secret(1)}
        assert secret(1) not in table.presence.connected


@pytest.mark.slow
def test_a_tv_gets_in_by_the_short_address_and_shows_the_join_code(browser, table):
    deal(table)
    sources = Sources(lambda: "http://192.168.1.20:8080/?k=AAAAAAAAAAAAAAAAAAAAAA&openExternalBrowser=1")
    with served(table, sources=sources) as site:
        short = f"http://kiosk.test:{site.port}/tv"
        with big_screen(browser, site, size=(1280, 720), url=short) as screen:
            number = screen.text(".number")
            assert "Aki" not in screen.text()
            table.do(AdmitScreen(number, allow=True))
            screen.catch_up()
            (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(screen.photograph())))
            assert code.text == sources.join_url()
            wait_for(lambda: screen.page.evaluate("!document.querySelector('video').paused"))
            screen.page.goto(short)  # it is remembered
            screen.catch_up()
            table.do(RenewKey())
            table.do(AdmitScreen(screen.text(".number"), allow=False))
            expect(screen.page.locator("#screen")).to_contain_text("The table said no")


@pytest.mark.slow
def test_just_watch_offers_it_and_a_phone_loads_none_of_it(browser, table):
    deal(table)
    with served(table) as site, phone(browser, site.url(), width=1180, height=820) as page:
        press(page, "Just watch")
        loaded = page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
        assert not [each for each in loaded if "/table/" in each]
        press(page, "big screen")
        expect(page.locator(".seats")).to_contain_text("Aki", timeout=30_000)


@pytest.mark.slow
def test_the_world_gets_greener_with_each_measure_and_names_it(browser, table):
    play, rng, greens = start(table, "eco"), random.Random(1), []
    with served(table) as site, big_screen(browser, site, size=(1280, 720)) as screen:
        screen.catch_up()
        screen.hide(".measure > img, .measure > svg, .flower, .trouble")
        for count in range(1, 13):
            play_on(table, rng, at("place"))
            place = next(iter(play.game.choices(table.snapshot.play.head.state)))
            answer(table, place)
            screen.catch_up()
            screen.wait(30)
            assert screen.page.locator(".measure").count() == count
            assert play.edition.measures[place.card].en in screen.text(".sign")
            ground = screen.page.locator(".lush").screenshot()
            red, green, *_ = ImageStat.Stat(Image.open(io.BytesIO(ground))).mean
            greens.append(green - red)
    assert greens == sorted(set(greens))


@pytest.mark.slow
def test_the_apps_roll_tumbles_before_the_market_moves_and_is_heard_after_one_key(browser, table):
    start(table, "kabu", cards="app")
    with (
        served(table, sources=Sources(tune=tune_file)) as site,
        big_screen(browser, site, size=(1280, 720)) as screen,
    ):
        screen.catch_up()
        screen.page.evaluate("""() => {
            const { start } = AudioBufferSourceNode.prototype;
            window.heard = [];
            AudioBufferSourceNode.prototype.start = function (...times) {
                heard.push(this.buffer.duration);
                start.apply(this, times);
            };
        }""")
        screen.page.keyboard.press("Space")
        expect(screen.page.locator(".corner")).to_contain_text("Sound off")
        before = screen.text(".play")
        chance(table)
        screen.catch_up()
        assert (screen.text(".play"), screen.text(".d12")) == (before, "")
        screen.page.wait_for_function("() => heard.length")
        assert 0.6 < screen.page.evaluate("heard[0]") < 0.9  # the die's bounces
        screen.wait(30)
        assert screen.text(".play") != before
        assert not screen.page.locator(".stage").count()


@pytest.mark.slow
def test_it_reconnects_and_shows_the_chances_and_tonight_after_the_game(browser, table):
    start(table, "eco", 5, names=LONG_NAMES)
    with served(table) as site:
        port = site.port
    with big_screen(browser, site, size=(1280, 720), url="about:blank") as screen:
        with served(table, port=port):
            screen.page.goto(f"{site.url()}&view=table")
            screen.catch_up()
        expect(screen.page.locator(".trouble")).to_be_visible()
        analyses = InstantAnalyses()
        analyses.status = analyses.of(play_on(table, random.Random(1)))
        with served(table, port=port, analyses=analyses):
            screen.catch_up()
            for title in ("Chance of winning", "Awards", LONG_NAMES[0], "Tonight", "The world that you made"):
                screen.turn_to(title)
                check_fit(screen, [(1920, 1080), (768, 1024), (1280, 720)], title)


@pytest.mark.slow
@pytest.mark.parametrize(("game", "lang"), [("eco", "en"), ("kabu", "ja")])
def test_a_tap_on_a_turning_point_shows_the_table_as_it_was(browser, table, game, lang):
    analyses, play = InstantAnalyses(), load(table, played(game, LONG_NAMES))
    analyses.status, words = analyses.of(play), Words(lang, LONG_NAMES)
    points = analyses.status.turning_points
    with served(table, analyses=analyses) as site, big_screen(browser, site, lang, (1024, 768)) as screen:
        page = screen.page
        screen.catch_up()
        page.locator(".dots i").nth(3).wait_for()
        page.locator(".heading").click(position={"x": 20, "y": 20})
        expect(page.locator(".turning .fits")).to_have_text(
            [words("analysis.point", point=each) for each in points]
        )
        check_fit(screen, SIZES, "chart")
        assert page.locator(".plot").bounding_box()["height"] > 150  # upright
        for point, key in (
            (points[0], page.locator(".flag b").first),
            (points[-1], page.locator(".turning button").last),
        ):
            key.click()
            expect(page.locator(".side")).to_contain_text(words.say(point.text))
            then = position(play, point.at).view()
            assert str(then.round if game == "eco" else play.edition.finish - then.position) in screen.text(
                ".where"
            )
            check_fit(screen, SIZES, "then")
            screen.wait(15)
            page.locator("button.prompt").click()
        key.click()
        page.locator(".side").wait_for()
        table.do(Start(play.setup))
        expect(page.locator("button.prompt")).to_have_count(0)
