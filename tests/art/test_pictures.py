"""Every picture, in every backend."""

import base64
import subprocess
import sys
from io import BytesIO
from xml.etree import ElementTree

import pytest
from msgspec.structs import replace
from PIL import Image, ImageChops, ImageFilter, ImageStat
from pypdf import PdfReader

from companion.art.gallery import gallery
from companion.art.icons import ICONS
from companion.art.svg import svg
from companion.core import Name
from companion.core.registry import GAMES
from tests.art.helpers import MARKUP, edition, pdf, pixels, size_of
from tests.printing.kits import squeezed

SVG = "{http://www.w3.org/2000/svg}"
EDITIONS = ["eco", "kabu", "odd eco", "odd kabu"]


def pictures_of(name, lang="en"):
    return gallery(name.removeprefix("odd "), edition(name), lang)


def svg_of(name, id, lang="en"):
    return svg(name.removeprefix("odd "), edition(name), id, lang)


def words(data):
    return squeezed("".join(ElementTree.fromstring(data).itertext()))


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("name", EDITIONS)
def test_every_picture_draws_in_every_backend(name, lang):
    found = pictures_of(name, lang)
    pages = PdfReader(BytesIO(pdf(found, found.pictures))).pages
    for id, page in zip(found.pictures, pages, strict=True):
        image, data = pixels(found, id, 40), svg_of(name, id, lang)
        assert len(image.getcolors(9999)) > 20, id
        assert ImageStat.Stat(image).mean[3] > 0.75 * 255, id  # it fills its box, as a disc would
        tags = {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(data).iter()}
        assert tags <= {"svg", "g", "clipPath", "path", "text"} and len(data) < 16_000, id
        if name != "odd eco":  # whose emoji is no text in a PDF
            assert words(data) == squeezed(page.extract_text()), id


@pytest.mark.parametrize("name", EDITIONS)
def test_each_card_has_a_square_form_with_no_words(name):
    found = pictures_of(name)
    for id in found.pictures:
        if not id.endswith((".small", "cover")) and not id.startswith("ladder."):  # which is no card
            small = found.find(f"{id}.small")
            assert small.box.w == small.box.h
            kind, number, *_ = id.split(".")
            label = number if kind in ("card", "base", "event", "tile") else ""
            assert words(svg_of(name, f"{id}.small")).rstrip("●★■◆♥") == label
    assert not words(svg_of(name, "cover"))


@pytest.mark.parametrize("name", ["kabu", "odd kabu"])
def test_no_two_stocks_look_alike(name):
    stocks = edition(name).stocks
    badges = {pixels(pictures_of(name), f"stock.{stock.id}", 40).convert("L").tobytes() for stock in stocks}
    assert len(badges) == len(stocks)


def test_a_card_about_one_stock_shows_the_icon_of_its_badge():
    def paths(id):
        return [path.get("d") for path in ElementTree.fromstring(svg_of("odd kabu", id)).iter(f"{SVG}path")]

    (effect,) = edition("odd kabu").event(9998).effects
    assert paths(f"stock.{effect.on}")[-1] in paths("event.9998")


def test_markup_in_a_name_stays_text():
    assert squeezed(MARKUP.replace("\uffff", "?")) in words(svg_of("odd eco", "card.99"))


@pytest.mark.parametrize("typed", ["Tree\nplanting", "Tree \r\n\tplanting\n"])
def test_a_name_typed_over_two_lines_reads_as_one_in_every_backend(typed):
    def named(name):
        shipped = edition("kabu")
        first, *rest = shipped.events
        return replace(shipped, events=(replace(first, name=Name(en=name)), *rest))

    def shown(name):
        found = gallery("kabu", data := named(name), "en")
        printed = PdfReader(BytesIO(pdf(found, ["event.1"]))).pages[0].extract_text()
        return printed, pixels(found, "event.1", 200), svg("kabu", data, "event.1", "en")

    assert shown(typed) == shown("Tree planting")
    assert "Tree planting" in " ".join(shown(typed)[0].split())


@pytest.mark.parametrize("id", ["", "card.5", "card.2.small.small", "icon.rail", "icon.coin.red", "../cover"])
def test_an_unknown_id_has_no_picture(id):
    assert svg_of("eco", id) is None


def test_a_game_without_art_has_only_the_shared_icons(monkeypatch):
    monkeypatch.setattr("companion.art.gallery.has_part", lambda *_: False)
    for game in (next(iter(GAMES)), "removed"):
        assert svg(game, object(), "cover", "en") is None
        assert svg(game, object(), "icon.coin", "en")


@pytest.mark.parametrize("name", ["eco", "kabu"])
def test_an_icon_has_its_colour_right_to_its_soft_edge(name):
    found = pictures_of(name)
    for icon in [*ICONS, *found.icons]:
        colours = [colour for _, colour in pixels(found, f"icon.{icon}.ff0000", 32).getcolors() if colour[3]]
        assert {colour[:3] for colour in colours} == {(255, 0, 0)} and len(colours) > 5, icon


def test_svg_needs_no_printing_library():
    script = (
        "import sys; sys.modules['reportlab'] = sys.modules['PIL'] = None\n"
        "from companion.art import svg\n"
        "from companion.storage import editions\n"
        "sys.stdout.buffer.write(svg.svg('kabu', editions.shipped('kabu'), 'event.4', 'ja'))"
    )
    drawn = subprocess.run([sys.executable, "-c", script], capture_output=True, check=True).stdout
    assert words(drawn) == words(svg_of("kabu", "event.4", "ja"))


def difference(first, second):
    """The worst, after a blur that forgives anti-aliasing but no missing or misplaced shape."""
    on_white = (
        Image.alpha_composite(Image.new("RGBA", each.size, "white"), each.convert("RGBA"))
        for each in (first, second)
    )
    blurred = (each.filter(ImageFilter.GaussianBlur(3)) for each in on_white)
    return max(high for _, high in ImageChops.difference(*blurred).getextrema())


@pytest.mark.parametrize(
    ("name", "lang", "ids"),
    [
        ("eco", "en", ["cover", "card.6", "bond.loan", "base.4.1", "back.card", "card.2.small"]),
        ("kabu", "ja", ["cover", "event.4", "event.32", "tile.19", "stock.rail", "event.1.small"]),
        ("odd kabu", "en", ["event.9998", "tile.9997", "stock.s9"]),
    ],
)
def test_a_browser_the_kiosk_and_paper_show_the_same(browser, tmp_path, name, lang, ids):
    found, page = pictures_of(name, lang), browser.new_page()
    (path := tmp_path / "pictures.pdf").write_bytes(pdf(found, ids))
    for number, id in enumerate(ids, 1):
        width, height = size_of(found.find(id), 320)
        source = base64.b64encode(svg_of(name, id, lang)).decode()
        page.set_content(
            """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:">"""
            f'<img width="{width}" height="{height}" src="data:image/svg+xml;base64,{source}">'
        )
        shown = page.screenshot(clip={"x": 8, "y": 8, "width": width, "height": height})
        options = f"-f {number} -l {number} -scale-to-x {width} -scale-to-y {height}".split()
        printed = subprocess.run(["pdftoppm", *options, path], capture_output=True, check=True).stdout
        for other in (shown, printed):
            assert difference(pixels(found, id, height), Image.open(BytesIO(other))) < 40, id
    page.close()
