"""One suite of random games that every game must pass, for every player count."""

from random import Random

import msgspec
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from companion.core import Refusal
from companion.core.registry import GAMES
from companion.games.eco.rules import actions as eco
from companion.games.kabu.rules import actions as kabu
from companion.storage import record
from companion.text import LANGUAGES, Words
from tests.helpers import NAMES, random_action
from tests.properties import RNGS, house_rules, playouts, switches

MOST_ACTIONS = 3000
TABLES = [(name, seats) for name, game in GAMES.items() for seats in game.seats]
PRESET = {"kabu": ("price", "fair")}  # figures that start above zero with no ledger entry


def booked(figures, entries):
    figures = dict(figures)
    for entry in entries:
        if entry.figure:
            assert figures[entry.figure] == entry.before != entry.after
            figures[entry.figure] = entry.after
    return figures


def play(setup, rng, correction=None):
    """Yields each state with the action taken from it, checking the ledger on the way."""
    game = GAMES[setup.game]
    state, entries = game.start(setup)
    figures, languages = game.figures(state), [Words(lang, setup.players) for lang in LANGUAGES]
    preset = {figure: value for figure, value in figures.items() if figure.name in PRESET.get(game.name, ())}
    assert booked(dict.fromkeys(figures, 0) | preset, entries) == figures
    for _ in range(MOST_ACTIONS):
        if game.prompt(state).kind == "over":
            yield state, None
            return
        correcting = correction and rng.random() < 0.3
        action = correction(state, rng) if correcting else random_action(game, state, rng)
        try:
            after, entries = game.apply(state, action)
        except Refusal as refusal:
            assert correcting
            for words in languages:
                words.say(refusal.message)  # raises if a key or a value is missing
            continue
        figures = booked(figures, entries)
        assert figures == game.figures(after)
        assert all(value >= 0 for value in figures.values())
        assert not entries[0].figure
        assert all(words.say(entry) for entry in entries for words in languages)
        yield state, action
        state = after
    pytest.fail("the game did not end")


@pytest.mark.parametrize(("name", "seats"), TABLES)
def test_a_game_ends_keeps_its_promises_and_replays(name, seats, tmp_path):
    game = GAMES[name]

    @playouts(3)
    @given(house_rules(game), RNGS)
    @example(dict.fromkeys(switches(game), True), Random(seats))
    def check(options, rng):
        check_game(game, record.new_setup(name, NAMES[:seats], options), rng, tmp_path / "game.json")

    check()


def check_game(game, setup, rng, path):
    actions = []
    for state, action in play(setup, rng):
        if action is None:
            break
        actions.append(action)
        assert game.view(state, False).prompt == game.prompt(state)
        figures = game.figures(state)
        for choice in game.choices(state):
            preview, (_, entries) = game.preview(state, choice), game.apply(state, choice)
            assert entries[: len(preview)] == preview
            assert booked(figures, preview) == game.figures(game.act(state, choice).state)
    assert game.summary(state)["winners"]
    path.write_text(record.write(record.Record(setup, actions)))
    *_, (_, replayed) = record.replay(*record.read(path))
    assert replayed.state == state


def eco_correction(state, rng):
    seat, pile = rng.randrange(len(state.players)), rng.choice(["fund", "offer", "bond_deck", "eco_deck"])
    cards = state.edition.bond_deck if pile in ("fund", "bond_deck") else state.edition.eco_deck
    return rng.choice(
        [
            eco.Correct(
                rng.choice(["money", "ep", "bad", "start", "virtual_bid"]), rng.randint(-1, 13), seat
            ),
            eco.CorrectStack(seat, rng.randint(1, 4), (rng.randint(2, 6),) * rng.randint(0, 6)),
            eco.CorrectCard(pile, rng.choice(cards), rng.choice(cards)),
        ]
    )


def kabu_correction(state, rng):
    seat, stock = rng.randrange(len(state.players)), rng.choice(state.edition.stocks).id
    return rng.choice(
        [
            kabu.Correct(
                rng.choice(["cash", "shares", "price", "fair", "turn"]), rng.randint(-1, 16), seat, stock
            ),
            kabu.Correct("position", state.position + rng.randint(-1, 3)),
            kabu.CorrectTile(
                rng.choice([state.square, rng.randint(0, 24)]), rng.choice([None, rng.randint(1, 23)])
            ),
            kabu.CorrectEvent(rng.randint(1, 33), rng.randint(1, 33)),
        ]
    )


CORRECTIONS = {"eco": eco_correction, "kabu": kabu_correction}


@pytest.mark.parametrize("name", [name for name in GAMES if name in CORRECTIONS])
@playouts(12)
@given(data=st.data(), rng=RNGS)
def test_no_correction_leaves_an_impossible_game(name, data, rng):
    game = GAMES[name]
    setup = record.new_setup(name, NAMES[: rng.choice(game.seats)], data.draw(house_rules(game)))
    for state, _ in play(setup, rng, CORRECTIONS[name]):
        if draw := game.prompt(state).draw:
            assert len(draw.left) >= draw.count
            assert all(draw.left.count(card) <= draw.cards.count(card) for card in draw.left)
        assert msgspec.json.encode([game.view(state, False), game.own(state, 0)])
