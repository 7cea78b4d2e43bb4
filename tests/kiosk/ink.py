"""Checks in a frame's pixels that each line of text can be seen."""

from unittest.mock import patch

from PIL import Image, ImageChops

from companion.typeset import shaping


def unseen_lines(take_picture):
    """The lines that leave no ink in either half. `take_picture()` paints a frame, and returns its pixels."""
    from companion.kiosk.render.batch import Batch

    lines, letters, box = [], Batch.letters, Batch.box

    def noting_letters(batch, face, text, pixels, at, colour):
        words, (x, y) = text.strip(), at
        left = x + pixels * shaping.width(face, text[: text.index(words)])
        width, parts = pixels * shaping.width(face, words), 2 if len(words) > 3 else 1
        for part in range(parts):
            edges = (
                left + width * part / parts,
                y - pixels / 4,
                left + width * (part + 1) / parts,
                y + pixels,
            )
            lines.append((text, edges, colour))
        letters(batch, face, text, pixels, at, colour)

    def noting_box(batch, edges, radius, colour):
        """A notice or a question is meant to hide what lies under it."""
        lines[:] = [line for line in lines if not _hides(edges, line[1])]
        box(batch, edges, radius, colour)

    if Batch._atlas:
        Batch._atlas.drawn.clear()  # or reused calls would not reach the batch
    with patch.multiple(Batch, letters=noting_letters, box=noting_box):
        picture = take_picture()
    assert lines, "no text was drawn"
    return list({text: None for text, edges, colour in lines if not _has_ink(picture, edges, colour)})


def _hides(cover, edges):
    """It covers the middle of the letters, somewhere along the line."""
    left, bottom, right, top = edges
    return cover[0] < right - 1 and left + 1 < cover[2] and cover[1] < (bottom + top) / 2 < cover[3]


def _has_ink(picture, edges, colour):
    """Some pixel is much nearer to the text's colour than its background is."""
    left, bottom, right, top = map(round, edges)
    if min(left, bottom + top, picture.width - right, 2 * picture.height - bottom - top) < -1:
        return False
    shown = picture.crop((left, max(0, picture.height - top), right, picture.height - max(0, bottom)))
    wanted = Image.new("RGB", shown.size, tuple(round(255 * part) for part in colour[:3]))
    nearest, furthest = ImageChops.difference(shown, wanted).convert("L").getextrema()
    return nearest < 0.6 * furthest
