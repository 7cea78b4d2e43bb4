"""How alike two photos of a die are, whatever its angle, its place in the photo and the light.

A photo is a grey square that the die about fills. Lengths here are its pixels.
"""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from companion.camera.images import Image

SIDE = 90
TOP = 19  # the radius of the top face
REACH = 18  # how far off centre it may be: away from the lens's axis, the die is seen from one side
TURNS = 36
COMPONENTS = 80  # principal components kept of a half-size top face: a third, with nearly all the detail
FLANK = 28  # how far out the numerals on the sloping faces are
FLANK_SLIDE = 4  # they are lower than the top face, so they shift against it
FLANK_WEIGHT = 0.35  # the sloping faces tell a 6 from a 9 far better than its dot does
FLANK_PATCHES = 10
CLEAR_PATCHES = 7  # the rest may be in shadow, in glare or turned away
FIT_STEPS = 3
STIFFNESS = 0.02  # damps the fit, so that it cannot stretch one numeral into another
WIDE = 42  # a radius that holds every patch, however it slides


def _disc(radius: int) -> Image:
    inside: Image = np.hypot(*np.mgrid[-radius : radius + 1, -radius : radius + 1]) <= radius + 0.3
    return inside


def _flank_indices() -> tuple[Image, Image]:
    """Indices into a flattened picture of radius WIDE: each patch's pixels, and the offsets to try."""
    row = 2 * WIDE + 1
    angles = np.linspace(0, 2 * np.pi, FLANK_PATCHES, endpoint=False)
    centres = (WIDE + np.round(FLANK * np.sin(angles))) * row + WIDE + np.round(FLANK * np.cos(angles))
    y, x = np.mgrid[-9:10:2, -9:10:2].reshape(2, -1)
    slides = (np.argwhere(_disc(FLANK_SLIDE)) - FLANK_SLIDE) @ (row, 1)
    return centres.astype(int)[:, None] + y * row + x, slides


_TOP_DISC, _SMALL_DISC = _disc(TOP), _disc(TOP // 2)
_PATCHES, _SLIDES = _flank_indices()
_SLID_PATCHES = _PATCHES[:, None, :] + _SLIDES[None, :, None]
_SMALL_TOPS = np.argwhere(_disc(REACH // 2)) - REACH // 2 + SIDE // 4  # where it may be, at half size


def blur(image: Image, sigma: float) -> Image:
    return cv2.GaussianBlur(image, (0, 0), sigma)


def strokes(photo: Image) -> Image:
    """Keeps detail as fine as a numeral's stroke, at the same strength in light and in shade."""
    grey = photo.astype(np.float32)
    detail = blur(grey, 1.2) - blur(grey, 3)
    power = blur(detail * detail, 6)
    even: Image = detail / np.sqrt(power + power[25:-25, 25:-25].mean() / 2 + 1e-3)
    return even


def unit(vectors: Image) -> Image:
    """Centres and normalises each vector, so that a dot product is a correlation."""
    centred = vectors - vectors.mean(-1, keepdims=True)
    scaled: Image = centred / (np.linalg.norm(centred, axis=-1, keepdims=True) + 1e-6)
    return scaled


def unturned_likeness(one: Image, other: Image) -> float:
    """Near 1 for images of `strokes` of a die that has not tumbled or turned between them."""
    return float(
        cv2.matchTemplate(np.pad(one[::2, ::2], 3), other[16:-16:2, 16:-16:2], cv2.TM_CCOEFF_NORMED).max()
    )


def _pose(x: float, y: float, angle: float = 0, scale: float = 1) -> Image:
    cos, sin = scale * np.cos(angle), scale * np.sin(angle)
    return np.array([[cos, -sin, x], [sin, cos, y], [0, 0, 1]])


def _cut(image: Image, pose: Image, radius: int) -> Image:
    (a, b, x), (c, d, y), _ = pose.tolist()
    corner = np.array([[a, b, x - radius * (a + b)], [c, d, y - radius * (c + d)]])
    return cv2.warpAffine(image, corner, (2 * radius + 1,) * 2, flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP)


def numeral_centre(photo: Image) -> tuple[float, float]:
    """The middle of the ink nearest to the middle of the photo, be it lighter or darker than the die."""
    y, x = np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2
    far = np.hypot(x, y)
    contrast = blur(photo.astype(np.float32), 1.2) - cv2.medianBlur(photo, 21)
    contrast = np.clip(contrast, *np.percentile(contrast[far < 25], [2, 98]))  # a glint is not ink
    lighter = np.sign((contrast**3 * np.exp(-((far / 17) ** 2))).sum())
    ink = np.maximum(contrast * lighter, 0) ** 2 * np.exp(-((far / 35) ** 2)) + 1e-6
    at_x = at_y = 0.0
    for _ in range(6):
        near = ink * (np.hypot(x - at_x, y - at_y) < TOP - 2)
        at_x, at_y = (near * x).sum() / near.sum(), (near * y).sum() / near.sum()
    return at_x + (SIDE - 1) / 2, at_y + (SIDE - 1) / 2


class Pattern:
    """A taught photo, with all the work done that does not depend on the photo to be read."""

    def __init__(self, photo: Image) -> None:
        self.photo = photo
        image, centre = strokes(photo), numeral_centre(photo)
        soft, angles = blur(image, 1), np.linspace(0, -2 * np.pi, TURNS, endpoint=False)
        turned = [_cut(soft, _pose(*centre, angle, 2), TOP // 2)[_SMALL_DISC] for angle in angles]
        self.turned = unit(np.stack(turned))
        top = _cut(image, _pose(*centre), TOP)
        self._top = unit(top[_TOP_DISC])
        self._flanks = unit(_cut(image, _pose(*centre), WIDE).take(_PATCHES))[:, :, None]
        # Inverse compositional Lucas-Kanade. cv2.findTransformECC would work this out again at every step.
        y, x = np.mgrid[-TOP : TOP + 1, -TOP : TOP + 1]
        down, across = np.gradient(top / (np.linalg.norm(top[_TOP_DISC]) + 1e-6))
        slopes = np.stack([across * x, across * y, across, down * x, down * y, down])[:, _TOP_DISC]
        normal = slopes @ slopes.T
        damping = np.diag([1, 1, 0, 1, 1, 0]) * STIFFNESS * normal[0, 0] + np.eye(6) * 1e-6
        self._step = np.linalg.solve(normal + damping, slopes).astype(np.float32)

    def fit(self, image: Image, pose: Image) -> float:
        """A correlation, up to 1, starting from a rough pose in an image of `strokes`."""
        for steps_left in range(FIT_STEPS, -1, -1):
            seen = _cut(image, pose, TOP)[_TOP_DISC]
            seen -= seen.sum() / len(seen)  # `unit`, without its overhead
            seen /= float(seen @ seen) ** 0.5 + 1e-6
            top = float(seen @ self._top)
            if steps_left:
                a, b, x, c, d, y = (self._step @ (seen / max(top, 0.5) - self._top)).tolist()
                pose = pose @ cv2.invert(np.array([[1 + a, b, x], [c, 1 + d, y], [0, 0, 1]]))[1]
        slid = _cut(image, pose, WIDE).take(_SLID_PATCHES)
        patches = (slid @ self._flanks)[..., 0] / np.sqrt(np.einsum("psi,psi->ps", slid, slid) + 1e-3)
        flanks = float(np.sort(patches.max(1))[-CLEAR_PATCHES:].mean())
        return (1 - FLANK_WEIGHT) * top + FLANK_WEIGHT * flanks


class Search:
    """Tries every pattern at every angle and place, at half size, in one matrix product."""

    def __init__(self, patterns: Sequence[Pattern]) -> None:
        turned = np.concatenate([pattern.turned for pattern in patterns])
        self._basis = np.linalg.eigh(turned.T @ turned)[1][:, -COMPONENTS:].copy()
        self._turned = turned @ self._basis

    def leads(self, image: Image) -> Iterator[tuple[int, Image]]:
        """A pattern's index and its rough pose, the best first.

        Each pattern comes twice, since a 1, an 8 or an 11 fits as well upside down.
        """
        windows = sliding_window_view(blur(image, 1)[1::2, 1::2], _SMALL_DISC.shape)
        rows, columns = (_SMALL_TOPS - TOP // 2).T
        scores = self._turned @ (unit(windows[rows, columns][:, _SMALL_DISC]) @ self._basis).T
        places = scores.argmax(1)
        best = scores[np.arange(len(scores)), places].reshape(-1, TURNS)
        first = best.argmax(1)
        opposite = np.cos((np.arange(TURNS) - first[:, None]) * 2 * np.pi / TURNS) < 0.5
        turns = np.concatenate([first, np.where(opposite, best, -1).argmax(1)])
        picks = np.tile(np.arange(len(best)), 2) * TURNS + turns
        for pick in picks[np.argsort(-best.take(picks))].tolist():
            y, x = 2 * _SMALL_TOPS[places[pick]] + 1
            yield pick // TURNS, _pose(x, y, 2 * np.pi * (pick % TURNS) / TURNS)
