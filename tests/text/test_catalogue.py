"""Every key, shared and of each game: it is used, it exists, and both languages say it with the same gaps."""

import random
import re
import tomllib
from collections import Counter
from functools import cache
from string import Formatter
from typing import get_args

import pytest

from companion.core import Correction
from companion.core.registry import GAMES, has_part
from companion.phone.page import big_wording, wording
from companion.storage.record import new_setup
from companion.table.coach.thinker import has_coach
from companion.text import LANGUAGES, Words, catalogue
from companion.text.words import wording_files
from tests.helpers import NAMES, random_action
from tests.text.usage import matches, sources, unused

MSGSPEC_TYPES = ("int", "float", "str", "bool", "array", "object", "null")  # as its error messages name them
each_catalogue = pytest.mark.parametrize("game", [None, *GAMES], ids=lambda game: game or "shared")


def gaps(text):
    return {(name, form) for _, name, form, _ in Formatter().parse(text) if name}


def gap_prefixes(game):
    texts = [text for wordings in catalogue(game).values() for text in wordings.values()]
    return {form[1:] for text in texts for _, form in gaps(text) if form.startswith("@")}


@cache
def seen_in_play(name):
    """The kinds of prompt, and the names of figures, in random games with every house rule off and on."""
    game, kinds, figures, rng = GAMES[name], set(), set(), random.Random(0)
    for seats in game.seats:
        for on in (False, True):
            options = dict.fromkeys(game.options.__struct_fields__, on)
            state = game.start(new_setup(name, NAMES[:seats], options)).state
            figures |= {figure.name for figure in game.figures(state)}
            while (kind := game.prompt(state).kind) != "over":
                kinds.add(kind)
                state = game.apply(state, random_action(game, state, rng)).state
    return kinds, figures


def asked_of(name):
    """The keys that shared code asks of a game."""
    game, (prompts, figures) = GAMES[name], seen_in_play(name)
    actions = [each for each in get_args(game.actions) or [game.actions] if not issubclass(each, Correction)]
    keys = {"title", "about", "period", "standing", "standings", "edition.good", "csv.headings"}
    keys |= {f"action.{action.__struct_config__.tag}" for action in actions}
    keys |= {f"due.{kind}" for kind in prompts}
    if not has_part(name, "guide"):
        keys |= {f"help.{step}" for step in (*prompts, "over")}
    keys |= {f"csv.{figure}" for figure in figures}
    keys |= {
        f"option.{each}{end}" for each in game.options.__struct_fields__ for end in ("", "_sub", "_help")
    }
    if game.drawn:
        keys.add("when")
    if has_part(name, "bots"):
        keys |= {"simulate.score", "simulate.length"} | ({"reason.when"} if has_coach(name) else set())
    if has_part(name, "kit"):
        keys |= {"print.tagline", "print.credit.shipped", "print.credit.own"}
    dice = {f"{die.wording}.{key}" for die in game.dice for key in ("name", "name_sub", "short_name")}
    return {f"{name}.{key}" for key in keys} | dice


@each_catalogue
def test_both_languages_say_everything_with_the_same_gaps(game):
    for key, texts in catalogue(game).items():
        assert texts.keys() == set(LANGUAGES), key
        # A gap that only chooses a plural has no part in Japanese.
        en, ja = ({name for name, form in gaps(texts[lang]) if "|" not in form} for lang in ("en", "ja"))
        assert en == ja, key


@each_catalogue
def test_every_key_is_used(game):
    keys = set(catalogue(game))
    if game:
        keys -= asked_of(game)
        if not has_part(game, "guide"):  # the help page shows them all
            keys -= {key for key in keys if key.startswith(f"{game}.help.")}
    else:
        keys -= {f"type.{name}" for name in MSGSPEC_TYPES}
        keys -= {key.replace(".fault.", ".state.") for key in keys if key.startswith("camera.fault.")}
    assert sorted(unused(keys, game, gap_prefixes(game))) == []


@each_catalogue
def test_every_key_that_is_used_exists(game):
    keys = set(catalogue()).union(*map(catalogue, [game] if game else GAMES))
    said = {pattern for source in sources(game).values() for pattern in source.said}
    said |= {(f"{prefix}.", "") for prefix in gap_prefixes(game)}
    assert said
    written_out = {pattern[0] for pattern in said if len(pattern) == 1}
    assert written_out - keys == set()
    assert [each for each in said if each[1:] and not any(matches(each, key) for key in keys)] == []


@pytest.mark.parametrize("game", GAMES)
def test_a_game_has_the_keys_that_shared_code_asks_of_it(game):
    assert asked_of(game) - catalogue(game).keys() == set()


@each_catalogue
def test_a_phone_is_sent_the_keys_that_its_scripts_use_and_they_have_plain_gaps(game):
    if game and not has_part(game, "phone"):
        pytest.skip("it has no page")
    sent = wording(None) | wording(game) | big_wording(None) | big_wording(game)
    assert all(
        re.fullmatch(r"([^{}]|\{\w+(:さん)?\})*", text) for texts in sent.values() for text in texts.values()
    )
    said = {each for path, source in sources(game).items() if path.suffix == ".js" for each in source.said}
    # One that starts with a hole is a game's, and among those asked of it.
    assert [each for each in said if each[0] and not any(matches(each, key) for key in sent)] == []


def test_one_file_owns_each_shared_prefix():
    owners = Counter(prefix for path in wording_files() for prefix in tomllib.loads(path.read_text()))
    assert set(owners.values()) == {1}


def test_a_dead_key_under_a_live_prefix_is_found():
    keys = {"page.tab.ledger", "page.tab.nonsense", "seat.reason.freed", "seat.reason.nonsense"}
    assert unused(keys, None, set()) == {"page.tab.nonsense", "seat.reason.nonsense"}


def test_a_list_in_a_sentence_ends_with_and():
    en, ja = (Words(lang, ["Aki", "Ben", "Chie"]) for lang in ("en", "ja"))
    said = [en.show([*range(count)], "and name") for count in range(4)]
    assert said == ["", "Aki", "Aki and Ben", "Aki, Ben and Chie"]
    assert (en.show((1, 2), "and"), ja.show([0, 1, 2], "and name")) == ("1 and 2", "Aki、Ben、Chie")


def test_forms():
    words = Words("en", ["{0}"])
    assert [words.show(-1000, "+yen"), words.show(59000, "yen")] == ["−¥1,000", "¥59,000"]
    assert [words.show(count, "share|shares") for count in (0, 1)] == ["shares", "share"]
    assert words("change.line", change=words.show(0, "name"), reason="{1}").startswith("{0}")
