import json
from importlib import import_module

import pytest
from click.testing import CliRunner
from msgspec import convert
from msgspec.structs import replace

from companion.analysis import display
from companion.analysis.analyser import Analyser
from companion.analysis.model import Model, Odds
from companion.analysis.periods import periods_of, study
from companion.analysis.results import Mistake
from companion.cli import main
from companion.core import End, Roll
from companion.core.registry import GAMES
from companion.games.eco.rules import actions as eco
from companion.games.kabu.rules import actions as kabu
from companion.storage import record
from companion.storage.record import Record, new_setup
from companion.text import LANGUAGES, Words
from tests.analysis.helpers import ANALYSER, analyse, played, small_budget
from tests.helpers import EXAMPLES, NAMES
from tests.process import companion

ECO, KABU = new_setup("eco", NAMES[:4]), new_setup("kabu", NAMES[:4])
DEALT = (eco.Fund(("trend", "loan", "image")), eco.Offer((6, 2)))
OPENED = (Roll(12),)  # the marker stays on the settlement, and trading opens


def findings(setup, *actions, hidden=False):
    """Of the first round or turn, by a model that goes by the score alone."""
    model = Model(odds=Odds(0.3, 0.3) if setup is ECO else Odds(5, 5))
    return study(setup, model, periods_of(Record(setup, actions))[0], hidden)


def mistakes(found):
    return [each for each in found.remarks if isinstance(each, Mistake)]


def bids(*amounts, open=False):
    return [eco.Bid(seat, amount, open) for seat, amount in enumerate(amounts)]


def read(name):
    setup, data = record.read(EXAMPLES / name)
    return Record(setup, [action for action, _ in record.replay(setup, data) if action])


def check(game_record):
    """What holds of every analysis."""
    analysis, (setup, actions) = analyse(game_record), game_record
    game, states = GAMES[setup.game], [GAMES[setup.game].start(setup).state]
    for action in actions:
        states.append(game.apply(states[-1], action).state)
    assert len(analysis.chances) == len(actions) + 1
    assert all(sum(each) == pytest.approx(1) and min(each) >= 0 for each in analysis.chances)
    if winners := game.winners(states[-1]):
        assert [seat for seat, chance in enumerate(analysis.chances[-1]) if chance] == list(winners)
    for mistake in analysis.mistakes:
        assert actions[mistake.at].seat == mistake.better.seat == mistake.seat
        assert mistake.better != actions[mistake.at]
        game.apply(states[mistake.at], mistake.better)
    for lang in LANGUAGES:
        w = Words(lang, setup.players)
        assert all(w("analysis.point", point=point) for point in analysis.turning_points)
        assert all(w.say(line.text) for review in analysis.reviews for line in display.review_lines(review))
    return analysis


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_a_whole_game_has_turning_points_and_an_award_for_everyone(game):
    analysis = check(played(game))
    assert analysis.turning_points
    assert sum(review.luck for review in analysis.reviews) == pytest.approx(0)
    assert all(review.award for review in analysis.reviews)
    assert analysis.reviews[1].costliest, "seat 1 played at random"


def test_a_poor_placing_is_a_mistake_with_the_better_one():
    with small_budget():
        found = findings(ECO, *DEALT, *bids(6, 5, 4, 3), eco.Place(0, 2, 4))
    mistake = mistakes(found)[-1]
    assert (mistake.at, mistake.seat, mistake.better.card) == (6, 0, 6)
    assert Words("en").say(mistake.text).startswith("placing the 2 on base 4 (+6 EP). ")


def test_wasted_fees_are_a_mistake_and_are_named():
    churn = [kabu.Trade(0, stock.id, shares) for stock in KABU.edition.stocks for shares in (1, -1)]
    [mistake] = mistakes(findings(KABU, *OPENED, *churn, kabu.Done(0)))
    assert "The fees came to ¥9,000." in Words("en").say(mistake.text)


def test_nothing_is_said_of_a_trifle():
    assert not mistakes(findings(KABU, *OPENED, kabu.Trade(0, "games", 9), kabu.Done(0)))


@pytest.mark.parametrize("open", [False, True])
def test_a_bid_is_judged_without_the_rivals_bids(open):
    def judged(*rivals):
        with small_budget():
            found = findings(ECO, *DEALT, *bids(*rivals, 0, open=open))
        return [each for each in found.remarks if each.seat == 3], found.chances[:6]

    remarks, chances = judged(0, 0, 0)
    assert remarks and (remarks, chances) == judged(10, 11, 12)


def test_a_trade_is_judged_without_hidden_holdings():
    def judged(first, hidden):
        churn = [kabu.Trade(1, stock.id, 1) for stock in KABU.edition.stocks]
        with small_budget():
            found = findings(KABU, *OPENED, first, kabu.Done(0), *churn, kabu.Done(1), hidden=hidden)
        return [each for each in found.remarks if each.seat == 1]

    trades = (kabu.Trade(0, "games", 18), kabu.Trade(0, "rail", 1))
    assert judged(trades[0], True) == judged(trades[1], True) != []
    assert judged(trades[0], False) != judged(trades[1], False)


def test_a_bid_that_was_changed_or_dropped_leaves_no_trace():
    def shown(amount, *later):
        return analyse(Record(ECO, [*DEALT, eco.Bid(0, amount), *later]))

    assert shown(10, End()) == shown(0, End())
    assert shown(10, *bids(5, 4, 3, 2)) == shown(0, *bids(5, 4, 3, 2))


def test_luck_is_what_came_less_what_could_have_come():
    def luck(event):
        held = (
            *OPENED,
            kabu.Trade(0, "motors", 10),
            *map(kabu.Done, range(4)),
            Roll(5),
            kabu.DrawEvent(event),
        )
        return analyse(Record(KABU, held)).reviews[0].luck

    moves = {each.id: each.effects[0] for each in KABU.edition.events}
    steps = {id: move.steps for id, move in moves.items() if getattr(move, "on", "") == "motors"}
    assert luck(max(steps, key=steps.get)) > 0 > luck(min(steps, key=steps.get))


def test_untracked_cards_and_corrections():
    setup, actions = played("eco")
    untracked = replace(setup, options=replace(setup.options, track_cards=False))
    actions = [each for each in actions[:26] if each.kind not in ("fund", "offer")]
    actions.insert(2, eco.Correct("money", 30, 3))
    assert any(each.better.kind == "bid" for each in check(Record(untracked, actions)).mistakes)


def test_a_trade_that_rested_on_a_correction_is_not_judged():
    actions = (
        kabu.Trade(0, "rail", 1),
        kabu.Correct("cash", 900_000, 0),
        kabu.Trade(0, "bio", 99),
        kabu.Done(0),
    )
    assert not check(Record(KABU, (*OPENED, *actions))).mistakes


def test_a_record_that_is_too_long_is_refused():
    with pytest.raises(record.Refusal, match="too_long"):
        analyse(Record(ECO, [*DEALT, *[eco.Bid(0, 1)] * 10_000]))


def test_working_ahead_changes_nothing_and_leaves_only_the_last_round():
    setup, actions = played("eco")
    jobs = []
    analyser = Analyser(lambda function, calls: (jobs.append(each) or function(*each) for each in calls))
    with small_budget():
        list(analyser.steps(Record(setup, actions[:25]), ahead=True))
        jobs.clear()
        analysis = analyser.analyse(Record(replace(setup, players=tuple("WXYZ")), actions[:28]))
    assert len(jobs) == 1
    assert analysis == analyse(Record(setup, actions[:28]))


def test_the_command_prints_a_line_for_each_file(tmp_path, monkeypatch):
    monkeypatch.setattr(import_module("companion.cli.analyse"), "Analyser", lambda _: ANALYSER)
    (path := tmp_path / "game.json").write_text(record.write(played("eco")))
    files = [str(path), str(EXAMPLES / "eco-bid-above-money.json"), str(tmp_path / "none.json")]
    with small_budget():
        done = CliRunner().invoke(main, ["analyse", "--json", *files])
        told = CliRunner().invoke(main, ["analyse", "--lang", "ja", files[0]])
    good, *bad = done.stdout.splitlines()
    assert (done.exit_code, bad) == (
        1,
        CliRunner().invoke(main, ["replay", "--json", *files[1:]]).stdout.splitlines(),
    )
    data = json.loads(good)
    assert data.keys() == {"chances", "mistakes"}
    assert [each["action"] for each in data["chances"]] == list(range(81))
    assert data["mistakes"][0].keys() == {"action", "seat", "cost", "better"}
    assert convert(data["mistakes"][0]["better"], eco.EcoAction).seat == data["mistakes"][0]["seat"]
    assert told.exit_code == 0 and told.stdout.count("いちばん惜しい判断") == 4


@pytest.mark.slow
def test_every_example_can_be_analysed():
    for path in sorted(EXAMPLES.glob("*-*.json")):
        try:
            game_record = read(path.name)
        except record.Refusal:
            continue
        check(game_record)


@pytest.mark.slow
def test_the_real_command_gives_the_answer_of_one_core():
    path = EXAMPLES / "kabu-fat-finger-rulebook.json"
    chances = json.loads(companion("analyse", "--json", path).stdout)["chances"]
    alone = Analyser().analyse(read(path.name)).chances
    assert [each["win"] for each in chances] == [[round(chance, 4) for chance in each] for each in alone]
