"""The one way to break lines, for the screens and paper."""

import pytest

from companion.typeset import shaping
from companion.typeset.fonts import STANDARD
from companion.typeset.wrapping import fit, shorten, wrap

FAMILY = "👨\u200d👩\u200d👧"


def measure(text, size):
    return shaping.width(STANDARD.regular, text) * size


def by_count(text, size):
    return len(text) * size


def test_japanese_breaks_between_phrases():
    assert wrap("カードを置いてください。", measure, 18, 1) == ["カードを", "置いてください。"]
    lines = wrap("取引する銘柄ごとに、手数料がかかります（1,000円）。", measure, 18, 1)
    assert any("手数料" in line for line in lines) and not any(line[0] in "、。）" for line in lines)


@pytest.mark.parametrize("word", ["screen", "Bartholomew", "dim_minutes", "Zoë-Hélène", "★\u00a0−12"])
def test_a_japanese_line_never_breaks_inside_a_latin_word(word):
    lines = wrap(f"settings.toml：{word}：「x」というキーはありません。", measure, 18, 1)
    assert len(lines) > 1 and any(word in line for line in lines)


@pytest.mark.parametrize("name", ["김민준", FAMILY * 2, "محمد", "Nguyễn", "葛\U000e0100"])
def test_nor_inside_a_name_in_another_script(name):
    lines = wrap(f"次は{name}が投資額を決めてください。", measure, 18, 1)
    assert len(lines) > 1 and any(name in line for line in lines)


def test_a_long_path_breaks_after_a_slash():
    assert wrap("See /var/lib/table-companion", by_count, 1, 16) == ["See /var/lib/", "table-companion"]


def test_text_shrinks_until_its_lines_have_room():
    sizes = [4, 3, 2, 1]
    assert fit("aa bb cc", by_count, sizes, 16, lambda lines, _: lines <= 3) == (["aa", "bb", "cc"], 4)
    assert fit("aa bb cc", by_count, sizes, 16, lambda lines, _: lines <= 2) == (["aa bb", "cc"], 3)
    assert fit("aa bb cc", by_count, sizes, 16, lambda *_: False) == (["aa bb cc"], 1)


def test_it_shrinks_a_little_to_keep_a_long_word_whole_and_breaks_a_longer_one():
    sizes = [10, 9, 8, 7, 6, 5]
    assert fit("w" * 20, by_count, sizes, 160, lambda *_: True) == (["w" * 20], 8)
    assert fit("w" * 32, by_count, sizes, 160, lambda *_: True) == (["w" * 16] * 2, 10)


def test_shortening_keeps_all_that_fits():
    assert [shorten("Bartholomew", by_count, 1, width) for width in (11, 10, 0)] == [
        "Bartholomew",
        "Bartholom…",
        "Ba…",
    ]
