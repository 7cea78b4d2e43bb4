"""Kabu Game's own beats. In each, an effect's `gain` is the change in that player's worth."""

from typing import Literal

from companion.core.beats import Beat, Effect, Scene
from companion.games.kabu.rules.edition import Edition
from companion.games.kabu.rules.state import Markers, Options
from companion.games.kabu.rules.view import KabuView, Own

KabuScene = Scene[KabuView, Own, Edition, Options]


class WorthChange(Effect, frozen=True):
    worth: int  # afterwards
    cash: tuple[int, int]  # before and after
    shares: dict[str, tuple[int, int]]  # likewise, for each holding that changed


class MarketBeat(Beat, frozen=True, kw_only=True):
    """Something that the market did, and no player chose."""

    changes: tuple[WorthChange, ...]  # its effects, for the players whom the viewer may see
    before: dict[str, Markers]
    after: dict[str, Markers]
    ruins: tuple["Bankruptcy", ...] = ()  # later beats of the move, which share this one's moment


class CardPlayed(MarketBeat, frozen=True, kw_only=True):
    deck: Literal["tile", "event"]
    id: int
    plain: bool = False  # its details say no more than `before` and `after` do


class Happening(CardPlayed, frozen=True, kw_only=True):
    """A card with one of the rulebook's four great effects."""

    kind: Literal["sudden_death", "payoff", "swap", "misorder"]


class Bankruptcy(MarketBeat, frozen=True, kw_only=True):
    stock: str


class Dividends(MarketBeat, frozen=True, kw_only=True):
    rates: dict[str, int]  # yen a share, for each stock that pays


class ForcedSale(Beat, frozen=True, kw_only=True):
    lots: dict[str, int]  # shares sold; none if they are hidden


class FinalStretch(Beat, frozen=True, kw_only=True):
    """The next roll could end the game."""
