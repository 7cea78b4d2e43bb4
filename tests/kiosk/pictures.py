"""`python -m tests.kiosk.pictures` draws the manual's pictures anew, from the real kiosk."""

import random
import tempfile
from contextlib import contextmanager
from pathlib import Path

from companion.games.eco.rules.actions import Bid, Correct, Fund, Offer
from tests.helpers import NAMES, ROOT, answer, open_table, play_on, random_action, start
from tests.kiosk.driver import drive
from tests.kiosk.stops import at

PLAYERS = {"en": NAMES, "ja": ("あき", "べん", "ちえ", "だい")}
FRAME_SECONDS = 0.08


@contextmanager
def kiosk(lang):
    with (
        tempfile.TemporaryDirectory() as data,
        open_table(Path(data)) as table,
        drive(table, Path(data), lang) as ui,
    ):
        yield ui


def reveal(ui, names):
    """The frames of one reveal, with a tie and a shame."""
    start(ui.table, "eco", names=names)
    answer(ui.table, Correct("money", 14, 2), Fund(("loan", "trend", "image")), Offer((6, 3)))
    answer(ui.table, Bid(0, 8), Bid(1, 2), Bid(2, 11))
    ui.watch()
    frames = [ui.screenshot()] * 10
    answer(ui.table, Bid(3, 8))
    ui.settle()
    while ui.kiosk.timeline.moment:
        frames.append(ui.screenshot(moving=True))
        ui.wait(FRAME_SECONDS)
    return frames


def market(ui, names):
    rng = random.Random(8)
    start(ui.table, "kabu", names=names)
    play = play_on(ui.table, rng, lambda play: at("event")(play) and play.head.state.position > 14)
    answer(ui.table, random_action(play.game, play.head.state, rng))
    ui.watch()
    return ui.screenshot()


if __name__ == "__main__":
    for lang, names in PLAYERS.items():
        end = "" if lang == "en" else f".{lang}"
        with kiosk(lang) as ui:
            market(ui, names).save(ROOT / f"docs/screenshot{end}.png", optimize=True)
        with kiosk(lang) as ui:
            frames = reveal(ui, names)
        # One palette for all, so that each frame stores only what changed.
        palette = frames[-1].quantize(255)
        first, *rest = (frame.quantize(palette=palette, dither=0) for frame in frames)
        first.save(
            ROOT / f"docs/reveal{end}.gif",
            save_all=True,
            append_images=rest,
            duration=1000 * FRAME_SECONDS,
            loop=0,
        )
