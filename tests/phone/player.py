"""Plays an action on a phone as a person would: by tapping, in either language."""

from companion.core import Roll
from companion.games.eco.rules import actions as eco
from companion.games.kabu.rules import actions as kabu
from companion.text import Words
from tests.helpers import wait_for

# Where a finger may have come down: all of the key that is in sight, but for its very edge.
NOTE_TOUCHES = """() => addEventListener('pointerdown', ({ target }) => {
    const key = target.closest('button, input'), pane = key?.closest('main, footer')?.getBoundingClientRect();
    if (!pane) return;
    const { left, right, top, bottom } = key.getBoundingClientRect();
    window.touched = { label: key.textContent, left: left + 6, right: right - 6,
        top: Math.max(top, pane.top) + 6, bottom: Math.min(bottom, pane.bottom) - 6 };
})"""
UNDER_THE_FINGER = """() => [...document.querySelectorAll('.sends:enabled')].filter((key) => {
    const box = key.getBoundingClientRect(), at = window.touched;
    return at && key.textContent != at.label
        && box.left < at.right && at.left < box.right && box.top < at.bottom && at.top < box.bottom;
}).map((key) => `${key.textContent} is where ${touched.label} was`)"""
# How many presses of Tab, or if negative of Shift+Tab, lead from the focus to a control.
TABS_TO = """(target) => {
    const from = document.activeElement, follows = (a, b) => a.compareDocumentPosition(b) & 4;
    const stops = [...document.querySelectorAll('#page *')]
        .filter((each) => each.tabIndex >= 0 && !each.disabled && each.checkVisibility());
    if (from == target) return 0;
    const [first, last, way] = follows(from, target) ? [from, target, 1] : [target, from, -1];
    return way * (1 + stops.filter((each) => follows(first, each) && follows(each, last)).length);
}"""


class Player:
    """`seen` is called with a name for each screen on the way."""

    def __init__(self, page, table, lang="en", seen=lambda name: None):
        self.page, self.table, self.w, self.seen = page, table, Words(lang), seen
        page.evaluate(NOTE_TOUCHES)

    def catch_up(self):
        shown = f'#page[data-prompt="{self.table.snapshot.play.prompt_id}"]'
        self.page.locator(f"{shown} footer:not([aria-disabled]):not(:has(.waiting))").wait_for()

    def show(self, screen):
        self.catch_up()
        self.seen(screen)

    def assert_no_slip(self):
        slips = self.page.evaluate(UNDER_THE_FINGER)
        assert not slips, slips

    def key(self, wording, **values):
        return self.page.get_by_role("button", name=self.w(wording, **values)).last

    def press(self, key):
        key.tap()

    def send(self, key, screen):
        """Returns once the table has the order, and the page has the reply."""
        key.and_(self.page.locator(".sends:enabled")).wait_for()
        self.seen(screen)
        self.assert_no_slip()
        revision = self.table.snapshot.play.revision
        self.press(key)
        wait_for(lambda: self.table.snapshot.play.revision > revision)
        self.catch_up()
        self.assert_no_slip()

    def type(self, label, number):
        field = self.page.get_by_role("textbox", name=label)
        field.tap()
        field.fill(str(number))

    def enter(self, *faces):
        self.page.locator(".faces").wait_for()
        self.seen("enter")
        self.assert_no_slip()
        for face in faces:
            self.press(self.page.locator(".faces button", has=face))
        self.send(self.key("page.entry.send"), "picked")

    def retract(self):
        self.press(self.key("page.entry.wrong"))
        self.send(self.page.locator(".take-back .sends").last, "retract")

    def play(self, action):
        page, w, play = self.page, self.w, self.table.snapshot.play
        self.catch_up()
        self.assert_no_slip()
        match action:
            case Roll(face) if play.table_options.phone_entry:
                self.enter(page.get_by_text(str(play.die.mark(face)), exact=True))
            case Roll():
                self.send(self.key("page.roll"), "roll")
            case eco.Fund(cards) | eco.Offer(cards):
                self.enter(*(page.locator(f"img[src*='.{card}.small']") for card in cards))
            case kabu.TurnTile(id) | kabu.DrawEvent(id):
                self.enter(page.locator(f"img[src*='.{id}.small']"))
            case eco.Bid(_, amount):
                self.type(w("eco.page.amount"), amount)
                self.send(self.key("eco.page.seal", amount=amount), "bid")
            case eco.Place(_, card, base):
                self.press(self.key("eco.page.card", card=card))
                self.send(page.locator(".keys button").nth(play.edition.bases.index(base)), "place")
            case eco.Bond(_, card):
                self.send(self.key("eco.why.bond", name=play.edition.kinds[card].name), "act")
            case eco.Promote() | eco.Pass():
                self.send(self.key(f"eco.choice.{action.kind}"), "act")
            case kabu.Trade(seat, id, shares):
                self.press(page.locator("button.stock", has_text=w.show(play.edition.stock(id).name)))
                held = play.own(seat).account.holdings.get(id)
                side = "buy" if shares > 0 else "sell_all" if -shares == held.shares else "sell"
                if side != "sell_all":
                    self.type(w("kabu.page.shares"), abs(shares))
                self.send(self.key(f"kabu.page.{side}", shares=abs(shares)), side)
            case kabu.Liquidate(_, shares):
                for id, count in shares.items():
                    self.type(w.show(play.edition.stock(id).name), count)
                self.send(self.key("kabu.page.sell_lots"), "liquidate")
            case kabu.Done() | kabu.TakeBack():
                self.send(self.key(f"kabu.page.{action.kind}"), action.kind)


class Typist(Player):
    """Has only Tab, Shift+Tab, Enter and the digits."""

    in_field = False

    def reach(self, control):
        target = control.element_handle()
        for _ in range(10):  # a redraw may change the way
            if not (steps := target.evaluate(TABS_TO)):
                return
            for _ in range(abs(steps)):
                self.page.keyboard.press("Tab" if steps > 0 else "Shift+Tab")
        raise AssertionError(f"Tab does not reach {control}")

    def press(self, key):
        if not self.in_field:
            self.reach(key)
        self.page.locator("[aria-disabled] :focus").wait_for(state="detached")
        self.page.keyboard.press("Enter")

    def send(self, key, screen):
        self.in_field = screen == "bid"  # Enter seals it from there
        super().send(key, screen)
        self.in_field = False
        assert self.page.evaluate("document.activeElement != document.body"), screen

    def type(self, label, number):
        self.reach(self.page.get_by_role("textbox", name=label))
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(str(number))
