"""A hint is what a strong player would do in a person's seat, knowing only what that person knows."""

from random import Random

from companion.autoplay import bots
from companion.autoplay.bots import Reason
from companion.autoplay.observation import Observation
from companion.core import Action, Message, Refusal
from companion.play.events import Hinted
from companion.play.play import Play
from companion.table.coach.thinker import has_coach, think
from companion.table.commands import AskHint
from companion.table.seats import claims
from companion.table.transaction import Transaction


def is_alone(play: Play) -> bool:
    return len(play.people) - len(play.computers) == 1


def allowed(play: Play) -> bool:
    """Among people, the table must agree to them. A hint must also know which cards are there."""
    options = play.setup.options
    wanted = play.table_options.hints or is_alone(play)
    return wanted and has_coach(play.game.name) and play.game.tracking_cards(options) == options


def seats(play: Play) -> list[int]:
    """Those who could have a hint now."""
    prompt = play.head.prompt
    deciding = prompt.seats if prompt.kind != "roll" and allowed(play) else ()
    return [seat for seat in deciding if seat not in play.computers]


def is_secret(play: Play) -> bool:
    """Whether a hint would tell the other people something that they must not know."""
    sealed = any(action.sealed for action in play.game.choices(play.head.state))
    return (sealed or play.hidden) and not is_alone(play)


def ask(tx: Transaction, command: AskHint) -> None:
    """Everyone is told, once for each prompt. A seat with a phone gets its hints only there."""
    play, seat = tx.play, command.seat
    claims.check_sender(tx, command, seat)
    if seat not in seats(play) or (seat in tx.seating.phones and not command.phone):
        raise Refusal("coach.no_hint")
    if not is_alone(play) and play.hinted.get(seat) != play.prompts:
        tx.add(Hinted(seat))
        tx.announce(Message("coach.asked", {"name": play.setup.players[seat]}))


def hint(play: Play, seat: int) -> tuple[Action, Reason]:
    """For a seat whose `AskHint` the Table has accepted. It waits for a worker process."""
    if seat not in seats(play):
        raise Refusal("coach.no_hint")
    return think(_hint, bots.observe(play.setup, play.head.state, seat, play.hidden))


def _hint(seen: Observation) -> tuple[Action, Reason]:
    action = bots.decide("hint", seen, Random())  # not seeded, or rivals could work out the bid
    return action, bots.explain("hint", seen, action)
