import subprocess
import sys

import pytest
from click.testing import CliRunner
from pypdf import PdfReader

from companion.cli import main
from companion.games.eco import kit as eco_kit
from companion.printing.kit import Kit
from companion.storage import editions
from tests.process import companion


def run(*args):
    return CliRunner().invoke(main, ["print", *map(str, args)])


def test_it_prints_an_edition_in_the_language_and_size_asked_for(tmp_path):
    edition, out = tmp_path / "mine.toml", tmp_path / "kit.pdf"
    edition.write_text(editions.source("eco").replace("草案11", "わが家の版🎲"), "utf-8")
    done = companion("print", "eco", "-o", out, "--lang", "ja", "--paper", "letter", "--edition", edition)
    assert (done.returncode, done.stderr) == (0, "")
    pdf = PdfReader(out)
    assert f"{len(pdf.pages)}ページ" in done.stdout
    assert pdf.pages[0].mediabox.height == 792
    assert "自作の版「わが家の版" in pdf.pages[0].extract_text()


@pytest.fixture
def refusal(tmp_path):
    def refusal(*args, out=tmp_path / "kit.pdf"):
        result = run("eco", "-o", out, *args)
        assert result.exit_code == 1 and not out.exists()
        return result.stderr

    return refusal


def test_a_file_that_cannot_be_written(refusal, tmp_path):
    out = tmp_path / "nowhere" / "kit.pdf"
    assert refusal(out=out).startswith(f"{out}: Cannot write the file")


def test_the_other_games_edition(refusal, tmp_path):
    edition = tmp_path / "kabu.toml"
    edition.write_text(editions.source("kabu"), "utf-8")
    assert "Kabu Game" in refusal("--edition", edition)


def test_without_reportlab(refusal, monkeypatch):
    monkeypatch.setitem(sys.modules, "reportlab", None)
    assert '"print" extra' in refusal()


def test_a_name_that_promises_another_format(refusal, tmp_path):
    assert f'Use "-o {tmp_path}/cards.pdf"' in refusal(out=tmp_path / "cards.png")
    assert "キットはPDF" in refusal("--lang", "ja", out=tmp_path / "cards.svg")
    assert [run("eco", "--test-sheet", "-o", tmp_path / name).exit_code for name in ("A.PDF", "kit")] == [
        0,
        0,
    ]


def test_stickers_are_one_page_with_no_back(tmp_path):
    result = run("kabu", "--stickers", "-o", out := tmp_path / "stickers.pdf")
    (page,) = PdfReader(out).pages
    assert "1 page. Print at 100% on one side" in result.stdout
    assert "Event 32" in page.extract_text() and "Tile 22" in page.extract_text()


def test_markers_are_printed_without_the_camera_extra(tmp_path):
    script = (
        "import sys; sys.modules['cv2'] = sys.modules['numpy'] = None\nfrom companion.cli import main; main()"
    )
    out = tmp_path / "stickers.pdf"
    subprocess.run([sys.executable, "-c", script, "print", "eco", "--stickers", "-o", out], check=True)
    assert "Loan" in PdfReader(out).pages[0].extract_text()


def test_stickers_for_a_game_that_has_none(refusal, monkeypatch):
    monkeypatch.setattr(eco_kit, "PART", Kit(eco_kit.print_kit))
    assert "Eco Crazy has no pieces that a camera can read" in refusal("--stickers")
