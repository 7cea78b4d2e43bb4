import random

import msgspec
import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.core import Roll, TableOptions
from companion.games.kabu.rules.actions import Correct
from companion.storage import editions
from companion.storage.record import new_setup
from companion.table.commands import Start
from tests.helpers import LONG_NAMES, answer, open_table, random_action
from tests.kiosk.driver import drive
from tests.kiosk.stops import assert_usable


def edition(*args):
    return CliRunner().invoke(main, ["edition", *map(str, args)], catch_exceptions=False)


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_a_new_edition_is_a_commented_copy_that_checks_and_is_never_overwritten(tmp_path, game):
    path = tmp_path / "editions" / "mine.toml"
    assert edition("new", game, "-o", path).exit_code == 0
    assert path.read_text() == edition("new", game).stdout
    assert editions.read(path) == (game, editions.shipped(game))
    assert "can be played" in edition("check", path).stdout
    assert "File exists" in edition("new", game, "-o", path).stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_an_edition_as_windows_saves_it(tmp_path, encoding):
    text = editions.source("kabu").replace("squares = 24", "squares　＝　２４").replace("= -3", "= －３")
    (tmp_path / "mine.toml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert editions.read(tmp_path / "mine.toml")[1] == editions.shipped("kabu")


@pytest.mark.parametrize(
    ("game", "old", "new", "said"),
    [
        (
            "kabu",
            'on = "bio"',
            'on = "boi"',
            'tiles[id=19]: an effect is on "boi", which is no stock. Use one of all,',
        ),
        (
            "kabu",
            "dividend = 200",
            "divdend = 200",
            'stocks[id=foods]: unknown key "divdend". The keys here are id,',
        ),
        (
            "kabu",
            "1500, 1800, 2100",
            "1800, 1500, 2100",
            "sectors.normal.ladder: 1500 follows 1800. Make each",
        ),
        ("kabu", "squares = 24", "squares = 30", "tiles: there are 22, but at least 28 are needed."),
        (
            "kabu",
            "black = 2",
            "black = 8",
            'stocks[id=motors]: "price" and "fair" must be steps from 8 to 15',
        ),
        ("kabu", "black = 2", 'black = "2"', "sectors.normal.black: expected a whole number, not text."),
        (
            "kabu",
            "sectors.normal",
            "sectors.usual",
            "sectors: 'usual' is not allowed. Use one of normal, stable, vol",
        ),
        (
            "kabu",
            '[{ do = "swap"',
            '[{ do = "swop"',
            "events[id=31].effects[0].do: 'swop' is not allowed. Use one of move",
        ),
        ("kabu", "squares = 24", "squares = 101", "squares: the number must be at most 100."),
        (
            "kabu",
            "squares = 24",
            "squares = ",
            "Line 9: squares =  # in one lap ← A value or a closing bracket is missing.",
        ),
        ("kabu", "format = 1", "format = 2", "format: format 2 is not known."),
        ("eco", "five = 10", "five = 13", "cards: there are 24, but at least 26 are needed."),
        ("eco", "loan = 3", "loan = -3", "bonds.loan: the number must be at least 0."),
        ("eco", "fund_size = 3", "fund_size = 6", "fund_size: the number must be at most 5."),
        ("eco", "loan = 3", "lone = 3", 'bonds: "lone" is no kind of bond. Use one of image, trend,'),
        ("eco", 'id = "loan"', 'id = "grant"', 'bonds: say how many "grant" there are'),
        ("eco", 'id = "loan"', 'id = "Big loan"', "bond_kinds[id=Big loan]: write the id in small letters"),
        ("eco", 'id = "loan"', 'id = "trend"', "bond_kinds: trend is listed twice."),
        ("eco", '{ ja = "資金調達", en = "Loan" }', "{}", "bond_kinds[id=loan]: give a name"),
        (
            "eco",
            '"shame" }]',
            '"shamed" }]',
            "bond_kinds[id=loan].effects[1].do: 'shamed' is not allowed. Use",
        ),
        (
            "eco",
            'per = "bid" }',
            'per = "base" }',
            "bond_kinds[id=refund].effects[0].per: 'base' is not allowed",
        ),
        (
            "eco",
            '1, per = "bid"',
            '-1, per = "bid"',
            "bond_kinds[id=refund].effects[0].amount: the number must",
        ),
        ("kabu", "laps = 2", "laps = 0", "laps: the number must be at least 1."),
        ("eco", "[1, 2, 4]", "[1, 2, 2]", "bases: 2 is listed twice."),
    ],
)
def test_a_mistake_names_the_file_the_place_and_the_advice(tmp_path, game, old, new, said):
    path = tmp_path / "mine.toml"
    path.write_text(editions.source(game).replace(old, new, 1))
    result = edition("check", path)
    assert result.exit_code == 1
    assert result.stderr.startswith(f"{path}: {said}")


def test_an_edition_appears_at_set_up_and_editing_it_leaves_the_game_alone(tmp_path):
    path = tmp_path / "editions" / "rich.toml"
    path.parent.mkdir()
    path.write_text(
        editions.source("eco")
        .replace("starting_money = 10", "starting_money = 30")
        .replace("Draft 11", "Rich")
    )
    (tmp_path / "settings.toml").write_text('lang = "en"')
    with open_table(tmp_path) as table, drive(table, tmp_path) as ui:
        ui.tap("new.kabu", "more", "editions")
        assert "edition.0" in ui.keys and "edition.1" not in ui.keys
        ui.tap(
            "back",
            "back",
            "back",
            "new.eco",
            "more",
            "editions",
            "edition.1",
            "done",
            "option.guided",
            "begin",
            "menu",
            "start",
            "new.eco",
            "begin",
        )
    path.write_text("spoiled")
    with open_table(tmp_path) as table, drive(table, tmp_path) as ui:
        assert (ui.play.id, ui.play.head.state.players[0].money) == (2, 30)
        ui.tap("menu", "start", "new.eco", "more", "editions")
        assert "rich.toml: Line 1: spoiled" in ui.text


def extreme(game, large):
    data, name = msgspec.to_builtins(editions.shipped(game)), {"ja": "長" * 60} if large else {"en": "x"}
    if game == "eco":
        values = range(94, 100) if large else [1]
        return data | {
            "starting_money": 99 if large else 0,
            "bases": [96, 97, 98, 99] if large else [1],
            "rounds": dict.fromkeys(("three", "four", "five"), 3 if large else 1),
            "cards": [{"value": value, "count": 99 if large else 2} for value in values],
            "bonds": data["bonds"] if large else {"loan": 3},
        }
    steps, cards = (100, 200) if large else (2, 1)
    ladder = {"ladder": [99_999 * (step + 1) for step in range(steps)], "black": 0, "orange": steps // 2}
    effects = [
        {"do": "move", "on": "s0", "marker": ("price", "fair")[index % 2], "steps": 7} for index in range(40)
    ]
    stock = {"name": name, "sector": "normal", "price": 0, "fair": 1, "dividend": 9_999_999}
    return {
        "name": name,
        "squares": 100 if large else 1,
        "settlements": [0],
        "sectors": {"normal": ladder},
        "stocks": [{"id": f"s{index}", **stock} for index in range(12 if large else 1)],
        "tiles": [{"id": 9999 - id, "name": name, "effects": effects, "draw": "any"} for id in range(cards)],
        "events": [{"id": id, "name": name, "colour": "red", "effects": effects} for id in range(cards)],
    }


@pytest.mark.parametrize("size", [(800, 480), (480, 800)])
@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_the_kiosk_copes_with_the_smallest_and_the_largest_edition(table, tmp_path, game, large, size):
    table.do(Start(new_setup(game, LONG_NAMES, edition=extreme(game, large)), TableOptions()))
    rng = random.Random(1)
    if game == "kabu" and large:
        answer(table, *(Correct("shares", 12, seat, f"s{stock}") for seat in range(5) for stock in (0, 11)))
        answer(table, Correct("position", 194), Roll(1))
    with drive(table, tmp_path, size=size) as ui:
        while True:
            assert_usable(ui, ui.play.head.prompt.kind)
            if draw := ui.play.head.prompt.draw:
                offered = set(ui.keys)
                for _ in range(8 if "more" in offered else 0):
                    ui.tap("more")
                    offered |= set(ui.keys)
                assert {f"card.{card}" for card in draw.left} <= offered
            if ui.play.over:
                break
            answer(table, random_action(ui.play.game, ui.play.head.state, rng))
        ui.tap("wrong", "correct", "tab.table")
        assert_usable(ui, "corrections")
