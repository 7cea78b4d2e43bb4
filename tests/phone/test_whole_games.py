"""Whole games by tapping. After every tap, no key that sends an order may lie under the finger."""

import random
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from companion.core import Decision, Roll
from companion.games.kabu.rules import actions as kabu
from tests.helpers import LONG_NAMES, open_table, random_action, start
from tests.kiosk.player import tap_action
from tests.phone.helpers import phone, served
from tests.phone.player import Player


def next_action(play, rng):
    action = random_action(play.game, play.head.state, rng)
    skips = isinstance(action, kabu.Trade | kabu.TakeBack) and rng.random() < 0.7  # keeps the game short
    return kabu.Done(action.seat) if skips else action


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_a_whole_game(browser, ui, table, game):
    """Two players on phones and two at the kiosk, with one phone going offline and back."""
    start(table, game, cards="app", bids="secret")
    rng, moves = random.Random(7), 0
    with served(table) as site, ExitStack() as stack:
        phones = {seat: stack.enter_context(phone(browser, site.url(), seat)) for seat in (1, 2)}
        players = {seat: Player(page, table) for seat, page in phones.items()}
        while not (play := ui.play).over:
            moves += 1
            if moves in (10, 22):
                phones[2].context.set_offline(moves == 10)
                expect(phones[2].locator("header")).to_contain_text(
                    "Connection lost" if moves == 10 else "live"
                )
            action = next_action(play, rng)
            seat = getattr(action, "seat", play.head.prompt.seats[0])
            if seat in phones and not (seat == 2 and 10 <= moves < 22):
                players[seat].play(action)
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


@pytest.mark.slow
@pytest.mark.timeout(900)
@pytest.mark.parametrize(("game", "seats"), [("eco", 3), ("kabu", 2)])
@pytest.mark.parametrize(("lang", "size"), [("en", (320, 568)), ("ja", (390, 844)), ("ja", (844, 340))])
def test_a_whole_game_with_real_cards_on_phones_alone(browser, tmp_path, game, seats, lang, size):
    rng = random.Random(7)
    with open_table(tmp_path, headless=True) as table, served(table) as site, ExitStack() as stack:
        start(table, game, seats, names=LONG_NAMES, phone_entry=True)
        pages = [stack.enter_context(phone(browser, site.url(), seat, lang, *size)) for seat in range(seats)]
        players = [Player(page, table, lang) for page in pages]
        while not (play := table.snapshot.play).over:
            action = next_action(play, rng)
            player = players[getattr(action, "seat", play.game.turn(play.head.state))]
            player.play(action)
            assert table.snapshot.play.record.actions[len(play.record.actions)] == action
            if not isinstance(action, Decision) and rng.random() < 0.15:
                player.retract()
                assert table.snapshot.play.head is play.head
        for page in pages:
            expect(page.locator("main .chosen").first).to_contain_text(LONG_NAMES[play.view().winners[0]])
