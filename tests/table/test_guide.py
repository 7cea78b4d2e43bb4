"""The rules and the cards in words, and the lessons of a guided game."""

import random

import pytest
from msgspec.structs import replace

from companion.art.gallery import gallery
from companion.core import Decision, Roll, TableOptions
from companion.core.guide import Controls
from companion.core.registry import GAMES
from companion.games.eco.rules import facts as eco
from companion.games.kabu.rules import facts as kabu
from companion.games.kabu.rules.actions import Done, Trade
from companion.play.events import RECORD, Played, TableOptionsSet
from companion.play.fold import after
from companion.play.play import Play
from companion.storage.record import new_setup
from companion.table.commands import LessonsRead, Redo, Rematch, SetTableOptions, Start, Undo
from companion.table.telling import guide
from companion.text import LANGUAGES, Words
from tests.helpers import NAMES, answer, chance, open_table, play_on, random_action, start
from tests.storage.test_editions import extreme

# The lessons that must have come before a move that brings this fact.
NEEDS = {
    eco.Offered: {"goal"},
    eco.VirtualRolled: {"prizes"},
    eco.Revealed: {"prizes", "bid"},
    eco.Placed: {"place", "income"},
    eco.Discarded: {"stack"},
    eco.TookBond: {"act"},
    eco.Pardon: {"end"},
    kabu.Rolled: {"goal", "prices"},
    kabu.Bought: {"trade"},
    kabu.Liquidated: {"sale"},
    kabu.InterimSettlement: {"settlement"},
}
# And those that must have come before this takes something from a player.
LOSSES = {kabu.ByPayoff: "payoff", kabu.ByMisorder: "misorder", kabu.ByBankruptcy: "bankruptcy"}


def names(lessons):
    return [lesson.id for lesson in lessons]


def random_game(game, seed, edition=None):
    """Each position of a guided game, with any number of players and any house rules."""
    rng = random.Random(seed)
    options = {name: rng.random() < 0.5 for name in GAMES[game].options.__struct_fields__}
    setup = new_setup(game, NAMES[: rng.choice(GAMES[game].seats)], options, edition)
    play = Play.begin(seed, setup)
    table = TableOptions(cards=rng.choice(["real", "app"]), bids=rng.choice(["open", "secret"]), guided=True)
    play = after(play, TableOptionsSet(table))
    yield play
    while not play.over:
        play = after(play, Played((random_action(play.game, play.head.state, rng),), "kiosk"))
        yield play


def decided(play):
    return any(isinstance(action, Decision) for action in play.record.actions)


def needs(play):
    found = set().union(*(NEEDS.get(type(entry.fact), ()) for entry in play.head.entries))
    for entry in play.head.entries:
        if entry.figure and entry.figure.name == "bad" and entry.delta == 2:
            found.add("more_bad")
        if isinstance(entry.fact, eco.Promoted):
            found.add("promote")
        if type(entry.fact) in LOSSES and entry.delta < 0 and decided(play):
            found.add(LOSSES[type(entry.fact)])
    return found | ({"end"} if play.over else set())


def assert_can_be_shown(play, phrases, pictures):
    for lang in LANGUAGES:
        assert all(Words(lang, play.setup.players).say(phrase) for phrase in phrases)
    art = gallery(play.game.name, play.setup.edition, "en")
    assert [picture for picture in pictures if not art.find(picture)] == []


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_each_lesson_comes_once_and_before_it_is_needed(game):
    ever = set()
    for seed in range(25):
        told = []
        for play in random_game(game, seed):
            assert needs(play) <= set(told), seed
            for lesson in guide.lessons(play):
                assert lesson.pictures
                assert_can_be_shown(play, (lesson.title, *lesson.details), lesson.pictures)
            told += names(guide.lessons(play))
            assert len(told) <= 3 or decided(play), seed
        assert len(told) == len(set(told)), seed
        ever.update(told)
    assert ever == set(guide.guide_of(game).lessons)


@pytest.mark.parametrize("large", [None, False, True])
@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_any_edition_has_rules_cards_a_layout_and_lessons(game, large):
    for seed in range(1 if large else 3):
        for play, _ in zip(
            random_game(game, seed, None if large is None else extreme(game, large)),
            range(12 if large else 60),
            strict=False,
        ):
            for lesson in guide.lessons(play):
                assert_can_be_shown(play, (lesson.title, *lesson.details), lesson.pictures)
            kind, controls = play.head.prompt.kind, Controls(play.table_options)
            step = next(
                each for each in guide.guide_of(game).steps(play.setup, controls) if kind in each.prompts
            )
            assert guide.rules(play, Words("ja", NAMES)).current == step.id
        layout, words = guide.layout(play), Words("en", NAMES)
        piles = [*layout.seats, *(pile for row in layout.middle for pile in row)]
        pictures = [*layout.ring, *(picture for pile in piles for picture in pile.pictures)]
        pictures += [card.picture for deck in guide.decks(play, words) for card in deck.cards]
        for step in guide.rules(play, words).steps:
            pictures += [*step.pictures, *(point.picture for point in step.points if point.picture)]
        assert_can_be_shown(play, [*layout.tasks, *(pile.label for pile in piles)], pictures)


def test_the_rules_mark_what_is_ours_and_a_house_rule_replaces_its_ruling(table):
    def points(play):
        rules = guide.rules(play, Words("en", NAMES))
        return {point.text: point.ours for step in rules.steps for point in step.points}, rules.house_rules

    usual, none = points(start(table, "eco", 3))
    assert (usual["The virtual player loses ties."], none) == ("Our ruling", ())
    assert [text for text, ours in usual.items() if ours == "Our name" and "Loan" in text]
    changed, house_rules = points(start(table, "eco", 3, {"virtual_wins_ties": True}))
    assert "The virtual player loses ties." not in changed and len(house_rules) == 1


@pytest.mark.parametrize("game", ["eco", "kabu"])
def test_each_house_rule_is_shown_at_some_step(table, game):
    usual = GAMES[game].options()
    changed = {name: not getattr(usual, name) for name in usual.__struct_fields__}
    rules = guide.rules(start(table, game, 5, changed), Words("en", NAMES))
    assert len(rules.house_rules) == len(changed)
    assert {rule for step in rules.steps for rule in step.house_rules} == set(rules.house_rules)


def test_the_cards_to_come_are_counted_in_the_editions_order(table):
    play = start(table, "eco", cards="app")
    cards, bonds = guide.decks(play, Words("en"))
    assert [card.picture for card in cards.cards] == ["card.2", "card.3", "card.4", "card.6"]
    assert [card.count - card.left for card in cards.cards] == [
        play.view().offer.count(n) for n in (2, 3, 4, 6)
    ]
    assert sum(card.left for card in bonds.cards) == 9
    untracked = start(table, "eco", options={"track_cards": False})
    assert {card.left for deck in guide.decks(untracked, Words("en")) for card in deck.cards} == {None}


def test_lessons_follow_from_the_journal(tmp_path):
    with open_table(tmp_path) as table:
        opening = guide.lessons(start(table, "kabu", cards="app", guided=True))
        assert names(opening) == ["goal", "prices"]
        after_roll = guide.lessons(answer(table, Roll(1)))
        assert "trade" in names(after_roll)
        assert guide.lessons(table.do(Undo()).play) == opening
        assert guide.lessons(table.do(Redo()).play) == after_roll
    with open_table(tmp_path) as table:
        play = table.snapshot.play
        assert guide.lessons(play) == after_roll
        assert guide.lessons(table.do(SetTableOptions(replace(play.table_options, guided=False))).play) == ()


@pytest.mark.parametrize("hidden", [False, True])
def test_a_trade_ends_the_lessons_unless_it_is_hidden(table, hidden):
    start(table, "kabu", cards="app", guided=True, hidden=hidden)
    before = guide.lessons(answer(table, Roll(12)))
    assert names(before) == ["trade"]
    after_trade = guide.lessons(answer(table, Trade(0, "power", 1)))
    assert after_trade == before if hidden else names(after_trade) == ["payoff"]


def test_a_happening_is_taught_when_a_player_comes_within_its_reach(table):
    def reaches(seat=None):
        return guide.due(table.snapshot.play, seat=seat).keys() & {
            "payoff",
            "misorder",
            "swap",
            "sudden_death",
        }

    play = start(table, "kabu", 2, cards="app", guided=True)
    dear = next(stock.id for stock in play.view().stocks if stock.price > stock.fair)
    answer(table, Roll(12))
    answer(table, Trade(0, "power", 10))
    assert (reaches(0), reaches()) == (set(), {"payoff"})  # the other player has yet to spend
    answer(table, Trade(0, "power", 1))
    assert reaches(0) == {"misorder"}
    answer(table, Done(0), Trade(1, dear, 1))
    assert reaches(1) == {"payoff", "swap"}


def test_sudden_death_is_taught_once_a_stock_is_marked():
    marked = [
        play
        for seed in range(10)
        for play in random_game("kabu", seed)
        if not play.over and any(stock.sudden_death for stock in play.view().stocks) and decided(play)
    ]
    assert marked and all("sudden_death" in guide.due(play) for play in marked)


def test_only_a_tables_first_game_of_each_kind_is_guided(table):
    def guided(command):
        return table.do(command).play.table_options.guided

    eco_game, kabu_game = (Start(new_setup(game, NAMES[:4])) for game in ("eco", "kabu"))
    assert guided(eco_game) and guided(eco_game)  # a false start does not count
    play_on(table, random.Random(0), lambda play: play.begun)
    assert not guided(eco_game)
    assert guided(kabu_game)
    assert not guided(Rematch())


@pytest.mark.parametrize("actions", [(), (Roll(1),)])
def test_a_loaded_record_is_not_guided(table, actions):
    play = table.do(Start(new_setup("kabu", NAMES[:4]), actions=actions, source=RECORD)).play
    assert not play.table_options.guided


def test_computers_wait_until_the_lessons_are_read_and_teach_nobody_alone(table):
    setup, options = new_setup("kabu", NAMES[:2]), TableOptions(cards="app", guided=True)
    play = table.do(Start(setup, options, computers={0: "easy"})).play
    assert guide.reading_time(table.snapshot) > guide.SET_UP_SECONDS
    assert guide.reading_time(table.do(LessonsRead("an earlier prompt"))) > 0
    assert guide.reading_time(table.do(LessonsRead(play.prompt_id))) == 0
    chance(table)
    assert 0 < guide.reading_time(table.snapshot) < guide.SET_UP_SECONDS
    assert guide.reading_time(table.do(Start(setup, options, computers={0: "easy", 1: "easy"}))) == 0
