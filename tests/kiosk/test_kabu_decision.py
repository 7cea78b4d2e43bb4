"""Kabu Game's board shows what a trade rests on, and what it would risk."""

import numpy as np
import pytest

from companion.core import Roll, TableOptions
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Trade
from companion.storage.record import new_setup
from companion.table.commands import AutoPass, Claim, Seat, Start
from tests.drafts import draft
from tests.helpers import NAMES, answer, start
from tests.kiosk.driver import drive
from tests.kiosk.modes import set_mode


def order(ui, stock, shares):
    ui.tap(f"stock.{stock}")
    ui.type(shares)
    return ui.text


@pytest.mark.parametrize("size", [(800, 480), (480, 800)], ids=str)
def test_the_board_names_each_sector_and_fair_price_whatever_the_editions_order(table, tmp_path, size):
    edition = draft("kabu")
    edition["stocks"] = sorted(edition["stocks"], key=lambda stock: stock["id"])
    table.do(Start(new_setup("kabu", NAMES[:4], {}, edition), TableOptions()))
    with drive(table, tmp_path, size=size) as ui:
        ui.tap("face.12")
        assert [ui.text.count(sector) for sector in ("Stable", "Normal", "Volatile")] == [1, 1, 1]
        assert all(f"fair {stock.fair:,}" in ui.text for stock in ui.play.view().stocks)
        assert ui.keys["stock.rail"].rect.x < ui.keys["stock.motors"].rect.x < ui.keys["stock.bio"].rect.x


def test_the_black_zone_stands_out_from_the_board(ui, table):
    def white(stock):
        x, y, _, h = ui.keys[f"stock.{stock}"].rect
        foot = ui.screenshot().crop((x + 18, y + h - 76, x + 36, y + h - 58))
        return (np.array(foot).min(-1) > 200).sum()

    start(table, "kabu")
    ui.tap("face.12")
    assert white("rail") == 0 and white("bio") > 30


def test_the_eleventh_share_says_what_fat_finger_then_takes(ui, table):
    start(table, "kabu")
    answer(table, Roll(12), Trade(0, "rail", 9))
    assert "Fat Finger" not in order(ui, "rail", 1)
    assert "Buy 2: Fat Finger would take 9 shares" in order(ui, "rail", 2)
    ui.tap("buy", "all_done", "face.5", "card.32")
    assert ui.play.view().players[0].account.holdings["rail"].shares == 11 - 9
    ui.watch()
    assert "Fat Finger is out until the reshuffle" in order(ui, "power", 11)


def test_a_warning_follows_the_editions_own_cards_and_numbers(ui, table):
    edition = draft("kabu", misorder_shares=4)
    edition["events"] = [card for card in edition["events"] if card["id"] != 32]
    table.do(Start(new_setup("kabu", NAMES[:4], {}, edition), TableOptions()))
    answer(table, Roll(12))
    assert "would take" not in order(ui, "rail", 15)
    edition["tiles"][0] |= {"name": {"en": "Audit"}, "effects": [{"do": "misorder"}]}
    table.do(Start(new_setup("kabu", NAMES[:4], {}, edition), TableOptions()))
    answer(table, Roll(12))
    assert "Buy 4: Audit would take 3 shares" in order(ui, "rail", 4)


def test_an_order_warns_of_sudden_death_and_of_payoff(ui, table):
    start(table, "kabu")
    answer(table, Correct("fair", 14, stock="bio"), Roll(12), Trade(0, "rail", 8))
    assert "Buy 1: Sudden Death would take every share" in order(ui, "bio", 1)
    assert "Payoff" not in order(ui, "rail", 1)
    assert "Sell 2: Payoff would take ¥1,000" in order(ui, "rail", 2)


def test_a_warning_tells_nothing_of_other_hidden_holdings(ui, table):
    def screen(shares):
        start(table, "kabu", hidden=True)
        answer(table, Correct("shares", shares, 1, "rail"), Roll(12))
        ui.wait(10)
        ui.tap("peek")
        return order(ui, "rail", 12)

    assert screen(0) == screen(30)
    assert "Fat Finger splits a largest holding of 11+" in ui.text


def test_tapping_a_player_shows_their_portfolio_and_passes_nobody(ui, table):
    start(table, "kabu")
    answer(table, Roll(12), Trade(0, "motors", 12), *map(Done, range(4)), Roll(5), DrawEvent(4))
    ui.watch()
    before = ui.play
    ui.tap("portfolio.0")
    shown = ("Kabuto Motors", "12 shares", "¥43,200", "profit ¥7,200", "¥23,000", "Fat Finger would take 12")
    assert all(each in ui.text for each in shown)
    ui.tap("tab.2")
    assert "No shares" in ui.text and ui.play is before
    ui.tap("back", "seat.3")
    assert ui.play.head.prompt.seats == (3,)


def test_a_hidden_portfolio_is_shown_only_on_request_and_only_until_play_goes_on(ui, table):
    start(table, "kabu", hidden=True)
    table.do(Claim(1, "phone"))
    table.do(Seat(3, "easy"))
    answer(table, *(Correct("shares", 7, seat, "rail") for seat in range(4)))
    ui.wait(10)
    ui.tap("portfolio.0")
    assert "¥" not in ui.text
    ui.tap("peek")
    assert "7 shares" in ui.text
    ui.tap("tab.3")
    assert "¥" not in ui.text and "peek" not in ui.keys
    ui.tap("tab.1", "peek")
    assert "¥" not in ui.text
    ui.tap("agree")
    assert "7 shares" in ui.text
    answer(table, Roll(12))
    assert "7 shares" not in ui.text


def test_an_earlier_position_never_uncovers_a_portfolio(ui, table):
    from companion.games.kabu.kiosk.portfolio import PortfolioPage

    start(table, "kabu", hidden=True)
    ui.settle()
    host = ui.kiosk.host
    host.open(PortfolioPage(host.showing(ui.play), 0))
    ui.kiosk.repaint()
    assert "hidden until" in ui.text and "peek" not in ui.keys


def test_a_player_stops_passing_from_their_portfolio(ui, table):
    start(table, "kabu")
    table.do(AutoPass(ui.play.prompt_id, 2, on=True))
    ui.tap("portfolio.2", "stop_passing")
    assert not ui.play.auto_passing


@pytest.mark.parametrize("computer", [False, True])
def test_a_cards_title_is_on_the_screen_once(ui, table, computer):
    start(table, "kabu")
    if computer:
        table.do(Seat(0, "easy"))
    ui.wait(10)
    answer(table, Roll(5), DrawEvent(23))
    for look in (ui.settle, ui.watch):
        look()
        assert ui.text.count("A global sell-off") == 1


def test_large_text_shows_less_and_a_larger_display_more(table, tmp_path):
    start(table, "kabu")
    answer(table, Correct("shares", 7, 1, "rail"), Roll(12))
    with drive(table, tmp_path, size=(1280, 720)) as ui:
        shown = {}
        for mode in ("large", "", "roomy"):
            set_mode(ui, mode)
            shown[mode] = ["★7" in ui.text, "div. 150" in ui.text, "7" in ui.text.splitlines()]
    assert shown == {"large": [False] * 3, "": [True, False, False], "roomy": [True] * 3}


@pytest.mark.parametrize(("cards", "bright"), [("real", False), ("app", True)])
@pytest.mark.parametrize("game", ["kabu", "eco"])
def test_the_apps_own_roll_is_bright_only_without_real_cards(ui, table, game, cards, bright):
    start(table, game, 3, {"track_cards": False} if game == "eco" else {}, cards=cards)
    x, y, w, h = ui.keys["auto"].rect
    assert (np.array(ui.screenshot().crop((x, y, x + w, y + h)).convert("L")).mean() > 128) == bright


def test_a_used_card_says_when_it_was_entered(ui, table):
    start(table, "kabu")
    ui.tap("face.5", "card.4", "all_done", "face.5", "used.4")
    assert "turn 1" in ui.text and any(name.startswith("entry.") for name in ui.keys)
    start(table, "eco")
    ui.tap(*["card.loan"] * 3, "card.2", "card.3", *["bid.0"] * 4, "place.2.1", "place.3.1", "pass", "pass")
    ui.tap("used.loan")
    assert "round 1" in ui.text and any(name.startswith("entry.") for name in ui.keys)
