"""The big screen in a browser. For its tour: `python -m tests.phone.big_screen DIR ja 1920x1080 [long]`."""

import random
import shutil
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.autoplay.bots import decide, observe
from companion.core import TableOptions
from companion.storage.record import new_setup
from companion.table.commands import Invite, Join, Start
from companion.table.telling import story
from tests.conftest import BROWSER_FLAGS
from tests.drafts import draft, unlike
from tests.helpers import LONG_NAMES, NAMES, open_table, play_on, random_action, start
from tests.phone.helpers import served, token


class Screen:
    """Its clock stands still until it is told to wait, so that no test depends on the machine's speed."""

    def __init__(self, page, table):
        self.page, self.table = page, table

    def catch_up(self):
        play = self.table.snapshot.play
        self.page.wait_for_function(
            "(prompt) => document.getElementById('screen')?.dataset.prompt == prompt", arg=play.prompt_id
        )

    def wait(self, seconds):
        self.page.evaluate("(ms) => { ahead += ms; dispatchEvent(new Event('resize')) }", 1000 * seconds)

    def turn_to(self, title):
        """Waits for that panel, since they take turns."""
        while title not in self.text(".heading"):
            self.page.wait_for_timeout(500)
            self.wait(6)

    def text(self, selector="#screen"):
        return self.page.locator(selector).inner_text()

    def hide(self, selector):
        rule = f"{selector} {{ visibility: hidden }}"
        self.page.evaluate("(rule) => document.styleSheets[0].insertRule(rule)", rule)

    def photograph(self):
        self.page.wait_for_function("() => [...document.images].every((image) => image.complete)")
        return self.page.screenshot()


@contextmanager
def big_screen(browser, site, lang="en", size=(1920, 1080), url=None, calm=True):
    """It fails the test if its script throws or breaks the content security policy."""
    viewport, motion = {"width": size[0], "height": size[1]}, "reduce" if calm else "no-preference"
    with browser.new_context(locale=lang, viewport=viewport, reduced_motion=motion) as context:
        page, errors = context.new_page(), []
        page.set_default_timeout(30_000)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda line: "Content Security" in line.text and errors.append(line.text))
        page.add_init_script("window.ahead = 0; performance.now = () => ahead")
        page.goto(url or f"{site.url()}&view=table")
        yield Screen(page, site.table)
        assert not errors, errors


def crowded(table, game, seats, names):
    """Starts a game with the most that an edition may put on the board: twelve stocks, or five bonds."""
    data = unlike("eco") if game == "eco" else draft("kabu")
    for number, stock in enumerate(data.get("stocks", [])[::3]):
        name = {"en": f"Northern Consolidated {number}", "ja": f"北日本総合開発ホールディングス{number}"}
        data["stocks"].append(stock | {"id": f"extra{number}", "name": name})
    setup = new_setup(game, names[:seats], edition=data)
    return table.do(Start(setup, TableOptions())).play


def sensible_action(play, rng):
    prompt, state = play.head.prompt, play.head.state
    if prompt.draw or prompt.kind == "roll":
        return random_action(play.game, state, rng)
    return decide("easy", observe(play.setup, state, prompt.seats[0]), rng)


def moments(play):
    return [beat for beat in story.latest(play) if beat.seconds]


def _stage(play):
    prompt = play.head.prompt
    return prompt.kind, prompt.kind in ("place", "trade") and prompt.period // 7


def tour(screen, game, names, begin=start):
    """Yields a name at each screen: a game's first moment of each kind, its board and its result."""
    table, rng, seen = screen.table, random.Random(3), set()
    play = begin(table, game, len(names), names=names)

    def is_new(play):
        kinds = {(type(beat), beat.cue, len(beat.effects) > 2) for beat in moments(play)}
        return not kinds <= seen or _stage(play) not in seen

    while not play.over:
        play = play_on(table, rng, is_new)
        screen.catch_up()
        for beat in moments(play):
            seen.add((type(beat), beat.cue, len(beat.effects) > 2))
            name = f"{game}-{type(beat).__name__}"
            if beat.steps:
                screen.wait(beat.build_up / 2)
                yield f"{name}-building"
            screen.wait(beat.build_up / 2 + 0.1)
            yield name
            screen.wait(beat.seconds - beat.build_up - 0.1)
        screen.wait(1)
        seen.add(_stage(play))
        yield f"{game}-{play.head.prompt.kind}"


def lobby(screen, names):
    screen.table.do(Invite(on=True))
    for mark, name in enumerate(names):
        screen.table.do(Join(token(mark), name, mark))
    screen.page.locator(".joiner").nth(len(names) - 1).wait_for()


def main(folder, lang, size, long=None):
    names, number = LONG_NAMES if long else NAMES[:4], 0
    Path(folder).mkdir(parents=True, exist_ok=True)
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as data:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium-headless-shell"), args=BROWSER_FLAGS
        )
        with (
            open_table(Path(data)) as table,
            served(table) as site,
            big_screen(browser, site, lang, tuple(map(int, size.split("x")))) as screen,
        ):
            lobby(screen, names[:3])
            Path(folder, "00-lobby.png").write_bytes(screen.photograph())
            table.do(Invite(on=False))
            for game in ("eco", "kabu"):
                for name in tour(screen, game, names, crowded if long else start):
                    number += 1
                    Path(folder, f"{number:02}-{name}.png").write_bytes(screen.photograph())


if __name__ == "__main__":
    main(*sys.argv[1:])
