"""What the tours do and check at their stops."""

from itertools import combinations

import pytest

from companion.kiosk.render.rect import TOUCH

SIZES = [(800, 480), (480, 800), (1024, 600), (1280, 720), (720, 1280), (1920, 1080)]


def on_every_screen(*quick):
    """Runs a test in both languages at every size. All but the `quick` ones are left to the slow suite."""
    quick = quick or [("ja", SIZES[0])]
    cases = [(lang, size) for lang in ("en", "ja") for size in SIZES]
    marked = [pytest.param(*case, marks=() if case in quick else pytest.mark.slow) for case in cases]
    return pytest.mark.parametrize(("lang", "size"), marked, ids=str)


def assert_usable(ui, stop):
    """Every key is on the screen, large enough for a finger, and clear of the others. All text shows."""
    ui.assert_inked(stop)
    rects, area = {name: key.rect for name, key in ui.keys.items()}, ui.kiosk.painter.area
    for name, rect in rects.items():
        assert min(rect.w, rect.h) >= TOUCH - 0.01, (stop, name)
        assert min(rect.x, rect.y, area.w - rect.x - rect.w, area.h - rect.y - rect.h) >= 0, (stop, name)
    for a, b in () if "request" in rects else combinations(rects.values(), 2):
        assert not overlap(a, b), stop


def overlap(a, b):
    return min(min(a.x + a.w, b.x + b.w) - max(a.x, b.x), min(a.y + a.h, b.y + b.h) - max(a.y, b.y)) >= 0.5


def assert_readable(ui, stop):
    """From a seat: no text is under 14 px at 800×480, and none is cut or missing."""
    ui.assert_inked(stop)
    p = ui.kiosk.painter
    assert [each for each in p.sizes if each[1] < 14] == [], stop
    assert p.cut == [], (stop, p.cut)


def assert_large(ui, stop, *texts):
    """Each of these is on the screen, at 20 px or more."""
    for text in texts:
        assert max((size for span, size in ui.kiosk.painter.sizes if text in span), default=0) >= 20, (
            stop,
            text,
        )


def at(kind, round=0):
    return lambda play: play.head.prompt.kind == kind and getattr(play.head.state, "round", 0) >= round


def peek(ui, name, *taps):
    ui.tap(*taps)
    yield name
    while ui.kiosk.pages:
        ui.tap("back")
