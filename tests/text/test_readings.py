"""Which kanji get which readings."""

import re

import pytest

from companion.core.registry import GAMES
from companion.text.readings import KANJI, Glossary, terms


@pytest.mark.parametrize(
    ("game", "text", "spelt"),
    [
        ("eco", "所持金3金とお金", "しょじきん3きんとおかね"),
        ("eco", "金曜の黄金", "金曜の黄金"),
        ("kabu", "全銘柄の理論株価", "全めいがらのりろんかぶか"),
        ("kabu", "3株売却して売る", "3かぶばいきゃくしてうる"),
        ("kabu", "配当さんの配当", "配当さんのはいとう"),
    ],
)
def test_terms_are_found_whole(game, text, spelt):
    assert Glossary(game).in_kana(text) == spelt


def test_no_part_of_a_name_gets_a_reading():
    assert Glossary("kabu", ("株の配当王",)).in_kana("株の配… 配当王 倒産") == "株の配… 配当王 とうさん"


@pytest.mark.parametrize("game", GAMES)
def test_each_term_has_one_run_of_kanji_and_a_reading_in_hiragana(game):
    for term, kana in terms(game).items():
        assert re.fullmatch(f"[ぁ-ん]*[{KANJI}]+[ぁ-ん]*", term) and re.fullmatch("[ぁ-ん]+", kana), term
