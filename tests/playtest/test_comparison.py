"""Two editions side by side: the statistics, which games count, and `simulate --against`."""

import json
import random
import re
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

from companion.autoplay.bots import Measure
from companion.autoplay.comparison import OVERALL, Sample, compare, measure, student_t
from companion.cli import main
from companion.core import End, Roll, TableOptions
from companion.games.kabu.rules.actions import TakeBack, Trade
from companion.playtest.editions import known
from companion.storage import editions, record
from companion.table.commands import Start
from tests.helpers import EXAMPLES, NAMES, answer, play_on, start


def sample(values, share=False):
    return Sample([Measure(OVERALL, "x", 0, value, share)] for value in values)


def simulate(*args):
    return CliRunner().invoke(main, ["simulate", "eco", "--lang", "en", *map(str, args)])


@pytest.fixture
def draft(tmp_path):
    """Under draft 11's own name, with far more money."""
    path = tmp_path / "rich.toml"
    path.write_text(
        editions.source("eco").replace("starting_money = ", "starting_money = 90  # was "), "utf-8"
    )
    return path


@pytest.mark.parametrize(
    ("probability", "freedom", "quantile"),
    [(0.975, 4, 2.776), (0.975, 30, 2.042), (0.999, 4, 7.173), (0.999, 10, 4.144)],
)
def test_students_t_is_that_of_the_tables(probability, freedom, quantile):
    assert student_t(probability, freedom) == pytest.approx(quantile, rel=0.01)


def test_the_intervals_are_those_of_the_textbooks():
    (row,) = compare(sample([1] * 48 + [0] * 32, share=True), sample([1] * 56 + [0] * 14, share=True))
    assert row.difference.interval == pytest.approx((0.0524, 0.3339), abs=1e-4)
    (row,) = compare(sample([1, 2, 3, 4, 5]), sample([1, 2, 3, 4, 5]))
    assert row.a.interval == pytest.approx((1.037, 4.963), abs=2e-3)


@pytest.mark.parametrize(
    ("a", "b", "verdict"),
    [
        ([1, 2, 3, 4], [91, 92, 93, 94] * 50, "too_few"),
        ([1, 2, 3, 4, 5], [91, 92, 93, 94, 95], "higher"),
        ([1, 2, 3, 4, 5] * 2, [2, 3, 4, 5, 6] * 2, "too_few"),
        ([2, 3, 4, 5, 6] * 20, [1, 2, 3, 4, 5] * 20, "lower"),
        ([1, 2, 3, 4, 5] * 20, [1, 2, 3, 4, 5] * 20, "unclear"),
        ([8] * 5, [8] * 5, "same"),
        ([8] * 5, [7] * 5, "lower"),
        ([8] * 5, [], "too_few"),
    ],
)
def test_verdicts(a, b, verdict):
    assert compare(sample(a), sample(b))[0].verdict == verdict


def test_a_bond_of_one_edition_is_compared_with_nothing():
    new = Sample([Measure(OVERALL, "x", 0, 1), Measure(OVERALL, "new", 0, 2)] for _ in range(5))
    row = compare(sample([1] * 5), new)[1]
    assert (row.a, row.b.value, row.verdict) == (None, 2, "one_sided")


@pytest.mark.parametrize("games", [5, pytest.param(20, marks=pytest.mark.slow)])
def test_luck_alone_rarely_marks_any_of_many_rows(games):
    rng = random.Random(0)
    kinds = (lambda: rng.gauss(30, 5), lambda: rng.expovariate(1), lambda: rng.randint(1, 5)) * 4

    def side():
        return Sample(
            [Measure(OVERALL, str(at), 0, draw()) for at, draw in enumerate(kinds)] for _ in range(games)
        )

    marked = sum(
        any(row.verdict in ("higher", "lower") for row in compare(side(), side())) for _ in range(200)
    )
    assert marked <= 14  # 10 is one in twenty, and the rest allows for this test's own luck


def test_an_eco_games_measures_are_those_of_its_record():
    setup, actions = record.read(EXAMPLES / "eco-whole-game-4-players.json")
    outcomes = [outcome for _, outcome in record.replay(setup, actions)]
    state, entries = outcomes[-1].state, [entry for outcome in outcomes for entry in outcome.entries]
    found = {
        (each.group.key.rpartition(".")[2], each.id): each.value for each in measure(setup, state, entries)
    }
    winning = [7, 7, 27, 6, 5, 5, 17, 4]  # in round 5, a bid of 6 was changed to 2
    scores = sorted(player.score for player in state.players)
    assert (found["bids", "mean_bid"], found["bids", "top_bid"]) == (sum(winning) / 8, max(winning))
    assert (found["overall", "margin"], found["overall", "length"]) == (scores[-1] - scores[-2], 8)
    assert found["wins", str(state.winners[0])] == 1
    taken = [action["card"] for action in actions if action["type"] == "bond"]
    assert {kind: found["times", kind] for kind in taken} == {kind: taken.count(kind) for kind in taken}


def test_a_purchase_that_was_taken_back_does_not_count(table):
    start(table, "kabu")
    answer(table, Roll(12), Trade(0, "rail", 2), Trade(0, "rail", -1), Trade(0, "power", 1), TakeBack(0))
    play = answer(table, End())
    found = measure(play.setup, play.head.state, list(play.ledger())[::-1])
    assert {each.id: each.value for each in found if "purchases" in each.group.key and each.value} == {
        "rail": 1
    }


def test_played_games_go_by_an_editions_contents_and_only_whole_games_of_people_count(table, draft):
    rng, rich = random.Random(1), editions.read(draft)[1]
    for edition, computers in ((None, {}), (rich, {1: "easy"}), (rich, dict.fromkeys(range(3), "easy"))):
        table.do(
            Start(record.new_setup("eco", NAMES[:3], None, edition), TableOptions(), computers=computers)
        )
        play_on(table, rng)
    start(table, "eco", 3)
    answer(table, End())
    start(table, "eco", 3)
    found = [(each.file, [game.id for game in each.games]) for each in known(table.folder, "eco")]
    assert found == [("rich.toml", [2]), ("", [1])]
    report = json.loads(simulate("--against", draft, "--games", 8, "--data", table.folder, "--json").stdout)
    (played,) = report["played"]
    assert (played["players"], played["games"]) == (3, [1, 1])
    assert {row["verdict"] for row in played["rows"]} == {"too_few"}
    verdicts = {row["id"]: row["verdict"] for row in report["simulated"]["rows"]}
    assert (verdicts["mean_bid"], verdicts["length"], verdicts["0"]) == ("higher", "same", "too_few")


def test_the_web_page_stands_alone_and_an_editions_name_stays_text(draft, tmp_path):
    name = "</style><script>alert(1)</script>&[b]"
    draft.write_text(draft.read_text("utf-8").replace("Draft 11", name), "utf-8")
    result = simulate("--against", draft, "--games", 3, "--html", tmp_path / "page.html", "--data", tmp_path)
    assert f"B: {name} (rich.toml)" in result.stdout and "Too few games to tell" in result.stdout
    page, parser, tags, texts = (tmp_path / "page.html").read_text("utf-8"), HTMLParser(), [], []
    parser.handle_starttag, parser.handle_data = lambda tag, _: tags.append(tag), texts.append
    parser.feed(page)
    assert f"{name} (rich.toml)" in texts and "script" not in tags
    assert tags.count("svg") == texts.count("Too few games to tell") > 10
    assert not re.search(r"src=|href=|url\(|@import", page)


def test_bad_requests_are_refused_before_any_game_is_played(draft, tmp_path):
    (tmp_path / "kabu.toml").write_text(editions.source("kabu"), "utf-8")
    for args, cause in (
        (["--html", tmp_path / "page.html"], "needs --against"),
        (["--against", tmp_path / "absent.toml"], "absent.toml"),
        (["--against", tmp_path / "kabu.toml"], "Kabu Game"),
        (["--against", draft, "--html", tmp_path / "absent" / "page.html"], "no folder"),
    ):
        result = simulate(*args, "--data", tmp_path)
        assert (result.exit_code, cause in result.stderr, "Playing" in result.stderr) == (1, True, False)
