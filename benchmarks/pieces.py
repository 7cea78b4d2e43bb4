"""How well the printed pieces are read. From the project's folder: python -m benchmarks.pieces [PHOTOS]

It renders tables from the real PDFs. PHOTOS is a folder of real photos with no piece in them, at any depth.
"""

import time
from collections import Counter
from itertools import count
from pathlib import Path
from statistics import median

import click

import tests.camera  # noqa: F401 (keeps NumPy and OpenCV to one core, so it comes before them)

# isort: split
import cv2

from companion.camera import image_files
from companion.camera.die import photo_folder
from companion.camera.mat.markers import DICTIONARY
from companion.camera.mat.reader import PieceReader
from tests.camera.printed import printed
from tests.camera.scenes import View, render
from tests.camera.trials import tally, trial

GAMES = "eco", "kabu"
KINDS = "card", "bond", "dial", "event", "tile"
EXPOSURES = 4  # of each table, which is slower to lay than to photograph


def reader_of(game):
    return PieceReader(printed(game).part, printed(game).edition)


def accuracy(wanted):
    readers, total = {game: reader_of(game) for game in GAMES}, Counter()
    for seed in count():
        if total["visible"] >= wanted:
            break
        game = GAMES[seed % 2]
        frames, truths = trial(printed(game), seed, EXPOSURES)
        for frame in frames:
            counts = tally(readers[game].read(frame), truths)
            if counts["wrong"]:
                print(f"  a wrong read in {game}, seed {seed}")
            total += counts
    print(f"{seed * EXPOSURES:,} frames of {seed:,} tables, with {total['laid']:,} pieces")
    print(f"  wrong: {total['wrong']}")
    rows = {kind: (total[kind, "read"], total[kind, "visible"]) for kind in KINDS}
    for kind, (read, visible) in {"fully visible": (total["read"], total["visible"]), **rows}.items():
        print(f"  {kind}: {read:,} of {visible:,}, {read / visible:.2%}")


def no_pieces(folder, tables):
    for game in GAMES:
        reader = reader_of(game)
        frames = (trial(printed(game), seed, pieces=False)[0][0] for seed in range(tables))
        reads = sum(len(reader.read(frame).sightings) for frame in frames)
        print(f"{game}: {reads} reads in {tables} frames of clutter")
        if folder:
            paths = [path for path in folder.rglob("*") if path.suffix.lower() in photo_folder.SUFFIXES]
            reads = sum(len(reader.read(image_files.load(path)).sightings) for path in paths)
            print(f"{game}: {reads} reads in {len(paths)} real photos")


def cost():
    """Against OpenCV's detector as it comes, on the same colour frames, taking turns."""
    kit, reader = printed("eco"), reader_of("eco")
    bare = cv2.aruco.ArucoDetector(cv2.aruco.getPredefinedDictionary(DICTIONARY))
    full = [*kit.in_place("fund", "loan", "trend", "image"), *kit.in_place("offer", 4, 6)]
    full += kit.in_dials({0: 7, 1: 38, 2: 0, 3: 12})
    for name, things, view in (
        ("a bare table, with no noise", [], View(noise=0)),
        ("an empty mat", [kit.laid_mat], View()),
        ("a full mat", [kit.laid_mat, *full], View()),
        ("a full mat, with no noise", [kit.laid_mat, *full], View(noise=0)),
        ("a full mat, dim and noisy", [kit.laid_mat, *full], View(light=0.35, uneven=0.4, noise=5, jpeg=80)),
    ):
        frame = render(things, view)
        pairs = [(seconds(reader.read, frame), seconds(bare.detectMarkers, frame)) for _ in range(30)]
        ours, theirs = (1000 * median(times) for times in zip(*pairs, strict=True))
        print(f"{name}: {ours:.1f} ms, against {theirs:.1f} ms, {ours / theirs:.2f}×")


def seconds(work, frame):
    began = time.process_time()
    work(frame)
    return time.process_time() - began


@click.command(help=__doc__)
@click.argument("real", required=False, type=click.Path(exists=True, path_type=Path), metavar="[PHOTOS]")
@click.option("--pieces", default=100_000, help="How many fully visible pieces to try.")
@click.option("--only", type=click.Choice(["accuracy", "clutter", "speed"]))
def main(real, pieces, only):
    if only in (None, "speed"):
        cost()
    if only in (None, "clutter"):
        no_pieces(real, tables=200)
    if only in (None, "accuracy"):
        accuracy(pieces)


if __name__ == "__main__":
    main()
