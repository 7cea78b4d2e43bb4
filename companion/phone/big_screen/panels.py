"""What the big screen shows in turn beside a finished game's result. To add a panel, add it to `PANELS`."""

from collections.abc import Callable
from pathlib import Path

from msgspec.json import encode

from companion.phone.big_screen.messages import Panel, Panels
from companion.table.snapshot import Snapshot
from companion.text import Language, Words

# Each is given the data folder, and gives None while it has nothing to show. It is called off the server's
# loop, every few seconds while a finished game is on the table.
PANELS: tuple[Callable[[Snapshot, Path, Words], Panel | None], ...] = ()


def panels_for(snapshot: Snapshot, folder: Path, lang: Language) -> bytes:
    play = snapshot.play
    if not (play and play.over):
        return encode(Panels(None, []))
    words = Words(lang, play.setup.players)
    return encode(Panels(play.id, [panel for make in PANELS if (panel := make(snapshot, folder, words))]))
