"""What a phone with an empty cache receives: every byte on the wire, but for the pictures."""

import random

import pytest

from companion.phone.state import state_for
from companion.storage.names import LONGEST_NAME
from companion.table.commands import Claim, Rename
from tests.helpers import play_on, start
from tests.phone.helpers import phone, secret, served
from tests.phone.wifi import wifi_to

LIMIT = 150_000


def play_to_the_largest_state(table, game, entering):
    """In a guided game in Japanese, with five of the longest names and a full list of seat changes."""

    def begin():
        rng = random.Random(1)
        start(table, game, 5, guided=True, phone_entry=entering)
        table.do(Claim(0, secret(0)))
        for seat in (*range(5), 0):
            table.do(Rename(seat, "".join(chr(rng.randint(0x4E00, 0x9FA0)) for _ in range(LONGEST_NAME))))
        return rng

    def size():
        state = state_for(table.snapshot, secret(0), "ja")
        return len(state) if entering == (b'"entry":{' in state) else 0

    sizes = []
    play_on(table, begin(), lambda _: sizes.append(size()))
    moves = iter(sizes)
    play_on(table, begin(), lambda _: next(moves) == max(sizes))
    assert size() > 0.95 * max(sizes)


@pytest.mark.parametrize("game", ["eco", "kabu"])
@pytest.mark.parametrize("entering", [pytest.param(False, marks=pytest.mark.slow), True])
def test_a_first_screen_is_at_most_150_kb_at_any_point_in_a_game(browser, table, game, entering):
    """A phone with no seat is sent less."""
    play_to_the_largest_state(table, game, entering)
    with served(table) as site, wifi_to(site) as wifi, phone(browser, "about:blank", locale="ja") as page:
        page.add_init_script(f"localStorage.secret = '{secret(0)}'")
        page.route("**/art/**", lambda route: route.fulfill(body="<svg/>", content_type="image/svg+xml"))
        page.goto(wifi.url())
        page.get_by_text("接続済み").wait_for()
        page.wait_for_load_state("networkidle")
        assert page.locator("footer").is_visible()
        assert not page.evaluate("isSecureContext")
        page.request.get(wifi.url("127.0.0.1", "icon.svg"))  # which a headless browser does not ask for
        print(f"first screen of {game}: {wifi.received} bytes")
        assert 15_000 < wifi.received <= LIMIT
