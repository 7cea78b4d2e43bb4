"""The page on small screens, its contrast, its guide and its chime, in real Chromium."""

import random

import pytest
from playwright.sync_api import expect

from companion.core import Roll
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Trade
from tests.helpers import LONG_NAMES, answer, play_on, start
from tests.phone.helpers import phone, press, served

expect.set_options(timeout=15_000)

# WCAG's ratio, for each text against the nearest background behind it. Faded text counts as a fault.
FAINT = """() => {
    const parts = (colour) => colour.match(/[\\d.]+/g).map(Number);
    const light = (colour) => parts(colour).slice(0, 3).map((part) => part / 255)
        .map((part) => part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4)
        .reduce((sum, part, index) => sum + part * [0.2126, 0.7152, 0.0722][index], 0.05);
    const hasText = (node) => [...node.childNodes].some((each) => each.nodeType == 3 && each.data.trim());
    const texts = [...document.querySelectorAll('body *')].filter(hasText);
    return texts.length < 10 ? ['no text'] : texts.flatMap((node) => {
        const styles = [];
        for (let each = node; each; each = each.parentElement) styles.push(getComputedStyle(each));
        const behind = styles.find((style) => parts(style.backgroundColor)[3] !== 0).backgroundColor;
        const ratio = light(styles[0].color) / light(behind);
        const faded = styles.some((style) => style.opacity < 1);
        return faded || Math.max(ratio, 1 / ratio) < 4.5 ? [node.outerHTML] : [];
    });
}"""
# Unlike Playwright's own check, this one also knows of pictures that are still to be loaded.
BROKEN = """async () => {
    const sources = [...new Set([...document.images].map((image) => image.src))];
    const replies = await Promise.all(sources.map((source) => fetch(source)));
    return replies.filter((reply) => !reply.ok).map((reply) => reply.url);
}"""
SMALL_SCREENS = pytest.mark.parametrize(
    ("width", "height", "locale"), [(320, 568, "en"), (320, 568, "ja"), (844, 340, "en")]
)


@pytest.fixture
def site(table):
    with served(table) as site:
        yield site


def shows(page, play):
    expect(page.locator("#page")).to_have_attribute("data-prompt", play.prompt_id)


def assert_fits(page, *in_sight):
    for selector in in_sight:
        expect(page.locator(selector).last).to_be_in_viewport(ratio=0.99)
    assert page.locator("footer").evaluate("keys => keys.scrollHeight <= keys.clientHeight")
    assert page.locator("main").bounding_box()["height"] >= 130
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


@SMALL_SCREENS
def test_the_keys_cover_nothing_that_the_choice_needs(browser, site, width, height, locale):
    table = site.table
    start(table, "eco", 3, names=LONG_NAMES, cards="app")
    with phone(browser, site.url(), 0, locale, width, height) as page:
        shows(page, answer(table, Roll(7)))
        expect(page.locator(".brief")).to_contain_text("7")
        assert_fits(page, ".brief", ".figures", "nav")
        shows(page, answer(table, Bid(0, 0), Bid(1, 8), Bid(2, 9)))
        play = play_on(table, random.Random(1), lambda play: play.head.prompt.seats == (0,))
        shows(page, play)
        expect(page.locator(".bids > * > b")).to_have_text(["9", "8", "7", "0"])
        expect(page.locator(".keys button:disabled small")).not_to_be_empty()  # why Promote is not open
        assert_fits(page, ".bids", ".keys")
        start(table, "kabu", 3, names=LONG_NAMES)
        shows(
            page, answer(table, *(Correct("shares", 5, 0, id) for id in ("rail", "motors", "bio")), Roll(6))
        )
        assert_fits(page, ".lot:nth-child(2)", "footer .primary")
        shows(page, play_on(table, random.Random(1), lambda play: play.view().traders[:1] == (0,)))
        page.locator("button.stock").last.tap()
        assert_fits(page, "footer .primary")


@pytest.mark.parametrize(("game", "kinds"), [("eco", ("bid", "place", "act")), ("kabu", ("roll", "trade"))])
def test_all_text_has_a_contrast_of_4_5_and_every_picture_exists(browser, site, game, kinds):
    def check():
        assert page.evaluate(FAINT) == []
        assert page.evaluate(BROKEN) == []

    start(site.table, game, 5, guided=True)
    with phone(browser, site.url()) as page:
        page.get_by_text("Which seat is yours?").wait_for()
        check()
        press(page, "Ben")
        rng = random.Random(1)
        for kind in kinds:
            due = lambda play, kind=kind: (play.head.prompt.kind, play.head.prompt.seats[:1]) == (kind, (1,))  # noqa: E731
            shows(page, play_on(site.table, rng, due))
            check()
        page.goto("about:blank")  # to draw every move would take seconds
        play = play_on(site.table, rng)
        page.goto(site.url())
        shows(page, play)
        check()
        for name, then in (
            ("Rules and cards", ".spread"),
            ("Eco cards" if game == "eco" else "Tiles", ".gone"),
            ("Seat", "form"),
            ("Ledger", ".period"),
            ("Everyone", ".told"),
            *([("Charts", ".chart")] if game == "kabu" else []),
        ):
            press(page, name)
            page.locator(f"main {then}").first.wait_for(state="attached")
            check()
        page.context.set_offline(True)
        expect(page.locator(".banner")).to_be_visible()
        assert page.evaluate(FAINT) == []


def test_a_bankrupt_stock_is_no_riser_and_is_marked_in_its_chart(browser, site):
    start(site.table, "kabu")
    answer(site.table, Correct("price", 3, stock="motors"), Correct("fair", 15, stock="motors"))
    answer(site.table, Roll(5), DrawEvent(29))
    with phone(browser, site.url(), seat=0) as page:
        row = page.locator(".stock", has_text="Kabuto Motors")
        expect(row).to_contain_text("✕ bankrupt")
        expect(row).not_to_contain_text("▲")
        press(page, "Charts")
        expect(row.locator(".chart .cross")).to_have_count(1)
        expect(page.locator(".chart .cross")).to_have_count(1)


def test_the_guide_opens_at_the_current_step(browser, site):
    start(site.table, "kabu")
    answer(site.table, Roll(5), DrawEvent(32))
    with phone(browser, site.url(), seat=0) as page:
        press(page, "Rules and cards")
        expect(page.locator("main")).to_contain_text("Trading")
        expect(page.locator("main")).to_contain_text("You are here")
        press(page, "Next step")
        expect(page.locator("main")).not_to_contain_text("You are here")
        press(page, "Event cards")
        expect(page.locator(".gone b")).to_have_text(["Fat Finger"])
        press(page, "Rules and cards")
        expect(page.locator(".stock")).to_have_count(9)


def test_each_phone_chooses_its_chime_and_vibration_which_come_once_for_a_move(browser, site):
    listening = """window.heard = [];
        navigator.vibrate = () => heard.push('buzz');
        OscillatorNode.prototype.start = () => heard.push('note');
        OscillatorNode.prototype.stop = () => {};"""
    start(site.table, "kabu")
    answer(site.table, Roll(12))
    with phone(browser, site.url(), seat=1) as page:
        page.add_init_script(listening)
        press(page, "Seat")
        press(page, "Chime")
        press(page, "Vibrate")
        page.reload()
        press(page, "Seat")
        expect(page.get_by_role("button", name="Chime")).to_have_attribute("aria-pressed", "true")
        press(page.locator("nav"), "Game")
        answer(site.table, Done(0))
        press(page, "Aoba Rail")
        answer(site.table, Trade(1, "rail", 1))
        expect(page.locator("footer")).to_contain_text("you hold 1")
        assert page.evaluate("heard") == ["note", "note"]
