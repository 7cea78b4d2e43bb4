"""Sending an edition to the table, over HTTP and from the page."""

import json
import socket
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from companion.cli.services import Services
from companion.phone import editions as routes
from companion.phone.server import serve
from companion.playtest.inbox import Inbox
from companion.printing.choices import parse_offset
from companion.settings import Phones, Settings
from companion.storage import editions
from companion.table.commands import Reopen
from companion.text import Words
from tests.helpers import NAMES, open_table, start, wait_for
from tests.phone.helpers import UNTHROTTLED, Served, clients, in_thread, phone, press, served
from tests.playtest.drafts import check_in_this_process, draft


@contextmanager
def with_kiosk(table):
    inbox = Inbox(table.folder, has_kiosk=True)
    with socket.create_server(("127.0.0.1", 0)) as listener, serve(table, listener, UNTHROTTLED, inbox=inbox):
        yield Served(table, listener.getsockname()[1]), inbox


def begin(site, path="editions", body=None, headers=None, **query):
    connection = HTTPConnection("127.0.0.1", site.port, timeout=60)
    url = f"/{path}?{urlencode({'k': site.table.snapshot.seating.key} | query)}"
    connection.request("GET" if body is None else "POST", url, body, {"X-Token": "mine"} | (headers or {}))
    return closing(connection)


def ask(*args, **kwargs):
    with begin(*args, **kwargs) as connection:
        answer = connection.getresponse()
        return answer.status, answer.read().decode()


def test_every_route_needs_the_key(table):
    with with_kiosk(table) as (site, inbox):
        for path, body in (("editions", None), ("editions", draft()), ("editions/eco.toml", None)):
            assert ask(site, path, body, k="wrong")[0] == 403
    assert not inbox.waiting


def test_the_shipped_edition_is_saved_in_the_designers_language(table):
    with served(table) as site:
        for lang in ("ja", "en"):
            assert ask(site, "editions/kabu.toml", lang=lang) == (200, editions.source("kabu", lang))
        assert ask(site, "editions/chess.toml")[0] == 404


def test_a_file_past_the_limit_is_refused_before_it_has_arrived(table):
    with served(table) as site:
        promised = {"Content-Length": str(routes.LARGEST + 1)}
        assert ask(site, body=b"", headers=promised, lang="ja") == (413, "ファイルが2MBを超えています。")
        unannounced = iter([b"#" * routes.LARGEST, b"#"])
        assert ask(site, body=unannounced) == (413, "The file is larger than 2 MB.")


def test_a_file_that_stops_arriving_is_not_checked(table, monkeypatch):
    monkeypatch.setattr(routes, "MOST_ARRIVING", 1)
    monkeypatch.setattr(Inbox, "send", lambda *args: checked.append(args))
    checked, longer = [], {"Content-Length": str(len(draft()) + 1)}
    too_long = {"Content-Length": str(routes.LARGEST + 1)}
    with served(table) as site:
        with begin(site, body=draft(), headers=longer):
            wait_for(lambda: ask(site, body=b"", headers=too_long)[0] == 503)
        wait_for(lambda: ask(site, body=b"", headers=too_long)[0] == 413)
        monkeypatch.setattr(routes, "ARRIVAL_SECONDS", 0)
        assert ask(site, body=draft(), headers=longer)[0] == 408
    assert not checked


def test_with_no_kiosk_it_waits_for_a_seated_phone_and_only_its_sender_hears(tmp_path):
    with open_table(tmp_path, headless=True) as table, served(table) as site:
        status, text = ask(site, body=draft(), name="mine.toml")
        [sent] = json.loads(text)["sent"]
        assert (status, sent["status"], sent["changes"]) == (200, "waiting", ["later_shame: 2 → 3"])
        assert "seated phone" in sent["answer"]
        assert json.loads(ask(site, headers={"X-Token": "another"})[1])["sent"] == []
    assert editions.files_in(table.folder) == []


@pytest.mark.parametrize(("headless", "where"), [(False, "table's screen"), (True, "seated phone")])
def test_the_running_app_says_where_it_is_accepted(table, monkeypatch, headless, where):
    check_in_this_process(monkeypatch)
    settings = Settings(serial="none", phones=Phones(host="127.0.0.1"))
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        Services(table, settings, listener, Words("en"), draw_qr=headless) as services,
    ):
        services.start()
        assert where in ask(Served(table, listener.getsockname()[1]), body=draft())[1]
        assert len(services.inbox.waiting) == 1


def choose(page, data, name="草案12.toml"):
    with page.expect_file_chooser() as chooser:
        press(page, "版を卓に送る")
    chooser.value.set_files({"name": name, "mimeType": "", "buffer": data})


def test_a_designer_with_no_seat_saves_fixes_and_sends_a_draft(browser, table, monkeypatch):
    check_in_this_process(monkeypatch)
    start(table, "eco")
    with with_kiosk(table) as (site, inbox), phone(browser, site.url(), locale="ja") as page:
        page.set_default_timeout(60_000)
        press(page, "観戦する")
        page.locator("nav button").last.tap()
        with page.expect_download() as saved:
            page.get_by_role("link", name="エコクレイジーのひな形").tap()
        assert saved.value.suggested_filename == "eco.toml"
        assert saved.value.path().read_text("utf-8") == editions.source("eco", "ja")
        choose(page, b"#" * (routes.LARGEST + 1))
        page.get_by_text("草案12.toml：ファイルが2MBを超えています。").wait_for()
        choose(page, draft(shame=100))
        page.get_by_text("草案12.toml：later_shame：99以下にしてください。").wait_for()
        choose(page, draft("<b>草案12"))
        page.get_by_text("<b>草案12（草案12.toml）", exact=True).wait_for()
        assert page.get_by_text("later_shame：2 → 3").is_visible()
        assert not page.locator(".reason").count()
        inbox.accept(*inbox.waiting)
        page.get_by_text("草案12.toml として保存しました").wait_for()


@pytest.mark.slow
def test_before_any_game_the_page_sends_one_and_says_if_a_restart_lost_it(browser, table):
    with with_kiosk(table) as (site, inbox), phone(browser, site.url(), locale="ja") as page:
        page.set_default_timeout(60_000)
        choose(page, draft())
        page.get_by_text("「届いた版」をタップ").wait_for()
        inbox.__init__(table.folder, has_kiosk=True)
        page.get_by_text("卓が再起動しました").wait_for()


@in_thread
async def test_with_no_kiosk_a_seated_phone_accepts_plays_removes_and_restores_one(tmp_path, monkeypatch):
    check_in_this_process(monkeypatch)
    with open_table(tmp_path, headless=True) as table, served(table) as site:
        start(table, "eco")
        async with clients(site, 0, None) as (seated, watcher):
            ask(site, body=draft(), name="mine.toml")
            [request] = (await seated.until("state"))["requests"]
            assert "Draft 12" in request["text"]
            assert request["details"][-1] == "later_shame: 2 → 3"
            assert "seated phone" in await watcher.order("admit", request=request["id"], allow=True)
            for _ in range(2):  # as after a lost reply
                assert await seated.order("admit", id="once", request=request["id"], allow=True) is None
            assert [path.read_bytes() for path in editions.files_in(tmp_path)] == [draft()]
            assert seated.state["requests"] == []
            assert seated.state["news"][-1]["text"] == "Aki accepted the edition “Draft 12”."

            await seated.socket.send_json({"type": "setup"})
            [eco] = (game for game in (await seated.until("setup"))["games"] if game["name"] == "eco")
            players = [{"name": name, "mark": mark} for mark, name in enumerate(NAMES[:3])]
            order = {"name": "eco", "players": players, "edition": eco["editions"][1]["value"]}
            assert await seated.order("start", **order) is None
            played = table.snapshot.play.id

            assert "seated phone" in await watcher.order("remove", file="mine.toml")
            assert "no longer" in await seated.order("remove", file="gone.toml")
            assert await seated.order("remove", file="mine.toml") is None
            assert editions.files_in(tmp_path) == []
            start(table, "eco")
            assert "no longer" in await seated.order("start", **order)
            assert table.do(Reopen(played)).play.edition.later_shame == 3
            assert await seated.order("restore", file="mine.toml") is None
    assert [path.read_bytes() for path in editions.files_in(tmp_path)] == [draft()]


def test_the_kit_names_its_edition_keeps_its_choices_and_explains_a_bad_one(browser, tmp_path, monkeypatch):
    def make_kit(setup, lang, paper, back_offset="0,0", **choices):
        return f"{setup.edition.name.ja} {paper} {parse_offset(back_offset)} {choices}".encode()

    def saved():
        with page.expect_download() as download:
            page.get_by_role("link", name="A4").tap()
        assert download.value.suggested_filename.endswith("-kit.pdf")
        return download.value.path().read_text("utf-8")

    check_in_this_process(monkeypatch)
    with (
        open_table(tmp_path, headless=True) as table,
        socket.create_server(("127.0.0.1", 0)) as listener,
        serve(table, listener, UNTHROTTLED, make_kit),
    ):
        start(table, "eco")
        with phone(browser, Served(table, listener.getsockname()[1]).url(), 0, "ja") as page:
            page.locator("nav button").last.tap()
            expect(page.locator("main")).to_contain_text("卓の版：エコクレイジー「草案11」")
            press(page, "印刷方法を選ぶ")
            press(page, "インク節約")
            page.get_by_label("裏面のずれ").fill("99")
            page.get_by_role("link", name="A4").tap()
            expect(page.locator("main .reason")).to_contain_text("99")
            assert page.context.pages == [page]
            page.get_by_label("裏面のずれ").fill("1,2")
            press(page, "印刷方法を選ぶ")
            assert saved() == "草案11 a4 (1.0, 2.0) {'ink': 'low'}"
            choose(page, draft("草案12"))
            page.get_by_role("button", name="送った版：草案12", pressed=True).wait_for()
            assert saved().startswith("草案12 ")
            press(page, "卓の版")
            assert saved().startswith("草案11 ")
            page.get_by_role("button", name="許可", exact=True).tap()
            for key in ("外す", "戻す"):
                page.evaluate("document.body.click()")  # or a key under the last tap is taken for a slip
                press(page, key)
            page.get_by_role("button", name="外す").wait_for()
