"""The real command, as a host would use it."""

import io
import json
import os
import signal
import socket
import sqlite3
import urllib.request
from contextlib import closing
from pathlib import Path

import pypdf
import pytest

from companion.storage.journal import FILE
from companion.table.stored.archive import read_game
from tests.dice.pty import FakeReader
from tests.helpers import EXAMPLES, wait_for
from tests.playtest.drafts import draft
from tests.process import companion, run_flags, running


def exported(data):
    return json.loads(companion("export", "--data", data).stdout)


def refused(result, cause):
    assert (result.returncode, len(result.stderr.splitlines())) == (1, 1), result.stderr
    assert cause in result.stderr


def test_with_no_screen_it_says_so_and_starts_a_default_game(tmp_path):
    with running(tmp_path) as app:
        assert "no screen" in app.said
        assert "█" in app.said
        assert app.url.startswith("http://127.0.0.1:")
        record = exported(tmp_path)
        app.send_signal(signal.SIGINT)
        assert (app.wait(15), app.stdout.read()) == (0, "")
    assert (record["game"], [action["type"] for action in record["actions"]]) == ("eco", ["fund", "offer"])


def test_a_signal_that_lands_on_another_thread_ends_it_too(tmp_path):
    with running(tmp_path, "--headless") as app:
        newest = max(int(thread.name) for thread in Path(f"/proc/{app.pid}/task").iterdir())
        os.kill(newest, signal.SIGTERM)
        assert app.wait(15) == 0


@pytest.mark.parametrize(
    ("name", "kind"), [("eco-whole-game-4-players", "bid"), ("kabu-whole-game", "trade")]
)
def test_a_loaded_game_survives_a_kill_mid_bid_or_mid_trade(tmp_path, name, kind):
    record = json.loads((EXAMPLES / f"{name}.json").read_text())
    cut = [index for index, action in enumerate(record["actions"]) if action["type"] == kind][5] + 1
    record["actions"] = record["actions"][:cut]
    (tmp_path / "part.json").write_text(json.dumps(record))
    with running(tmp_path, "--headless", "--load", tmp_path / "part.json") as first:
        first.kill()
    with running(tmp_path, "--headless") as second:
        assert second.url.partition("?")[2] == first.url.partition("?")[2]
        text = companion("export", "--data", tmp_path).stdout
    assert record.items() <= json.loads(text).items()
    with closing(sqlite3.connect(tmp_path / FILE)) as db:
        assert db.execute("SELECT seed FROM games").fetchone()[0].hex() not in text


def test_an_acknowledged_roll_survives_a_kill(tmp_path):
    with (
        closing(FakeReader()) as reader,
        running(
            tmp_path, "--headless", "--game", "kabu", "--players", "あき、Ben, Chie", "--serial", reader.path
        ) as app,
    ):
        reader.until("READY")
        assert reader.ask("FACE 12\n") == "OK 12"
        app.kill()
    record = exported(tmp_path)
    assert (record["players"], record["actions"]) == (["あき", "Ben", "Chie"], [{"type": "roll", "face": 12}])


def test_a_second_copy_and_a_taken_port_get_plain_messages(tmp_path):
    with running(tmp_path, "--headless"):
        refused(companion(*run_flags(tmp_path, "--headless")), "already running")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        refused(
            companion(*run_flags(tmp_path, "--game", "kabu", "--port", port)),
            f"Port {port} is already in use",
        )
        refused(companion(*run_flags(tmp_path, "--lang", "ja", "--port", port)), "使用中")
    assert exported(tmp_path)["game"] == "eco"


def test_other_bad_starts_get_plain_messages(tmp_path):
    (tmp_path / "file").write_text("colour = 1")
    bad_record = EXAMPLES / "eco-bid-above-money.json"
    refused(companion(*run_flags(tmp_path / "file" / "data")), "Cannot write to the data folder")
    refused(companion(*run_flags(tmp_path, "--config", tmp_path / "absent")), "Cannot read the file")
    refused(companion(*run_flags(tmp_path, "--game", "eco", "--players", "A,B")), "3 to 5 players")
    refused(
        companion(*run_flags(tmp_path, "--load", bad_record)), f"{bad_record}: action 3: Ben cannot bid 12"
    )
    refused(companion(*run_flags(tmp_path), SDL_VIDEODRIVER="dummy"), 'video driver "dummy"')
    refused(companion("export", "--data", tmp_path), "There is no game")


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (b"colour = 1", ["--headless"], 'unknown key "colour"'),
        (b"[screen\0\0", ["--lang", "ja"], "初期設定で起動しました"),
        (b'[screen]\nfont = "absent.ttf"', [], "The font absent.ttf cannot be used"),
    ],
)
def test_broken_settings_start_on_the_defaults_and_are_left_as_they_are(tmp_path, text, flags, cause):
    (tmp_path / "settings.toml").write_bytes(text)
    with running(tmp_path, *flags, SDL_VIDEODRIVER="offscreen") as app:
        assert cause in app.said
    assert (app.returncode, (tmp_path / "settings.toml").read_bytes()) == (0, text)


@pytest.mark.slow
def test_a_demo_plays_itself(tmp_path):
    with running(tmp_path, "--headless", "--demo", "--game", "eco"):
        assert wait_for(
            lambda: any(action.kind == "place" for action in read_game(tmp_path).record.actions), 60
        )


def test_a_phone_can_download_the_kit(tmp_path):
    with running(tmp_path, "--headless", "--game", "kabu") as app:
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        response = opener.open(app.url.replace("/?", "/files/kit.pdf?lang=ja&paper=letter&"))
        first = pypdf.PdfReader(io.BytesIO(response.read())).pages[0]
    assert (first.mediabox.width, "カブゲーム" in first.extract_text()) == (612, True)


def test_an_edition_starts_a_game_of_its_own_kind(tmp_path):
    (file := tmp_path / "mine.txt").write_bytes(draft())
    refused(companion(*run_flags(tmp_path, "--game", "kabu", "--edition", file)), "Eco Crazy")
    with running(tmp_path, "--headless", "--edition", file, "--players", "A,B,C"):
        record = exported(tmp_path)
    assert (record["game"], record["players"], record["edition"]["later_shame"]) == ("eco", [*"ABC"], 3)
