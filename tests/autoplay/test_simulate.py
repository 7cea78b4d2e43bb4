import json
from collections import Counter
from statistics import fmean, pstdev

import pytest
from click.testing import CliRunner

from companion.autoplay.simulator import match
from companion.autoplay.statistics import Spread, Statistics, wilson
from companion.background import pool
from companion.cli import main
from companion.core import Roll, facts_of
from companion.games.kabu.rules.facts import Bankrupt
from companion.storage import editions, record
from tests.helpers import NAMES


def run(*args):
    return CliRunner().invoke(main, ["simulate", "--lang", "en", *map(str, args)], catch_exceptions=False)


def report(*args):
    return json.loads(run("--json", "--games", 8, *args).stdout)


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_the_seed_decides_the_report(game):
    first, again, other = (report(game, "--seed", seed) for seed in (1, 1, 2))
    assert first == again
    assert first["scores"] != other["scores"]
    assert sum(seat["wins"] for seat in first["wins_by_seat"]) == pytest.approx(8, abs=0.02)
    assert first["wins_by_strength"] == {
        "easy": {"players": 4, "wins": 8, "rate": 0.25, "low": 0.25, "high": 0.25}
    }


def test_the_report_is_the_same_on_any_number_of_cores(monkeypatch):
    setup, bots = record.new_setup("eco", NAMES[:4]), ["easy", "random"] * 2
    in_one_process = Statistics(setup, bots, match(setup, bots, 45, seed=0)).report()
    for cores in (1, 3):
        monkeypatch.setattr(pool, "cores", lambda cores=cores: cores)
        found = report("eco", "--games", 45, "--bots", ",".join(bots))
        assert {key: found[key] for key in in_one_process} == in_one_process


def test_the_line_up_sets_the_players():
    found = report("eco", "--bots", "hard, random,random")
    assert len(found["wins_by_seat"]) == 3
    assert found["length"]["rounds"] == {"mean": 9, "sd": 0, "min": 9, "max": 9}
    assert {bot: wins["players"] for bot, wins in found["wins_by_strength"].items()} == {
        "hard": 1,
        "random": 2,
    }


def test_every_choice_in_eco_is_counted():
    found = report("eco")
    bonds = found["bonds"].values()
    assert [bond["offered"] for bond in bonds] == [8 * 6] * 4
    assert sum(bond["taken"] for bond in bonds) + found["promotions"] + found["passes"] == 8 * 8 * 2


def test_house_rules_are_flipped_or_set():
    five = ("eco", "--bots", "easy,easy,easy,easy,easy")
    found = report(*five, "--option", "shame_fourth_too", "--option", "virtual_wins_ties=FALSE")
    assert found["options"] == {"track_cards": True, "virtual_wins_ties": False, "shame_fourth_too": True}
    assert found["scores"]["all"]["mean"] < report(*five)["scores"]["all"]["mean"]


def test_untracked_cards_are_still_dealt():
    untracked = report("eco", "--option", "track_cards")
    assert not untracked["options"]["track_cards"]
    assert untracked["bonds"] == report("eco")["bonds"]


def test_an_edition_is_played_and_its_name_is_plain_text(tmp_path):
    path = tmp_path / "short.toml"
    path.write_text(
        editions.source("eco").replace("four = 8", "four = 2").replace("Draft 11", "[/b]"), "utf-8"
    )
    assert report("eco", "--edition", path)["length"]["rounds"]["max"] == 2
    assert "Eco Crazy ([/b]): 1 game," in run("eco", "--edition", path, "--games", 1).stdout
    assert "short.toml" in run("kabu", "--edition", path).stderr


@pytest.mark.parametrize(
    ("game", "lang", "expected"),
    [
        ("eco", "en", ("95% interval", "Rounds", "Refund")),
        ("eco", "ja", ("95%信頼区間", "ラウンド数", "投資額回収")),
        ("kabu", "en", ("Turns", "Bankruptcies", "Kabuto Motors")),
        ("kabu", "ja", ("ターン数", "総資産", "倒産")),
    ],
)
def test_the_report_is_on_stdout_and_the_progress_on_stderr(game, lang, expected):
    result = run(game, "--games", 3, "--lang", lang, "--bots", "hard,easy,random")
    assert all(text in result.stdout for text in expected)
    assert "3/3" in result.stderr and "3/3" not in result.stdout


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("--games", 0), "--games"),
        (("--bots", "hard,clever,easy"), "clever"),
        (("--bots", "hard,easy"), "2"),
        (("--option", "spare_stable"), "spare_stable"),
        (("--option", "track_cards=maybe"), "maybe"),
        (("--edition", "nowhere.toml"), "nowhere.toml"),
    ],
)
def test_bad_input_is_one_line_that_names_the_cause(args, cause, lang):
    result = run("eco", "--json", *args, "--lang", lang)
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr and result.stderr.count("\n") == 1
    assert result.stderr.isascii() == (lang == "en")


def test_seats_rotate_and_the_tally_agrees_with_a_replay():
    setup, bots = record.new_setup("kabu", NAMES[:4]), ("random", "easy", "easy", "easy")
    games, statistics, failed, worths = (
        list(match(setup, bots, 8, seed=1)),
        Statistics(setup, bots),
        Counter(),
        [],
    )
    for played in games:
        statistics.add(played)
        outcomes = [outcome for _, outcome in record.replay(setup, played.actions)]
        failed.update(each.id for outcome in outcomes for each in facts_of(outcome.entries, Bankrupt))
        worths += map(outcomes[-1].state.worth, range(4))
    found = statistics.report()
    assert Counter(played.bots.index("random") for played in games) == dict.fromkeys(range(4), 2)
    assert failed and Counter(found["bankruptcies"]["by_stock"]) == failed
    assert found["scores"]["all"]["max"] == max(worths)
    rolls = [sum(isinstance(action, Roll) for action in played.actions) for played in games]
    assert found["length"]["turns"]["mean"] == round(fmean(rolls), 2)


def test_a_spread_agrees_with_the_standard_library():
    values, spread = [-3, 8, 8, 21, 40], Spread()
    for value in values:
        spread.add(value)
    assert spread.report() == {"mean": 14.8, "sd": round(pstdev(values), 2), "min": -3, "max": 40}


def test_wilson_intervals():
    assert wilson(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
