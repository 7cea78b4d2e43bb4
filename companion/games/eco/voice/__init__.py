"""Eco Crazy for the ear."""

from collections.abc import Iterator

from companion.core import Entry, Message, Setup, facts_of
from companion.core.beats import Beat, Finale, Phrase
from companion.games.eco.rules import facts
from companion.games.eco.rules.edition import Edition
from companion.games.eco.rules.state import VIRTUAL, Options
from companion.games.eco.story.beats import Deed, EcoScene, FinalRound, Income, Reveal, pardon
from companion.sound.voice.script import Line, Script, line, tell_plainly


def _say(key: str, kind: str = "", /, **values: object) -> Message:
    return Message(f"eco.voice.{key}.{kind}" if kind else f"eco.voice.{key}", values)


def _tell(beat: Beat, scene: EcoScene) -> Iterator[Line]:
    over = scene.after.prompt.kind == "over"
    match beat, beat.title:
        case Reveal() as reveal, _:
            yield line(_say("bids_in"), big=True, builds_up=True)
            yield line(*_ranks(reveal), big=True)
        case Deed(), _:
            yield line(*_deed(scene))
        case Income(), _:
            if not over:
                yield line(*_income(beat), *_lead(scene))
        case FinalRound(), _:
            yield line(_say("final"), *beat.details[1:], _say("starts", seat=beat.seat), big=True)
        case Finale(), _:
            yield from tell_plainly(beat, scene)
            if pardoned := _changes(scene.entries, facts.Pardon):
                yield line(pardon({seat: -delta for seat, _, delta in pardoned}))
        case _, facts.RoundOpened(round, seat):
            yield line(_say("round", round=round), _say("starts", seat=seat))
        case _, facts.FundDealt(names=names):
            yield line(_say("fund", names=names))
        case _, facts.Offered(cards):
            yield line(_say("offer", first=cards[0], second=cards[1]))
        case _, facts.VirtualRolled(face):
            yield line(_say("virtual", face=face))
        case _, facts.VirtualDiscarded(card):
            yield line(_say("discards", card=card))
        case _ if not (over and beat.effects):  # the pardon would keep the winner waiting
            yield from tell_plainly(beat, scene)


def _ranks(reveal: Reveal) -> Iterator[Message]:
    for placing in reveal.placings:
        seat, amount = placing.seat, placing.amount
        tied = any(other.amount == amount for other in reveal.placings[: placing.rank - 1])
        key = "top" if placing.rank == 1 else "loses_tie" if tied else "rank"
        yield _say(key, seat=seat, rank=placing.rank, amount=amount)
    for placing in reveal.placings:
        if placing.shame:
            yield _say("shamed", seat=placing.seat, amount=placing.shame)


def _deed(scene: EcoScene) -> Iterator[Message]:
    for entry in scene.entries:
        match entry.fact:
            case facts.Placed(seat, card, base):
                name = scene.setup.edition.measures[card]
                yield _say("placed", seat=seat, measure=name, card=card, base=base, points=card + base)
            case facts.TookBond(seat, _, name):
                yield _say("took", seat=seat, bond=name)
            case facts.Promoted(seat):
                yield _say("promoted", seat=seat)
            case facts.Passed(seat):
                yield _say("passed", seat=seat)
    if discarded := facts_of(scene.entries, facts.Discarded):
        yield _say("discarded", card=discarded[0].cards[0])
    for _, figure, delta in _changes(scene.entries, facts.FromBond, facts.Promotion):
        yield _say("gains" if delta > 0 else "loses", figure, amount=abs(delta))


def _changes(entries: list[Entry], *reasons: type) -> list[tuple[int, str, int]]:
    return [
        (entry.figure.seat, entry.figure.name, entry.delta)
        for entry in entries
        if entry.figure and entry.figure.seat is not None and isinstance(entry.fact, reasons)
    ]


def _income(beat: Beat) -> Iterator[Message]:
    yield _say("income")
    for effect in beat.effects:
        yield _say("earns", seat=effect.seat, amount=effect.gain)


def _lead(scene: EcoScene) -> Iterator[Message]:
    scores = [player.score for player in scene.after.players]
    leaders = [seat for seat, score in enumerate(scores) if score == max(scores)]
    if leaders[1:]:
        yield _say("level", seats=leaders, score=max(scores))
    else:
        yield _say("leads", seat=leaders[0], score=max(scores))


def _ask(scene: EcoScene, seats: tuple[int, ...]) -> Iterator[Message]:
    view = scene.after
    match view.prompt.kind:
        case "fund" | "offer" as deck:
            yield _say("ask", deck)
        case "bid" if view.prompt.seats[1:]:
            yield _say("ask", "bids")
        case "place" if len(view.offer) == 1:
            yield _say("ask", "base", seat=seats[0], card=view.offer[0])
        case "roll" | "bid" | "place" | "act" as kind:
            yield _say("ask", kind, seat=seats[0])


def _foreseen(setup: Setup[Edition, Options]) -> Iterator[Phrase]:
    for round in range(1, setup.edition.rounds_for(len(setup.players))):
        yield _say("round", round=round)
    yield _say("top", seat=VIRTUAL, amount=0)
    yield facts.Reshuffled(len(setup.edition.bond_deck))
    for kind in setup.edition.kinds.values():
        yield _say("took", seat=0, bond=kind.name)
    for card, name in setup.edition.measures.items():
        yield _say("ask", "base", seat=0, card=card)
        yield _say("placed", seat=0, measure=name, card=card, base=1, points=card + 1)


PART = Script(_tell, _ask, _foreseen)
