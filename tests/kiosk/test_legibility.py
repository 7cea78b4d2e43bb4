"""Large text, readings and larger displays, measured in what is drawn."""

import random
from math import hypot
from statistics import median

import pytest
from PIL import Image, ImageChops

from companion import settings
from companion.games.eco.rules.actions import Bid
from companion.kiosk.render import theme
from companion.kiosk.render.rect import TOUCH
from companion.kiosk.render.style import Style
from companion.system.screens import diagonal_inches
from companion.table.telling import story
from tests.helpers import NAMES, answer, play_on, random_action, start
from tests.kiosk import sheets, tour_device
from tests.kiosk.driver import drive
from tests.kiosk.modes import in_mode, set_mode
from tests.kiosk.overlaps import clashes, lines_of
from tests.kiosk.player import tap_action
from tests.kiosk.stops import SIZES, assert_readable, assert_usable, at
from tests.system.pi import FakePi

SMALL = (800, 480)


def switch(ui, option):
    ui.tap("menu", "sound_and_display", f"option.{option}", "back", "back")


def darkest_and_lightest(picture):
    return picture.convert("L").getextrema()


def test_large_text_is_larger_and_stronger_and_is_kept(table, tmp_path):
    start(table, "kabu")
    with drive(table, tmp_path, "ja") as ui:

        def look():
            ui.tap("log")
            picture, sizes = ui.screenshot(), [line.size for line in lines_of(ui)]
            assert_readable(ui, "log")
            ui.tap("back")
            return picture, sizes, [line.size for line in lines_of(ui)]

        usual, usual_log, usual_board = look()
        switch(ui, "large_text")
        large, log, board = look()
        assert min(usual_log) <= 16 and min(log) >= 18 and median(log) >= 22
        assert median(board) >= max(20, 1.15 * median(usual_board))
        assert darkest_and_lightest(large)[0] < darkest_and_lightest(usual)[0] / 4
        assert clashes(lines_of(ui), SMALL) == []
    assert settings.load(tmp_path / "settings.toml").screen.large_text


def test_long_help_in_large_text_has_pages_that_lose_nothing(table, tmp_path):
    def read(ui):
        pages = []
        while (texts := ui.kiosk.painter.texts) not in pages:
            assert_readable(ui, "help")
            pages.append(texts)
            if "more" in ui.keys:
                ui.tap("more")
        return pages

    start(table, "eco")
    with drive(table, tmp_path, "en") as ui:
        ui.tap("help", "step.place")
        (usual,) = read(ui)
        set_mode(ui, "large")
        pages = read(ui)
        assert len(pages) > 1
        words = iter(" ".join(text for page in pages for text in page).split())
        assert all(word in words for word in " ".join(usual).split())


def test_a_reading_is_inked_above_its_term_and_never_above_a_name(table, tmp_path):
    start(table, "eco", names=("悪評太郎", *NAMES[1:]))
    play_on(table, random.Random(1), at("bid"))
    with drive(table, tmp_path, "ja") as ui:
        ui.watch()
        switch(ui, "furigana")
        lines, picture = lines_of(ui), ui.screenshot().convert("L")
        term = next(line for line in lines if line.text.startswith("投資額は"))
        kana = next(line for line in lines if line.text == "とうしがく" and 0 <= line.bottom - term.top < 6)
        assert 10 <= kana.size <= 0.6 * term.size and abs(kana.left - term.left) < term.size
        darkest, lightest = picture.crop(
            (kana.left, 480 - kana.top, kana.right, 480 - kana.bottom)
        ).getextrema()
        assert lightest - darkest > 120
        assert not any("あくひょう" in line.text for line in lines)
        assert clashes(lines, SMALL) == []
    assert settings.load(tmp_path / "settings.toml").screen.furigana


def test_english_has_no_readings(ui, table):
    start(table, "kabu", names=("配当", "株価", *NAMES[2:]))
    usual = ui.screenshot()
    set_mode(ui, "furigana")
    assert ImageChops.difference(ui.screenshot(), usual).getbbox() is None


@pytest.mark.parametrize(
    ("size", "inches", "roomy"),
    [
        ((1280, 720), 7, False),
        ((1280, 720), None, False),
        ((1920, 1080), 7, False),
        ((1024, 600), 10.1, False),  # too few pixels for small text
        ((1280, 720), 9.5, True),
        ((800, 1280), 10.1, True),
        ((1920, 1080), None, True),
    ],
)
def test_only_a_physically_large_display_is_roomy_and_its_keys_stay_9_mm(size, inches, roomy):
    assert Style(inches=inches).roomy(*size) == roomy
    assert not Style(large=True, inches=inches).roomy(*size)
    if roomy and inches:
        assert TOUCH * Style(inches=inches).unit(*size) * 25.4 * inches / hypot(*size) >= 9


@pytest.mark.parametrize(("sides", "inches"), [((34, 19), 15.3), ((79, 0), None), ((), None)])
def test_the_display_tells_its_size(tmp_path, sides, inches):
    FakePi(tmp_path, {"sys/class/drm/card1-HDMI-A-1/status": "connected\n"})
    assert diagonal_inches(tmp_path, "auto") is None
    edid = bytes.fromhex("00ffffffffffff00").ljust(21, b"\1") + bytes(sides)
    (tmp_path / "sys/class/drm/card1-HDMI-A-1/edid").write_bytes(edid)
    assert diagonal_inches(tmp_path, "auto") == pytest.approx(inches, abs=0.1)


def test_a_larger_display_tells_the_story_beside_the_board_but_not_ahead_of_it(table, tmp_path):
    start(table, "eco", bids="secret")
    play_on(table, random.Random(1), at("bid"))
    with drive(table, tmp_path, "en", (1280, 720)) as ui:
        set_mode(ui, "roomy")
        edge = ui.keys["menu"].right

        def beside():
            return " ".join(line.text for line in lines_of(ui) if line.left > edge)

        for seat, amount in enumerate((7, 9, 2, 1)):
            assert "7" not in beside().split()
            answer(table, Bid(seat, amount))
        ui.settle()
        assert ui.kiosk.timeline.holds_prompt and NAMES[1] not in beside()
        ui.watch()
        assert NAMES[1] in beside()
        assert_usable(ui, "roomy")


def test_kabus_log_shows_a_loss_in_blue_and_a_gain_in_red(ui, table):
    def gains(play):
        return [each.gain for beat in story.latest(play) for each in beat.effects]

    start(table, "kabu")
    rng = random.Random(1)
    for sign, colour in ((-1, theme.DOWN), (1, theme.UP)):
        play_on(table, rng, lambda play, sign=sign: any(gain * sign > 0 for gain in gains(play)))
        ui.watch()
        ui.tap("log")
        wanted = Image.new("RGB", SMALL, tuple(round(255 * part) for part in colour[:3]))
        assert darkest_and_lightest(ImageChops.difference(ui.screenshot(), wanted))[0] < 3
        ui.tap("back")


@pytest.mark.slow
@pytest.mark.parametrize("tour", sheets.TOURS)
@pytest.mark.parametrize("size", SIZES, ids=str)
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_every_screen_in_every_mode(table, tmp_path, lang, size, tour):
    modes = ["large", *["roomy"] * Style(inches=13).roomy(*size)]
    if lang == "ja":
        modes += ["furigana", *(f"{mode}+furigana" for mode in modes)]
    with tour_device.on_pi(pi := FakePi(tmp_path / "pi"), table, lang, size) as ui:
        for stop in sheets.TOURS[tour](ui, pi):
            ui.settle()
            cut = ui.kiosk.painter.cut  # a tour may mean to show that
            for mode in modes:
                with in_mode(ui, mode):
                    assert_usable(ui, (stop, mode))
                    assert cut or not ui.kiosk.painter.cut, (stop, mode)
                    assert clashes(lines_of(ui), size) == [], (stop, mode)


@pytest.mark.slow
@pytest.mark.parametrize("game", ["eco", "kabu"])
@pytest.mark.parametrize(("mode", "size"), [("large+furigana", SMALL), ("roomy", (1280, 720))])
def test_a_whole_game_can_be_tapped(table, tmp_path, game, mode, size):
    start(table, game)
    rng = random.Random(2)
    with drive(table, tmp_path, "ja", size) as ui:
        set_mode(ui, mode)
        while not (play := ui.play).over:
            tap_action(ui, random_action(play.game, play.head.state, rng))
            assert ui.play.revision > play.revision
            assert ui.kiosk.painter.cut == []
