"""What the kiosk says, and when."""

import re
from random import Random

import pytest

from companion import settings
from companion.core import Message, Roll
from companion.core.beats import Beat
from companion.core.guide import Lesson
from companion.core.registry import GAMES
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Done, DrawEvent, Trade
from companion.sound.voice.clauses import Reader, spoken_name
from companion.table.commands import Amend, Replace, SetReading, Undo
from tests.helpers import answer, chance, start
from tests.sound.listener import CUT, listen, play_through


@pytest.fixture
def ui(table, tmp_path):
    with listen(table, tmp_path) as ui:
        yield ui


def said(ui, *actions, cuts=False):
    ui.settle()
    ui.voice.heard()
    answer(ui.table, *actions)
    ui.settle()
    return ui.voice.heard(cuts)


def event(ui, name):
    edition = ui.play.edition
    return DrawEvent(next(id for id in edition.event_ids if edition.event(id).name.en == name))


@pytest.mark.parametrize("lang", ["ja", pytest.param("en", marks=pytest.mark.slow)])
@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_is_said_in_plain_words_and_its_lines_open_with_what_was_prepared(
    table, tmp_path, game, lang
):
    start(table, game, 3, guided=True)
    with listen(table, tmp_path, lang) as ui:
        ui.kiosk.repaint = lambda: None
        for _ in play_through(ui, Random(2)):
            pass
        lines = [clauses for clauses in ui.voice.noted if clauses and clauses != [CUT]]
    assert [
        each for line in lines for each in line if not re.fullmatch(r"[\w ,.:;!?'、。！？+=-]+", each)
    ] == []
    assert sum(line[0] in ui.voice.prepared for line in lines) / len(lines) > 0.97
    winner = ui.play.setup.players[ui.play.game.winners(ui.play.head.state)[0]]
    assert any(re.match(f"{winner}( wins,|さんの勝ち)", line[0]) for line in lines[-2:])


def test_sealed_bids_are_said_only_once_the_reveal_has_come_to_its_point(ui):
    start(ui.table, "eco", cards="app")
    assert said(ui, Bid(0, 7), Bid(1, 9), cuts=True) == ""
    assert said(ui, Bid(2, 7)) == "Dai, your bid, please."
    assert said(ui, Bid(2, 7), cuts=True) == ""  # that she thought again is a secret too
    assert said(ui, Bid(3, 2)) == "The bids are in."
    ui.wait(ui.kiosk.timeline.suspense - 0.01)
    assert ui.voice.heard() == ""
    ui.wait(0.02)
    assert ui.voice.heard() == (
        "Ben wins the auction, with 9! Aki, 2nd with 7. Chie, also 7, is 3rd on the tie. Dai, 4th with 2. "
        "Dai, that's 1 bad reputation. Ben, pick a card and a base."
    )


def test_the_apps_roll_is_said_once_the_die_has_landed(ui):
    start(ui.table, "kabu")
    ui.settle()
    assert ui.voice.heard() == "Welcome to the market. Everyone starts with 60,000 yen. Aki, your roll."
    chance(ui.table)
    ui.settle()
    assert ui.voice.heard() == ""
    ui.wait(ui.kiosk.timeline.suspense)
    assert re.match(r"Aki rolls \d+\.", ui.voice.heard())


@pytest.mark.parametrize("hidden", [False, True])
def test_hidden_holdings_are_not_said_or_made_and_a_hidden_trade_cuts_nothing(ui, hidden):
    start(ui.table, "kabu", hidden=hidden)
    said(ui, Roll(5))
    said(ui, event(ui, "Recovery"))
    ui.voice._ahead.clear()
    bought = said(ui, Trade(0, "games", 13), cuts=True)
    assert bought == ("" if hidden else f"{CUT} Aki buys 13 shares of Nekojita Games.")
    assert bool(ui.voice._ahead) != hidden
    said(ui, *map(Done, range(4)), Roll(5))
    hit = said(ui, event(ui, "A smash hit"))
    assert re.match(r"A smash hit! Nekojita Games rises to [\d,]+ yen\.", hit)
    assert ("Aki" in hit) != hidden


def test_an_undo_cuts_what_it_takes_back_and_is_announced(ui):
    start(ui.table, "eco", cards="app")
    said(ui, *(Bid(seat, seat) for seat in range(4)))
    ui.table.do(Undo(ui.play.revision))
    ui.wait(10)
    assert ui.voice.heard(cuts=True).startswith(f"{CUT} Undone: the reveal. Everyone bids again. ")
    ui.wait(10)
    assert ui.voice.heard() == ""


def test_an_amendment_is_announced(ui):
    start(ui.table, "kabu")
    said(ui, Roll(5))
    said(ui, event(ui, "Recovery"))
    ui.table.do(Amend(ui.play.revision, Replace(1, event(ui, "Recession"))))
    ui.settle()
    assert re.match(r"Amended: .*Recession", ui.voice.heard())


def test_a_lesson_is_read_until_it_is_put_away_and_then_the_question_is_put_again(ui):
    start(ui.table, "kabu", guided=True)
    ui.settle()
    assert ui.voice.heard() == ""  # the table is being laid out
    ui.kiosk.host.show_board()
    ui.kiosk.repaint()
    ui.settle()
    assert ui.kiosk.timeline.lessons
    while isinstance(lesson := ui.kiosk.timeline.moment, Lesson):
        assert ui.kiosk.host.words.say(lesson.title) in ui.voice.heard()
        ui.tap("lesson.next")
    assert ui.voice.heard(cuts=True) == f"{CUT} Aki, roll the die."


def test_the_menu_chooses_how_much_is_said_and_one_tap_repeats_it(ui, tmp_path):
    start(ui.table, "kabu")
    last = said(ui, Roll(11))
    ui.tap("again")
    assert ui.voice.heard() == last == "Aki rolls 11. That counts as 5. Draw an event card."
    ui.tap("menu", "sound_and_display", "voice.big")
    assert settings.load(tmp_path / "settings.toml").sound.voice == "big"
    assert said(ui, event(ui, "Payoff")).startswith("A happening! Payoff! All cash above 40,000 yen is lost.")
    assert said(ui, *map(Done, range(4)), Roll(5)) == ""
    ui.tap("voice.off")
    assert said(ui, event(ui, "Sudden Death")) == ""
    ui.kiosk.host.show_board()
    ui.kiosk.repaint()
    assert "again" not in ui.keys


def test_a_moment_waits_for_the_voice_only_if_another_follows(ui):
    timeline, (first, second) = ui.kiosk.timeline, (Beat(title=Message(key), seconds=2) for key in "ab")
    timeline.tell([first, second])
    for seconds, moment in ((3, first), (20, second), (3, None)):
        ui.now += seconds
        timeline.tick(speaking=True)
        assert timeline.moment is moment


@pytest.mark.parametrize(
    ("name", "reading", "ja", "en"),
    [
        ("Alice", "ありす", "アリス", "Alice"),
        ("Sean", "Shawn", "Shawn", "Shawn"),
        ("陽葵", "ひまり", "ヒマリ", "ヒマリ"),
        ("へいたくん", None, "ヘイタくん", "ヘイタくん"),
        ("[[b]]^{0}. O'Neil", None, "b 0 O'Neil", "b 0 O'Neil"),
    ],
)
def test_a_name_is_said_by_its_reading_and_is_never_markup(name, reading, ja, en):
    assert [spoken_name(name, reading, lang) for lang in ("ja", "en")] == [ja, en]


def test_a_reading_that_is_given_in_play_is_used_and_prepared(table, tmp_path):
    start(table, "kabu", names=("陽葵", "Ben", "Chie"))
    with listen(table, tmp_path, "ja") as ui:
        table.do(SetReading("陽葵", "ひまり"))
        assert said(ui, Roll(5)).startswith("ヒマリさん、")
        assert "ヒマリさん、" in ui.voice.prepared


def test_a_name_that_no_engine_can_read_is_a_numbered_player():
    reader = Reader("en", ["Aki", spoken_name("🎲 지민", None, "en")])
    assert reader.read([Message("voice.say.your_move", {"seat": 1})]) == ["Player 2,", "your move."]
