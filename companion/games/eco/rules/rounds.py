"""A round of Eco Crazy, in the order of docs/playing/eco-crazy.md."""

from typing import Any, assert_never

from companion.core import (
    Card,
    Correction,
    Decision,
    Draw,
    End,
    Prompt,
    Refusal,
    Roll,
    Setup,
    check_due,
    check_face,
    check_seat,
    without,
)
from companion.games.eco.rules import effects, facts
from companion.games.eco.rules.actions import Bid, Bond, EcoAction, Fund, Offer, Pass, Place, Promote
from companion.games.eco.rules.corrections import correct
from companion.games.eco.rules.edition import OFFER_SIZE, Edition
from companion.games.eco.rules.scoring import end_early, finish
from companion.games.eco.rules.state import VIRTUAL, EcoDraft, Options, Player, State


def begin(setup: Setup[Edition, Options]) -> EcoDraft:
    edition = setup.edition
    players = tuple(Player(0, dict.fromkeys(edition.bases, ()), edition.shame_penalty) for _ in setup.players)
    draft = EcoDraft(State(setup.options, edition, players, edition.eco_deck, edition.bond_deck))
    for seat in range(len(players)):
        draft.gain(seat, "money", edition.starting_money + seat, facts.StartingMoney())
    _open_round(draft)
    return draft


def prompt(state: State) -> Prompt:
    stage = (state.round, state.phase, state.acted)
    match state.phase:
        case "fund":
            draw = Draw(
                "fund", state.shuffles, state.edition.bond_deck, state.bond_deck, state.edition.fund_size
            )
            return Prompt("fund", stage, draw=draw)
        case "offer":
            draw = Draw("offer", 0, state.edition.eco_deck, state.eco_deck, OFFER_SIZE)
            return Prompt("offer", stage, draw=draw)
        case "roll":
            return Prompt("roll", stage, (state.start,))
        case "bid":
            sealed = [seat for seat in sorted(state.bids) if not state.bids[seat].open]
            return Prompt("bid", stage, state.bidders, sealed=tuple(sealed))
        case "place" | "act":
            return Prompt(state.phase, stage, (state.acting,))
        case "over":
            return Prompt("over", stage)


def drawn(deck: str, cards: tuple[Any, ...]) -> Fund | Offer:
    return Fund(cards) if deck == "fund" else Offer(cards)


def act(state: State, action: EcoAction) -> EcoDraft:
    draft = EcoDraft(state)
    if isinstance(action, Correction):
        correct(draft, action)
        return draft
    if isinstance(action, End):
        end_early(draft)
        return draft
    check_due("eco", action, state.phase, "act" if isinstance(action, (Bond, Promote, Pass)) else action.kind)
    if isinstance(action, Decision):
        check_seat(action.seat, len(state.players))
        if state.phase != "bid":
            if action.seat != state.acting:
                raise Refusal("refuse.turn", seat=action.seat, awaited=state.acting)
            draft.set(acted=state.acted + 1)
    match action:
        case Fund(cards):
            _check_draw(state.edition, cards, state.bond_deck, state.edition.fund_size)
            draft.note(facts.FundDealt(cards, tuple(state.edition.kinds[kind].name for kind in cards)))
            draft.set(fund=cards, bond_deck=without(state.bond_deck, *cards), phase="offer")
        case Offer(values):
            _check_draw(state.edition, values, state.eco_deck, OFFER_SIZE)
            draft.note(facts.Offered(values))
            draft.set(offer=values, eco_deck=without(state.eco_deck, *values))
            _open_bidding(draft)
        case Roll(face):
            check_face(face)
            draft.note(facts.VirtualRolled(face))
            draft.set(virtual_bid=face, phase="bid")
        case Bid():
            _bid(draft, action)
        case Place():
            _place(draft, action)
        case Bond():
            _bond(draft, action)
        case Promote():
            _promote(draft, action)
        case Pass(seat):
            draft.note(facts.Passed(seat))
        case _:
            assert_never(action)
    return draft


def advance(state: State) -> EcoDraft:
    draft = EcoDraft(state)
    if state.phase == "bid" and len(state.bids) == len(state.players):
        _rank(draft)
        _shame(draft)
    if draft.state.phase in ("place", "act"):
        _call_next_rank(draft)
    return draft


# Steps 1 to 3: the fund, the offer and the virtual player


def _open_round(draft: EcoDraft) -> None:
    state = draft.state
    draft.note(facts.RoundOpened(state.round, state.start), opens=state.round)
    if reshuffles(state.edition, state.round):
        draft.note(facts.Reshuffled(len(state.edition.bond_deck)))
        draft.set(bond_deck=state.edition.bond_deck, shuffles=state.shuffles + 1)
    if state.options.track_cards:
        draft.set(phase="fund")
    else:
        _open_bidding(draft)


def funds_dealt(edition: Edition, round: int) -> int:
    """Since the bond deck was last shuffled, this round's included."""
    return (round - 1) % (len(edition.bond_deck) // edition.fund_size) + 1


def reshuffles(edition: Edition, round: int) -> bool:
    return round > 1 and funds_dealt(edition, round) == 1


def _check_draw(edition: Edition, cards: tuple[Card, ...], deck: tuple[Card, ...], count: int) -> None:
    if len(cards) != count:
        raise Refusal("eco.refuse.count", needed=count, count=len(cards))
    for card in cards:
        if cards.count(card) > deck.count(card):
            raise Refusal("eco.refuse.deck", card=edition.card_name(card), count=deck.count(card))


def _open_bidding(draft: EcoDraft) -> None:
    draft.set(phase="roll" if draft.state.has_virtual else "bid")


# Steps 4 to 6: bids, ranks and shame


def _bid(draft: EcoDraft, bid: Bid) -> None:
    money = draft.state.players[bid.seat].money
    if not 0 <= bid.amount <= money:
        raise Refusal("eco.refuse.bid", seat=bid.seat, amount=bid.amount, money=money)
    if bid.sealed:
        draft.note(facts.BidSealed(bid.seat))
    else:
        draft.note(facts.BidOpenly(bid.seat, bid.amount))
    draft.set(bids={**draft.state.bids, bid.seat: bid})


def _rank(draft: EcoDraft) -> None:
    state = draft.state
    # The sort is stable, so equal bids stay in tie order.
    ranks = tuple(sorted(state.tie_order, key=state.bid_of, reverse=True))
    draft.set(ranks=ranks, phase="place", last_auction=state)
    results = [facts.Ranked(seat, rank, state.bid_of(seat)) for rank, seat in enumerate(ranks, 1)]
    draft.note(facts.Revealed(tuple(results)))
    for result in results:
        if result.seat != VIRTUAL:
            draft.gain(result.seat, "money", -result.amount, facts.BidPaid())


def _shame(draft: EcoDraft) -> None:
    state = draft.state
    for rank, seat in enumerate(state.ranks):
        if seat != VIRTUAL and is_shamed(state.options, rank, len(state.ranks)):
            draft.gain(seat, "bad", state.edition.shame(state.players[seat].bad), facts.Shame())


def is_shamed(options: Options, rank: int, bidders: int) -> bool:
    """Ranks count from 0. With fewer than five, 4th is last anyway."""
    return rank == bidders - 1 or (rank == 3 and options.shame_fourth_too)


# Steps 7 and 8: each rank has its go


def _call_next_rank(draft: EcoDraft) -> None:
    state = draft.state
    if state.acted == len(state.ranks):
        _close_round(draft)
    elif state.acting == VIRTUAL:
        if state.acted < OFFER_SIZE:
            _virtual_discards(draft)
        draft.set(acted=state.acted + 1)
        _call_next_rank(draft)
    elif state.acted >= OFFER_SIZE and state.phase == "place":
        draft.set(phase="act")


def _virtual_discards(draft: EcoDraft) -> None:
    state = draft.state
    if state.options.track_cards:
        card = max(state.offer)
        draft.note(facts.VirtualDiscarded(card))
        draft.set(offer=without(state.offer, card), virtual_discard=card)
    else:
        draft.note(facts.VirtualDiscardedHigher() if state.acted == 0 else facts.VirtualDiscardedOther())


def _place(draft: EcoDraft, place: Place) -> None:
    state, seat, card, base = draft.state, place.seat, place.card, place.base
    if card not in (state.offer if state.options.track_cards else state.edition.values):
        raise Refusal("eco.refuse.offer", card=card)
    stack = _stack(state, seat, base)
    draft.note(facts.Placed(seat, card, base, income=0 if stack else -base))
    if state.options.track_cards:
        draft.set(offer=without(state.offer, card))
    if stack and stack[0] != card:
        draft.stack(seat, base, (), facts.Discarded(stack))
        stack = ()
    draft.stack(seat, base, (*stack, card), facts.Stacked(card))
    draft.gain(seat, "ep", base + card, facts.CardScored(card, base))


def _bond(draft: EcoDraft, bond: Bond) -> None:
    state, edition, seat = draft.state, draft.state.edition, bond.seat
    if bond.card not in (state.fund if state.options.track_cards else edition.bond_deck):
        raise Refusal("eco.refuse.fund", card=edition.card_name(bond.card))
    name, taker, money = edition.kinds[bond.card].name, state.taker(seat), state.players[seat].money
    if (price := effects.price(edition, bond.card, taker)) > money:
        raise Refusal("eco.refuse.price", seat=seat, card=name, price=price, money=money)
    draft.note(facts.TookBond(seat, bond.card, name))
    if state.options.track_cards:
        draft.set(fund=without(state.fund, bond.card))
    for figure, amount in effects.gains(edition, bond.card, taker).items():
        draft.gain(seat, figure, amount, facts.FromBond(bond.card, name))


def _promote(draft: EcoDraft, promote: Promote) -> None:
    state, seat, bases = draft.state, promote.seat, promote.bases
    if not bases or len(set(bases)) < len(bases):
        raise Refusal("eco.refuse.bases")
    for base in bases:
        if not _stack(state, seat, base):
            raise Refusal("eco.refuse.empty", seat=seat, base=base)
    cards = sum(len(_stack(state, seat, base)) for base in bases)
    needed = cards * state.edition.promotion_bid
    if state.bid_of(seat) < needed:
        raise Refusal("eco.refuse.promote", seat=seat, cards=cards, needed=needed, bid=state.bid_of(seat))
    draft.note(facts.Promoted(seat, bases))
    draft.gain(seat, "ep", cards, facts.Promotion())


def _stack(state: State, seat: int, base: int) -> tuple[int, ...]:
    if base not in state.edition.bases:
        raise Refusal("eco.refuse.base", base=base)
    return state.players[seat].bases[base]


# Step 9: income


def _close_round(draft: EcoDraft) -> None:
    state = draft.state
    for seat, player in enumerate(state.players):
        draft.gain(seat, "money", player.income, facts.Income())
    if state.round == state.rounds:
        finish(draft)
    else:
        draft.clear_round()
        draft.set(round=state.round + 1, start=(state.start + 1) % len(state.players))
        _open_round(draft)
