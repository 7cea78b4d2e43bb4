"""What tiles, event cards and settlements do to the markers and to the players."""

from typing import assert_never

from companion.games.kabu.rules import facts
from companion.games.kabu.rules.edition import (
    Converge,
    Edition,
    Event,
    Misorder,
    Move,
    Payoff,
    Stock,
    SuddenDeath,
    Swap,
    Tile,
)
from companion.games.kabu.rules.state import KabuDraft, Markers, Options, State


def resolve(draft: KabuDraft, card: Tile | Event) -> None:
    """Apply the effects in order. Only where the markers end up counts for bankruptcy."""
    edition = draft.state.edition
    for effect in card.effects:
        match effect:
            case Move(on) | Converge(on):
                for stock in edition.targets(on):
                    markers = draft.state.market[stock.id]
                    price, fair = courses(edition, stock, markers, effect)
                    why, fair_why = _why(card, price), _why(card, fair)
                    draft.mark(stock, moved(edition, stock, markers, effect), why, fair_why)
            case Swap():
                for stock in edition.stocks:
                    draft.mark(stock, swapped(draft.state.market[stock.id]), facts.ByCard(card.name))
            case SuddenDeath():
                for stock in edition.stocks:
                    if in_sudden_death_gap(edition, draft.state.options, stock, draft.state.market[stock.id]):
                        _bankrupt(draft, stock)
            case Payoff():
                for seat, player in enumerate(draft.state.players):
                    draft.pay(seat, min(0, edition.payoff_cap - player.cash), facts.ByPayoff())
            case Misorder():
                for stock in edition.stocks:
                    _misorder(draft, stock)
            case _:
                assert_never(effect)
    check_bankruptcies(draft)


def _why(card: Tile | Event, course: facts.Course | None) -> facts.ByCard:
    return facts.ByCourse(card.name, course) if course else facts.ByCard(card.name)


def moved(edition: Edition, stock: Stock, markers: Markers, effect: Move | Converge) -> Markers:
    price, fair = markers
    if isinstance(effect, Converge):
        return Markers(price + max(-effect.steps, min(effect.steps, fair - price)), fair)
    top = len(edition.sectors[stock.sector].ladder) - 1
    return Markers(
        price if effect.marker == "fair" else bounce(price + effect.steps, top),
        fair if effect.marker == "price" else bounce(fair + effect.steps, top),
    )


def courses(
    edition: Edition, stock: Stock, markers: Markers, effect: Move | Converge
) -> tuple[facts.Course | None, facts.Course | None]:
    """For each marker, what else than the effect's steps decides where `moved` leaves it."""
    if isinstance(effect, Converge):
        return "fair" if abs(markers.fair - markers.price) < effect.steps else "towards", None
    top = len(edition.sectors[stock.sector].ladder) - 1
    return _end_passed(markers.price + effect.steps, top), _end_passed(markers.fair + effect.steps, top)


def _end_passed(step: int, top: int) -> facts.Course | None:
    return "top" if step > top else "bottom" if step < 0 else None


def bounce(step: int, top: int) -> int:
    """Fold a step beyond either end back onto the ladder, as often as needed."""
    return top - abs(step % (2 * top) - top)


def swapped(markers: Markers) -> Markers:
    return Markers(price=markers.fair, fair=markers.price)


def in_sudden_death_gap(edition: Edition, options: Options, stock: Stock, markers: Markers) -> bool:
    spared = stock.sector == "stable" and options.spare_stable
    return markers.fair - markers.price >= edition.sudden_death_gap and not spared


def _misorder(draft: KabuDraft, stock: Stock) -> None:
    held = [player.holding(stock).shares for player in draft.state.players]
    if max(held) < draft.state.edition.misorder_shares:
        return
    others = len(held) - 1
    each = max(held) // others
    givers = [seat for seat, shares in enumerate(held) if shares == max(held)]
    for seat in range(len(held)):
        received = each * sum(giver != seat for giver in givers)
        given = each * others if seat in givers else 0
        draft.add_shares(seat, stock, received - given, facts.ByMisorder())


def check_bankruptcies(draft: KabuDraft) -> None:
    edition = draft.state.edition
    for stock in edition.stocks:
        if draft.state.market[stock.id].price < edition.sectors[stock.sector].black:
            _bankrupt(draft, stock)


def _bankrupt(draft: KabuDraft, stock: Stock) -> None:
    draft.note(facts.Bankrupt(stock.id, stock.name))
    for seat, player in enumerate(draft.state.players):
        draft.add_shares(seat, stock, -player.holding(stock).shares, facts.ByBankruptcy())
    draft.mark(stock, Markers(stock.price, stock.fair), facts.Relisted())


def suspended(state: State, stock: Stock) -> bool:
    return (
        stock.sector != "volatile"
        and state.market[stock.id].fair < state.edition.sectors[stock.sector].orange
    )


def dividend(state: State, stock: Stock) -> int:
    """What a share would earn at a settlement now."""
    return 0 if stock.sector == "volatile" or suspended(state, stock) else stock.dividend


def settle(draft: KabuDraft) -> None:
    state = draft.state
    draft.note(facts.InterimSettlement() if state.square else facts.AnnualSettlement())
    for stock in state.edition.stocks:
        for seat, player in enumerate(state.players):
            if shares := player.holding(stock).shares:
                draft.pay(seat, shares * dividend(state, stock), facts.Dividend(stock.name, shares))
    for stock in state.edition.stocks:
        if suspended(state, stock):
            draft.note(facts.NoDividend(stock.name))
