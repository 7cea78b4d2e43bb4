"""Hypothesis strategies and settings for tests that play whole games."""

from hypothesis import Phase, settings
from hypothesis import strategies as st

# Hypothesis draws only the seed. A game has too many moves to draw one by one, and moves that lean
# towards the first choice, as drawn values do, might never end it.
RNGS = st.randoms(use_true_random=True)


def playouts(count):
    """A failure is not shrunk: a smaller seed does not give a shorter game."""
    return settings(max_examples=count, phases=(Phase.explicit, Phase.generate))


def switches(game):
    """The names of the house rules that are either on or off."""
    defaults = game.options()
    return [name for name in defaults.__struct_fields__ if isinstance(getattr(defaults, name), bool)]


def house_rules(game):
    return st.fixed_dictionaries(dict.fromkeys(switches(game), st.booleans()))
