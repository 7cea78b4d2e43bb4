"""The camera over the mat, in rendered scenes. From the project's folder: python -m benchmarks.mat [PHOTOS]

It measures the die in a tray beside the cards, and how soon a card is on the screen. PHOTOS holds real crops
of throws, as for benchmarks.camera. They are shrunk to the size that a die has beside the mat.
"""

import tempfile
import time
from pathlib import Path
from statistics import median
from unittest import mock

import click

import tests.camera  # noqa: F401 (keeps NumPy and OpenCV to one core, so it comes before them)

# isort: split
import cv2
import numpy as np

from benchmarks.camera import RENDERED, Score, report
from companion.camera import image_files
from companion.camera.die import photo_folder
from companion.camera.die.detection import MARGIN
from companion.camera.mat.reader import PieceReader
from companion.camera.sources import VideoFile
from companion.core import FACES, Roll
from companion.games.kabu.rules.actions import Done, DrawEvent
from tests.camera import render
from tests.camera.helpers import EVENING, photo_of, reader_of
from tests.camera.table_top import PI_HEIGHT, WEBCAM_HEIGHT, die_photo, filmed_kiosk
from tests.helpers import answer, open_table, wait_for

SMALL_DIE_PIXELS = round(MARGIN * 18 * 1920 / 520)  # across the photo of a die 18 mm wide
FPS = 15


def beside_mat(height):
    return lambda scene, seed: (die_photo(scene, seed, height) or [None])[0]


CAMERAS = {"own camera": photo_of, "Pi camera": beside_mat(PI_HEIGHT), "webcam": beside_mat(WEBCAM_HEIGHT)}


def rendered_dice(reads):
    """The same throws of the four contrasting dice, as each camera sees them."""
    for name, photograph in CAMERAS.items():
        scores = {"same light": Score(), "other light": Score()}
        for looks in list(RENDERED.values())[:4]:
            rng, looks = np.random.default_rng(200), dict(looks)
            floor = looks.pop("floor", render.FELT)
            dice = [render.anywhere(rng, face, **looks) for face in [*FACES] * (3 + reads)]
            taught = [(die.face, photograph(render.Scene((die,), floor=floor), 0)) for die in dice[:36]]
            reader = reader_of(each for each in taught if each[1] is not None)
            for seed, die in enumerate(dice[36:]):
                for score, light in zip(scores.values(), (render.Light(), EVENING), strict=True):
                    score.add(
                        reader, photograph(render.Scene((die,), light=light, floor=floor), seed), die.face
                    )
        report(name, scores)


def shrunk_crop(image):
    small = cv2.resize(image, (SMALL_DIE_PIXELS,) * 2, interpolation=cv2.INTER_AREA)
    jpeg = cv2.imencode(".jpg", cv2.GaussianBlur(small, (0, 0), 0.8), [cv2.IMWRITE_JPEG_QUALITY, 80])[1]
    return cv2.imdecode(jpeg, cv2.IMREAD_COLOR)


def real_dice(folder):
    scores = {}
    for name, alter in (("as photographed", lambda image: image), ("shrunk", shrunk_crop)):
        paths = {face: sorted(folder.glob(f"{face}/*")) for face in FACES}
        crops = {
            face: [photo_folder.photo_in(alter(image_files.load(p)), True) for p in paths[face]]
            for face in FACES
        }
        reader = reader_of((face, photo) for face in FACES for photo in crops[face][:3])
        score = scores[name] = Score()
        for face in FACES:
            for photo in crops[face][3:]:
                score.add(reader, photo, face)
    report(folder.name, scores)


def clocks():
    return np.array([time.monotonic(), time.process_time()])


def card_speed(folder):
    """A video at its own speed, through the camera's thread and the journal, until the kiosk has painted."""
    draws, shown, delays, grab = [DrawEvent(id) for id in range(1, 21)], {}, [], VideoFile.grab

    def timed_grab(source, wanted):
        at = grab(source, wanted)
        shown.setdefault(round(at * FPS) - 1, clocks())
        return at

    with (
        open_table(folder) as table,
        mock.patch.object(VideoFile, "grab", timed_grab),
        filmed_kiosk(table, folder, "kabu", [(draw,) for draw in draws], FPS) as (ui, film),
    ):
        from companion.kiosk.app import LOOK_SECONDS

        wait_for(lambda: ui.kiosk.services.camera.mat.status.working)
        with mock.patch.object(PieceReader, "read") as read:
            time.sleep(3)
        print(f"frames searched in 3 s with no read due: {read.call_count}")
        for draw, rest in zip(draws, film.rests, strict=True):
            answer(table, Roll(5))
            while ui.kiosk.host.snapshot.play.head.actions != (draw,):
                time.sleep(LOOK_SECONDS)
                ui.settle()
            ui.window.dispatch("on_draw")
            # The card may have stopped at any moment since the frame before.
            delays.append((*(clocks() - shown[rest - 1]), (max(shown) - rest + 1) / FPS))
            answer(table, *map(Done, ui.play.head.state.traders))
    names = ("from rest to the screen", "processor time in that", "video played in that")
    for name, seconds in zip(names, zip(*delays, strict=True), strict=True):
        print(f"{name}: median {median(seconds):.2f} s, slowest {max(seconds):.2f} s of {len(seconds)}")


@click.command(help=__doc__)
@click.argument("real", required=False, type=click.Path(exists=True, path_type=Path), metavar="[PHOTOS]")
@click.option("--reads", default=5, help="Of each face of each rendered die, in each light.")
@click.option("--only", type=click.Choice(["dice", "speed"]))
def main(real, reads, only):
    if only != "speed":
        rendered_dice(reads)
        for folder in sorted(real.glob("*/1")) if real else ():
            real_dice(folder.parent)
    if only != "dice":
        with tempfile.TemporaryDirectory() as folder:
            card_speed(Path(folder))


if __name__ == "__main__":
    main()
