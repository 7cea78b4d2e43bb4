"""Text in other scripts, laid out with the fonts that scripts/run.packages brings."""

import shutil
from pathlib import Path

import pytest
import reportlab
from click.testing import CliRunner

from companion.cli import main
from companion.typeset import fonts, libpango, shaping
from tests.helpers import ROOT

REGULAR, BOLD = next(fonts.japanese_fonts())
FAMILY = "👨\u200d👩\u200d👧"


def runs(text, font=REGULAR):
    return list(shaping.Layout(font, text, 20).runs())


def glyphs(text):
    return [glyph.id for run in runs(text) for glyph in run.glyphs]


@pytest.mark.parametrize(
    "name", ["민준", "张伟", "Đức", "محمد", "שרה", "प्रिया", "สมชาย", "🦊", "葛\U000e0100"]
)
def test_a_name_has_all_its_glyphs(name):
    assert shaping.Layout(REGULAR, name, 20).complete and shaping.Layout(BOLD, name, 20).complete


def test_what_the_main_font_has_stays_in_it():
    assert [(run.text, Path(run.file).name == Path(BOLD).name) for run in runs("べん민준Mio", BOLD)] == [
        ("べん", True),
        ("민준", False),
        ("Mio", True),
    ]


def test_the_main_font_need_not_be_installed(tmp_path):
    own = shutil.copy(Path(reportlab.__file__).with_name("fonts") / "Vera.ttf", tmp_path)
    assert runs("Mio민준", own)[0].file == own


def test_arabic_is_joined_and_runs_from_the_right():
    assert glyphs("محمد") == [glyphs(form)[0] for form in "\ufeaa\ufee4\ufea4\ufee3"]


def test_right_to_left_names_keep_their_places_in_a_sentence():
    assert "".join(run.text for run in runs("علي 12, שרה 3")).translate({0x2067: "", 0x2069: ""}) == (
        "علي 12, שרה 3"
    )


@pytest.mark.parametrize("emoji", [FAMILY, "🇯🇵", "👍🏽", "❤\ufe0f", "1\ufe0f\u20e3"])
def test_an_emoji_sequence_is_one_coloured_picture(emoji):
    assert [(run.coloured, len(run.glyphs)) for run in runs(emoji)] == [(True, 1)]
    assert shaping.graphemes(f"a{emoji}b") == ["a", emoji, "b"]


@pytest.mark.parametrize(
    ("apart", "whole"), [("u\u031b\u0301", "ứ"), ("か\u3099", "が"), ("\u1106\u1175\u11ab", "민")]
)
def test_combining_marks_look_like_the_whole_letter(apart, whole):
    assert shaping.Layout(REGULAR, apart, 20).draw(1, 1, 1) == shaping.Layout(REGULAR, whole, 20).draw(
        1, 1, 1
    )


@pytest.mark.parametrize("text", ["", " ", "\u200b", "\u0301", "a" + "\u0301" * 99, "\U000f0000", "\ud800"])
def test_odd_text_gives_a_picture_of_a_sane_size(text):
    drawn = shaping.Layout(REGULAR, text, 20).draw(1, 1, 1)
    assert 0 < drawn.height <= 42
    assert len(drawn.rgba) == 4 * drawn.width * drawn.height > 0


def test_the_packages_that_the_doctor_names_are_the_ones_installed():
    listed = (ROOT / "scripts" / "run.packages").read_text().split()
    assert {fonts.PANGO_PACKAGE, *fonts.FALLBACK_PACKAGES} <= set(listed)


def test_the_doctor_says_what_to_install(tmp_path, monkeypatch):
    def said():
        return CliRunner().invoke(main, ["doctor", "--data", str(tmp_path), "--lang", "en"]).output

    (tmp_path / "settings.toml").write_text('serial = "none"\n[phones]\nhost = "127.0.0.1"\nport = 0\n')
    assert "and so can emoji" in said()
    monkeypatch.setitem(fonts.FALLBACK_PACKAGES, "fonts-absent", "\U000f0000")
    assert '"sudo apt install fonts-absent"' in said()
    monkeypatch.setattr(libpango, "load", lambda: None)
    assert "sudo apt install libpangocairo-1.0-0 fonts-dejavu-core" in said()
