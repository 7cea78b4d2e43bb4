"""Kabu Game's moves as beats."""

from collections.abc import Iterator
from functools import cached_property

from companion.core import EndedEarly, Entry, GameOver, Message
from companion.core.beats import Beat, Effect, Story, Throw, Total, finale, plain_beat
from companion.games.kabu.rules import facts
from companion.games.kabu.rules.turns import DRAW_EVENT, FORCED_SALE, STAY
from companion.games.kabu.story import market
from companion.games.kabu.story.beats import FinalStretch, ForcedSale, KabuScene
from companion.games.kabu.story.books import Books

# What the market does, and no player chooses.
Strike = (
    facts.TileResolved
    | facts.EventResolved
    | facts.EventVoid
    | facts.ByCard
    | facts.Bankrupt
    | facts.AnnualSettlement
    | facts.InterimSettlement
)


class Teller:
    def __init__(self, scene: KabuScene) -> None:
        self._scene, self._edition = scene, scene.setup.edition

    @cached_property
    def _books(self) -> Books:
        """Most moves are trades, which need none."""
        return Books(self._scene)

    def beats(self) -> Iterator[Beat]:
        if self._sold_in_secret():
            seat = self._scene.before.turn
            title, details = (
                Message("kabu.story.forced", {"seat": seat}),
                (Message("kabu.story.sold_hidden"),),
            )
            yield ForcedSale(title=title, details=details, seat=seat, lots={}, cue="money", seconds=3)
        struck = any(isinstance(entry.fact, Strike) for entry in self._scene.entries)
        for entries in self._scene.groups(market.resumes):
            if not isinstance(entries[0].fact, facts.NoDividend):  # the settlement's beat says it
                yield self._beat(entries)
            if struck and not isinstance(entries[0].fact, Strike):  # such as the correction that caused it
                self._books.enter(entries)
        for entry in self._scene.entries:
            if entry.figure and entry.figure.name == "position" and self._nears_the_end(entry):
                details = (Message("kabu.story.final_worth"),)
                yield FinalStretch(
                    title=Message("kabu.story.final"), details=details, cue="warning", seconds=4
                )

    def _sold_in_secret(self) -> bool:
        """Its entries are the seller's alone, but everyone sees that the sale is over."""
        scene = self._scene
        return (
            scene.hidden
            and not scene.entries
            and (scene.before.prompt.kind, scene.after.prompt.kind) == ("liquidate", "roll")
        )

    def _beat(self, entries: list[Entry]) -> Beat:
        scene, fact = self._scene, entries[0].fact
        match fact:
            case facts.StartingCash():
                return Beat(title=Message("kabu.story.start", {"edition": self._edition}), routine=True)
            case facts.Rolled(seat, face, result):
                as_shown = scene.die.mark(face) == result
                return Throw(
                    title=fact if as_shown else Message("kabu.story.roll.face", fact.values),
                    details=(_meaning(fact, entries[1:], scene),),
                    seat=seat,
                    shows=result,
                    cue="die",
                    opens=entries[0].opens,
                )
            case facts.TileResolved(id):
                return market.card_played(scene, self._books, entries, "tile", id)
            case facts.EventResolved(id) | facts.EventVoid(id):
                return market.card_played(scene, self._books, entries, "event", id)
            case facts.ByCard():
                return market.card_resumed(scene, self._books, entries, fact)
            case facts.Bankrupt():
                return market.bankruptcy(scene, self._books, entries, fact)
            case facts.AnnualSettlement() | facts.InterimSettlement():
                return market.dividends(scene, self._books, entries)
            case facts.Bought(seat) | facts.Sold(seat) | facts.TookBack(seat):
                return Beat(
                    title=fact,
                    effects=_cash(seat, entries),
                    seat=seat,
                    pictures=_stocks(entries),
                    cue="money",
                )
            case facts.FinishedTrading(seat):
                return Beat(title=fact, seat=seat, routine=True)
            case facts.Liquidated(seat):
                title, fee = Message("kabu.story.forced", fact.values), _fee(entries)
                sold = Message(
                    "kabu.story.sold_fee" if fee else "kabu.story.sold", fact.values | {"fee": fee}
                )
                effects, pictures = _cash(seat, entries), _stocks(entries)
                return ForcedSale(
                    title=title,
                    details=(sold,),
                    effects=effects,
                    seat=seat,
                    pictures=pictures,
                    lots=_lots(entries),
                    cue="money",
                    seconds=4,
                )
            case facts.NothingToSell(seat):
                return Beat(title=fact, seat=seat)
            case EndedEarly():
                return Beat(title=fact, details=(Message("kabu.story.ended"),))
            case GameOver():
                return finale(self._totals())
        return plain_beat(entries)

    def _nears_the_end(self, moved: Entry) -> bool:
        edition = self._edition
        last_stop = edition.finish - edition.squares + max(edition.settlements)
        within_reach = max(last_stop, edition.finish - (DRAW_EVENT - 1))
        return moved.before < within_reach <= moved.after < edition.finish

    def _totals(self) -> Iterator[Total]:
        for seat, player in enumerate(self._scene.after.players):
            assert player.account and player.place
            cash, worth = player.account.cash, player.account.worth
            made_of = Message("kabu.story.made_of", {"cash": cash, "shares": worth - cash})
            yield Total(seat, player.place, worth, Message("kabu.story.total", {"worth": worth}), made_of)


def _meaning(rolled: facts.Rolled, moves: list[Entry], scene: KabuScene) -> Message:
    edition = scene.setup.edition
    if rolled.result == FORCED_SALE:
        key = "kabu.story.roll.sale_fee" if scene.after.sale_fee else "kabu.story.roll.sale"
        return Message(key, {"edition": edition})
    if rolled.result == DRAW_EVENT:
        return Message("kabu.story.roll.event")
    if rolled.result == STAY:
        settled = scene.after.position % edition.squares in edition.settlements
        return Message("kabu.story.roll.nothing" if settled else "kabu.story.roll.again")
    steps = moves[0].delta
    return Message(
        "kabu.story.roll.stops" if steps < rolled.result else "kabu.story.roll.moves", {"steps": steps}
    )


def _fee(entries: list[Entry]) -> int:
    return -sum(entry.delta for entry in entries if isinstance(entry.fact, facts.Fee))


def _cash(seat: int, entries: list[Entry]) -> tuple[Effect, ...]:
    paid = [entry for entry in entries if entry.figure and entry.figure.name == "cash"]
    values = {"delta": sum(entry.delta for entry in paid), "after": paid[-1].after if paid else 0}
    fee = _fee(entries)
    text = (
        Message("kabu.story.cash_fee", values | {"fee": fee}) if fee else Message("kabu.story.cash", values)
    )
    return (Effect(seat, text, 0),) if paid else ()


def _lots(entries: list[Entry]) -> dict[str, int]:
    return {str(entry.figure.of): -entry.delta for entry in entries if entry.figure and entry.figure.of}


def _stocks(entries: list[Entry]) -> tuple[str, ...]:
    return tuple(
        f"stock.{entry.figure.of}" for entry in entries if entry.figure and entry.figure.name == "shares"
    )


PART = Story(lambda scene: market.one_crash([*Teller(scene).beats()]))
