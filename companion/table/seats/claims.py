"""Taking, leaving and naming seats, and who may act for one."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from companion.autoplay.bots import Strength
from companion.core import MARKS, Action, Decision, Message, Refusal, Setup, check_seat, clockwise
from companion.core.cast import cast_for, face_of, in_japanese
from companion.core.registry import GAMES, has_part, title
from companion.play.events import COMPUTER, Players, Renamed, Seated
from companion.storage.names import check_new_name, default_names, is_nobody, is_taken
from companion.table.commands import Command
from companion.table.seats.presence import Presence
from companion.table.seats.seating import Reason, Seating
from companion.table.transaction import Transaction
from companion.text import Words


def check_sender(tx: Transaction, command: Command, seat: int) -> None:
    """The seat may have changed hands since the command was sent."""
    if command.phone and tx.seating.phones.get(seat) != command.phone:
        raise Refusal("seat.not_yours")
    if command.source == COMPUTER and not (seat in tx.play.computers and seat in tx.play.head.prompt.seats):
        raise Refusal("table.stale")


def check_actions(tx: Transaction, command: Command, actions: Sequence[Action]) -> None:
    for action in actions:
        if isinstance(action, Decision):
            check_sender(tx, command, action.seat)
            sealed = action.seat in tx.play.head.prompt.sealed
            if command.phone and sealed and not tx.now.is_sealer(action.seat, command.phone):
                raise Refusal("seat.not_sealer")


def has_phone(tx: Transaction, action: Action) -> bool:
    return isinstance(action, Decision) and action.seat in tx.seating.phones


def claim(tx: Transaction, seat: int, token: str, presence: Presence) -> None:
    check_seat(seat, len(tx.play.setup.players))
    seating = tx.seating
    # At a new address a browser has a new token, so a stranded phone comes back as if to a free seat.
    held = seat in seating.phones and seating.phones[seat] not in presence.stranded - presence.connected
    if seating.phones.get(seat) == token:
        tx.seating = seating.withdrawn(token)
    elif held or seating.last_seat(token) not in (None, seat) or tx.play.has_secret(seat):
        tx.seating = seating.asked(seat, token)
        review_requests(tx, presence)
    else:
        _seat_phone(tx, seat, token)


def admit(tx: Transaction, seat: int, token: str, allow: bool, judge: str | None, presence: Presence) -> None:
    """`judge` is the phone that answers, or None for the kiosk."""
    _note_attended(tx, presence)
    if judge and not tx.now.may_admit(judge, token):
        raise Refusal("seat.not_judge")
    if tx.seating.asking.get(seat) != token:
        return
    if allow:
        _seat_phone(tx, seat, token)
    else:
        tx.seating = tx.seating.withdrawn(token).told(token, "refused")


def leave(tx: Transaction, token: str, presence: Presence) -> None:
    tx.seating = tx.seating.withdrawn(token)
    if (seat := tx.seating.seat_of(token)) is not None:
        _vacate(tx, seat)
        _announce(tx, "seat.left", seat)
        review_requests(tx, presence)


def free(tx: Transaction, seat: int) -> None:
    if seat in tx.seating.phones:
        _vacate(tx, seat, "freed")
        _announce(tx, "seat.freed", seat)


def hand_over(tx: Transaction, seat: int, strength: Strength | None) -> None:
    before = tx.play
    seat_computer(tx, seat, strength)
    if (seat in before.computers) != bool(strength):
        person = (before if strength else tx.play).setup.players[seat]
        tx.announce(Message("seat.to_computer" if strength else "seat.from_computer", {"name": person}))


def seat_computer(tx: Transaction, seat: int, strength: Strength | None) -> None:
    check_seat(seat, len(tx.play.setup.players))
    if strength:
        check_computer(tx.play.setup)
    players = tx.play.setup.players
    name = cast_for(players, [seat])[seat] if strength else _person_for(tx, seat)
    tx.add(Seated(seat, strength, None if name == players[seat] else name))
    if strength and (token := tx.seating.phones.get(seat)):
        tx.seating = tx.seating.vacated(seat).told(token, "computer")


def _person_for(tx: Transaction, seat: int) -> str:
    """The name for a seat that a computer leaves: its last person's, or else "Player 2"."""
    play, others = tx.play, _others(tx, seat)
    w = Words("ja" if in_japanese(play.setup.players) else "en")
    unnamed = [w("game.player", number=each + 1) for each in clockwise(seat, MARKS)]
    names = [play.setup.players[seat], play.stood_down.get(play.people[seat]), *unnamed]
    if seat not in play.computers:
        return play.setup.players[seat]
    return next(name for name in names if name and not face_of(name) and not is_taken(name, others))


def check_computer(setup: Setup) -> None:
    if not has_part(setup.game, "bots"):
        raise Refusal("game.lacks.bots", game=title(setup.game))
    if GAMES[setup.game].tracking_cards(setup.options) != setup.options:
        raise Refusal("table.computer_needs_cards")


def rename(tx: Transaction, seat: int, name: str, phone: str | None, takeover: bool) -> None:
    play = tx.play
    check_seat(seat, len(play.setup.players))
    if name == (old := play.setup.players[seat]):
        return
    if seat in play.computers:
        raise Refusal("coach.keeps_name")
    check_new_name(name, _others(tx, seat))
    if phone:  # a phone that is new to a seat, and at once gives it another name, is another person's
        newcomer = seat not in tx.seating.old_names and not play.has_played(seat, phone)
        takeover = newcomer and old not in default_names() and not is_taken(name, [old])
    takeover = takeover and play.has_decided(seat)
    tx.seating = tx.seating.remembering(seat, old if phone else None)
    tx.add(Renamed(seat, name, takeover))
    tx.announce(Message("seat.handed_over" if takeover else "seat.renamed", {"old": old, "name": name}))


def check_newcomers(tx: Transaction, players: Players) -> None:
    taken = [name for seat, name in enumerate(tx.play.setup.players) if seat in players.seats]
    for name in players.seats:
        if isinstance(name, str):
            check_new_name(name, taken)
            taken.append(name)


def carry_over(tx: Transaction, old_seats: Sequence[int | None]) -> None:
    """Phones follow their players into the game now on the table, given each player's seat in the last."""
    before, play = tx.seating, tx.play
    phones, asking = dict[int, str](), dict[int, str]()
    for seat, old in enumerate(old_seats):
        if old in before.phones and seat not in play.computers:
            token = before.phones[old]
            # Any phone can give itself a name, so a name alone opens no secret.
            trusted = not play.has_secret(seat) or play.last_device(seat) == token
            (phones if trusted else asking)[seat] = token
    unseated = {*before.phones.values(), *before.asking.values()} - {*phones.values(), *asking.values()}
    reasons: dict[str, Reason] = dict.fromkeys(sorted(unseated), "new_game")
    tx.seating = Seating(before.key, phones, asking, reasons=reasons, joined=before.joined)


def _seat_phone(tx: Transaction, seat: int, token: str) -> None:
    last = tx.seating.last_seat(token)
    if (held := tx.seating.seat_of(token)) is not None:
        _vacate(tx, held)
    if taken := seat in tx.seating.phones:
        _vacate(tx, seat, "replaced")
    if seat in tx.play.computers:
        seat_computer(tx, seat, None)
    tx.seating = tx.seating.seated(seat, token)
    if last in (None, seat):
        _announce(tx, "seat.taken_over" if taken else "seat.taken", seat)
    else:
        players = tx.play.setup.players
        tx.announce(Message("seat.moved", {"old": players[last], "name": players[seat]}))
    if is_nobody(tx.play.setup.players[seat]) and (person := tx.people.with_phone(token)):
        with suppress(Refusal):  # they may be in another seat already
            rename(tx, seat, person.name, token, takeover=False)


def _vacate(tx: Transaction, seat: int, reason: Reason | None = None) -> None:
    """A phone that leaves by itself without playing was in the wrong seat, so its name goes too."""
    token, name = tx.seating.phones[seat], tx.seating.old_names.get(seat)
    if name and not reason and not tx.play.has_played(seat, token) and not is_taken(name, _others(tx, seat)):
        tx.add(Renamed(seat, name))
    tx.seating = tx.seating.vacated(seat)
    if reason:
        tx.seating = tx.seating.told(token, reason)


def review_requests(tx: Transaction, presence: Presence) -> None:
    """With no kiosk and no phone to ask, a request would wait for ever. But silence opens no secret."""
    for asker in filter(presence.has_gone, tx.seating.asking.values()):
        tx.seating = tx.seating.withdrawn(asker)
    _note_attended(tx, presence)
    for seat, asker in tx.seating.asking.items() if tx.now.headless else ():
        others = (token for held, token in tx.seating.phones.items() if held != seat and token != asker)
        answerable = seat in tx.now.attended or any(map(presence.seen_lately, others))
        if not answerable and (not tx.play.has_secret(seat) or tx.play.last_device(seat) == asker):
            _seat_phone(tx, seat, asker)


def _note_attended(tx: Transaction, presence: Presence) -> None:
    phones = tx.seating.phones
    attended = frozenset(seat for seat in tx.seating.asking if phones.get(seat) in presence.connected)
    if attended != tx.now.attended:
        tx.now = replace(tx.now, attended=attended)


def _others(tx: Transaction, seat: int) -> list[str]:
    return [name for other, name in enumerate(tx.play.setup.players) if other != seat]


def _announce(tx: Transaction, key: str, seat: int) -> None:
    tx.announce(Message(key, {"name": tx.play.setup.players[seat]}))
