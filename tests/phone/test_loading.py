"""A game's page is fetched when it is first needed, over a link that may fail."""

import asyncio

import aiohttp
from playwright.sync_api import expect

from tests.helpers import start
from tests.phone.helpers import in_thread, phone, press, served

expect.set_options(timeout=15_000)


def test_only_the_game_in_play_is_fetched_and_a_failed_fetch_is_tried_again(browser, table):
    start(table, "eco", cards="app")
    with served(table) as site, phone(browser, site.url(), seat=0) as page:
        assert "kabu" not in page.evaluate("performance.getEntriesByType('resource').map(r => r.name).join()")
        refused = []
        page.route("**/games/kabu/*/costs.js", lambda route: refused.append(route))
        with page.expect_request("**/costs.js"):
            start(table, "kabu")
        expect(page.locator("header")).to_contain_text("connecting")
        assert page.locator("footer").count() == 0  # the last game's keys are gone
        refused[0].abort()
        page.unroute("**/games/kabu/*/costs.js")
        expect(page.locator(".stock").first).to_have_css("border-left-width", "5px")
        page.context.set_offline(True)
        press(page, "日本語")
        expect(page.locator("main")).to_contain_text("相場")


@in_thread
async def test_of_a_games_folder_only_its_page_is_served(table):
    missing = ("eco/0/__init__.py", "eco/0/text.toml", "eco/0/types.d.ts", "eco/0/app.js", "chess/0/page.js")
    with served(table) as site:
        async with aiohttp.ClientSession() as session:
            urls = [site.url("127.0.0.1", f"games/{path}") for path in ("eco/0/page.js", *missing)]
            answers = await asyncio.gather(*map(session.get, urls))
    assert [answer.status for answer in answers] == [200] + [404] * len(missing)
