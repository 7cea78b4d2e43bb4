"""The lessons, the help and the layout name only the controls of the screen and the table that show them."""

import itertools
import re

import pytest
from msgspec.structs import replace

from companion.core import TableOptions
from companion.core.guide import Controls
from companion.phone.page import wording
from companion.storage.record import new_setup
from companion.table.telling import guide
from companion.text import LANGUAGES, Words, catalogue
from tests.helpers import NAMES
from tests.storage.test_editions import extreme
from tests.table.test_guide import random_game

QUOTED = re.compile("[“「](.+?)[”」]")
TAP = re.compile(r"\b(tap|press|click|swipe)|タップ|押し|押す", re.IGNORECASE)


def at_kiosk(controls):
    return controls.device == "kiosk"


def enters(controls):
    return at_kiosk(controls) or controls.table.phone_entry


def real_cards(controls):
    return controls.table.cards == "real" and (not controls.headless or controls.table.phone_entry)


# How each control is named, and where it is.
CONTROLS = {
    r"\bmenu|メニュー|this screen|この画面|tap your name|名前をタップ|look away": at_kiosk,
    r"kiosk|table's screen|卓の画面": lambda at: not at_kiosk(at) and not at.headless,
    r"\bdial|paper|ダイヤル|紙": lambda at: at_kiosk(at) and at.table.bids == "open" and not at.phones,
    r"real (die|roll)|出目を.*入力": lambda at: enters(at) or not at.headless,
    r"tap (the number|what you roll)|出目をタップ|find a d12|ダイスを用意": enters,
    r"turn up .* (tap|enter)|表にして|correct it|実物に合わせられ": real_cards,
    r"shuffle the \d|シャッフルして山": real_cards,
    r"turn up [^.]* tap|表にして.{0,4}タップ|entered the wrong card|入力するカード": lambda at: (
        real_cards(at) and enters(at)
    ),
    r"the app (turns up|shuffles)|アプリがめく|アプリがシャッフル": lambda at: not real_cards(at),
}


def every_screen():
    for cards, bids, entry in itertools.product(("real", "app"), ("open", "secret"), (False, True)):
        table = TableOptions(cards, bids, phone_entry=entry)
        yield from (Controls(table, "kiosk", phones=phones) for phones in (False, True))
        yield from (Controls(table, "phone", headless, phones=True) for headless in (False, True))


def absent_controls(text, controls):
    found = (re.search(name, text, re.IGNORECASE) for name, there in CONTROLS.items() if not there(controls))
    return [match[0] for match in found if match]


def labels(game, device, lang):
    """What is written on that device, but for the guide's own sentences."""
    on_phone, everything = wording(None) | wording(game), catalogue() | catalogue(game)
    on_both = {key: text for key, text in everything.items() if key.startswith(f"{game}.deck.")}
    at_kiosk = {key: text for key, text in everything.items() if "page." not in key}
    shown = on_both | (on_phone if device == "phone" else at_kiosk)
    return {text[lang].replace("\n", "") for text in shown.values()} | ({"!"} if device == "kiosk" else set())


def faults(text, controls, known):
    """A key is named in quotes, so whatever is quoted must be on the screen, or be the name of a card."""
    return absent_controls(text, controls) + [name for name in QUOTED.findall(text) if name not in known]


def positions(game):
    """One for each wording of each lesson, with the seat that is told it."""
    found = {}
    for seed in range(8):
        for play in itertools.islice(random_game(game, seed), 0, None, 3):
            for seat in (None, 0):
                for lesson in guide.due(play, seat=seat).values():
                    found.setdefault((lesson.id, lesson.details[0].key), (play, seat))
    assert {id for id, _ in found} == set(guide.guide_of(game).lessons)
    return found


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_every_screen_at_every_table_is_taught_only_its_own_controls(game):
    lessons = positions(game)
    usual = next(random_game(game, 0))
    plays = [
        usual,
        *(
            replace(usual, setup=new_setup(game, NAMES[:3], None, each))
            for each in (None, extreme(game, True))
        ),
    ]
    for lang in LANGUAGES:
        words = Words(lang, NAMES)
        names = {words.show(play.edition.name) for play in plays}
        names |= {card.name for deck in guide.decks(usual, words) for card in deck.cards}
        known = {device: names | labels(game, device, lang) for device in ("kiosk", "phone")}
        for controls in every_screen():
            texts = set()
            for play in plays:
                texts |= {
                    each.text for step in guide.rules(play, words, controls).steps for each in step.points
                }
                if at_kiosk(controls) or (controls.headless and enters(controls)):
                    texts |= set(map(words.say, guide.layout(play, controls).tasks))
            for (id, _), (play, seat) in lessons.items():
                lesson = guide.due(play, controls, seat)[id]
                texts |= set(map(words.say, (lesson.title, *lesson.details)))
            assert {
                text: found for text in texts if (found := faults(text, controls, known[controls.device]))
            } == {}, controls


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_only_wording_that_follows_the_controls_says_what_to_tap(game):
    shared = tuple(f"{game}.{section}." for section in ("lesson", "help", "layout"))
    taught = {key: texts for key, texts in catalogue(game).items() if key.startswith(shared)}
    assert taught and [key for key, texts in taught.items() if any(map(TAP.search, texts.values()))] == []


@pytest.mark.parametrize(
    "text",
    [
        "Set your bid on a dial or on paper.",
        "To change your bid, tap your name.",
        "If nobody wants to trade, tap “All done”.",
        "Correct it from the menu.",
        "Roll the real die, or Auto-roll.",
        "The kiosk marks them.",
        "Use “Sell everything”.",
    ],
)
def test_a_control_that_a_phone_with_no_kiosk_lacks_is_found(text):
    alone = Controls(TableOptions(), "phone", headless=True, phones=True)
    assert faults(text, alone, labels("kabu", "phone", "en"))
