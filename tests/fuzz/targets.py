"""Each target feeds one parser one bad input. It may raise a Refusal and nothing else."""

import json
import tomllib
from functools import cache
from random import Random

import msgspec

from companion import settings
from companion.core import Refusal
from companion.core.registry import GAMES
from companion.dice.pixels import messages
from companion.dice.serial.protocol import LineSplitter
from companion.phone import protocol
from companion.phone.orders import command_for
from companion.phone.state import state_for
from companion.storage import editions, record
from companion.table.commands import Claim
from companion.text import LANGUAGES, Words
from tests.fuzz.mutate import garbled, mutated
from tests.helpers import EXAMPLES, NAMES, answer, random_action, start


@cache
def _records():
    return [json.loads(path.read_text()) for path in sorted(EXAMPLES.glob("*-*.json"))]


def _spoilt(data, rng, encode=json.dumps):
    if rng.random() < 0.25:
        return garbled(encode(data).encode(), rng)
    return encode(mutated(data, rng)).encode()


def _toml(data):
    def value(item):
        if isinstance(item, dict):
            return "{" + ", ".join(f"{json.dumps(key)} = {value(each)}" for key, each in item.items()) + "}"
        if isinstance(item, list):
            return "[" + ", ".join(map(value, item)) + "]"
        return "1979-05-27" if item is None else json.dumps(item)  # TOML has dates and no null

    pairs = data.items() if isinstance(data, dict) else [("top", data)]
    return "".join(f"{json.dumps(key)} = {value(item)}\n" for key, item in pairs)


def _file(table, data):
    path = table.folder / "input"
    path.write_bytes(data)
    return path


def serial(rng, table):
    splitter, data = LineSplitter(), garbled(garbled(b"HELLO pad 1\r\nFACE 12\nROLL\n7\nundo\n", rng), rng)
    cut = rng.randrange(len(data) + 1)
    for line in (*splitter.feed(data[:cut]), *splitter.feed(data[cut:])):
        assert (line.verb == "face") == (line.face is not None) and len(line.name) <= 128


def pixels(rng, table):
    chunks = b"".join(bytes([size]) + rng.randbytes(size - 1) for size in rng.choices(range(1, 12), k=6))
    data = garbled(rng.choice([b"\2" + chunks, b"\2" + bytes(21), b"\3\1\5", b"\x22\x50\0"]), rng)
    throws = messages.Throws()
    throws.feed(b"\3\3\0")
    assert throws.feed(data) in (None, *range(1, 13))
    messages.read_identity(data)
    messages.read_battery(data)
    messages.read_advert(None, {0xFFFF: data}, {messages.INFORMATION: rng.randbytes(rng.choice((3, 8)))})


def phone(rng, table):
    play = table.snapshot.play
    if not play or play.over:
        play = start(table, rng.choice(list(GAMES)), cards="app")
    action = random_action(play.game, play.head.state, rng)
    if rng.random() < 0.2:
        answer(table, action)
        return
    seat = getattr(action, "seat", 0)
    table.do(Claim(seat, f"phone {seat}"))
    kind = rng.choice(["act"] * 6 + ["claim", "rename", "roll", "rest", "leave", "hello"])
    order = {"type": kind, "id": str(rng.random()), "prompt": play.prompt_id}
    act = {"action": msgspec.json.decode(msgspec.json.encode(action))}
    order |= act if kind == "act" else {"seat": seat, "name": "Aki", "resting": True, "token": "t" * 22}
    try:
        request = protocol.DECODER.decode(_spoilt(order, rng)[:4096])
    except (msgspec.DecodeError, UnicodeError, RecursionError):  # the link closes on these
        return
    if isinstance(request, protocol.Order):
        state_for(table.do(command_for(request, f"phone {seat}", table.snapshot)), f"phone {seat}", "ja")


def records(rng, table):
    setup, actions = record.read(_file(table, _spoilt(rng.choice(_records()), rng)))
    record.write(record.Record(setup, [action for action, _ in record.replay(setup, actions) if action]))


@cache
def _edition(game):
    return tomllib.loads(editions.source(game))


def edition(rng, table):
    """One that is accepted must also play."""
    name, found = editions.read(_file(table, _spoilt(_edition(rng.choice(list(GAMES))), rng, _toml)))
    game = GAMES[name]
    state = game.start(
        record.new_setup(name, NAMES[: game.seats[-1]], None, msgspec.to_builtins(found))
    ).state
    for _ in range(60):
        if game.prompt(state).kind != "over":
            state = game.apply(state, random_action(game, state, rng)).state
    game.view(state, False)


def settings_file(rng, table):
    good = json.loads(
        msgspec.json.encode(settings.Settings(screen=settings.Screen("800x480", font="a", inches=7)))
    )
    path = _file(table, _spoilt(good, rng, _toml))
    settings.load(path)


TARGETS = {target.__name__: target for target in (serial, pixels, phone, records, edition, settings_file)}


def refused(name, case, table):
    """Whether this numbered case is refused, in words that both languages can say."""
    try:
        TARGETS[name](Random(f"{name} {case}"), table)
    except Refusal as refusal:
        message = refusal.message
    except Exception as error:
        error.add_note(f"{name}, case {case}")
        raise
    else:
        return False
    assert all(0 < len(Words(lang, NAMES).say(message)) < 10_000 for lang in LANGUAGES)
    return True


# Built to be slow, and all but as large as a file may be.
EXTREMES = {
    "dotted key": b"a." * 10**6 + b"a = 1",
    "dotted table": b"[" + b'"a".' * 500_000 + b"a]",
    "accents": "\u0301".encode() * 500_000 + "\u0316".encode() * 500_000,
    "hexadecimal": b"format = 0x" + b"f" * 2 * 10**6,
    "nested": b"a = " + b"[" * 2 * 10**6,
    "nested record": b"[" * 2 * 10**6,
    "quotes": b'"' * 2 * 10**6,
}
READERS = (record.read, editions.read, settings.load)
