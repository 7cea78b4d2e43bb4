"""One camera over a game's mat with the dice tray on it, as hardware/camera.md sets them up."""

from contextlib import closing, contextmanager
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from companion.camera.die import store
from companion.camera.die.detection import photograph, scan_tray
from companion.camera.die.throws import mark_tray
from companion.camera.status import Box
from companion.cli.services import Services, listen
from companion.core import FACES, Roll
from companion.games.eco.rules import actions as eco
from companion.games.kabu.rules import actions as kabu
from companion.settings import Camera, Phones, Settings
from companion.text import Words
from tests.camera import render, scenes
from tests.camera.printed import printed
from tests.camera.scenes import Laid, Sprite, View
from tests.helpers import start
from tests.kiosk.driver import drive

ASIDE = 165  # from the lens's axis to the tray's middle
PI_HEIGHT, WEBCAM_HEIGHT = 521, 391  # of the lens. The lower one sees the die more aslant.
RIM = 16  # in the pixels of `render`
FLOOR = Box((260 + ASIDE - 70) / 520, 0.5 - 70 / 292.5, (260 + ASIDE + 70) / 520, 0.5 + 70 / 292.5)
PLAIN = render.Light(noise=0, blur=0.3)  # the whole scene gets its own


def tray(scene, at=(ASIDE, 0), height=WEBCAM_HEIGHT):
    """A scene from `render`, as it looks from beside the tray."""
    left, top, right, bottom = render.FLOOR
    lens = (render.LENS[0] - ASIDE * render.PER_MM, render.LENS[1], height * render.PER_MM)
    light = replace(scene.light, noise=PLAIN.noise, blur=PLAIN.blur)
    image = render.render(replace(scene, lens=lens, light=light))
    image = image[top - RIM : bottom + RIM, left - RIM : right + RIM]
    return Laid(Sprite(cv2.cvtColor(image, cv2.COLOR_BGR2BGRA), len(image) / render.PER_MM), *at)


def tray_frame(scene, seed=0, height=WEBCAM_HEIGHT):
    return scenes.render([tray(scene, height=height)], View(centre=(0, 0), wood=(225, 225, 225)), seed)


def die_photo(scene, seed=0, height=WEBCAM_HEIGHT):
    """With the die's radius as a share of the picture's width. None if no die is found."""
    frame = tray_frame(scene, seed, height)
    die = scan_tray(frame, FLOOR).die
    return (photograph(frame, die), die.radius / frame.shape[1]) if die else None


@cache
def taught_die():
    rng = np.random.default_rng(0)
    shots = [(face, *die_photo(render.Scene((render.anywhere(rng, face),)))) for face in [*FACES] * 3]
    photos = tuple(store.Photo(face, photo.tobytes()) for face, photo, _ in shots)
    return store.TaughtDie(float(np.median([radius for *_, radius in shots])), photos)


def teach(folder):
    kept = store.Store(folder)
    kept.set_marks(mark_tray(tray_frame(render.Scene()), FLOOR))
    kept.set_die("d12", taught_die())


def view_of(game, **changes):
    x, y = printed(game).part.mat.tray.centre
    return View(**{"centre": (x - ASIDE, y)} | changes)


def picture(game, *things, **view):
    return scenes.render([printed(game).laid_mat, *things], view_of(game, **view))


class Film:
    """Writes a video of a game. Whatever was laid last stays lying until its place is needed."""

    def __init__(self, game, path, fps=10):
        self.rests = []  # the frame at which each draw or reveal comes to rest
        self._kit, self._view, self._fps = printed(game), view_of(game), fps
        self._video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), fps, self._view.size)
        self._rng, self._frames = np.random.default_rng(0), 0
        self._places, self._drawn = {}, []
        self._put_tray(render.Scene())

    def close(self):
        self._video.release()

    def show(self, *actions):
        """One roll, one draw, or everyone's bids."""
        match actions[0]:
            case Roll(face):
                self._throw(render.anywhere(self._rng, face))
            case eco.Fund(cards) | eco.Offer(cards):
                self._lay(actions[0].kind, self._kit.in_place(actions[0].kind, *cards, drawn=self._drawn))
                self._drawn += cards
            case kabu.TurnTile(id) | kabu.DrawEvent(id):
                self._lay(actions[0].kind, self._kit.in_place(actions[0].kind, id))
            case eco.Bid():
                amounts = {bid.seat: bid.amount for bid in actions}
                self._lay("dials", self._kit.in_dials(amounts), self._kit.in_dials(dict.fromkeys(amounts)))

    def _lay(self, place, things, face_down=()):
        self._shoot(0.1)
        self._places[place] = []
        self._shoot(0.1)
        if face_down:
            self._places[place] = face_down
            self._shoot(0.1)
        self._places[place] = [self._askew(laid) for laid in things]
        self._shoot(0.1, Laid(scenes.hand(), things[-1].x, things[-1].y))
        self.rests.append(self._frames)
        self._shoot(0.5)

    def _askew(self, laid):
        x, y, degrees = self._rng.uniform(-1.5, 1.5, 3)
        return laid._replace(x=laid.x + x, y=laid.y + y, degrees=degrees)

    def _throw(self, die):
        """It lies for long enough to say which face it shows, if the kiosk asks."""
        self._shoot(0.1)
        self._put_tray(render.Scene())
        self._shoot(0.3)
        for scene in [*render.throw(die, rest=0)[1::2], render.Scene((die,))]:
            self._put_tray(scene)
            self._shoot(0.1)
        self._shoot(1.5)

    def _put_tray(self, scene):
        self._places["tray"] = [tray(scene, self._kit.part.mat.tray.centre)]

    def _shoot(self, seconds, *over):
        things = [laid for place in self._places.values() for laid in place]
        scene = scenes.compose([self._kit.laid_mat, *things, *over], self._view)
        exposed = cache(lambda seed: scenes.expose(scene, self._view, seed))
        for _ in range(max(1, round(seconds * self._fps))):
            self._video.write(exposed(self._frames % 2))
            self._frames += 1


@contextmanager
def filmed_kiosk(table, folder, game, steps, fps=10):
    """A new game in the app as `companion run` wires it, with a video of these steps as its camera."""
    with closing(Film(game, folder / "game.avi", fps)) as film:
        for step in steps:
            film.show(*step)
    if any(isinstance(step[0], Roll) for step in steps):
        teach(table.folder / "camera")
    settings = Settings(serial="none", phones=Phones("127.0.0.1", 0), camera=Camera(str(folder / "game.avi")))
    start(table, game)
    with (
        listen(settings.phones) as listener,
        Services(table, settings, listener, Words("en"), draw_qr=False) as services,
        drive(table, folder, services=services) as ui,
    ):
        services.start()
        yield ui, film
    (folder / "game.avi").unlink()  # a whole game's is large
