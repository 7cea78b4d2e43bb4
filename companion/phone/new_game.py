"""The next game: who has joined it, the choices that a phone's form offers, and the command that it makes."""

import hashlib
from pathlib import Path

import msgspec
from msgspec.structs import asdict, replace

from companion.core import Game, Refusal
from companion.core.cast import cast_for
from companion.core.registry import GAMES, has_part, title
from companion.phone import messages, protocol
from companion.phone.people import named
from companion.storage.editions import EditionChoice, contents
from companion.storage.names import check_new_name, default_names
from companion.storage.record import new_setup
from companion.table.coach.practice import practice
from companion.table.coach.thinker import has_coach
from companion.table.commands import Start
from companion.table.snapshot import Snapshot
from companion.table.stored.offers import editions_on_offer, questions
from companion.table.timer import SECONDS
from companion.text import Language, Words, printable


def lobby(snapshot: Snapshot, token: str, lang: Language = "en") -> messages.Lobby:
    seating, play = snapshot.seating, snapshot.play
    joined = [
        messages.Joiner(printable(joiner.name), joiner.mark, seating.seat_of(phone), phone == token)
        for phone, joiner in seating.joined.items()
    ]
    idle = not play or play.over or not (play.hidden or play.begun)  # a hidden trade also begins a game
    may_start = seating.seat_of(token) is not None or (token in seating.joined and idle)
    known = snapshot.people.with_phone(token)
    inviting, reading = snapshot.inviting or not play, _reading(snapshot, token)
    games = GAMES if snapshot.headless and (may_start or idle) else ()
    practice = [
        messages.Choice(game, Words(lang).show(title(game)), "") for game in games if has_part(game, "bots")
    ]
    kiosk = not snapshot.headless
    return messages.Lobby(
        inviting, joined, may_start, kiosk, named(known) if known else None, reading, practice
    )


def practice_for(order: protocol.Practise, token: str, snapshot: Snapshot) -> Start:
    if snapshot.seating.seat_of(token) is not None or token in snapshot.seating.joined:
        return practice(snapshot, order.name, snapshot.name_of(token), token)
    check_new_name(order.player.strip())
    return practice(snapshot, order.name, order.player.strip(), token)


def _reading(snapshot: Snapshot, token: str) -> str:
    """Of the name that the phone's forms start from."""
    if joiner := snapshot.seating.joined.get(token):
        return (snapshot.reading(joiner.name) if joiner.reading is None else joiner.reading) or ""
    if snapshot.play and snapshot.seating.seat_of(token) is not None:
        return snapshot.reading(snapshot.name_of(token)) or ""
    return known.reading if (known := snapshot.people.with_phone(token)) else ""


def form_for(snapshot: Snapshot, folder: Path, lang: Language) -> bytes:
    """It starts from the last game's choices. It reads the disk."""
    games = [_offer(snapshot, folder, game, Words(lang)) for game in GAMES.values()]
    last = snapshot.play.setup.game if snapshot.play else games[0].name
    return msgspec.json.encode(
        messages.Setup(games, last, _last_players(snapshot), [*map(named, snapshot.regulars)])
    )


def start_for(order: protocol.Start, snapshot: Snapshot, folder: Path) -> Start:
    """It reads the disk."""
    computers = {seat: each.computer for seat, each in enumerate(order.players) if each.computer}
    setup = new_setup(order.name, ["?"] * len(order.players), order.rules)  # first, to count them
    names = cast_for(tuple(player.name.strip() for player in order.players), computers)
    for seat, name in enumerate(names):
        if seat not in computers:
            check_new_name(name, names[:seat])
    setup, game = replace(setup, players=names), GAMES[setup.game]
    marks = tuple(player.mark for player in order.players)
    options = order.options or snapshot.last_table_options(game.name)
    options = replace(
        options,
        die=game.die(options.die).name,
        hidden=options.hidden and game.can_hide,
        guided=options.guided and has_part(game.name, "guide"),
        practice=False,
        first_mark=marks[0],
        chosen_marks=marks,
    )
    tracking = bool(computers) or options.cards == "app"
    rules = {rule: on for rule, on in order.rules.items() if game.rule_matters(rule, len(names), tracking)}
    setup = replace(setup, options=game.options(**rules))
    if order.edition:
        offered = editions_on_offer(folder, game.name, snapshot.last(game.name))
        found = next((each for each in offered if _edition_id(game, each) == order.edition), None)
        if not found:
            raise Refusal("sent.refuse.gone")
        setup = replace(setup, edition=found.edition)
    return Start(setup, options, computers=computers, random_start=order.random_start)


def _last_players(snapshot: Snapshot) -> list[messages.Player]:
    if not (play := snapshot.play):
        return []
    unnamed, phones = default_names(), snapshot.seating.phones
    return [
        messages.Player(
            printable(name),
            play.marks[seat],
            play.computers.get(seat),
            seat in phones,
            name in unnamed or seat in play.computers,
        )
        for seat, name in enumerate(play.setup.players)
    ]


def _offer(snapshot: Snapshot, folder: Path, game: Game, w: Words) -> messages.GameOffer:
    last = snapshot.last(game.name)
    found = editions_on_offer(folder, game.name, last)
    chosen = next((each for each in found if each.last and not each.fault), found[0])
    rules = asdict(game.options()) | (last.options if last else {})
    options = replace(snapshot.last_table_options(game.name), first_mark=0)
    if snapshot.phone_entry is not None:
        cards = "real" if snapshot.phone_entry else options.cards
        options = replace(options, phone_entry=snapshot.phone_entry, cards=cards)
    if snapshot.headless and not options.phone_entry:  # nobody could say which cards came up
        options = replace(options, cards="app")
    return messages.GameOffer(
        name=game.name,
        title=w.show(title(game.name)),
        seats=(game.seats[0], game.seats[-1]),
        computers=has_part(game.name, "bots"),
        editions=[_edition(game, each, w) for each in found],
        edition=_edition_id(game, chosen),
        rules=[_house_rule(game, rule, on, found, w) for rule, on in rules.items()],
        questions=_questions(snapshot, game, w),
        switches=_switches(snapshot, game, w),
        options=options,
    )


def _edition_id(game: Game, found: EditionChoice) -> str:
    """By contents, so that a file which changes while the form is open is not played unseen."""
    return hashlib.sha256(contents(game.name, found.edition)).hexdigest()[:16] if found.edition else ""


def _edition(game: Game, found: EditionChoice, w: Words) -> messages.Choice:
    if found.fault:
        return messages.Choice("", w.say(found.fault), "")
    source = "edition.last.source" if found.stored_only else "setup.built_in"
    detail = printable(found.path.name) if found.path else w(source)
    return messages.Choice(_edition_id(game, found), w.show(found.edition.name), detail)


def _house_rule(game: Game, rule: str, on: bool, found: list[EditionChoice], w: Words) -> messages.HouseRule:
    key = f"{game.name}.option.{rule}"
    details = {
        _edition_id(game, each): w(f"{key}_sub", edition=each.edition) for each in found if each.edition
    }
    cases = [(seats, tracking) for seats in game.seats for tracking in (False, True)]
    return messages.HouseRule(
        rule, w(key), details, on, [each for each in cases if game.rule_matters(rule, *each)]
    )


def _questions(snapshot: Snapshot, game: Game, w: Words) -> list[messages.Question]:
    asked = questions(game)
    if snapshot.headless:
        asked.pop("bids", None)  # it is about the kiosk
    if snapshot.phone_entry or (snapshot.headless and snapshot.phone_entry is False):
        asked.pop("cards", None)  # the command line has said
    times = [messages.Choice(value, w(f"timer.{value}"), "") for value in SECONDS]
    timer = messages.Question("timer", w("timer.question"), times)
    return [*(worded(field, answers, w) for field, answers in asked.items()), timer]


def worded(field: str, answers: dict[str, str], w: Words) -> messages.Question:
    """One of `questions`."""
    choices = [messages.Choice(value, w(key), w(f"{key}_sub")) for value, key in answers.items()]
    return messages.Question(field, w(f"style.{field}.question"), choices)


def _switches(snapshot: Snapshot, game: Game, w: Words) -> list[messages.Choice]:
    offered = {
        "guided": has_part(game.name, "guide") and "guide.switch",
        "phone_entry": snapshot.phone_entry is None and "phone.entry.switch",
        "hints": has_coach(game.name) and "coach.option",
        "hidden": game.can_hide and "option.hidden",
    }
    return [messages.Choice(field, w(key), w(f"{key}_sub")) for field, key in offered.items() if key]
