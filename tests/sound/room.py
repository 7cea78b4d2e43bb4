"""The real kiosk with its real voice, speaking into a file through SDL's `disk` driver."""

from contextlib import closing, contextmanager

from companion.settings import Sound
from companion.sound import speaker
from tests.helpers import wait_for
from tests.kiosk.driver import drive, window


@contextmanager
def aloud(table, folder, lang, monkeypatch):
    window()
    file = folder / "sound.raw"
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(file))
    monkeypatch.setenv("AUDIODEV", "default")
    monkeypatch.setattr(speaker, "LINGER_SECONDS", 600)
    monkeypatch.setattr(speaker.Speaker, "_compose", lambda _: None)  # no cues
    monkeypatch.setattr(speaker.Speaker, "play", lambda *_: None)
    monkeypatch.setattr("companion.sound.voice.clauses.Reader.foreseen", lambda *_: [])
    with drive(table, folder, lang) as ui, closing(ui.kiosk.speaker), closing(ui.kiosk.voice):
        ui.kiosk.speaker.settings = Sound(volume=100)
        ui.kiosk.speaker.start()
        ui.kiosk.voice.start()
        taken = 0

        def heard():
            """The samples since it was last called, once the voice has finished."""
            nonlocal taken
            ui.settle()
            wait_for(lambda: not ui.kiosk.voice.speaking, 120)
            ended = file.stat().st_size if file.exists() else 0
            wait_for(lambda: not file.exists() or file.stat().st_size > ended + 16_384)
            samples = file.read_bytes()[taken:] if file.exists() else b""
            taken += len(samples)
            return samples

        ui.heard = heard
        yield ui
