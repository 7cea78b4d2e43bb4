"""The ways in which the kiosk can suit its readers."""

from contextlib import contextmanager


def set_mode(ui, mode):
    """`mode` is "large", "roomy" or "furigana", or several joined by "+"."""
    panel, parts = ui.kiosk.panel, set(filter(None, mode.split("+")))
    assert parts <= {"large", "roomy", "furigana"}, mode
    panel.style = panel.style._replace(large="large" in parts, inches=13.3 if "roomy" in parts else None)
    panel.furigana = "furigana" in parts
    ui.kiosk.repaint()


@contextmanager
def in_mode(ui, mode):
    """For a look at one of a tour's stops. The tour itself expects all that the usual screen shows."""
    set_mode(ui, mode)
    yield
    set_mode(ui, "")
