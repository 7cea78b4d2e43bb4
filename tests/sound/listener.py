"""Plays a game at the kiosk, and notes what its voice would say.

python -m tests.sound.listener GAME LANG [SEATS [SEED]]
"""

import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from random import Random
from unittest import mock

from companion.sound.voice.voice import Voice
from tests.helpers import answer, open_table, random_action, start
from tests.kiosk.driver import drive

CUT = "✂"


class NotedVoice(Voice):
    """It says everything at once, with no engine."""

    def __init__(self, *args):
        super().__init__(*args)
        self.noted, self.prepared = [], set()

    def is_heard_in(self, lang):
        return self._speaker.settings.voice != "off" and not self._speaker.settings.mute

    def prepare(self, lang, clauses=()):
        super().prepare(lang)
        self.prepared = set(clauses)

    def say(self, clauses):
        super().say(clauses)
        self._queue.clear()
        self.noted.append(clauses)

    def cut(self):
        super().cut()
        self.noted.append([CUT])

    def heard(self, cuts=False):
        """Since this was last asked."""
        noted, self.noted = self.noted, []
        return " ".join(clause for line in noted for clause in line if cuts or clause != CUT)


@contextmanager
def listen(table, folder, lang="en"):
    from tests.kiosk.driver import window

    window()
    with mock.patch("companion.kiosk.app.Voice", NotedVoice), drive(table, folder, lang) as ui:
        ui.voice = ui.kiosk.voice
        yield ui


def play_through(ui, rng):
    """Yields after each move, once its moments and lessons have been shown."""
    ui.settle()
    ui.kiosk.host.show_board()
    while True:
        ui.watch()
        while ui.kiosk.timeline.moment:
            ui.kiosk.timeline.skip()
            ui.settle()
        yield
        if ui.play.over:
            return
        answer(ui.table, random_action(ui.play.game, ui.play.head.state, rng))


def main(game, lang, seats="4", seed="1"):
    with tempfile.TemporaryDirectory() as folder, open_table(Path(folder)) as table:
        start(table, game, int(seats), guided=True)
        with listen(table, Path(folder), lang) as ui:
            for _ in play_through(ui, Random(seed)):
                if heard := ui.voice.heard():
                    print(heard)


if __name__ == "__main__":
    main(*sys.argv[1:])
