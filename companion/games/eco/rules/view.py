"""What may be seen of Eco Crazy, and what may be chosen."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

from msgspec import Struct

from companion.core import FACES, Prompt, Roll
from companion.games.eco.rules import effects, rounds
from companion.games.eco.rules.actions import Bid, Bond, EcoAction, Pass, Place, Promote
from companion.games.eco.rules.bonds import BondKind
from companion.games.eco.rules.edition import OFFER_SIZE, Edition
from companion.games.eco.rules.state import VIRTUAL, State


class Bidder(Struct, frozen=True):
    """A player's part in this round's auction."""

    tie: int
    has_bid: bool
    bid: int | None  # None while it is sealed
    rank: int | None


class PlayerView(Struct, frozen=True):
    money: int
    ep: int
    bad: int
    score: int
    place: int
    income: int
    bases: dict[int, tuple[int, ...]]
    bidder: Bidder


class EcoView(Struct, frozen=True):
    prompt: Prompt
    round: int
    rounds: int
    start: int
    players: tuple[PlayerView, ...]
    virtual: Bidder | None
    virtual_discard: int | None
    tracked: bool
    fund: tuple[BondKind, ...]
    offer: tuple[int, ...]
    bond_deck: tuple[BondKind, ...]
    eco_deck: tuple[int, ...]
    bonds_left: int  # known even when the cards are not tracked
    eco_left: int
    trend_money: int  # draft 11's Trend this round, for version 1 of the phone protocol
    reshuffled: bool  # before this round
    next_reshuffle: int | None  # before that round
    winners: tuple[int, ...]


class Own(Struct, frozen=True):
    bid: int | None


def view(state: State, hidden: bool = False) -> EcoView:
    ties = state.tie_order
    edition, later = state.edition, range(state.round + 1, state.rounds + 1)
    unseen = 0 if state.options.track_cards else edition.fund_size * rounds.funds_dealt(edition, state.round)
    return EcoView(
        prompt=rounds.prompt(state),
        round=state.round,
        rounds=state.rounds,
        start=state.start,
        players=tuple(
            PlayerView(p.money, p.ep, p.bad, p.score, place, p.income, p.bases, _bidder(state, seat, ties))
            for seat, (p, place) in enumerate(zip(state.players, state.places, strict=True))
        ),
        virtual=_bidder(state, VIRTUAL, ties) if state.has_virtual else None,
        virtual_discard=state.virtual_discard,
        tracked=state.options.track_cards,
        fund=state.fund,
        offer=state.offer,
        bond_deck=state.bond_deck,
        eco_deck=state.eco_deck,
        bonds_left=len(state.bond_deck) - unseen,
        eco_left=len(state.eco_deck) - (0 if state.options.track_cards else OFFER_SIZE * state.round),
        trend_money=max(0, edition.trend_money - state.round),
        reshuffled=rounds.reshuffles(edition, state.round),
        next_reshuffle=next((round for round in later if rounds.reshuffles(edition, round)), None),
        winners=state.winners,
    )


def own(state: State, seat: int, sealer: bool = False) -> Own:
    bid = state.bids.get(seat)
    return Own(bid.amount if bid and (sealer or bid.open or state.ranks) else None)


def known(state: State, seat: int, hidden: bool = False) -> State:
    """What a computer plays from. It holds no bid before the reveal, not even an open one."""
    return State(
        options=state.options,
        edition=state.edition,
        players=state.players,
        eco_deck=state.eco_deck,
        bond_deck=state.bond_deck,
        round=state.round,
        start=state.start,
        phase=state.phase,
        fund=state.fund,
        offer=state.offer,
        virtual_bid=state.virtual_bid,
        bids=state.bids if state.ranks else {},
        ranks=state.ranks,
        acted=state.acted,
        last_auction=state.last_auction,
    )


def _bidder(state: State, seat: int, ties: tuple[int, ...]) -> Bidder:
    tie = ties.index(seat) + 1
    rank = state.ranks.index(seat) + 1 if state.ranks else None
    if seat == VIRTUAL:
        return Bidder(tie, state.virtual_bid is not None, state.virtual_bid, rank)
    bid = state.bids.get(seat)
    if bid is None:
        return Bidder(tie, False, None, rank)
    shown = bid.open or rank is not None
    return Bidder(tie, True, bid.amount if shown else None, rank)


def choices(state: State) -> Iterator[EcoAction]:
    tracked = state.options.track_cards
    match state.phase:
        case "roll":
            yield from map(Roll, FACES)
        case "bid":
            for seat in state.bidders:
                yield from (Bid(seat, amount) for amount in range(state.players[seat].money + 1))
        case "place":
            for card in sorted(set(state.offer if tracked else state.edition.values), reverse=True):
                for base in state.edition.bases:
                    yield Place(state.acting, card, base)
        case "act":
            seat = state.acting
            taker, money = state.taker(seat), state.players[seat].money
            for kind in dict.fromkeys(state.fund if tracked else state.edition.bond_deck):
                if effects.price(state.edition, kind, taker) <= money:
                    yield Bond(seat, kind)
            if bases := best_promotion(state, seat):
                yield Promote(seat, bases)
            yield Pass(seat)


def best_promotion(state: State, seat: int) -> tuple[int, ...]:
    """The bases with the most cards that the bid covers. The biggest stack need not be among them."""
    stacks = {base: len(cards) for base, cards in state.players[seat].bases.items() if cards}
    best: tuple[int, ...] = ()
    most, bid = 0, state.bid_of(seat)
    for size in range(1, len(stacks) + 1):
        for bases in combinations(stacks, size):
            cards = sum(map(stacks.__getitem__, bases))
            if cards > most and cards * state.edition.promotion_bid <= bid:
                best, most = bases, cards
    return best


def least_promotion_bid(player: PlayerView, edition: Edition) -> int | None:
    """The bid that covers the smallest stack. None with no stack."""
    return min((len(cards) * edition.promotion_bid for cards in player.bases.values() if cards), default=None)


def bond_gains(view: EcoView, edition: Edition, kind: BondKind, seat: int) -> dict[str, int] | None:
    """None until the reveal, since the bid and the shame decide it."""
    player = view.players[seat]
    if player.bidder.rank is None:
        return None
    return effects.gains(edition, kind, _taker(view, seat))


def bond_prices(view: EcoView, edition: Edition, seat: int) -> dict[BondKind, int]:
    """Every kind that is there for the seat whose go it is, and the money that it takes."""
    there = dict.fromkeys(view.fund if view.tracked else edition.bond_deck)
    return {kind: effects.price(edition, kind, _taker(view, seat)) for kind in there}


def _taker(view: EcoView, seat: int) -> effects.Taker:
    player = view.players[seat]
    return effects.Taker(view.round, player.bidder.bid or 0, player.bad, player.bases)


def summary(state: State) -> dict[str, Any]:
    return {
        "over": state.phase == "over",
        "round": state.round,
        "winners": state.winners,
        "players": [
            {"money": p.money, "ep": p.ep, "bad": p.bad, "score": p.score, "bases": p.bases}
            for p in state.players
        ],
    }
