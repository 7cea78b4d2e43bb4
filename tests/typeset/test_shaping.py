"""Text in other scripts, laid out with the fonts that scripts/run.packages brings."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

import pytest
import reportlab

from companion.typeset import drawing, fonts, shaping

REGULAR, BOLD = fonts.find_font(None)
FAMILY = "👨\u200d👩\u200d👧"


def runs(text, face=REGULAR):
    return shaping.shape(face, text).runs


def glyphs(text):
    return [glyph.id for run in runs(text) for glyph in run.glyphs]


def drawn(text, pixels=20, face=REGULAR):
    return drawing.text_bitmap(runs(text, face), pixels)


def ink(bitmap):
    return bitmap.rgba[3::4]


@pytest.mark.parametrize(
    "name", ["𠮷田", "髙橋", "민준", "张伟", "Đức", "محمد", "שרה", "प्रिया", "สมชาย", "🦊", "葛\U000e0100"]
)
def test_a_name_has_all_its_glyphs(name):
    assert shaping.shape(REGULAR, name).complete and shaping.shape(BOLD, name).complete


def test_what_the_main_font_has_stays_in_it():
    found = [(len(run.glyphs), Path(run.source.file).name) for run in runs("べん민준Mio●★■◆♥…", BOLD)]
    assert [(count, file == fonts.FONT_FILES[1]) for count, file in found] == [
        (2, True),
        (2, False),
        (9, True),
    ]


def test_the_main_font_need_not_be_installed(tmp_path):
    own = shutil.copy(Path(reportlab.__file__).with_name("fonts") / "Vera.ttf", tmp_path)
    assert runs("Mio민준", fonts.find_font(own).regular)[0].source.file == own


def test_threads_shape_at_the_same_time():
    texts = [f"{number} 株価 민준 " * (1 + number % 5) for number in range(300)]
    with ThreadPoolExecutor(4) as threads:
        at_once = list(threads.map(runs, texts))
    shaping.shape.cache_clear()
    assert at_once == list(map(runs, texts))


def test_arabic_is_joined_and_runs_from_the_right():
    assert glyphs("محمد") == [glyphs(form)[0] for form in "\ufeaa\ufee4\ufea4\ufee3"]


def test_right_to_left_names_keep_their_places_in_a_sentence():
    assert glyphs("علي 12, שרה 3") == [*glyphs("علي"), *glyphs(" 12, "), *glyphs("שרה"), *glyphs(" 3")]


@pytest.mark.parametrize("emoji", [FAMILY, "🇯🇵", "👍🏽", "❤\ufe0f", "1\ufe0f\u20e3"])
def test_an_emoji_sequence_is_one_coloured_picture(emoji):
    assert [(run.source.coloured, len(run.glyphs)) for run in runs(emoji)] == [(True, 1)]
    assert shaping.graphemes(f"a{emoji}b") == ["a", emoji, "b"]


@pytest.mark.parametrize(
    ("apart", "whole"), [("u\u031b\u0301", "ứ"), ("か\u3099", "が"), ("\u1106\u1175\u11ab", "민")]
)
def test_combining_marks_look_like_the_whole_letter(apart, whole):
    assert drawn(apart) == drawn(whole)


@pytest.mark.parametrize("text", ["", " ", "\u200b", "\u0301", "a" + "\u0301" * 99, "\U000f0000", "\ud800"])
def test_odd_text_gives_a_picture_of_a_sane_size(text):
    bitmap = drawn(text)
    assert 0 < bitmap.height <= 44
    assert len(bitmap.rgba) == 4 * bitmap.width * bitmap.height > 0


@pytest.mark.parametrize(("one", "other"), ["민준", "张伟", "ứễ", "مع", "🦊🐸", "𠮷\U000f0000"])
def test_letters_are_not_all_the_same_box(one, other):
    assert drawn(one, face=BOLD) != drawn(other, face=BOLD)


@pytest.mark.parametrize("first", ["민", "प्रि", "ứ", "م"])
def test_latin_letters_stay_on_the_baseline_after_any_script(first):
    def foot(text):
        bitmap = drawn(text, 40)
        ends = (ink(bitmap)[(row + 1) * bitmap.width - 12 :][:12] for row in range(bitmap.height))
        return bitmap.offset[1] + max(row for row, end in enumerate(ends) if max(end) > 128)

    assert foot(f"{first} H") == foot("H")


@pytest.mark.parametrize("text", ["Wjg|", "ÅỄ𠮷", "a🦊", "🦊", "प्रिया", "ก็ุ", "a_"])
def test_no_ink_is_cut_off(text):
    for pixels in (14, 33, 290):
        bitmap = drawn(text, pixels, BOLD)
        alpha, width = ink(bitmap), bitmap.width
        assert max(alpha) > 128
        assert not any(alpha[:width] + alpha[-width:] + alpha[::width] + alpha[width - 1 :: width]), pixels


def test_thin_signs_show_at_every_size():
    for pixels, face, sign in product(range(10, 48), (REGULAR, BOLD), "−-–+ー"):
        assert max(ink(drawn(sign, pixels, face))) > 64, (pixels, face, sign)
