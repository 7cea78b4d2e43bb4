import json

import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.helpers import EXAMPLES

EXPECTED = json.loads((EXAMPLES / "expected.json").read_text())
ECO = {"format": 1, "game": "eco", "players": ["あき", "Ben", "千恵"], "options": {"track_cards": False}}
KABU = json.loads((EXAMPLES / "kabu-payoff.json").read_text())


def replay(*args):
    return CliRunner().invoke(main, ["replay", *map(str, args)], catch_exceptions=False)


def verdict(tmp_path, content):
    path = tmp_path / "game.json"
    path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    return json.loads(replay("--json", path).stdout)


@pytest.mark.parametrize("name", EXPECTED)
def test_each_example_gives_its_line(name):
    result, expected = replay("--json", EXAMPLES / f"{name}.json"), EXPECTED[name]
    line = json.loads(result.stdout)
    if "error" in expected:
        assert (result.exit_code, line["error"]["action"]) == (1, expected["error"]["action"])
    else:
        assert (result.exit_code, line) == (0, expected)


def test_several_files_give_a_line_each_in_order():
    result = replay(
        "--json", EXAMPLES / "eco-bid-above-money.json", "absent.json", EXAMPLES / "kabu-payoff.json"
    )
    first, second, third = map(json.loads, result.stdout.splitlines())
    assert first["error"]["message"] == "Ben cannot bid 12: Ben has 11."
    assert (second["error"]["action"], third["over"], result.exit_code) == (None, False, 1)


def test_the_readable_log_gives_reasons_and_names_a_fault():
    assert "Aki: cash −¥16,000 with the ¥1,000 fee" in replay(EXAMPLES / "kabu-one-fee-a-stock.json").stdout
    assert "の勝ち" in replay("--lang", "ja", EXAMPLES / "eco-whole-game-3-players.json").stdout
    path = EXAMPLES / "eco-bid-above-money.json"
    assert replay(path).stderr == f"{path}: action 3: Ben cannot bid 12: Ben has 11.\n"


def test_a_name_cannot_command_the_terminal(tmp_path):
    path = tmp_path / "game.json"
    path.write_text(json.dumps(ECO | {"players": ["\x1b[2J\x9b{0}", "B\nC", "\u202eD"], "actions": []}))
    assert "?[2J?{0}: +10 money" in replay(path).stdout


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.replace(": 12", "：　１２").encode(),
    ],
)
def test_a_file_as_people_save_it_reads_the_same(tmp_path, saved):
    actions = [{"type": "roll", "face": 12}, {"type": "bid", "seat": 2, "amount": 99}]
    text = json.dumps(ECO | {"actions": actions}, ensure_ascii=False, indent=1)
    assert verdict(tmp_path, saved(text))["error"]["message"] == "千恵 cannot bid 99: 千恵 has 12."


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ({"type": "roll", "face": True}, "actions[0].face: expected a whole number, not true or false."),
        ({"type": "roll", "face": 2.0}, "actions[0].face: expected a whole number, not a fraction."),
        ({"type": "roll", "face": "3"}, "actions[0].face: expected a whole number, not text."),
        ({"type": "roll"}, 'actions[0]: the key "face" is missing. Add it.'),
        ({"face": 3}, 'actions[0]: the key "type" is missing. Add it.'),
        ({"type": "trade"}, "actions[0].type: 'trade' is not allowed. Use one of fund, offer, roll, bid,"),
        (7, "actions[0]: expected a table of keys, not a whole number."),
    ],
)
def test_a_malformed_action_is_named(tmp_path, action, message):
    error = verdict(tmp_path, ECO | {"actions": [action]})["error"]
    assert (error["action"], error["message"][: len(message)]) == (0, message)


def edited(path, value):
    record = json.loads(json.dumps(KABU))
    *parents, last = path
    place = record["edition"]
    for key in parents:
        place = place[key]
    place[last] = value
    return record


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "The file is empty"),
        (b"[" * 100_000, "not valid JSON"),
        (b" " * (2**24 + 1), "larger than 16 MB"),
        (b"[]," * 2**21, "more than 2,097,152 items"),
        (b"\x81\x81\xff\xfe", "not text"),
        (b'{"format": 1, "format": 1}', "given twice"),
        (b'{"format": 1' + b"0" * 5000 + b"}", "too large"),
        ([], "expected a table of keys"),
        ({"format": 2, "anything": 0}, "format 2 is not known"),
        (ECO, '"actions" is missing'),
        (ECO | {"actions": [], "game": "go"}, 'Unknown game "go"'),
        (ECO | {"actions": [], "players": ["A", "B"]}, "3 to 5 players, not 2"),
        (ECO | {"actions": [], "players": ["A", "B", " "]}, "1 to 64 characters"),
        (ECO | {"actions": [], "players": ["A", "B", "\ud800"]}, "not valid JSON"),
        (ECO | {"actions": [], "options": {"spare_stable": True}}, 'options: unknown key "spare_stable"'),
        (ECO | {"actions": [], "options": {"track_cards": 1}}, "options.track_cards: expected true or false"),
        (ECO | {"actions": [], "game": "kabu", "options": {}}, '"edition" is missing'),
        (edited(["stocks", 1, "id"], "power"), "power is listed twice"),
        (edited(["stocks", 0, "id"], "all"), 'cannot be called "all"'),
        (edited(["stocks", 3, "price"], 1), "outside the black zone"),
        (edited(["stocks", 3, "fair"], 16), "steps from 2 to 15"),
        (edited(["stocks", 0, "dividend"], -1), "at least 0"),
        (edited(["events"], []), "at least 1"),
        (edited(["tiles"], []), "at least 22 are needed"),
        (edited(["settlements"], [12]), "list square 0"),
        (edited(["settlements"], [0, 24]), "from 0 to 23"),
        (edited(["sectors", "normal", "ladder", 3], 1500), "higher than the one before"),
        (edited(["tiles", 0, "effects", 0, "steps"], -1), "at least 0"),
        (edited(["tiles", 0, "effects", 0, "on"], "banks"), 'is on "banks"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_outside_the_actions_is_named(tmp_path, content, cause):
    error = verdict(tmp_path, content)["error"]
    assert error["action"] is None
    assert cause in error["message"]
