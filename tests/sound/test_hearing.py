"""A speech recogniser listens to what the kiosk sends to its speaker."""

import re

import pytest

from companion.core import Roll
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Done, DrawEvent, Trade
from tests.helpers import answer, start
from tests.sound.room import aloud

pytestmark = [pytest.mark.slow, pytest.mark.timeout(1200)]

# Each language has names in the other's script, and in Japanese Ben is not to be spelt out.
NAMES = {"en": ("Alice", "Oliver", "花子", "David"), "ja": ("田中", "Ben", "さくら", "Alice")}
# As the recogniser may write them.
WRITTEN = {
    "en": ("alice", "oliver", "han+a[kc]o", "david"),
    "ja": ("田中|タナカ", "ベン|べん|弁", "さくら|サクラ|桜", "アリス"),
}
NUMBERS = {"five": "5", "seven": "7", "nine": "9", "three": "3", "eleven": "11", "1万": "1"}


@pytest.fixture(scope="module")
def whisper(tmp_path_factory):
    from tests.sound.whisper import Whisper

    return Whisper(tmp_path_factory.mktemp("whisper"))


def assert_hears(whisper, ui, *parts):
    """In this order. A number is matched whole."""
    samples = re.sub(rb"(?:\0\0){48000,}", bytes(48000), ui.heard())
    text = whisper.hear(samples, ui.kiosk.host.words.lang).lower()
    print(text)
    text = re.sub(r"(?<=\d),(?=\d{3})", "", text)
    for word, digits in NUMBERS.items():
        text = text.replace(word, digits)
    pattern = ".*".join(rf"(?<!\d){part}(?!\d)" if isinstance(part, int) else f"(?:{part})" for part in parts)
    assert re.search(pattern, text), text


@pytest.mark.parametrize("lang", NAMES)
def test_a_reveal_is_heard_with_each_name_and_bid(whisper, table, tmp_path, monkeypatch, lang):
    first, second, third, fourth = WRITTEN[lang]
    start(table, "eco", names=NAMES[lang], cards="app")
    with aloud(table, tmp_path, lang, monkeypatch) as ui:
        ui.heard()
        answer(table, Bid(0, 7), Bid(1, 11), Bid(2, 9), Bid(3, 5))
        ui.watch()
        assert_hears(whisper, ui, second, 11, third, 9, first, 7, fourth, 5)


@pytest.mark.parametrize("lang", NAMES)
def test_shares_and_yen_are_heard(whisper, table, tmp_path, monkeypatch, lang):
    first, second, *_ = WRITTEN[lang]
    start(table, "kabu", names=NAMES[lang])
    with aloud(table, tmp_path, lang, monkeypatch) as ui:
        answer(table, Roll(5))
        edition = ui.play.edition
        hit = next(id for id in edition.event_ids if edition.event(id).name.en == "A smash hit")
        answer(
            table, DrawEvent(next(id for id in edition.event_ids if edition.event(id).name.en == "Recovery"))
        )
        ui.watch()
        ui.heard()
        answer(table, Trade(0, "games", 13))
        assert_hears(whisper, ui, first, 13)
        for seat in range(4):
            answer(table, Done(seat))
        answer(table, Roll(5))
        ui.heard()
        before = ui.play.view()
        after = answer(table, DrawEvent(hit)).view()
        price = next(stock.price for stock in after.stocks if stock.id == "games")
        gain = after.players[0].account.worth - before.players[0].account.worth
        assert gain > 9000
        assert_hears(whisper, ui, price, first, gain, second)
