"""No sentence holds a number that an edition can change."""

import random
import re

import pytest

from companion.art import svg
from companion.core import End, TableOptions
from companion.core.registry import GAMES
from companion.games.eco.effects import describe, gist
from companion.storage.record import new_setup
from companion.table.commands import Start
from companion.table.telling import guide, story
from companion.text import LANGUAGES, Words, catalogue
from tests.drafts import unlike
from tests.helpers import NAMES, answer, random_action
from tests.printing.kits import make

# The shipped editions' numbers, in each way that either language has said them.
STALE = {
    "eco": re.compile(
        r"(gains?|loses?|pardoned|less) (1|2|one|two) (bad|for each)|otherwise 2|or 2 if|costs? (a|1) point"
        r"|\b(3|three) (bonds|management)|(top|up|than) 3\b"
        r"|悪評[をが]?[12]個(減|得|（|まで)|(なら1|あれば2)個|につき−?1点|(経営カード|出た|捨てて|して)3枚"
    ),
    "kabu": re.compile(
        r"¥(60|30|40),000|[346]万円|¥1,000|(?<![\d,])1,000円|\b(2|two) (laps|years)|second lap|Year \S+ of 2"
        r"|(?<!\d)2(周|年後)|\b(6 or more|six) steps|6段以上|\b11 (or more|shares)|(?<!\d)11株以上"
    ),
}
SAID = {
    ("eco", "en"): [
        "you gain 4 bad reputation, or 7 if you have some",
        "less 6 for each bad reputation",
        "the most money loses 8 bad reputation",
        "Turn up 5 bonds",
        "the next time brings 7 more, not 4",
        "bad rep × 6",
        "Gain 3 money for each empty base.",
        "Our ruling: You cannot take a bond that costs more",
        "The measure: Wind power",
    ],
    ("eco", "ja"): [
        "悪評を4個（すでにあれば7個）",
        "悪評×6",
        "悪評を8個減らします",
        "経営カードを5枚",
        "風力発電",
    ],
    ("kabu", "en"): [
        "¥87,000",
        "3 laps",
        "¥730 fee",
        "¥21,000 or more",
        "above ¥93,000",
        "9 or more",
        "17 or more",
    ],
    ("kabu", "ja"): ["87,000円", "3周", "730円", "21,000円以上", "93,000円を超える", "9段以上", "17株以上"],
}


@pytest.mark.parametrize("game", STALE)
def test_the_catalogue_writes_out_none(game):
    texts = [text for wordings in catalogue(game).values() for text in wordings.values()]
    assert [text for text in texts if STALE[game].search(text)] == []


def everything_said(play, lessons, w):
    rules = guide.rules(play, w)
    yield from (f"{point.ours}: {point.text}" for step in rules.steps for point in step.points)
    yield from rules.house_rules
    yield from (card.effect for deck in guide.decks(play, w) for card in deck.cards)
    yield from map(w.say, guide.layout(play).tasks)
    for beat in [*lessons, *story.told(play)]:
        yield from map(w.say, (beat.title, *beat.details))
    if play.game.name == "eco":
        yield from (w.say(total.made_of) for total in next(iter(story.told(play))).totals)


@pytest.mark.parametrize("game", STALE)
def test_a_game_is_worded_by_its_edition(table, game):
    options = dict.fromkeys(GAMES[game].options.__struct_fields__, True)
    play = table.do(Start(new_setup(game, NAMES[:4], options, unlike(game)), TableOptions(guided=True))).play
    rng, lessons = random.Random(2), list(guide.lessons(play))
    for _ in range(120):  # all of Eco Crazy, and enough of Kabu Game for every lesson with a number in it
        if not play.over:
            play = answer(table, random_action(play.game, play.head.state, rng))
            lessons += guide.lessons(play)
    play = play if play.over else answer(table, End())
    for lang in LANGUAGES:
        said = list(everything_said(play, lessons, Words(lang, NAMES)))
        # Image and Apology do remove 1 and 2, and prices may be any round sum.
        rules = [
            text for text in said if not re.search("悪評を[12]個減らします。[5悪]|sell .* for|売却$", text)
        ]
        assert [text for text in rules if STALE[game].search(text)] == []
        assert [each for each in SAID[game, lang] if not any(each in text for text in said)] == []


@pytest.mark.parametrize(
    ("kind", "lang", "full", "short"),
    [
        ("subsidy", "ja", "空のベース1つにつき3金を得ます。", "空きベースごとに+3金"),
        ("apology", "en", "Lose 2 bad reputation. Pay 5 money.", "−2 bad rep, pay 5"),
        ("apology", "ja", "悪評を2個減らします。5金を支払います。", "悪評−2、−5金"),
        ("trend", "en", "Gain (15 − round) money.", "+13 money"),
        ("refund", "en", "Get this round's bid back.", "your bid back"),
    ],
)
def test_a_bond_is_worded_from_its_effects(kind, lang, full, short):
    edition, w = new_setup("eco", NAMES, edition=unlike("eco")).edition, Words(lang)
    defined = edition.kinds[kind]
    assert (w.say(describe(defined, edition)), w.show(gist(defined, edition, round=2))) == (full, short)


@pytest.mark.parametrize(
    ("picture", "said"), [("bond.subsidy", "+3 money per empty base"), ("card.4", "Solar power")]
)
def test_a_card_is_worded_by_its_edition(picture, said):
    assert (
        said in svg.svg("eco", new_setup("eco", NAMES, edition=unlike("eco")).edition, picture, "en").decode()
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "said"),
    [
        (
            "eco",
            [
                "Turn up 5 management",
                "4 with none so far, otherwise 7",
                "loses 8",
                "less 6 for",
                "Wind power",
            ],
        ),
        ("kabu", ["¥87,000", "¥730", "¥21,000", "¥93,000", "3 laps"]),
    ],
)
def test_the_printed_kit_is_worded_by_its_edition(game, said):
    pages = make(game, new_setup(game, NAMES, edition=unlike(game)).edition, sides="front").pages
    text = " ".join(word for page in pages for word in page.extract_text().split())
    assert [each for each in said if each not in text] == []
