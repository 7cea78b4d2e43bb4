"""The games' types must be exact enough for mypy to catch these mistakes."""

import re
import subprocess
import sys

from tests.helpers import ROOT

RULES = "companion/games/kabu/rules"
EDITION = f"{RULES}/edition.py"
NEW_EFFECT = """class Split(Effect, frozen=True, tag="split"):
    pass


AnyEffect = Split | """
WRONG_GAME = """
from companion.games.eco.rules.actions import Bid
from companion.games.kabu import GAME
from companion.games.kabu.rules.actions import Done
from companion.games.kabu.rules.state import State

def play(state: State) -> None:
    GAME.apply(state, Done(0))
    GAME.apply(state, Bid(0, 1))
"""


def test_mypy_rejects_an_unhandled_effect_and_another_games_action(tmp_path):
    """Both in one run, since most of its time goes on the standard library."""
    edition, wrong_game = tmp_path / "edition.py", tmp_path / "wrong_game.py"
    edition.write_text((ROOT / EDITION).read_text("utf-8").replace("AnyEffect = ", NEW_EFFECT), "utf-8")
    wrong_game.write_text(WRONG_GAME)
    mypy = [sys.executable, "-m", "mypy", "--cache-dir=/dev/null", "--shadow-file", EDITION, edition]
    said = subprocess.run([*mypy, RULES, wrong_game], cwd=ROOT, capture_output=True, text=True).stdout
    errors = re.findall(r'(\w+\.py):\d+: error: Argument \d to "(\w+)" .*?incompatible type "(\w+)"', said)
    assert sorted(errors) == [("market.py", "assert_never", "Split"), ("wrong_game.py", "apply", "Bid")], said
