"""A Pixels electronic d12, over Bluetooth LE. Nothing is loaded or switched on until one is wanted."""

from typing import TYPE_CHECKING

from companion.background.supervisor import Supervised
from companion.core import Message
from companion.dice.pixels.messages import Advert
from companion.dice.router import RollRouter
from companion.settings import Pixels

if TYPE_CHECKING:
    from companion.dice.pixels.radio import Radio


class PixelsDie(Supervised):
    def __init__(self, router: RollRouter, settings: Pixels) -> None:
        super().__init__("pixels", self._run)
        self.chosen = None if settings.die == "none" else settings.die.upper()
        self._router = router
        self._adapter = settings.adapter
        self._searching = False
        self._listed: str | None = None  # the die that the router lists
        self._radio: Radio | None = None
        self._fault: Message | None = None

    @property
    def nearby(self) -> tuple[Advert, ...]:
        return radio.nearby if (radio := self._radio) else ()

    @property
    def fault(self) -> Message | None:
        """Why a search cannot work."""
        return radio.fault if (radio := self._radio) else self._fault

    def search(self, searching: bool) -> None:
        """A search disconnects the chosen die, since a connected die does not show in a search."""
        self._searching = searching
        self.wake()

    def choose(self, die: str | None) -> None:
        self.chosen = die
        self.wake()

    def _run(self) -> None:
        try:
            while not self.stopping:
                self._follow_settings()
                self.sleep()
        except Exception:
            if self._listed:
                advice = Message("fault.pixels")
                self._router.report(f"pixels {self._listed}", Message("dice.pixels.lost"), advice)
            raise
        finally:
            radio, self._radio = self._radio, None
            if radio:
                radio.close()

    def _follow_settings(self) -> None:
        die, searching = self.chosen, self._searching
        if (die or searching) and not self._radio:
            self._load(die)
        if self._radio:
            if self._radio.crash:
                raise self._radio.crash
            self._radio.switch_to(die, searching)
        if self._listed and self._listed != die:
            self._router.report(f"pixels {self._listed}", None)
        self._listed = die

    def _load(self, die: str | None) -> None:
        try:
            from companion.dice.pixels.radio import Radio
        except ImportError:
            self._fault = Message("dice.pixels.no_bleak")
            if die:
                self._router.report(f"pixels {die}", Message("dice.pixels.no_radio"), self._fault)
            self._router.mark_changed()
        else:
            self._radio = Radio(self._router, self._adapter, self.wake)
