"""An evening from phones alone: three games with no kiosk, and a mistake in each.

`python -m tests.phone.test_evening DIR LANG WxH` saves its screens.
"""

import random
import shutil
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from companion.core import Roll
from companion.games.eco.rules import actions as eco
from companion.games.kabu.rules import actions as kabu
from companion.table.seats import phone_entry
from companion.text import Words
from tests.conftest import BROWSER_FLAGS
from tests.helpers import open_table, random_action, wait_for
from tests.phone.audit import Audit
from tests.phone.helpers import phone, served
from tests.phone.player import Player, Typist

JOINERS = {"葵": 3, "Bén <b>": 0, "Чие": 4}  # with the mark that each picks


class Evening:
    def __init__(self, table, pages, lang, whole, seen, kind):
        self.table, self.w, self.whole, self.seen = table, Words(lang), whole, seen
        self.players = {name: kind(page, table, lang) for name, page in zip(JOINERS, pages, strict=True)}
        self.host = self.players["葵"]
        self.rng = random.Random(7)

    @property
    def play(self):
        return self.table.snapshot.play

    def at(self, seat):
        return self.players[self.play.setup.players[seat]]

    def tap(self, player, wording, screen=None, **values):
        """As after a pause, so that it is not taken for a slip."""
        key = player.key(wording, **values)
        key.scroll_into_view_if_needed()
        player.page.locator("[aria-disabled]").first.wait_for(state="detached")
        player.page.evaluate("document.body.click()")
        if screen:
            self.seen(player.page, screen)
        player.press(key)
        player.page.evaluate("window.touched = null")

    def until(self, condition):
        wait_for(condition)
        for player in self.players.values():
            player.catch_up()

    def join(self):
        for count, (name, player) in enumerate(self.players.items(), 1):
            player.page.get_by_label(self.w("page.seat.rename")).fill(name)
            self.tap(player, f"page.mark.{JOINERS[name] + 1}")
            self.tap(player, "page.join.send", f"join-{count}")
            expect(self.host.page.locator("section .name")).to_have_count(count)
        self.seen(self.host.page, "joined")

    def start(self, game, *choices):
        before, title = self.play, self.w(f"{game}.title")
        self.tap(self.host, "page.setup.open")
        self.host.press(self.host.page.get_by_role("button", name=title).first)
        self.seen(self.host.page, f"{game}-form")
        for choice in choices:
            self.tap(self.host, choice, f"{game}-{choice}")
        self.tap(self.host, "page.setup.start", f"{game}-start", game=title)
        self.until(lambda: self.play is not before)
        for player in self.players.values():  # every finger has moved while the form was filled in
            player.page.evaluate("window.touched = null")

    def next_action(self):
        action = random_action(self.play.game, self.play.head.state, self.rng)
        trades = isinstance(action, kabu.Trade | kabu.TakeBack)
        return kabu.Done(action.seat) if trades and self.rng.random() < 0.7 else action

    def move(self):
        action, enterer = self.next_action(), phone_entry.enterer(self.table.snapshot)
        seat = getattr(action, "seat", self.play.head.prompt.seats[0] if enterer is None else enterer)
        self.at(seat).play(action)
        return action

    def play_until(self, kind):
        while not isinstance(action := self.move(), kind):
            pass
        return action

    def take_back(self, player, name):
        player.catch_up()
        self.tap(player, "page.entry.wrong", f"{name}-offered")
        self.seen(player.page, f"{name}-opened")
        player.press(player.page.locator(".take-back .sends").first)

    def allow(self, name):
        for seat in wait_for(lambda: self.table.snapshot.proposal).waiting:
            self.tap(self.at(seat), "page.seat.allow", f"{name}-asked")
        self.until(lambda: not self.table.snapshot.proposal)

    def finish(self):
        while self.whole and not self.play.over:
            self.move()
        if not self.play.over:
            self.tap(self.host, "page.tab.seat")
            self.tap(self.host, "page.propose.end", "seat-tab")
            self.tap(self.host, "page.propose.end_now", "end-now")
            self.allow("end")
        assert self.play.over

    def run(self):
        self.join()
        self.start("eco", "style.cards.app", "guide.switch")
        assert (self.play.setup.players, self.play.marks) == (tuple(JOINERS), tuple(JOINERS.values()))
        wrong = self.play_until(eco.Place)  # on the wrong base, and nobody has moved since
        before = self.play.head.parent
        self.take_back(self.at(wrong.seat), "base")
        self.until(lambda: self.play.head is before)
        self.finish()

        first = self.play.id
        self.tap(self.host, "page.propose.again", "results")
        self.tap(self.host, "page.setup.start", "again", game=self.w("eco.title"))
        self.until(lambda: self.play.id != first)
        wrong = self.play_until(eco.Place)
        before = self.play.head.parent
        while self.play.head.prompt.seats[0] == wrong.seat:
            before = self.play.head
            self.move()
        self.move()  # another player's, so the table is asked
        asker = self.at(wrong.seat)
        self.take_back(asker, "late")
        expect(asker.page.locator(".request")).to_contain_text(self.w("page.propose.withdraw"))
        self.seen(asker.page, "late-waiting")
        self.allow("late")
        assert self.play.head is before
        self.finish()

        self.start("kabu", "style.cards.real", "page.setup.random", "page.setup.more", "guide.switch")
        roller, before = self.at(0), self.play.head
        self.tap(roller, "page.entry.other_die", "d12", marks=self.w("kabu.die.name_sub"))
        self.tap(roller, "kabu.die.name", "dice")
        self.until(lambda: 0 in self.play.die.marks)
        roller.page.evaluate("document.body.click()")
        roller.play(Roll(self.play.die.face(0)))
        self.take_back(roller, "roll")
        self.until(lambda: self.play.head is before)
        self.finish()
        assert [bool(stored.winners) for stored in self.table.snapshot.stored] == [True] * 3


def play_an_evening(browser, folder, lang, size, whole, seen=lambda page, name: None, kind=Player):
    with open_table(folder, headless=True) as table, served(table) as site, ExitStack() as stack:
        pages = [stack.enter_context(phone(browser, site.url(), None, lang, *size)) for _ in JOINERS]
        Evening(table, pages, lang, whole, seen, kind).run()


def test_an_evening_of_games_that_are_ended_early(browser, tmp_path):
    audit = Audit(["zoomed", "sideways"])
    play_an_evening(browser, tmp_path, "en", (320, 568), whole=False, seen=audit)
    assert audit.faults == []


@pytest.mark.slow
@pytest.mark.timeout(1800)
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_an_evening_of_whole_games(browser, tmp_path, lang):
    play_an_evening(browser, tmp_path, lang, (320, 568), whole=True)


@pytest.mark.slow
@pytest.mark.timeout(900)
def test_an_evening_by_keyboard_at_twice_the_size(browser, tmp_path):
    play_an_evening(browser, tmp_path, "ja", (160, 284), whole=False, kind=Typist)


if __name__ == "__main__":
    out, lang, size = Path(sys.argv[1]), sys.argv[2], tuple(map(int, sys.argv[3].split("x")))
    out.mkdir(exist_ok=True)

    def save(page, name):
        page.screenshot(path=out / f"{len(list(out.iterdir())):02}-{name}.png")

    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=BROWSER_FLAGS)
        play_an_evening(browser, Path(folder), lang, size, whole=False, seen=save)
