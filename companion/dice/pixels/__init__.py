"""A Pixels electronic d12, over Bluetooth LE. Nothing is loaded or switched on until one is wanted."""

from typing import TYPE_CHECKING

from companion.dice.pixels.messages import Advert
from companion.dice.tray import Tray
from companion.dice.worker import Worker
from companion.games.base import Message
from companion.settings import Pixels

if TYPE_CHECKING:
    from companion.dice.pixels.radio import Radio


class PixelsDie(Worker):
    def __init__(self, tray: Tray, settings: Pixels) -> None:
        super().__init__("pixels")
        self.chosen = None if settings.die == "none" else settings.die.upper()
        self._tray = tray
        self._adapter = settings.adapter
        self._searching = False
        self._radio: Radio | None = None
        self._fault: Message | None = None

    @property
    def nearby(self) -> tuple[Advert, ...]:
        return self._radio.nearby if self._radio else ()

    @property
    def fault(self) -> Message | None:
        """Why a search cannot work."""
        return self._radio.fault if self._radio else self._fault

    def search(self, searching: bool) -> None:
        """The chosen die is let go meanwhile, since a connected die does not show in a search."""
        self._searching = searching
        self._wake()

    def choose(self, die: str | None) -> None:
        self.chosen = die
        self._wake()

    def _run(self) -> None:
        shown = None
        while not self._stopping:
            die, searching = self.chosen, self._searching
            if (die or searching) and not self._radio:
                self._load(die)
            if self._radio:
                self._radio.turn_to(die, searching)
            if shown and shown != die:
                self._tray.report(f"pixels {shown}", None)
            shown = die
            self._sleep()
        if self._radio:
            self._radio.close()

    def _load(self, die: str | None) -> None:
        try:
            from companion.dice.pixels.radio import Radio
        except ImportError:
            self._fault = Message("dice.pixels.no_bleak")
            if die:
                self._tray.report(f"pixels {die}", Message("dice.pixels.no_radio"), self._fault)
            self._tray.touch()
        else:
            self._radio = Radio(self._tray, self._adapter)
