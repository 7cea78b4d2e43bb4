"""`python -m tests.kiosk.pictures` draws the manual's pictures anew, from the real kiosk and phone page."""

import io
import random
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from companion.games.eco.rules.actions import Bid, Correct, Fund, Offer
from companion.phone.big_screen.media import Sources
from tests.conftest import BROWSER_FLAGS
from tests.helpers import NAMES, ROOT, answer, open_table, play_on, random_action, start
from tests.kiosk.driver import FakeServices, drive
from tests.kiosk.stops import at
from tests.kiosk.tour_amend import eco_round
from tests.phone.big_screen import big_screen, sensible_action
from tests.phone.helpers import phone, served
from tests.phone.player import Player

FOLDER = ROOT / "docs/pictures"
PLAYERS = {"en": NAMES, "ja": ("あき", "べん", "ちえ", "だい")}
FRAME_SECONDS = 0.08
PHONE, TV, GAP = (340, 620), (1280, 720), 16


@contextmanager
def new_table():
    with tempfile.TemporaryDirectory() as data, open_table(Path(data)) as table:
        yield table


@contextmanager
def kiosk(lang="en"):
    with new_table() as table, drive(table, table.folder, lang) as ui:
        yield ui


def deal_eco(table, names=NAMES):
    start(table, "eco", names=names)
    answer(table, Correct("money", 14, 2), Fund(("loan", "trend", "image")), Offer((6, 3)))


def deal_kabu(table, names=NAMES):
    """Trading has just opened, late in the first lap."""
    rng = random.Random(8)
    start(table, "kabu", names=names)
    play = play_on(table, rng, lambda play: at("event")(play) and play.head.state.position > 14)
    answer(table, random_action(play.game, play.head.state, rng))


def reveal(ui, names):
    """The frames of one reveal, with a tie and a shame."""
    deal_eco(ui.table, names)
    answer(ui.table, Bid(0, 8), Bid(1, 2), Bid(2, 11))
    ui.watch()
    frames = [ui.screenshot()] * 10
    answer(ui.table, Bid(3, 8))
    ui.settle()
    while ui.kiosk.timeline.moment:
        frames.append(ui.screenshot(moving=True))
        ui.wait(FRAME_SECONDS)
    return frames


def market(ui, names):
    deal_kabu(ui.table, names)
    ui.watch()
    return ui.screenshot()


def set_up(ui):
    ui.tap("new.eco")
    return ui.screenshot()


def amendment(ui):
    eco_round(ui.table, NAMES, 4)
    ui.wait(10)
    ui.tap("wrong", "entry.1", "card.2", "card.6", after=1)
    return ui.screenshot()


def phones(browser):
    """Picking a seat, bidding and trading, side by side."""
    shots = []
    with new_table() as table, served(table) as site:
        start(table, "eco")
        answer(table, Fund(("loan", "trend", "image")), Offer((6, 3)))
        with phone(browser, site.url(), None, "en", *PHONE) as page:
            page.locator("main input").wait_for()
            shots.append(photograph(page))
            page.locator("main button").first.tap()
            player = Player(page, table)
            player.catch_up()
            player.type(player.w("eco.page.amount"), 7)
            shots.append(photograph(page))
    with new_table() as table, served(table) as site:
        deal_kabu(table)
        with phone(browser, site.url(), table.snapshot.play.head.prompt.seats[0], "en", *PHONE) as page:
            Player(page, table).catch_up()
            shots.append(photograph(page))
    row = Image.new("RGB", (len(shots) * (PHONE[0] + GAP) - GAP, PHONE[1]), "white")
    for index, shot in enumerate(shots):
        row.paste(shot, (index * (PHONE[0] + GAP), 0))
    return row


def big_screens(browser, lang, names):
    """Each game as computers have played it, well past half way, side by side."""
    pair = Image.new("RGB", (2 * TV[0] + GAP, TV[1]), "white")
    for index, (game, due, period) in enumerate((("kabu", "trade", 20), ("eco", "act", 7))):
        with new_table() as table, served(table, sources=Sources(lambda: FakeServices.join_url)) as site:
            play, rng = start(table, game, names=names), random.Random(4)
            while not (play.head.prompt.kind == due and play.head.prompt.period >= period):
                play = answer(table, sensible_action(play, rng))
            with big_screen(browser, site, lang, TV) as screen:
                screen.catch_up()
                screen.wait(7)  # for any moment
                screen.hide(".corner")  # as once sound is on
                pair.paste(Image.open(io.BytesIO(screen.photograph())), (index * (TV[0] + GAP), 0))
    return pair


def save_big_screens(browser):
    for lang, names in PLAYERS.items():
        picture = big_screens(browser, lang, names)  # its sky needs more than 256 colours
        picture.save(FOLDER / f"big-screen{'' if lang == 'en' else f'.{lang}'}.png", optimize=True)


def photograph(page):
    page.wait_for_function("() => [...document.images].every((i) => i.complete || i.y > innerHeight)")
    page.evaluate("document.getElementById('notice').replaceChildren(); document.activeElement.blur()")
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def save(picture, name):
    picture.quantize(256, Image.Quantize.FASTOCTREE, dither=0).save(FOLDER / f"{name}.png", optimize=True)


def save_animation(frames, name):
    palette = frames[-1].quantize(255)  # one for all, so that each frame stores only what changed
    first, *rest = (frame.quantize(palette=palette, dither=0) for frame in frames)
    first.save(
        FOLDER / f"{name}.gif", save_all=True, append_images=rest, duration=1000 * FRAME_SECONDS, loop=0
    )


def main():
    for lang, names in PLAYERS.items():
        end = "" if lang == "en" else f".{lang}"
        with kiosk(lang) as ui:
            save(market(ui, names), f"market{end}")
        with kiosk(lang) as ui:
            save_animation(reveal(ui, names), f"reveal{end}")
    for draw in (set_up, amendment):
        with kiosk() as ui:
            save(draw(ui), draw.__name__.replace("_", "-"))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell"), args=BROWSER_FLAGS
        )
        save(phones(browser), "phones")
        save_big_screens(browser)


if __name__ == "__main__":
    main()
