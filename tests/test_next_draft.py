"""Follows the designer's page of the manual, with the edition text and the commands that stand on it."""

import random
import re
import shlex
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from companion.cli import main
from companion.games.eco.rules.actions import Bid, Fund, Offer, Place
from tests.helpers import answer, open_table, play_on
from tests.kiosk.driver import drive
from tests.printing.kits import squeezed
from tests.test_docs import MARKDOWN, section

PAGE = "docs/designing/next-draft.md"


@pytest.fixture(autouse=True)
def _at_home(_isolated, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_DATA_HOME")
    monkeypatch.chdir(tmp_path)


def blocks(heading):
    return [token.content for token in MARKDOWN.parse(section(PAGE, heading)) if token.type == "fence"]


def follow(heading):
    """Runs that step's commands, with only a few simulated games. Returns what they said."""
    (commands,) = blocks(heading)
    said = ""
    for line in commands.splitlines():
        program, *args = shlex.split(re.sub(r"--games \d+", "--games 3", line))
        if program == "companion":
            result = CliRunner().invoke(main, args)
            assert result.exit_code == 0, result.output
            said += result.output
        else:
            subprocess.run(line, shell=True, check=True)
    return said


@pytest.fixture(autouse=True)
def _draft(_at_home):
    follow("1. Copy draft 11")
    changed, added = blocks("2. Change it")
    text = Path("draft12.toml").read_text("utf-8")
    for line in changed.splitlines():
        text, found = re.subn(rf"^{line.split()[0]} = .*", line, text, count=1, flags=re.MULTILINE)
        assert found, line
    Path("draft12.toml").write_text(text + added, "utf-8")


def test_it_is_checked_and_simulated():
    said = follow("3. Check it")
    assert 'differs from "Draft 11" in 5 places' in said and "later_shame: 2 → 3" in said
    said = follow("4. Simulate it")
    assert "A: Draft 11" in said and "B: Draft 12" in said
    assert "Apology" in said and "Apology" in Path("compared.html").read_text("utf-8")


def test_only_what_changed_is_printed():
    follow("5. Print what changed")
    summary, _, cards, _, aids, *_ = (
        squeezed(page.extract_text()) for page in PdfReader("changes.pdf").pages
    )
    assert "2withnonesofar,otherwise3" in summary
    assert [cards.count(name) for name in ("Apology", "Loan", "Trend", "Windpower")] == [3, 3, 0, 0]
    assert aids.count("2badreputation,or3") == 5


def test_it_is_played_and_found_again(tmp_path):
    follow("6. Play it")
    data = tmp_path / ".local/share/table-companion"
    with open_table(data) as table, drive(table, data) as ui:
        ui.tap("new.eco", "more", "editions", "edition.1", "done", "option.guided", "begin")
        assert "Draft 12" in ui.text
        answer(table, Fund(("apology", "loan", "image")), Offer((6, 4)))
        answer(table, *map(Bid, range(4), (10, 9, 3, 1)), Place(0, 6, 1), Place(1, 4, 2))
        ui.watch()
        assert "+2 bad rep" in ui.text
        ui.tap("bond.loan", "bond.apology")
        assert "bad rep 2 → 0" in ui.text
        play_on(table, random.Random(2))
        ui.watch()
        bad, lost = re.search(r"bad rep \((\d+)×2\)\s+−(\d+)", ui.text).groups()
        assert int(lost) == 2 * int(bad)
        ui.tap("start", "past_games")
        assert "Draft 12" in ui.text and "game.1" in ui.keys
    assert "Eco Crazy, Draft 12 (" in follow("7. Find it again")
    assert "Draft 12" in Path("playtests/results.csv").read_text("utf-8-sig")
