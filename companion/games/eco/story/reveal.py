"""The reveal of the bids: each rank, what it brings, and why each tie went as it did."""

from itertools import groupby

from companion.core import Entry, Message, facts_of
from companion.core.beats import STEP_SECONDS
from companion.games.eco.rules import facts
from companion.games.eco.rules.edition import OFFER_SIZE
from companion.games.eco.rules.state import VIRTUAL
from companion.games.eco.story.beats import EcoScene, Placing, Reveal, effects_of


def reveal(scene: EcoScene, revealed: facts.Revealed, entries: list[Entry]) -> Reveal:
    shame = {e.figure.seat: e.delta for e in entries if e.figure and isinstance(e.fact, facts.Shame)}
    placings, ties = [], []
    for amount, run in groupby(revealed.results, key=lambda ranked: ranked.amount):
        equal = list(run)
        for index, (seat, rank) in enumerate((each.seat, each.rank) for each in equal):
            tie = (
                Message("eco.story.wins_tie" if index == 0 else "eco.story.loses_tie") if equal[1:] else None
            )
            placings.append(Placing(seat, rank, amount, _prize(seat, rank), tie, shame.get(seat, 0)))
        if equal[1:]:
            ties.append(_tie(scene, [each.seat for each in equal], amount))
    shames = [Message("eco.story.shamed", {"seat": seat, "delta": delta}) for seat, delta in shame.items()]
    if not shames and placings[-1].seat == VIRTUAL:
        shames = [Message("eco.story.nobody_shamed")]
    steps = 0 if _on_paper(scene) else len(placings) - 1
    return Reveal(
        title=Message("eco.story.wins", {"seat": placings[0].seat}),
        details=(Message("eco.story.bids", revealed.values), *ties, *shames),
        effects=effects_of(entries),
        seat=placings[0].seat,
        pictures=tuple(f"card.{card}" for card in scene.before.offer),
        placings=tuple(placings),
        ties=tuple(ties),
        shames=tuple(shames),
        cue="reveal",
        steps=steps,
        seconds=STEP_SECONDS * (steps + 1) + 3.5 + 1.5 * len(ties),
    )


def _on_paper(scene: EcoScene) -> bool:
    """Whether the table has seen every bid already, so that there is nothing to build up to."""
    seen = {seat for seat, player in enumerate(scene.before.players) if player.bidder.bid is not None}
    seen |= {fact.seat for fact in facts_of(scene.entries, facts.BidOpenly)}
    return len(seen) == len(scene.before.players) and not facts_of(scene.entries, facts.BidSealed)


def _prize(seat: int, rank: int) -> Message:
    if seat == VIRTUAL:
        return Message("eco.story.prize.discards" if rank <= OFFER_SIZE else "eco.story.prize.nothing")
    return Message(
        "eco.story.prize.first"
        if rank == 1
        else "eco.story.prize.card"
        if rank <= OFFER_SIZE
        else "eco.story.prize.bond"
    )


def _tie(scene: EcoScene, seats: list[int], amount: int) -> Message:
    values = {"amount": amount, "seat": seats[0]}
    if seats[0] == VIRTUAL:
        return Message("eco.story.tie.virtual_wins", values)
    if seats[1:] == [VIRTUAL]:
        return Message("eco.story.tie.virtual_loses", values)
    return Message(
        "eco.story.tie.start" if seats[0] == scene.after.start else "eco.story.tie.clockwise", values
    )
