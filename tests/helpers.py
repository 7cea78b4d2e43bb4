"""What tests of several parts share."""

import random
import time
from contextlib import closing, contextmanager
from pathlib import Path

from companion.core import TableOptions
from companion.storage.journal import open_journal
from companion.storage.record import new_setup
from companion.table.commands import Answer, Chance, Start
from companion.table.table import Table

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "tests" / "storage" / "examples"
NAMES = ("Aki", "Ben", "Chie", "Dai", "Emi")
LONG_NAMES = (
    "Maximiliana W. S",
    "長曽我部ジョセフィーヌ",
    "Bartholomew XVII",
    "[b]&<i>{0}[/b]",
    "WWWWWWWWWWWWWWWW",
)


@contextmanager
def open_table(folder, headless=False):
    with open_journal(folder) as journal, closing(Table(journal, headless)) as table:
        yield table


def start(table, game, seats=4, options=None, names=NAMES, **table_options):
    return table.do(Start(new_setup(game, names[:seats], options), TableOptions(**table_options))).play


def answer(table, *actions):
    return table.do(Answer(table.snapshot.play.prompt_id, actions)).play


def chance(table):
    return table.do(Chance(table.snapshot.play.prompt_id)).play


def random_action(game, state, rng: random.Random):
    """Any legal action. Each kind is equally likely, or trading would hardly ever end."""
    draw = game.prompt(state).draw
    if draw:
        return game.drawn(draw.deck, tuple(rng.sample(draw.left, draw.count)))
    choices = list(game.choices(state))
    kind = rng.choice(sorted({choice.kind for choice in choices}))
    return rng.choice([choice for choice in choices if choice.kind == kind])


def play_on(table, rng, until=lambda play: False):
    """Random moves until the game is over or `until` holds."""
    play = table.snapshot.play
    while not play.over and not until(play):
        play = answer(table, random_action(play.game, play.head.state, rng))
    return play


def wait_for(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.005)
    return result
