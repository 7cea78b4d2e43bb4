"""Whatever the app lets happen can be exported and read again."""

import json

import msgspec
import pytest
import tomlkit
from click.testing import CliRunner

from companion import files
from companion.cli import main
from companion.core import Refusal, Roll, TableOptions
from companion.games.kabu.rules.actions import Correct, Done, DrawEvent, Trade
from companion.storage import record
from companion.storage.names import LONGEST_NAME
from companion.storage.record import Record, RecordSize, new_setup
from companion.table.commands import Start, Undo
from tests.helpers import NAMES, answer, start

STOCK = "株" * 40


def runaway():
    """An edition whose one stock goes between ¥1 and ¥9,999,999 at nearly every turn."""
    name, swap = {"en": "Runaway"}, [{"do": "swap"}]
    return {
        "name": name,
        "squares": 100,
        "settlements": [0],
        "sectors": {"normal": {"ladder": [1, 9_999_999], "black": 0, "orange": 0}},
        "stocks": [
            {"id": STOCK, "name": name, "sector": "normal", "price": 0, "fair": 1, "dividend": 9_999_999}
        ],
        "tiles": [{"id": id, "name": name, "effects": swap} for id in range(99)],
        "events": [{"id": id, "name": name, "colour": "red", "effects": swap} for id in range(2)],
    }


def speculate(table, turns):
    for turn in range(turns):
        state = answer(table, Roll(5), DrawEvent(turn % 2)).head.state
        cash, held = state.players[0].cash, state.players[0].holding(state.edition.stocks[0]).shares
        shares = cash - 1000 if state.market[STOCK].price == 0 else -held
        answer(table, *([Trade(0, STOCK, shares)] if shares else []), *map(Done, state.traders))


def start_runaway(table):
    table.do(Start(new_setup("kabu", NAMES[:3], {"trade_together": True}, runaway()), TableOptions()))


def reloaded(table):
    path = table.folder / "game.json"
    CliRunner().invoke(main, ["export", "--data", str(table.folder), "-o", str(path)], catch_exceptions=False)
    *_, (_, outcome) = record.replay(*record.read(path))
    return outcome.state


def test_a_game_with_long_numbers_reloads(table):
    start_runaway(table)
    speculate(table, 100)
    assert table.snapshot.play.head.state.worth(0) > 10**320
    assert reloaded(table) == table.snapshot.play.head.state
    assert CliRunner().invoke(main, ["replay", str(table.folder / "game.json")]).exit_code == 0


def test_an_edition_with_a_long_number_reloads(table):
    edition = runaway()
    edition["tiles"][0]["effects"] = [{"do": "converge", "on": "all", "steps": 10**30}]
    table.do(Start(new_setup("kabu", NAMES[:3], edition=edition)))
    assert reloaded(table) == table.snapshot.play.head.state


def test_a_record_past_the_limits_of_a938522_is_read(tmp_path):
    path, actions = tmp_path / "game.json", [Correct("cash", 1, 0)] * 50_001
    path.write_text(record.write(Record(new_setup("kabu", NAMES), actions)), "utf-8")
    assert path.stat().st_size > 2 * 2**20
    assert record.read(path)[1] == msgspec.to_builtins(actions)


def test_too_many_actions_are_refused_before_any_is_played(tmp_path):
    data = {"format": 1, "game": "eco", "players": NAMES, "actions": [0] * (record.MOST_ACTIONS + 1)}
    (tmp_path / "game.json").write_text(json.dumps(data))
    with pytest.raises(Refusal, match=r"file\.too_long"):
        record.read(tmp_path / "game.json")


def test_an_extent_covers_the_record_whatever_the_players_are_renamed():
    setup, actions = new_setup("kabu", NAMES, edition=runaway()), [Trade(0, STOCK, 10**50)] * 1000
    renamed = msgspec.structs.replace(setup, players=("\x80" * LONGEST_NAME,) * 5)
    spare = RecordSize.of(setup).after(actions, ()).size - len(
        record.write(Record(renamed, actions)).encode()
    )
    assert 0 <= spare < record.ROOM_FOR_NAMES


@pytest.mark.parametrize(
    ("limit", "value"), [("MOST_ACTIONS", 40), ("MEGABYTES", 0.02), ("NUMBER_LIMIT", 10**40)]
)
def test_the_table_stops_where_the_reader_would(table, monkeypatch, limit, value):
    monkeypatch.setattr(record, limit, value)
    start_runaway(table)
    with pytest.raises(Refusal, match=r"record\.too_l"):
        speculate(table, 200)
    monkeypatch.setattr(record, "MEGABYTES", 1)
    assert reloaded(table) == table.snapshot.play.head.state


def test_a_game_that_is_past_the_limit_can_still_be_undone(table, monkeypatch):
    start(table, "kabu")
    for cash in range(3):
        answer(table, Correct("cash", cash, 0))
    monkeypatch.setattr(record, "MOST_ACTIONS", 1)
    assert table.do(Undo()).play.head.state.players[0].cash == 1


def test_an_edition_cannot_hold_a_number_that_a_record_could_not():
    with pytest.raises(Refusal, match="too large"):
        files.parse_toml(f"steps = {10**files.MOST_DIGITS}")


@pytest.mark.parametrize("flags", [["--json"], []])
def test_a_runaway_edition_is_simulated(tmp_path, flags):
    (tmp_path / "runaway.toml").write_text(tomlkit.dumps(runaway()), "utf-8")
    args = ["--edition", str(tmp_path / "runaway.toml"), "--games", "2", "--bots", "easy,hard,random"]
    result = CliRunner().invoke(main, ["simulate", "kabu", *args, *flags], catch_exceptions=False)
    assert result.exit_code == 0
    assert (
        json.loads(result.stdout)["scores"]["winner"]["mean"] > 10**310
        if flags
        else "Runaway" in result.stdout
    )
