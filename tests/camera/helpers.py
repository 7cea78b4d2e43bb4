"""Taught dice and playing tables, made from rendered frames."""

import random
import time
from collections import deque
from contextlib import contextmanager
from functools import cache
from unittest import mock

import numpy as np

from companion.camera import sources
from companion.camera.die import store
from companion.camera.die.detection import photograph, scan_tray
from companion.camera.die.matching import Pattern
from companion.camera.die.reading import Reader
from companion.camera.die.throws import mark_tray
from companion.camera.service import Camera
from companion.camera.status import Box
from companion.core import FACES, Refusal, Roll
from companion.dice.router import RollRouter
from tests.camera.render import BOX, FELT, FPS, SIZE, Die, Light, Scene, anywhere, frames, hold, render, throw
from tests.helpers import play_on, start, wait_for

TRAY = Box(*BOX)
WHITE, BLACK = (235, 235, 235), (25, 25, 25)
EVENING = Light(level=0.55, towards=(-0.9, 0.5, 1), slope=-0.3, tint=(0.75, 1, 1.15), noise=3.5, blur=0.9)
LEANING = throw(Die(5, 400, 200, 30, tilt=0.35))
GLARED = hold(Scene((Die(4, 400, 200, 30),), glare=(402, 198)), 0.4)


def photo_of(scene, seed=0):
    """None if no die is found."""
    frame = render(scene, seed)
    die = scan_tray(frame, TRAY).die
    return photograph(frame, die) if die else None


@cache
def taught_photos(floor=FELT, seed=0, **looks):
    rng = np.random.default_rng(seed)
    dice = [anywhere(rng, face, **looks) for face in FACES for _ in range(3)]
    return [(die.face, photo_of(Scene((die,), floor=floor), index)) for index, die in enumerate(dice)]


def reader_of(photos):
    return Reader([(face, Pattern(photo)) for face, photo in photos])


@cache
def marks():
    return mark_tray(render(Scene()), TRAY)


def taught_store(folder, kind="d12"):
    photos = taught_photos(stickers=True) if kind == "0-6" else taught_photos()
    kept = store.Store(folder)
    kept.set_marks(marks())
    kept.set_die(
        kind, store.TaughtDie(33 / SIZE[0], tuple(store.Photo(face, each.tobytes()) for face, each in photos))
    )
    return kept


def rolls(table):
    """Those that stand, the oldest first, each with its source."""
    moves = reversed(list(table.snapshot.play.head.back()))
    return [(act.face, move.played.source) for move in moves for act in move.actions if isinstance(act, Roll)]


def await_roll(table, game="kabu", **table_options):
    start(table, game, **table_options)
    return play_on(table, random.Random(0), lambda play: play.head.prompt.kind == "roll")


class Feed:
    """A camera that shows what the test gives it, and then its last frame again and again."""

    def __init__(self):
        self.frame = render(Scene())
        self.fault = None
        self.decoded = 0
        self._waiting = deque()
        self._count = 0

    def open(self, name):
        if self.fault:
            raise Refusal(self.fault)
        return self

    def grab(self, wanted):
        self.open("")
        if self._waiting:
            self.frame = self._waiting.popleft()
        else:
            time.sleep(0.01)
        self._count += 1
        return self._count / FPS

    def retrieve(self):
        self.decoded += 1
        return self.frame

    def close(self):
        pass

    def show(self, scenes):
        """Returns once the camera has dealt with them all."""
        self.play(frames(scenes))

    def play(self, pictures):
        self.idle()
        self._waiting.extend(list(pictures))
        wait_for(lambda: not self._waiting)
        self.idle()

    def idle(self):
        count = self._count
        wait_for(lambda: self._count > count + 2)


@contextmanager
def fed_camera(table, folder, source="usb"):
    feed, router = Feed(), RollRouter(table)
    with mock.patch.object(sources, "open_source", feed.open), Camera(router, source, folder) as camera:
        yield camera, feed, router


def placing(die, **scene):
    """A hand puts the die down and goes."""
    return [Scene(hand=(320, 300)), *hold(Scene((die,), **scene), 0.35)]


def lesson_dice(**looks):
    spots = [(320, 240), (200, 130), (430, 350)]
    return [
        Die(face, *spot, 31 * face + 100 * turn, **looks) for face in FACES for turn, spot in enumerate(spots)
    ]
