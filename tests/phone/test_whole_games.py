"""Two players on phones and two at the kiosk, with one phone going offline and back."""

import random
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from companion.core import Roll
from companion.games.eco.rules import actions as eco
from companion.games.kabu.rules import actions as kabu
from companion.text import Words
from tests.helpers import random_action, start, wait_for
from tests.kiosk.player import tap_action
from tests.phone.helpers import phone, press, served

WORDS = Words("en")


def tap_on_phone(page, action, edition):
    def stock(id):
        return edition.stock(id).name.en

    match action:
        case Roll():
            press(page, "Auto-roll")
        case eco.Bid(amount=amount):
            page.get_by_role("textbox", name="Your bid").fill(str(amount))
            press(page, f"Seal {amount}")
        case eco.Place(_, card, base):
            press(page, f"Card {card}")
            press(page, f"Base {base}")
        case eco.Bond(_, card):
            press(page, WORDS(f"eco.bond.{card}"))
        case kabu.Trade(_, id, shares):
            page.locator("button.stock", has_text=stock(id)).tap()
            page.get_by_role("textbox", name="Shares").fill(str(abs(shares)))
            press(page, f"{'Buy' if shares > 0 else 'Sell'} {abs(shares)} leaves")
        case kabu.Liquidate(_, shares):
            for id, count in shares.items():
                page.get_by_role("textbox", name=stock(id)).fill(str(count))
            press(page, "Sell leaves")
        case _:
            press(page, action.kind.replace("_", " "))


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_a_whole_game(browser, ui, table, game):
    start(table, game, cards="app", bids="secret")
    rng, moves = random.Random(7), 0
    with served(table) as site, ExitStack() as stack:
        phones = {seat: stack.enter_context(phone(browser, site.url(), seat)) for seat in (1, 2)}
        while not (play := ui.play).over:
            moves += 1
            if moves in (10, 22):
                phones[2].context.set_offline(moves == 10)
                expect(phones[2].locator("header")).to_contain_text(
                    "Connection lost" if moves == 10 else "live"
                )
            action = random_action(play.game, play.head.state, rng)
            if isinstance(action, kabu.Trade | kabu.TakeBack) and rng.random() < 0.7:  # keeps the game short
                action = kabu.Done(action.seat)
            seat = getattr(action, "seat", play.head.prompt.seats[0])
            if seat in phones and not (seat == 2 and 10 <= moves < 22):
                expect(phones[seat].locator("#page")).to_have_attribute("data-prompt", play.prompt_id)
                tap_on_phone(phones[seat], action, play.setup.edition)
                wait_for(lambda play=play: ui.play.revision > play.revision)
                expect(phones[seat].locator("footer")).not_to_have_attribute("aria-disabled", "true")
            elif seat in phones and isinstance(action, kabu.Done):  # a dead phone never blocks play
                ui.tap("pass_phone")
            else:
                tap_action(ui, action)
            played = ui.play.record.actions[len(play.record.actions)]
            assert played == action or (isinstance(played, Roll) and isinstance(action, Roll))
        winner = play.setup.players[play.view().winners[0]]
        for page in phones.values():
            expect(page.locator("main .chosen").first).to_contain_text(winner)
    assert {move.played.source for move in play.head.back()} >= {"kiosk", "phone"}
