"""A slip in typing a file gives the intended value, or its line with advice in the reader's language."""

import json
import re

import msgspec
import pytest

from companion import files, settings
from companion.core import Refusal
from companion.storage import editions, record
from companion.text import Words

LADDER = "[1600, 1800, 2000, 2200,"
NAME = '{ ja = "みなと電力", en = "Minato Power" }'


def kabu(tmp_path, old, new):
    text = editions.source("kabu")
    assert old in text
    (path := tmp_path / "mine.toml").write_text(text.replace(old, new, 1), "utf-8")
    return path


def assert_advised(read, path, shown, advice):
    with pytest.raises(Refusal) as refused:
        read(path)
    message = refused.value.message
    slip = message.values.get("fault", message)
    assert slip.values["advice"].key == f"file.advice.{advice}"
    assert shown in path.read_text("utf-8").split("\n")[slip.values["number"] - 1]
    english, japanese = (Words(lang).say(slip) for lang in ("en", "ja"))
    assert shown in english and shown in japanese
    assert not re.search(r"[a-z]+ [a-z]+", japanese.partition("←")[2])


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        (LADDER, "[1,600, 1800, 2000, 2200,", "thousands"),
        (LADDER, "[1,600,1800,2000,2200,", "thousands"),
        (LADDER, "[1,600, 1,800, 2,000, 2,200,", "thousands"),
        ("[900, 1200,", "[900, 1,200,", "thousands"),
        ("4400, 4600]", "4400, 4,600]", "thousands"),
        (LADDER, "[1 600, 1800, 2000, 2200,", "number"),
        (LADDER, "[1600、1800, 2000, 2200,", "wide_comma"),
        (LADDER, "[1600 1800, 2000, 2200,", "comma"),
        *(("= 60000", f"= {typed}", "number") for typed in ("60,000", "60 000", "6万", "60k", "060000")),
        *(
            ("= 1000", f"= {typed}", "number")
            for typed in ("¥1000", "￥1000", "\\1000", "1000円", "1000 yen")
        ),
        ("steps = 1 }", "steps = 1,000 }", "number"),
        (NAME, '{ ja = "みなと電力",\n en = "Minato Power" }', "one_line"),
        (NAME, '{\n ja = "みなと電力", en = "Minato Power" }', "one_line"),
        (NAME, '{ ja = "みなと電力", }', "last_comma"),
        (NAME, '{ ja = "みなと電力" en = "Minato" }', "comma"),
        (NAME, "{ ja = 「みなと電力」 }", "curly_quote"),
        (NAME, "{ ja = みなと電力 }", "quotes"),
        ('id = "rail"', 'id = "rail', "open_quote"),
        ("laps = 2", "laps = 2 // two", "comment"),
        ("laps = 2", "laps: 2", "equals"),
        ("laps = 2", "laps = # two", "no_value"),
        ("fee = 1000", "laps = 3", "twice"),
        ("[sectors.normal]", "[sectors.stable]", "twice"),
    ],
)
def test_a_slip_in_an_edition_is_shown_with_advice(tmp_path, old, new, advice):
    assert_advised(editions.read, kabu(tmp_path, old, new), new.split("\n")[0], advice)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("lang = en", "quotes"),
        ("lang = “en”", "curly_quote"),
        ('lang = "en”', "curly_quote"),
        ("lang = ‘en’", "curly_quote"),
        ("screen.calm = True", "true_false"),
        ("screen.calm = yes", "true_false"),
        ("sound.volume = 50%", "number"),
        ("screen.size = 800x480", "number"),
        ("phones.host = 127.0.0.1", "number"),
        (r'screen.font = "C:\Windows\msgothic.ttc"', "backslash"),
        ("screen = {rotation = 90, rotation = 180}", "twice"),
        ("居間の設定", "equals"),
        ("; mine", "comment"),
        (r"{\rtf1\ansi", "plain_text"),
        ("```toml", "fence"),
        ("[screen", "other"),
    ],
)
@pytest.mark.parametrize("end", ["", "\n"])
def test_a_slip_in_the_settings_is_shown_with_advice(tmp_path, line, advice, end):
    (path := tmp_path / "settings.toml").write_text(f"format = 1\n{line}{end}", "utf-8")
    assert_advised(settings.load, path, line, advice)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('{"type": "correct", "value": 60,000}', "number"),
        ('{"type": "correct", "value": ¥1000}', "number"),
        ('{"ladder": [1,600, 1800, 2000]}', "thousands"),
        ('{"type": "end",}', "last_comma"),
        ('{"type": "end"} {"type": "end"}', "comma"),
        ("{'type': 'end'}", "quotes"),
        ('{type: "end"}', "quotes"),
        ('{"open": True}', "true_false"),
        ('{"type": "end"} // over', "comment"),
        ('{"type": "end}', "open_quote"),
    ],
)
def test_a_slip_in_a_record_is_shown_with_advice(tmp_path, line, advice):
    (path := tmp_path / "game.json").write_text(f'{{"format": 1, "actions": [\n{line}\n]}}', "utf-8")
    assert_advised(record.read, path, line, advice)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("= -3", f"= {minus}3") for minus in "ー−–ｰ－"),
        ("= -3", "=　ー３"),
        ("= 60000", "= 60_000"),
        ('sector = "stable"', 'sector = "Stable"'),
        ('do = "swap"', 'do = "SWAP"'),
        ('marker = "fair"', 'marker = "ｆａｉｒ "'),
    ],
)
def test_a_slip_with_one_meaning_gives_that_value(tmp_path, old, new):
    assert editions.read(kabu(tmp_path, old, new))[1] == editions.shipped("kabu")


def test_a_settings_word_may_be_in_capitals(tmp_path):
    (path := tmp_path / "settings.toml").write_text('lang = "EN"\nserial = "None"\ngpio.off = ["Keys"]')
    settings.save(path, "sound.mute", True)
    found = settings.load(path)
    assert (found.lang, found.serial, found.gpio.off) == ("en", "none", ("keys",))


@pytest.mark.parametrize(
    "typed", ["[400,800,1200]", "[50,100,150]", "[10,20,50,100]", "[400,800, 1200]", "[1, 600, 1800]"]
)
def test_a_list_without_spaces_keeps_its_numbers(tmp_path, typed):
    (path := tmp_path / "file").write_text(f'ladder = {typed} # [1,600, 1800]\nname = "[1,600, 1800] ー1"')
    assert files.read_toml(path) == {"ladder": json.loads(typed), "name": "[1,600, 1800] ー1"}


def test_a_record_written_without_spaces_is_read(tmp_path):
    setup = record.new_setup("kabu", ["Aki", "Ben", "Chie"])
    data = {"format": 1, **msgspec.to_builtins(setup), "actions": []}
    (path := tmp_path / "game.json").write_bytes(msgspec.json.encode(data))
    assert record.read(path)[0] == setup
