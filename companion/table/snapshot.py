"""All that the screens and the readers may know of the Table, as of one commit."""

from msgspec import Struct
from msgspec.structs import replace

from companion.games.base import Message, Prompt
from companion.table.events import FIRST_STYLES, Style
from companion.table.history import Undo, plan_undo
from companion.table.play import Play
from companion.table.seating import Seating
from companion.table.stored import Stored


class Snapshot(Struct, frozen=True):
    play: Play | None
    seating: Seating
    stored: tuple[Stored, ...] = ()  # every game, the latest first
    always_deal: bool = False  # there is no kiosk to say which cards came up
    rolled_at: float = float("-inf")  # on the monotonic clock
    notice: Message | None = None  # the latest mend of the stored games; it stays, so show it once

    @property
    def roll_due(self) -> bool:
        return self.play is not None and self.play.head.prompt.kind == "roll"

    @property
    def played(self) -> list[Stored]:
        """The games that people have played, which leaves out demonstrations."""
        return [stored for stored in self.stored if len(stored.computers) < len(stored.players)]

    @property
    def undo(self) -> Undo | None:
        return plan_undo(self.play.head, self.is_automatic) if self.play else None

    def last(self, game: str) -> Stored | None:
        return next((stored for stored in self.played if stored.game == game), None)

    def last_style(self, game: str) -> Style:
        last = self.last(game)
        return replace(last.style, first_mark=0) if last else FIRST_STYLES[game]

    def is_automatic(self, prompt: Prompt) -> bool:
        """Whether the app answers by itself: it deals, or only these cards are left."""
        if not prompt.draw or not self.play:
            return False
        return (
            self.always_deal or self.play.style.cards == "app" or len(prompt.draw.left) == prompt.draw.count
        )
