"""Eco Crazy's moves as beats."""

from collections.abc import Iterator

from companion.core import EndedEarly, Entry, Fact, GameOver, Message, facts_of
from companion.core.beats import Beat, Cue, Effect, Phrase, Story, Throw, Total, finale, plain_beat
from companion.games.eco.effects import made_of
from companion.games.eco.rules import facts
from companion.games.eco.story.beats import Deed, EcoScene, FinalRound, Income, effects_of, pardon, tie_break
from companion.games.eco.story.reveal import reveal

UNHEADED = (facts.Income, facts.Pardon, facts.PardonLost)  # they follow a move, and are no part of it


def _tell(scene: EcoScene) -> Iterator[Beat]:
    paid = False
    for entries in scene.groups(
        lambda entry, last: isinstance(entry.fact, UNHEADED) and entry.fact != last.fact
    ):
        fact = entries[0].fact
        if not paid and _follows_income(scene, fact):  # nobody had any, so it has no entries
            yield _income(scene, [])
        paid = paid or isinstance(fact, facts.Income) or _follows_income(scene, fact)
        yield _beat(scene, entries)


def _follows_income(scene: EcoScene, fact: Fact) -> bool:
    if isinstance(fact, facts.RoundOpened):
        return fact.round > 1
    ends = isinstance(fact, facts.Pardon | GameOver)
    return ends and scene.before.prompt.kind != "over" and not facts_of(scene.entries, EndedEarly)


def _beat(scene: EcoScene, entries: list[Entry]) -> Beat:
    fact, effects, edition = entries[0].fact, effects_of(entries), scene.setup.edition
    match fact:
        case facts.StartingMoney():
            return Beat(title=Message("eco.story.start"), effects=effects, routine=True)
        case facts.RoundOpened(round, seat) if round == scene.after.rounds > 1:
            but = [Message("eco.story.final_pardon", {"edition": edition})] if edition.pardon else []
            details: tuple[Phrase, ...] = (fact, Message("eco.story.final_money"), *but)
            title = Message("eco.story.final")
            return FinalRound(title=title, details=details, seat=seat, cue="warning", seconds=5, opens=round)
        case facts.RoundOpened(round):
            return Beat(title=fact, opens=round)
        case facts.FundDealt(bonds):
            return Beat(
                title=fact, pictures=tuple(f"bond.{kind}" for kind in bonds), cue="card", routine=True
            )
        case facts.Offered(cards):
            return Beat(
                title=fact, pictures=tuple(f"card.{card}" for card in cards), cue="card", routine=True
            )
        case facts.VirtualRolled(face):
            return Throw(title=fact, shows=face, cue="die")
        case facts.BidSealed(seat) | facts.BidOpenly(seat):
            return Beat(title=fact, seat=seat, routine=True)
        case facts.Revealed():
            return reveal(scene, fact, entries)
        case facts.VirtualDiscarded(card):
            return Beat(title=fact, pictures=(f"card.{card}",), cue="card")
        case facts.Placed(seat, card):
            measure = Message("eco.story.measure", {"name": edition.measures[card]})
            return _deed(
                "placed", seat, entries, "card", (f"card.{card}",), (*_stacking(fact, entries), measure)
            )
        case facts.TookBond(seat, bond):
            return _deed("took", seat, entries, "money", (f"bond.{bond}",))
        case facts.Promoted(seat):
            return _deed("promoted", seat, entries, "card")
        case facts.Passed(seat):
            return _deed("passed", seat, entries)
        case facts.Income():
            return _income(scene, entries)
        case facts.Pardon():
            return Beat(title=pardon({effect.seat: effect.gain for effect in effects}), effects=effects)
        case EndedEarly():
            return Beat(title=fact, details=(_left_undone(scene),))
        case GameOver():
            players = scene.after.players
            totals = (
                Total(
                    seat,
                    each.place,
                    each.score,
                    Message("eco.story.score", {"score": each.score}),
                    made_of(each.ep, each.bad, edition),
                )
                for seat, each in enumerate(players)
            )
            return finale(totals, tie_break(scene.after))
    return plain_beat(entries)


def _left_undone(scene: EcoScene) -> Message:
    view = scene.before
    unrevealed = view.prompt.kind == "bid" and any(player.bidder.has_bid for player in view.players)
    return Message("eco.story.ended_bidding" if unrevealed else "eco.story.ended", {"round": view.round})


def _deed(
    kind: str,
    seat: int,
    entries: list[Entry],
    cue: Cue | None = None,
    pictures: tuple[str, ...] = (),
    details: tuple[Phrase, ...] = (),
) -> Deed:
    what = Message(f"eco.story.{kind}", entries[0].fact.values)
    title = Message("eco.story.deed", {"seat": seat, "what": what})
    return Deed(
        title=title,
        what=what,
        details=details,
        effects=effects_of(entries),
        seat=seat,
        pictures=pictures,
        cue=cue,
    )


def _stacking(placed: facts.Placed, entries: list[Entry]) -> tuple[Phrase, ...]:
    if placed.income:
        return (Message("eco.story.covers", {"base": placed.base}),)
    if isinstance(entries[1].fact, facts.Discarded):
        cards = entries[1].fact.cards
        return (Message("eco.story.discards", {"card": cards[0], "count": len(cards)}),)
    return (Message("eco.story.stacks", {"count": entries[1].after}),)


def _income(scene: EcoScene, entries: list[Entry]) -> Income:
    earned, effects = {entry.figure.seat: entry.delta for entry in entries if entry.figure}, []
    for seat, player in enumerate(scene.after.players):
        bases, delta = [base for base, cards in player.bases.items() if not cards], earned.get(seat, 0)
        values = {"delta": delta, "bases": bases, "count": len(bases)}
        effects.append(
            Effect(seat, Message("eco.story.earned" if bases else "eco.story.unearned", values), delta)
        )
    return Income(title=Message("eco.story.income"), effects=tuple(effects), cue="money")


PART = Story(_tell)
