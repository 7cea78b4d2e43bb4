"""`python -m tests.phone.sheets DIR [LANG [WxH [TOUR]]]` plays on a phone, and saves each distinct screen."""

import io
import random
import shutil
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

from companion.core import End, Roll
from companion.games.eco.rules import actions as eco
from companion.games.kabu.rules import actions as kabu
from companion.table.commands import Redo, Undo
from companion.table.seats import phone_entry
from tests.conftest import BROWSER_FLAGS
from tests.helpers import LONG_NAMES, NAMES, answer, open_table, play_on, random_action, start
from tests.phone.helpers import act, phone, served
from tests.phone.player import Player

SHEET, CAPTION = 1800, 20
TOURS = {
    "eco": ("eco", 3, NAMES, {"phone_entry": True, "guided": True}),
    "eco-long": ("eco", 5, LONG_NAMES, {"phone_entry": True}),
    "kabu": ("kabu", 4, NAMES, {"cards": "app", "guided": True}),
    "kabu-long": ("kabu", 5, LONG_NAMES, {"phone_entry": True}),
}


def pictures(browser, site, lang, size, game, seats, names, options):
    table, found = site.table, {}

    def seen(name):
        name = f"{table.snapshot.play.head.prompt.kind}-{name}"
        if name not in found:
            page.wait_for_function("() => [...document.images].every((i) => i.complete || i.y > innerHeight)")
            found[name] = Image.open(io.BytesIO(page.screenshot()))
            page.evaluate("document.getElementById('notice').replaceChildren()")

    start(table, game, seats, names=names, **options)
    with phone(browser, site.url(), None, lang, *size) as page:
        page.set_default_timeout(60_000)  # it draws every move that it is sent
        player = Player(page, table, lang, seen)
        page.locator("main input").wait_for()
        seen("seats")
        page.locator("main button").first.tap()
        play_through(player, table)
        player.show("results")
        table.do(Undo())
        answer(table, End())
        player.show("ended-early")
        page.locator("main a").last.scroll_into_view_if_needed()
        seen("saving")
        for index, tab in enumerate([*page.locator("nav button").all()[1:], player.key("page.help")]):
            tab.tap()
            page.get_by_text(player.w("page.loading")).wait_for(state="detached")
            seen(f"tab-{index}")
    return found


def play_through(player, table):
    """As the first seat. Each kind of move is made once on the phone, and otherwise straight at the table."""
    rng, played = random.Random(3), set()
    while not (play := table.snapshot.play).over:
        prompt, action = play.head.prompt, random_action(play.game, play.head.state, rng)
        mine = getattr(action, "seat", play.game.turn(play.head.state)) == 0
        kind = (action.kind, mine, getattr(action, "shares", 0) == -1)
        if prompt.period > 2 and "mistakes" not in played and prompt.kind in ("bid", "trade"):
            played.add("mistakes")
            mistakes(player, table)
        elif kind in played or (not mine and 0 in prompt.seats):
            seat = getattr(action, "seat", None)
            token = table.snapshot.seating.phones.get(seat)
            if token:
                player.page.evaluate("window.touched = null")
            act(table, token, action) if token else answer(table, action)
        elif mine:
            player.play(action)
            if (
                any(phone_entry.own_entry(table.snapshot.play, each) for each in range(5))
                and "retract" not in played
            ):
                played.add("retract")
                player.retract()
                continue
            player.show("after")
            played.add(kind)
        else:
            player.show("waiting")
            played.add(kind)


def mistakes(player, table):
    if table.snapshot.play.game.name == "eco":
        player.play(eco.Bid(0, 0))
        player.show("sealed")
        answer(table, eco.Correct("money", 9, 0))
        player.show("withdrawn")
    else:
        answer(table, kabu.Correct("shares", 9, 0, "rail"), kabu.Correct("shares", 9, 0, "bio"))
        player.show("corrected")
        player.send(player.key("kabu.page.rest"), "rest")
        player.show("passing")
        play_on(table, random.Random(1), lambda play: not play.auto_passing)
        player.show("pass-ended")
        play_on(
            table, random.Random(1), lambda play: (play.head.prompt.kind, play.view().turn) == ("roll", 0)
        )
        answer(table, Roll(6))
        player.show("forced")
    table.do(Undo())
    player.show("undone")
    table.do(Redo())


def contact_sheets(named, size):
    width, height = size[0] + 4, size[1] + CAPTION
    across, down = SHEET // width, max(2, SHEET * 2 // 3 // height)
    for first in range(0, len(named), across * down):
        sheet = Image.new("RGB", (across * width, down * height), "white")
        for index, (name, picture) in enumerate(named[first : first + across * down]):
            x, y = index % across * width, index // across * height
            ImageDraw.Draw(sheet).text((x + 2, y + 1), name, "black", font_size=16)
            sheet.paste(picture, (x, y + CAPTION))
        yield sheet


def main(folder, lang="en", size="390x844", only=None):
    Path(folder).mkdir(parents=True, exist_ok=True)
    pixels = tuple(map(int, size.split("x")))
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as data:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=BROWSER_FLAGS)
        for title in [only] if only else TOURS:
            with open_table(Path(data, title)) as table, served(table) as site:
                named = pictures(browser, site, lang, pixels, *TOURS[title])
            for number, sheet in enumerate(contact_sheets([*named.items()], pixels), 1):
                sheet.save(Path(folder, f"{title}-{lang}-{size}-{number}.png"))


if __name__ == "__main__":
    main(*sys.argv[1:])
