"""The stored games as files, from the command line and on a phone, and the link to BG Stats."""

import csv
import io
import json
import random
from datetime import datetime
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

import aiohttp
import pytest
from click.testing import CliRunner
from msgspec.structs import replace
from playwright.sync_api import expect

from companion.cli import main
from companion.core import End
from companion.games.eco.rules.actions import Bid
from companion.playtest import bg_stats
from companion.storage import record
from companion.table.clock import Instant
from companion.table.commands import Claim, LeaveReview, Rematch
from companion.table.stored.summary import Review
from companion.text import Words
from tests.helpers import ROOT, answer, play_on, start
from tests.phone.helpers import clients, in_thread, phone, press, served
from tests.playtest.test_timing import pi
from tests.storage.helpers import store

NAMES = ("=1+1", '髙橋,"桜"🎲', "＠SUM(A1)")


@pytest.fixture
def played(table):
    start(table, "eco", 3, {"virtual_wins_ties": True}, NAMES)
    return play_on(table, random.Random(1))


def run(*args):
    return CliRunner().invoke(main, [*map(str, args)])


def rows_of(data):
    assert data.startswith(b"\xef\xbb\xbf") and data.count(b"\n") == data.count(b"\r\n")
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))


def test_every_game_is_exported_with_one_csv_that_holds_no_formula(table, played, tmp_path):
    table.do(Claim(1, "phone"))
    table.do(LeaveReview(1, 4, "\t-2+3|cmd\x1b", phone="phone"))
    start(table, "kabu", hidden=True)
    folder = tmp_path / "new" / "記録"
    assert run("export", "--data", tmp_path, "--all", "-o", folder, "--lang", "ja").exit_code == 0
    assert sorted(path.name for path in folder.iterdir()) == ["eco-1.json", "kabu-2.json", "results.csv"]
    assert (folder / "eco-1.json").read_text("utf-8") == record.write(played.record)
    rows, state = rows_of((folder / "results.csv").read_bytes()), played.head.state
    assert [row["プレイヤー"] for row in rows[:3]] == ["'=1+1", NAMES[1], "'＠SUM(A1)"]
    assert [(int(row["得点"]), int(row["順位"])) for row in rows[:3]] == [
        (player.score, place) for player, place in zip(state.players, state.places, strict=True)
    ]
    wanted = {
        "版": "草案11",
        "ハウスルール": "同額なら仮想プレイヤーが上位",
        "評価": "4",
        "ひとこと": "'-2+3|cmd?",
    }
    assert rows[1].items() >= wanted.items()
    assert [(row["状態"], row["得点"]) for row in rows[3:]] == [("途中", "")] * 4


def test_format_1s_untimed_games_are_exported_and_listed_with_no_date(tmp_path):
    (tmp_path / "journal.sqlite").write_bytes((ROOT / "tests/released/a938522/format-1.sqlite").read_bytes())
    run("export", "--data", tmp_path, "--all", "-o", tmp_path / "out", "--lang", "en")
    rows = rows_of((tmp_path / "out/results.csv").read_bytes())
    assert [(row["Date"], row["Minutes"], row["Score"]) for row in rows[:2]] == [
        ("", "", "38"),
        ("", "", "23"),
    ]
    assert run("games", "--data", tmp_path, "--lang", "en").stdout.count("no date") == 2


def test_an_unreadable_game_does_not_stop_the_others(table, played, tmp_path):
    start(table, "eco")
    store(tmp_path, "UPDATE games SET setup = replace(setup, 'eco', 'chess') WHERE id = 2")
    result = run("export", "--data", tmp_path, "--all", "-o", tmp_path / "out", "--lang", "en")
    assert (result.exit_code, "Wrote 1 record " in result.stdout, "chess" in result.stderr) == (1, True, True)


def test_a_bad_export_names_its_cause(played, tmp_path):
    for args, cause in (
        ([], "needs -o"),
        (["--game", 1, "-o", tmp_path / "out"], "no --game"),
        (["-o", tmp_path / "lock"], "File exists"),
    ):
        result = run("export", "--data", tmp_path, "--all", "--lang", "en", *args)
        assert (result.exit_code, cause in result.stderr) == (1, True)


def test_the_bg_stats_link_holds_the_play(table, played):
    def sent(stored, now=None):
        url = urlsplit(bg_stats.link(stored, Words("en"), now or Instant()))
        assert (url.scheme, url.netloc, url.path) == ("https", "app.bgstatsapp.com", "/createPlay.html")
        return json.loads(parse_qs(url.query)["data"][0])

    stored = replace(table.snapshot.stored[0], players=("A&B #1+", "Jo", "ＪＯ"), seconds=3000)
    date = datetime.fromisoformat("2026-05-03T08:30:00+09:00")
    play = sent(replace(stored, ended=Instant(date)))
    assert (play["playDate"], play["durationMin"], play["board"]) == ("2026-05-02 23:30:00", 50, "Draft 11")
    assert [(each["name"], each["score"], each["winner"]) for each in play["players"]] == [
        (name, played.head.state.players[seat].score, seat in played.head.state.winners)
        for seat, name in enumerate(stored.players)
    ]
    assert len({each["sourcePlayerId"] for each in play["players"]}) == 3
    assert sent(replace(stored, date=date, ended=None))["playDate"] == "2026-05-03 00:20:00"
    undated = replace(stored, date=None, seconds=None, ended=Instant(None, "boot", 100), started=75)
    assert "durationMin" not in sent(undated)
    assert sent(undated, Instant(date, "boot", 700))["playDate"] == "2026-05-02 23:20:00"
    assert sent(undated, Instant(date, "next boot", 700))["playDate"] == "2026-05-02 23:30:00"
    assert sent(replace(undated, started=int(date.timestamp())))["playDate"] == "2026-05-02 23:30:00"


@in_thread
async def test_a_phone_gets_only_finished_games_and_no_bid_that_was_never_revealed(table, played):
    start(table, "eco", cards="app")
    answer(table, Bid(0, 7))
    answer(table, End())
    start(table, "kabu", hidden=True)
    with served(table) as site:
        async with aiohttp.ClientSession() as session:
            everything = await (await session.get(site.url("127.0.0.1", "past/games.zip"))).read()
            listed = await (await session.get(site.url("127.0.0.1", "past"))).json()
            urls = [site.url("127.0.0.1", f"past/{name}") for name in ("kabu-3.json", "journal.sqlite")]
            urls += [site.url("127.0.0.1", path) + "wrong" for path in ("past", "past/results.csv")]
            urls.append(site.url("127.0.0.1", "past") + "&pages=²")
            assert [(await session.get(url)).status for url in urls] == [409, 404, 403, 403, 400]
    files = ZipFile(io.BytesIO(everything))
    assert sorted(files.namelist()) == ["eco-1.json", "eco-2.json", "results.csv"]
    assert files.read("eco-1.json").decode() == record.write(played.record)
    assert "bid" not in [action["type"] for action in json.loads(files.read("eco-2.json"))["actions"]]
    assert {row["Number"] for row in rows_of(files.read("results.csv"))} == {"1", "2"}
    assert [(game["id"], game["review"]) for game in listed["games"]] == [(2, None), (1, None)]


@in_thread
async def test_a_watcher_cannot_review(table, played):
    with served(table) as site:
        async with clients(site, None) as (watcher,):
            assert await watcher.order("review", of=1, rating=5)
    assert table.snapshot.stored[0].reviews == {}


def test_a_player_rates_the_game_and_finishes_a_note_during_the_rematch(browser, table, tmp_path):
    table.clock = pi(tmp_path / "pi")
    start(table, "eco", 3)
    with served(table) as site, phone(browser, site.url(), seat=1) as page:
        play = answer(table, End())
        assert table.snapshot.stored[0].date  # the phone's, since this Pi has none
        press(page, "4 of 5")
        page.get_by_text("Saved with the game").wait_for()
        assert page.get_by_role("link", name="BG Stats").get_attribute("href").startswith(bg_stats.ADDRESS)
        page.get_by_label("A note for the designer").fill("<b>Loans</b>  are strong")
        table.do(Rematch())
        expect(page.locator("header")).to_contain_text("Round 1")
        press(page, "Seat")
        for late in ("Your own edition", "Keep the screen on"):  # each moves the form as it loads
            page.get_by_text(late).first.wait_for()
        page.get_by_role("button", name="Send", exact=True).tap()  # not the key that sends an edition
        page.get_by_text("Saved with the game").wait_for()
        assert table.snapshot.stored[1].reviews == {1: Review(4, "<b>Loans</b> are strong")}
        with page.expect_download() as download:
            page.get_by_role("link", name="Save record").tap()
        assert download.value.path().read_text("utf-8") == record.write(play.record)
