"""One suite of seeded random games that every game must pass, for every player count and option."""

import random
from itertools import product

import msgspec
import pytest

from companion.core import Refusal
from companion.core.registry import GAMES
from companion.games.eco.rules import actions as eco
from companion.games.kabu.rules import actions as kabu
from companion.storage import record
from companion.text import LANGUAGES, Words
from tests.helpers import NAMES, random_action

MOST_ACTIONS = 3000
TABLES = [
    pytest.param(
        name,
        seats,
        dict(zip(game.options.__struct_fields__, flags, strict=True)),
        id=f"{name}-{seats}-{flags}",
    )
    for name, game in GAMES.items()
    for seats in game.seats
    for flags in product((False, True), repeat=len(game.options.__struct_fields__))
]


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
    assert booked(dict.fromkeys(game.figures(state), 0) | markers(game, state), entries) == game.figures(
        state
    )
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
            for lang in LANGUAGES:
                Words(lang, setup.players).say(refusal.message)  # raises if a key or a value is missing
            continue
        assert booked(game.figures(state), entries) == game.figures(after)
        assert min(game.figures(after).values()) >= 0
        assert not entries[0].figure
        assert all(Words(lang, setup.players).say(entry) for entry in entries for lang in LANGUAGES)
        yield state, action
        state = after
    pytest.fail("the game did not end")


def markers(game, state):
    return {figure: step for figure, step in game.figures(state).items() if figure.name in ("price", "fair")}


@pytest.mark.parametrize(("name", "seats", "options"), TABLES)
def test_a_game_ends_keeps_its_promises_and_replays(name, seats, options, tmp_path):
    game, setup, rng = (
        GAMES[name],
        record.new_setup(name, NAMES[:seats], options),
        random.Random(f"{seats}{options}"),
    )
    actions = []
    for state, action in play(setup, rng):
        if action is None:
            break
        actions.append(action)
        assert game.view(state, False).prompt == game.prompt(state)
        for choice in game.choices(state):
            preview, (_, entries) = game.preview(state, choice), game.apply(state, choice)
            assert entries[: len(preview)] == preview
            assert booked(game.figures(state), preview) == game.figures(game.act(state, choice).state)
    assert game.summary(state)["winners"]
    path = tmp_path / "game.json"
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


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize(("name", "correction"), [("eco", eco_correction), ("kabu", kabu_correction)])
def test_no_correction_leaves_an_impossible_game(name, correction, seed):
    game, rng = GAMES[name], random.Random(seed)
    setup = record.new_setup(name, NAMES[: rng.choice(game.seats)])
    for state, _ in play(setup, rng, correction):
        if draw := game.prompt(state).draw:
            assert len(draw.left) >= draw.count
            assert all(draw.left.count(card) <= draw.cards.count(card) for card in draw.left)
        assert msgspec.json.encode([game.view(state, False), game.own(state, 0)])
