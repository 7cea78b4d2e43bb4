"""What every game must do, whichever others are there. test_folders.py runs this."""

import json
import os
import random

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect
from pypdf import PdfReader

from companion.cli import main
from companion.core.registry import GAMES, has_part
from companion.storage.record import new_setup
from companion.table.commands import Redo, Start, Undo
from companion.table.telling.spreadsheet import ledger_csv
from tests.helpers import NAMES, open_table, play_on, wait_for
from tests.kiosk.driver import drive
from tests.phone.helpers import phone, served

EXPECTED = os.environ["EXPECTED_GAMES"].split(",")
pytestmark = pytest.mark.parametrize("game", EXPECTED)


def companion(*args):
    done = CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def test_it_is_played_undone_resumed_exported_and_replayed(game, tmp_path):
    assert list(GAMES) == EXPECTED
    with open_table(tmp_path) as table:
        table.do(Start(new_setup(game, NAMES[:4])))
        ended = play_on(table, random.Random(1))
        assert not table.do(Undo()).play.over
    with open_table(tmp_path) as table:
        assert table.do(Redo()).play.head.state == ended.head.state
    winners = list(ended.game.winners(ended.head.state))
    companion("export", "--data", tmp_path, "-o", tmp_path / "record.json")
    assert json.loads(companion("replay", "--json", tmp_path / "record.json"))["winners"] == winners
    assert NAMES[winners[0]] in companion("replay", tmp_path / "record.json").splitlines()[-1]
    assert NAMES[0] in ledger_csv(ended, "ja").decode()


def test_it_runs_on_the_kiosk_and_on_a_phone(game, table, tmp_path, browser):
    with drive(table, tmp_path) as ui, served(table) as site:
        assert [key for key in sorted(ui.keys) if key.startswith("new.")] == [
            f"new.{each}" for each in EXPECTED
        ]
        ui.tap(f"new.{game}", *["option.guided"] * has_part(game, "guide"))
        ui.tap("begin", "help", "back", "log", "back", "menu", "device", "dice")
        with phone(browser, site.url(), seat=0) as page:
            play = play_on(table, random.Random(1))
            winner = play.setup.players[play.game.winners(play.head.state)[0]]
            # The page has a whole game's states to draw first.
            expect(page.locator("footer")).to_contain_text(winner, timeout=60_000)
        ui.tap("back", "back", "back")
        assert "rematch" in ui.keys
        ui.watch()
        ui.tap("start", "past_games", "game.1", "moves")
        wait_for(lambda: "next" in ui.keys)
        ui.tap("next", "last")
        assert winner in ui.text and "previous" in ui.keys


def test_it_is_simulated_and_printed_in_an_edition_of_ones_own(game, tmp_path):
    edition, kit = tmp_path / "mine.toml", tmp_path / "kit.pdf"
    companion("edition", "new", game, "-o", edition)
    assert "can be played" in companion("edition", "check", edition)
    report = json.loads(companion("simulate", game, "--games", 2, "--edition", edition, "--json"))
    assert sum(seat["wins"] for seat in report["wins_by_seat"]) == pytest.approx(2, abs=0.05)
    assert "Game length" in companion("simulate", game, "--games", 1)
    assert "Wins by seat" in companion(
        "simulate", game, "--games", 1, "--against", edition, "--data", tmp_path
    )
    companion("print", game, "--edition", edition, "-o", kit)
    assert len(PdfReader(kit).pages) >= 4
