"""A file in Unicode gives its text, and any other a refusal that says to save it as UTF-8."""

import json

import pytest

from companion.core import Refusal
from companion.storage import editions, record, shift_jis
from companion.text import LANGUAGES, Words

JAPANESE = "あき ケン 林 翔 翔太 茉莉 髙橋 佐々木 Aさん DJ太郎 ソ 表"


def saved(tmp_path, encoding, *names, mark=""):
    data = {"format": 1, "game": "eco", "players": [*names, "Ben", "Chie"], "actions": []}
    (path := tmp_path / "game.json").write_bytes(
        (mark + json.dumps(data, ensure_ascii=False)).encode(encoding)
    )
    return path


def names_in(path):
    return record.read(path)[0].players[:-2]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_with_or_without_a_byte_order_mark(tmp_path, encoding, mark):
    assert names_in(saved(tmp_path, encoding, "Renée", "민준", "𠮷田", mark=mark)) == (
        "Renée",
        "민준",
        "𠮷田",
    )


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp932", JAPANESE),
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
    ],
)
def test_another_encoding_is_refused(tmp_path, encoding, names):
    for name in names.split():
        with pytest.raises(Refusal) as refused:
            names_in(saved(tmp_path, encoding, name))
        assert all("UTF-8" in Words(lang).say(refused.value.message) for lang in LANGUAGES), name


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_a_whole_edition_in_euc_jp_is_refused(tmp_path, game):
    (tmp_path / "mine.toml").write_bytes(editions.source(game).encode("euc_jp"))
    with pytest.raises(Refusal, match=r"file\.encoding"):
        editions.read(tmp_path / "mine.toml")


@pytest.mark.parametrize("name", [*JAPANESE.split(), "山田 太郎", "Aki　B"])
def test_one_name_in_shift_jis_is_enough_for_the_migration(tmp_path, name):
    shift_jis.convert(path := saved(tmp_path, "cp932", name))
    assert names_in(path) == (name,)


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", "Renée Müller O’Brien Émile 20°C"),
        ("euc_jp", "あき 千恵"),
        ("utf-8", "あき"),
        ("utf-16", "あき"),
    ],
)
def test_the_migration_leaves_other_encodings_alone(tmp_path, encoding, names):
    for name in names.split():
        before = (path := saved(tmp_path, encoding, name)).read_bytes()
        shift_jis.convert(path)
        assert (path.read_bytes(), list(tmp_path.iterdir())) == (before, [path]), name


def test_the_migration_overwrites_no_earlier_original(tmp_path):
    originals = []
    for name in ("あき", "ケン"):
        originals.append((path := saved(tmp_path, "cp932", name)).read_bytes())
        shift_jis.convert(path)
    assert [path.read_bytes() for path in sorted(tmp_path.glob("*.bak"))] == originals
