"""A file gives the right text, or a refusal that says to save it as UTF-8."""

import json

import pytest

from companion.core import Refusal
from companion.storage import editions, record
from companion.text import LANGUAGES, Words

JAPANESE = [
    "あき",
    "ケン",
    "林",
    "山田 太郎",
    "翔",
    "翔太",
    "茉莉",
    "髙橋",
    "佐々木",
    "Aさん",
    "DJ太郎",
    "ソ",
    "表",
]


def names_read(tmp_path, encoding, *names, mark=""):
    data = {"format": 1, "game": "eco", "players": [*names, "Ben", "Chie"], "actions": []}
    (tmp_path / "game.json").write_bytes((mark + json.dumps(data, ensure_ascii=False)).encode(encoding))
    return record.read(tmp_path / "game.json")[0].players[:-2]


@pytest.mark.parametrize("name", JAPANESE)
def test_one_name_in_shift_jis_is_enough(tmp_path, name):
    assert names_read(tmp_path, "cp932", name) == (name,)


def test_doubtful_names_are_shift_jis_beside_a_certain_one(tmp_path):
    assert names_read(tmp_path, "cp932", "ｱｷ", "A子", "千恵") == ("ｱｷ", "A子", "千恵")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_a_byte_order_mark_settles_it(tmp_path, encoding):
    assert names_read(tmp_path, encoding, "Renée", "민준", mark="\ufeff") == ("Renée", "민준")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Renée Émile Müller O’Brien Žižek Šárka Šašo 20°C 800×480"),
        ("mac_roman", "Renée Hélène"),
        ("cp850", "Renée Müller"),
        ("cp1250", "Łukasz Jiří"),
        ("cp1251", "Иван ОЛЕГ"),
        ("cp866", "Петр"),
        ("euc_jp", "あき ケン 千恵 林 翔 ｱｷﾗ"),
        ("iso2022_jp", "あき 千恵"),
        ("gbk", "张伟 王芳 婷"),
        ("big5", "陳怡君 王"),
        ("euc_kr", "민준 김"),
        ("iso2022_kr", "민준"),
        ("utf-16-le", "Aki あき"),
        ("utf-16-be", "Aki Renée"),
        ("utf-32-le", "Aki"),
    ],
)
def test_another_encoding_is_refused(tmp_path, encoding, names):
    for name in names.split():
        with pytest.raises(Refusal) as refused:
            names_read(tmp_path, encoding, name)
        assert all("UTF-8" in Words(lang).say(refused.value.message) for lang in LANGUAGES), name


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_a_whole_edition_in_euc_jp_is_refused(tmp_path, game):
    (tmp_path / "mine.toml").write_bytes(editions.source(game).encode("euc_jp"))
    with pytest.raises(Refusal, match=r"file\.encoding"):
        editions.read(tmp_path / "mine.toml")
