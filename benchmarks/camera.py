"""The camera's accuracy and speed. From the project's folder: python -m benchmarks.camera [PHOTOS]

PHOTOS holds real photos: DIE/FACE/*.png are crops of throws, and tray/ has whole frames named d12-FACE.jpg
or anything else for those that must not be read. Without it, only rendered dice are measured.
"""

import copy
import random
import tempfile
import time
from collections import Counter
from pathlib import Path
from statistics import median, quantiles
from unittest import mock

import click

import tests.camera  # noqa: F401 (keeps NumPy and OpenCV to one core, so it comes before them)

# isort: split
import cv2
import numpy as np

from companion.camera import image_files
from companion.camera.die import photo_folder
from companion.camera.die.detection import Blob, photograph, scan_tray
from companion.camera.die.matching import SIDE, Pattern, blur
from companion.camera.die.reading import Reader
from companion.camera.die.teaching import Lesson
from companion.camera.service import Camera
from companion.camera.sources import VideoFile
from companion.core import D12, FACES, Roll
from companion.dice.router import QUIET_SECONDS, RollRouter
from companion.table.commands import Answer, Undo
from tests.camera import render
from tests.camera.helpers import BLACK, EVENING, TRAY, WHITE, photo_of, reader_of, taught_photos, taught_store
from tests.helpers import open_table, play_on, start, wait_for

RENDERED = {
    "red on green": {},
    "white on green": {"body": WHITE, "ink": BLACK},
    "black on green": {"body": BLACK},
    "blue on white": {"body": (150, 60, 20), "ink": (60, 190, 220), "floor": (210, 210, 210)},
    "white on white": {"body": WHITE, "ink": BLACK, "floor": (200, 200, 200)},
    "black on black": {"body": BLACK, "floor": (30, 30, 30)},
}


class Score(Counter):
    def add(self, reader, photo, face):
        read = None if photo is None else reader.read(photo).face
        self.update(reads=1, accepted=read is not None, wrong=read not in (None, face))

    def __str__(self):
        return f"{self['accepted'] / self['reads']:6.1%} of {self['reads']} accepted, {self['wrong']} wrong"


def report(name, scores):
    for what, score in scores.items():
        print(f"{name:16}{what:24}{score}", flush=True)


def relit(photo, rng):
    """Imitates another day: other gamma, exposure, slope of light, highlight, size, focus and noise."""
    zoom = cv2.getRotationMatrix2D((SIDE / 2, SIDE / 2), 0, rng.uniform(0.93, 1.07))
    image = cv2.warpAffine(photo, zoom, (SIDE, SIDE), borderMode=cv2.BORDER_REPLICATE) / 255
    y, x = np.mgrid[:SIDE, :SIDE] - SIDE / 2
    angle = rng.uniform(0, 2 * np.pi)
    slope = 1 + (x * np.cos(angle) + y * np.sin(angle)) / SIDE
    image = image ** rng.uniform(0.6, 1.8) * slope * rng.uniform(0.5, 1.1)
    image += 0.25 * np.exp(-((x - rng.uniform(-25, 25)) ** 2 + (y - rng.uniform(-25, 25)) ** 2) / 50)
    image = blur(image * 255, rng.uniform(0.4, 1.2)) + rng.normal(0, 3, image.shape)
    return image.clip(0, 255).astype(np.uint8)


def real_crops(folder, choices):
    """The method was worked out on the first half of each face's photos, so the halves are kept apart."""
    paths = {face: sorted(folder.glob(f"{face}/*")) for face in FACES}
    crops = {
        face: [photo_folder.photo_in(image_files.load(path), True) for path in paths[face]] for face in FACES
    }
    names = ("first half", "second half", "second half, relit", "second half, untaught")
    scores, warned = {name: Score() for name in names}, Counter()
    for seed in range(choices):
        rng = np.random.default_rng(100 + seed)
        chosen = {face: rng.choice(len(crops[face]), 3, replace=False) for face in FACES}
        taught = [(face, Pattern(crops[face][index])) for face in FACES for index in chosen[face]]
        reader = Reader(taught)
        for face in FACES:
            ignorant = Reader([each for each in taught if each[0] != face])
            for index in set(range(len(crops[face]))) - set(chosen[face]):
                photo, late = crops[face][index], index >= len(crops[face]) / 2
                scores[names[late]].add(reader, photo, face)
                if late:
                    scores[names[2]].add(reader, relit(photo, rng), face)
                    scores[names[3]].add(ignorant, photo, face)
        warned += lesson_warnings(taught, crops, rng)
    report(folder.name, scores)
    print(
        f"{folder.name:16}{'teaching warns of':24}{warned['good']} of {36 * choices} good photos,",
        f"{warned['wrong']} of {warned['offered']} of a wrong face",
    )


def lesson_warnings(taught, crops, rng):
    lesson, warned = Lesson(D12), Counter()
    for index, (face, pattern) in enumerate(taught):
        spot = Blob(100 * index, 0, 40, 1, at_wall=False)
        if face > 1:
            trial = copy.deepcopy(lesson)
            others = crops[int(rng.integers(1, face))]
            trial.offer(others[rng.integers(len(others))], spot, 1280)
            warned.update(offered=1, wrong=trial.warning is not None)
        lesson.offer(pattern.photo, spot, 1280)
        warned.update(good=lesson.warning is not None)
        lesson.keep()
    return warned


def real_frames(folder):
    """There is one frame a face, so it is taught as it is and read turned, shifted, resized and dimmed."""
    frames = {path.stem: image_files.load(path) for path in sorted(folder.glob("*.jpg"))}
    faces = {f"d12-{face}": face for face in FACES}
    reader = reader_of((face, photo_folder.photo_in(frames[name], False)) for name, face in faces.items())
    rng, scores = np.random.default_rng(0), {"d12, altered": Score(), "not the d12, altered": Score()}
    for name, frame in frames.items():
        height, width = frame.shape[:2]
        for _ in range(10):
            turn = cv2.getRotationMatrix2D(
                (width / 2, height / 2), rng.uniform(0, 360), rng.uniform(0.8, 1.1)
            )
            turn[:, 2] += rng.uniform(-60, 60, 2)
            turned = cv2.warpAffine(frame, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
            photo = photo_folder.photo_in(cv2.convertScaleAbs(turned, alpha=rng.uniform(0.5, 1.1)), False)
            scores["d12, altered" if name in faces else "not the d12, altered"].add(
                reader, photo, faces.get(name)
            )
    for empty in (frame for name, frame in frames.items() if name.startswith("empty")):
        score = scores["d12, pasted elsewhere"] = Score()
        for name, face in [*faces.items()] * 10:
            score.add(reader, photo_folder.photo_in(pasted(frames[name], empty, rng), False), face)
    report(folder.name, scores)


def pasted(frame, empty, rng):
    """The frame's die, at any angle, anywhere on the floor of another frame."""
    die, floor = scan_tray(frame).die, scan_tray(empty).outline
    while (
        cv2.pointPolygonTest(floor, (place := rng.uniform(0, empty.shape[1::-1])).tolist(), True) < die.radius
    ):
        pass
    turn = cv2.getRotationMatrix2D((die.x, die.y), rng.uniform(0, 360), 1)
    turn[:, 2] += place - (die.x, die.y)
    disc = cv2.circle(np.zeros_like(empty), place.astype(int).tolist(), round(die.radius), (1, 1, 1), -1)
    return np.where(disc, cv2.warpAffine(frame, turn, empty.shape[1::-1]), empty)


def rendered(name, floor=render.FELT, **looks):
    rng = np.random.default_rng(100)
    taught = [
        (face, Pattern(photo)) for face, photo in taught_photos(floor, 101, **looks) if photo is not None
    ]
    reader, scores = Reader(taught), {what: Score() for what in ("same light", "other light", "untaught")}
    for face in FACES:
        ignorant = Reader([each for each in taught if each[0] != face])
        for seed in range(10):
            dice = (render.anywhere(rng, face, **looks),)
            photo = photo_of(render.Scene(dice, floor=floor), seed)
            scores["same light"].add(reader, photo, face)
            scores["untaught"].add(ignorant, photo, face)
            scores["other light"].add(
                reader, photo_of(render.Scene(dice, light=EVENING, floor=floor), seed), face
            )
    report(name, scores)


def spread(seconds):
    return f"median {median(seconds) * 1e3:.1f} ms, p95 {quantiles(seconds, n=20)[-1] * 1e3:.1f} ms"


def read_speed():
    rng = np.random.default_rng(0)
    scenes = [render.Scene((render.anywhere(rng, face),)) for face in FACES for _ in range(10)]
    frames = [cv2.resize(render.render(scene), (1280, 960)) for scene in scenes]
    for taught in (taught_photos(), taught_photos() + taught_photos(seed=1)):
        reader, finding, reading = reader_of(taught), [], []
        for frame in frames:
            began = time.thread_time()
            photo = photograph(frame, scan_tray(frame, TRAY).die)
            found = time.thread_time()
            reader.read(photo)
            finding.append(found - began)
            reading.append(time.thread_time() - found)
        print(f"{len(taught)} photos taught: read {spread(reading)};", end=" ")
        print(f"with finding in 1280×960 {spread(np.add(finding, reading).tolist())}")


def watch_for(seconds, done=lambda: False):
    """Stands in for the kiosk's thread: how late each of 60 ticks a second comes."""
    late, until = [], time.monotonic() + seconds
    while (before := time.monotonic()) < until and not done():
        time.sleep(1 / 60)
        late.append(time.monotonic() - before - 1 / 60)
    return late


def live_speed(folder):
    """A video played at its own speed, through the camera's thread and into the journal."""
    rng, scenes, rests, shown = np.random.default_rng(0), [], [], {}
    for face in FACES:
        die = render.anywhere(rng, face)
        scenes += render.hold(render.Scene(), QUIET_SECONDS) + render.throw(die, rest=0)
        rests.append(len(scenes))
        scenes += render.hold(render.Scene((die,)), 0.6) + render.reach(die, take=True)
    video = render.write_video(folder / "throws.avi", scenes)
    taught_store(folder / "camera")
    grab = VideoFile.grab

    def timed_grab(source, wanted):
        at = grab(source, wanted)
        shown.setdefault(round(at * render.FPS) - 1, time.monotonic())
        return at

    with open_table(folder) as table, mock.patch.object(VideoFile, "grab", timed_grab):
        alone, late, delays = watch_for(3), [], []
        with Camera(RollRouter(table), str(video), folder / "camera") as camera:
            wait_for(lambda: camera.status.working)
            began = time.process_time()
            time.sleep(3)
            print(f"no roll due: {(time.process_time() - began) / 3:.1%} of a core")
            start(table, "kabu", cards="app")
            play_on(table, random.Random(0), lambda play: play.head.prompt.kind == "roll")
            began, since = time.process_time(), time.monotonic()
            for rest in rests:
                late += watch_for(10, lambda: table.snapshot.play.head.rolls or camera.status.question)
                if camera.status.question:
                    table.do(
                        Answer(camera.status.question.prompt, (Roll(camera.status.question.guesses[0]),))
                    )
                    wait_for(lambda: not camera.status.question)
                else:  # The die may have stopped at any moment since the frame before.
                    delays.append(table.snapshot.rolled_at - shown[rest - 1])
                table.do(Undo())
            print(f"a roll due: {(time.process_time() - began) / (time.monotonic() - since):.1%} of a core")
    print(
        f"from rest to journal: median {median(delays):.2f} s, slowest {max(delays):.2f} s of {len(delays)}"
    )
    print(f"another thread's ticks are late by {spread(late)}; with no camera {spread(alone)}")


@click.command(help=__doc__)
@click.argument("real", required=False, type=click.Path(exists=True, path_type=Path), metavar="[PHOTOS]")
@click.option("--choices", default=5, help="How many choices of taught photos to try.")
@click.option("--only", type=click.Choice(["real", "rendered", "speed"]))
def main(real, choices, only):
    if real and only in (None, "real"):
        print("Real photos")
        for folder in sorted(filter(Path.is_dir, real.iterdir())):
            real_crops(folder, choices) if (folder / "1").is_dir() else real_frames(folder)
    if only in (None, "rendered"):
        print("Rendered frames")
        for name, looks in RENDERED.items():
            rendered(name, **looks)
    if only in (None, "speed"):
        print("Speed")
        read_speed()
        with tempfile.TemporaryDirectory() as folder:
            live_speed(Path(folder))


if __name__ == "__main__":
    main()
