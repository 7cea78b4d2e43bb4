"""Kabu Game's board and moments."""

import random

import numpy as np
import pytest
from msgspec import json
from msgspec.structs import replace

from companion.core import End, Roll, TableOptions
from companion.games.kabu.prices import bankruptcies, prices
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Liquidate, TakeBack, Trade, TurnTile
from companion.games.kabu.rules.edition import Edition
from companion.storage import editions
from companion.storage.record import new_setup
from companion.table.commands import Claim, Seat, Start
from companion.table.telling import story
from tests.autoplay.editions import odd_kabu
from tests.drafts import draft
from tests.helpers import LONG_NAMES, NAMES, answer, random_action, start
from tests.kiosk.driver import drive
from tests.kiosk.stops import assert_readable, assert_usable

FALLING = [Correct("price", 3, stock=stock) for stock in ("motors", "games", "bio")]


def words(ui):
    return " ".join(ui.text.split())


def test_a_moment_keeps_the_trading_keys_where_they_are(ui, table):
    start(table, "kabu")
    ui.tap("face.5", "card.32")
    during = {name: key.rect for name, key in ui.keys.items()}
    ui.watch()
    for name in ("stock.power", "stock.space", "done", "all_done"):
        x, y = during[name].centre
        after = ui.keys[name].rect
        assert after.x < x < after.x + after.w and after.y < y < after.y + after.h


@pytest.mark.parametrize(("key", "shown"), [("stock.rail", "Aoba Rail ¥3,000"), ("seat.2", "Chie Tap a")])
def test_a_tap_during_a_moment_acts_and_ends_it(ui, table, key, shown):
    start(table, "kabu")
    ui.tap("face.5", "card.32")
    assert ui.kiosk.timeline.moment
    ui.tap(key)
    assert (ui.kiosk.timeline.moment, shown in words(ui)) == (None, True)


@pytest.mark.parametrize(("card", "seconds"), [(23, [4, 4.5]), (29, [6])])
def test_bankruptcies_share_a_moment_and_are_not_shown_as_rises(ui, table, card, seconds):
    start(table, "kabu")
    ui.settle()
    answer(table, *FALLING, Correct("fair", 9, stock="bio"), Correct("shares", 2, 1, "bio"))
    answer(table, Correct("shares", 3, 1, "games"), Roll(5), DrawEvent(card))
    assert [beat.seconds for beat in story.latest(ui.play) if beat.seconds] == seconds
    if len(seconds) > 1:
        ui.tap("moment")
    assert "3 stocks are bankrupt" in ui.text and "Ben −3 −2" in words(ui)
    ui.watch()
    assert (ui.text.count("Bankrupt"), "▲" in ui.text) == (3, False)
    [point] = bankruptcies(ui.play)["bio"]
    assert point == len(prices(ui.play)[0].price) - 1
    ui.tap("track")
    assert ui.text.splitlines().count("×") == 3


@pytest.mark.parametrize("actions", [(Roll(5), DrawEvent(card)) for card in (4, 16, 29, 30, 31, 32)], ids=str)
def test_a_moment_tells_nothing_of_hidden_holdings(ui, table, actions):
    def screens(shares):
        start(table, "kabu", hidden=True)
        answer(table, FALLING[0], Correct("shares", shares, 1, "motors"), Correct("cash", 4000 * shares, 1))
        ui.wait(10)  # for the notice to go
        answer(table, *actions)
        ui.settle()
        while ui.kiosk.timeline.moment:
            yield ui.text
            ui.tap("moment")

    assert [*screens(0)] == [*screens(14)] != []


def test_the_apps_die_tumbles_before_a_moment_and_only_once(ui, table):
    def dice():
        ui.kiosk.repaint()
        return sum(size == 65 for _, size in ui.kiosk.painter.sizes)

    start(table, "kabu", cards="app")
    ui.tap("face.1")
    assert not dice()
    for _ in range(60):  # about half of first rolls bring an event card
        start(table, "kabu", cards="app")
        ui.tap("auto")
        if ui.kiosk.timeline.moment:
            break
    assert ui.kiosk.timeline.moment and dice() > 1
    ui.wait(0.5)
    assert "moment" not in {key.name for key in ui.kiosk.children}
    assert "moment" in ui.keys and not dice()
    ui.watch()
    assert not dice()


def test_the_roll_keys_say_what_a_face_up_tile_does(ui, table):
    start(table, "kabu")
    answer(table, Roll(2), TurnTile(11), DrawEvent(1), *map(Done, range(4)), Correct("position", 0))
    assert "2 8 go 2 towards fair + red card" in words(ui)
    assert "12 squares to the dividends" in ui.text


def test_the_pad_shows_profit_and_the_panel_this_turns_change(ui, table):
    start(table, "kabu")
    answer(table, Roll(12), Trade(0, "motors", 10), *map(Done, range(4)), Roll(5), DrawEvent(4))
    answer(table, Trade(1, "rail", 1), Trade(1, "bio", 1), TakeBack(1), Done(1), Done(2), Done(3))
    assert "▲6,000 ● Aki" in words(ui) and "▼1,000 ★ Ben" in words(ui)
    ui.tap("stock.motors")
    assert "holds 10, bought at ¥3,000" in ui.text and "on all: profit ¥5,000" in ui.text
    ui.tap("digit.1")
    assert "loss ¥400" in ui.text


def test_the_results_name_what_a_happening_or_a_bankruptcy_cost(ui, table):
    start(table, "kabu", 2)
    answer(table, Roll(12), Trade(0, "games", 12), Done(0), Done(1))
    for card in (32, 30):
        answer(table, Roll(5), DrawEvent(card))
        answer(table, *map(Done, ui.play.view().traders))
    answer(table, Correct("price", 1, stock="games"), Correct("position", 47), Roll(1))
    ui.watch()
    assert "start 60,000 fees −1,000 Fat Finger −38,400" in words(ui)
    assert all(part in words(ui) for part in ("bankruptcy −9,600", "Payoff −20,000", "Fat Finger +38,400"))


def test_the_results_do_not_call_a_correction_the_market(ui, table):
    start(table, "kabu", 2)
    answer(table, Correct("cash", 61_000, seat=0), Correct("position", 47), Roll(1))
    ui.watch()
    assert ("corrections +1,000" in words(ui), "market" in words(ui)) == (True, False)


def test_the_log_counts_squares_within_the_year(ui, table):
    start(table, "kabu")
    answer(table, Correct("position", 24), Roll(2))
    assert "year 2, square 2" in ui.kiosk.host.words.say(ui.play.head.entries[-1])


def test_set_up_takes_the_starter_edition_with_its_old_names_for_the_shipped_one(ui, table):
    shipped = editions.shipped("kabu")
    old = json.decode(json.encode(shipped).decode().replace("猫舌ゲームス", "ねこじた遊技"), type=Edition)
    assert old != shipped
    table.do(Start(replace(new_setup("kabu", NAMES[:4], {}), edition=old), TableOptions()))
    ui.tap("menu", "start", "new.kabu")
    assert "editions" not in ui.keys
    ui.tap("begin")
    assert ui.play.edition == shipped


@pytest.mark.parametrize("size", [(800, 480), (480, 800)])
@pytest.mark.parametrize(("stocks", "squares"), [(1, 1), (12, 100)])
def test_an_odd_edition_can_be_played(table, tmp_path, caplog, size, stocks, squares):
    rng = random.Random(stocks)
    edition = editions.parse("kabu", odd_kabu(rng, stocks, 100, 200 if stocks > 1 else 2, 8, squares))
    table.do(Start(replace(new_setup("kabu", LONG_NAMES[:5], {}), edition=edition), TableOptions()))
    with drive(table, tmp_path, size=size) as ui:
        for move in range(40):
            if not ui.play.over:
                answer(table, random_action(ui.play.game, ui.play.head.state, rng))
                assert_usable(ui, move)
    assert not caplog.records


@pytest.mark.parametrize(("lang", "shown"), [("en", "▼20k"), ("ja", "−2.0万")])
def test_five_players_keep_their_names_beside_a_large_change_in_worth(table, tmp_path, lang, shown):
    start(table, "kabu", 5)
    with drive(table, tmp_path, lang) as ui:
        answer(table, Roll(5), DrawEvent(30))
        ui.watch()
        assert [size for text, size in ui.kiosk.painter.sizes if text == shown] == [20] * 5
        assert {*NAMES, "Kurotakada" if lang == "en" else "黒鷹田建設"} <= dict(ui.kiosk.painter.sizes).keys()


def test_a_hidden_forced_sale_has_a_moment_that_is_the_same_whatever_was_sold(ui, table):
    def moment(stock, shares):
        start(table, "kabu", hidden=True)
        answer(table, Correct("shares", shares, 0, stock), Roll(6))
        ui.wait(10)
        answer(table, Liquidate(0, {stock: shares}))
        ui.settle()
        assert ui.kiosk.timeline.moment and "Aki was forced to sell" in ui.text
        return ui.screenshot().tobytes()

    assert moment("rail", 2) == moment("bio", 30)


@pytest.mark.parametrize(
    ("together", "phone", "caption"),
    [(True, False, "people only"), (True, True, "next: ★"), (False, False, "next: ★")],
)
def test_all_done_speaks_of_phones_only_when_they_are_all_that_is_left(ui, table, together, phone, caption):
    start(table, "kabu", options={"trade_together": together})
    table.do(Seat(1, "easy"))
    if phone:
        table.do(Claim(3, "phone"))
    ui.tap("face.12")
    assert f"All done\n{caption}" in ui.text


def test_with_five_full_results_the_chart_gives_way(ui, table):
    def turn(*actions):
        answer(table, *actions)
        answer(table, *map(Done, ui.play.view().traders))

    start(table, "kabu", 5)
    held = [Correct("shares", 5, seat, stock) for seat in range(5) for stock in ("rail", "games", "motors")]
    turn(*held, Correct("shares", 40, 0, "foods"), Roll(5), DrawEvent(30), Trade(0, "power", 1))
    turn(Roll(5), DrawEvent(32))
    turn(Correct("price", 3, stock="games"), Roll(5), DrawEvent(29))
    turn(Correct("price", 0, stock="motors"), Correct("position", 11), Roll(1))
    answer(table, End())
    ui.watch()
    assert "Fat Finger" in ui.text and "Worth, turn by turn" not in ui.text
    assert not ui.kiosk.painter.cut


def test_a_players_status_never_takes_the_place_of_the_word_cash(ui, table):
    start(table, "kabu")
    table.do(Claim(1, "token"))
    answer(table, Correct("shares", 20, 1, "games"), Roll(5), DrawEvent(23))
    ui.watch()
    assert "▼24,000" in ui.text and ui.kiosk.painter.texts.count("cash") == 4


def test_digits_typed_for_one_stock_are_not_kept_for_the_next(ui, table):
    start(table, "kabu")
    ui.tap("face.12", "stock.rail", "digit.3", "stock.power", "digit.1", "digit.2", "buy")
    assert ui.play.record.actions[-1] == Trade(0, "power", 12)
    ui.tap("stock.rail", "max", "stock.power")
    assert "buy" not in ui.keys


def test_a_price_that_equals_its_fair_price_is_drawn_level_with_it(ui, table):
    from companion.games.kabu.kiosk import colours

    def heights(price, fair):
        """Of the two shapes at the right of the first chart."""
        answer(table, Correct("price", price, stock="power"), Correct("fair", fair, stock="power"))
        ui.wait(10)
        pixels = np.array(ui.screenshot().crop((228, 108, 262, 192)), float) / 255
        inks = (np.abs(pixels - colour[:3]).max(-1) < 0.1 for colour in (colours.PRICE, colours.FAIR))
        return [np.flatnonzero(ink.any(1))[[0, -1]].mean() for ink in inks]

    start(table, "kabu")
    ui.tap("track")
    assert abs(np.subtract(*heights(8, 8))) <= 1
    assert np.subtract(*heights(7, 8)) > 10


def twelve_stocks(yen):
    edition = draft("kabu")
    edition["stocks"] += [stock | {"id": f"{stock['id']}2"} for stock in edition["stocks"][:3]]
    for sector in edition["sectors"].values():
        sector["ladder"] = [yen + 20 * step for step in sector["ladder"]]
    return edition


@pytest.mark.parametrize(
    ("lang", "size"), [("en", (800, 480)), ("ja", (800, 480)), ("en", (480, 800))], ids=str
)
@pytest.mark.parametrize("yen", [1000, 888_888, 8_888_888])
def test_twelve_long_prices_are_shown_whole(table, tmp_path, lang, size, yen):
    table.do(Start(new_setup("kabu", NAMES[:4], {}, twelve_stocks(yen)), TableOptions()))
    with drive(table, tmp_path, lang, size) as ui:
        for step in (lambda: ui.tap("face.5"), lambda: ui.tap("card.4"), ui.watch):
            step()
            assert_readable(ui, ui.play.head.prompt.kind)
        assert all(f"{stock.price:,}" in ui.text.replace(",\n", ",") for stock in ui.play.view().stocks)


@pytest.mark.parametrize("edition", [None, twelve_stocks(0)], ids=["9 stocks", "12 stocks"])
def test_upright_the_holdings_are_shown_at_every_prompt(table, tmp_path, edition):
    table.do(Start(new_setup("kabu", NAMES, {}, edition), TableOptions()))
    answer(table, Correct("shares", 12, 0, "rail"), Correct("shares", 7, 1, "rail"))
    with drive(table, tmp_path, size=(480, 800)) as ui:
        for key in ("face.5", "card.4", "stock.rail", "cancel"):
            ui.watch()
            assert "●12★7" in ui.text, key
            ui.tap(key)


def test_a_habitual_tap_on_the_last_tile_is_not_taken_for_an_event_card(ui, table):
    tile = next(tile for tile in editions.shipped("kabu").tiles if tile.draw)
    edition = draft("kabu", squares=2, settlements=[0])
    edition["tiles"] = [each for each in edition["tiles"] if each["id"] == tile.id]
    table.do(Start(new_setup("kabu", NAMES[:2], {}, edition), TableOptions()))
    ui.tap("face.1")
    ui.watch()
    assert f"Lay out the deck's last card → Tile {tile.id}" in ui.text
    assert not any(name.startswith("card.") for name in ui.keys)
    ui.tap(f"last.{tile.id}")
    assert ui.play.record.actions[-1] == TurnTile(tile.id)
    ui.tap("card.7")
    assert ui.play.record.actions[-1] == DrawEvent(7)
