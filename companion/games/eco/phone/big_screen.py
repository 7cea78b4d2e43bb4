"""Eco Crazy on the big screen: what its view is sent."""

from msgspec import Struct

from companion.core import facts_of
from companion.core.beats import Beat
from companion.games.eco import EcoGame
from companion.games.eco.art.faces import scene
from companion.games.eco.rules import facts
from companion.games.eco.rules.edition import Edition
from companion.games.eco.story.beats import Reveal
from companion.play.play import Play
from companion.text import Words


class Measure(Struct, frozen=True):
    card: int
    name: str
    icon: str  # the one on its card
    colour: str


class Taken(Struct, frozen=True):
    card: int
    seat: int


class World(Struct, frozen=True):
    measures: list[Measure]  # one for each value of eco card
    taken: list[Taken]  # the oldest first. A measure stays when its card is discarded or promoted.


class Rank(Struct, frozen=True):
    seat: int
    rank: int
    amount: int
    prize: str
    tie: str | None
    shame: int
    shown_at: float


class Auction(Struct, frozen=True):
    ranks: list[Rank]  # the first place first
    notes: list[str]


def world(play: Play[EcoGame], words: Words) -> World:
    edition, measures = play.edition, []
    for card in sorted(edition.values):
        icon, colour = scene(edition, card)
        measures.append(Measure(card, words.show(edition.measures[card]), icon, colour.code))
    placed = [fact for move in play.head.back() for fact in facts_of(move.entries, facts.Placed)]
    return World(measures, [Taken(fact.card, fact.seat) for fact in reversed(placed)])


def moment(beat: Beat, edition: Edition, words: Words) -> Auction | None:
    if not isinstance(beat, Reveal):
        return None
    say = words.say
    ranks = [
        Rank(
            each.seat,
            each.rank,
            each.amount,
            say(each.prize),
            say(each.tie) if each.tie else None,
            each.shame,
            beat.shown_at(each),
        )
        for each in beat.placings
    ]
    return Auction(ranks, [*map(say, (*beat.ties, *beat.shames))])
