"""Decides which face a throw shows, from the taught photos, and adds to them during play."""

from typing import NamedTuple

from companion.camera.die.detection import photograph
from companion.camera.die.matching import Pattern
from companion.camera.die.reading import Reader
from companion.camera.die.store import Store, TaughtDie
from companion.camera.die.teaching import has_glare
from companion.camera.die.throws import SettledFrame
from companion.camera.images import Image
from companion.core import Die
from companion.core.registry import known_dice

SAME_SIZE = (0.8, 1.25)
RESEMBLES = 0.6  # a lower best score means another die: the taught one beats it even in poor light


class Verdict(NamedTuple):
    face: int | None
    doubt: str = ""  # why there is no face
    guesses: tuple[int, ...] = ()
    photo: Image | None = None  # if it is of the taught die, and so worth learning


class Classifier:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._patterns: dict[bytes, Pattern] = {}
        self._readers = {die: self._reader(die) for die in known_dice().values() if die.name in store.dice}

    def judge(self, die: Die, settled: SettledFrame) -> Verdict:
        if not settled.blobs:
            return Verdict(None, "empty")
        if settled.several:
            return Verdict(None, "several")
        blob = settled.blobs[0]
        photo = photograph(settled.frame, blob)
        reading = self._readers[die].read(photo)
        size = blob.radius / settled.frame.shape[1] / self._store.dice[die.name].radius
        if not reading.face and has_glare(photo):  # not to be learnt: it would match any glare
            return Verdict(None, "glare", reading.guesses)
        if reading.score < RESEMBLES or not SAME_SIZE[0] < size < SAME_SIZE[1]:
            return Verdict(None, "stranger", reading.guesses)
        return Verdict(reading.face, "" if reading.face else "unsure", reading.guesses, photo)

    def learn(self, die: Die, photo: Image, face: int | None) -> None:
        """Remember the photo as this face. With no face, forget the photo."""
        taught = self._store.dice[die.name]
        if (updated := taught.with_photo(photo, face)) != taught:
            self.replace(die, updated)

    def replace(self, die: Die, taught: TaughtDie) -> None:
        try:
            self._store.set_die(die.name, taught)
        finally:  # if the disk is full, the new photos still work until the app stops
            self._readers[die] = self._reader(die)

    def _reader(self, die: Die) -> Reader:
        photos = [photo for each in self._store.dice.values() for photo in each.photos]
        self._patterns = {each.grey: self._patterns.get(each.grey) or Pattern(each.image) for each in photos}
        taught = [(photo.face, self._patterns[photo.grey]) for photo in self._store.dice[die.name].photos]
        return Reader(taught, die)
