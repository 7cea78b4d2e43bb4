"""How this folder was made: `python write.py FOLDER`, with release a938522 on the path.

Never run it again. The files are worth keeping only as that release wrote them.
"""

import os
import signal
import subprocess
import sys
from itertools import count
from pathlib import Path
from random import Random

import msgspec
from companion.dice.camera import store
from companion.records import editions
from companion.records.record import new_setup
from companion.table.events import Style

from companion.games.eco import actions as eco
from companion.games.kabu import actions as kabu
from companion.phone import orders, protocol
from companion.table import backups, commands
from tests.camera.helpers import marks, taught_photos
from tests.camera.render import SIZE
from tests.helpers import answer, open_table, play_on, start
from tests.kiosk.driver import drive

OUT = Path(sys.argv[1])
DATA = OUT / "data"
NAMES = ("Aki", "べん", "Chie", "Dai", "Emi")
IDS = count(1)


def companion(*args):
    return subprocess.check_output([sys.executable, "-m", "companion", *map(str, args)])


def export(name):
    (OUT / "records").mkdir(exist_ok=True)
    (OUT / "records" / f"{name}.json").write_bytes(companion("export", "--data", DATA))


def own_edition(game, *changes):
    text = companion("edition", "new", game).decode()
    for old, new in changes:
        text = text.replace(old, new)
    (DATA / "editions").mkdir(exist_ok=True)
    (path := DATA / "editions" / f"{game}.toml").write_text(text)
    return editions.read(path)[1]


def token(seat):
    return f"token-of-phone-number-{seat}"


def from_phone(table, action):
    order = protocol.Act(
        id=f"order-{next(IDS)}",
        prompt=table.snapshot.play.prompt_id,
        action=msgspec.Raw(msgspec.json.encode(action)),
    )
    table.do(orders.command_for(order, token(action.seat), table.snapshot))


def first_seat_trades(play):
    prompt = play.head.prompt
    return (prompt.kind, prompt.seats) == ("trade", (0,)) and len(play.record.actions) > 12


def teach():
    photos = [store.Photo(face, photo.tobytes()) for face, photo in taught_photos()[::3]]
    learnt = taught_photos()[1]
    kept = store.Store(DATA / "camera")
    kept.set_marks(marks())
    kept.set_die("d12", store.Die(33 / SIZE[0], tuple(photos)).knowing(learnt[1], learnt[0]))


def save_settings(table):
    with drive(table, DATA, "ja") as ui:
        for key, value in {
            "lang": "en",
            "serial": "none",
            "screen.brightness": 70,
            "screen.dim_minutes": 30,
            "phones.hotspot": "off",
            "gpio": {"off": ["buzzer"]},
            "pixels.die": "none",
            "camera.source": "none",
        }.items():
            ui.kiosk.save_setting(key, value)
            ui.settle()


def recovered():
    """A spoiled journal, restored from its backup, and nobody has played since."""
    folder = OUT / "recovered"
    with open_table(folder) as table:
        start(table, "eco", 3, names=NAMES, cards="app")
    (folder / backups.FILE).write_bytes(b"spoiled" * 20)
    with open_table(folder):
        pass


def earlier_games(table):
    rng = Random(1)
    own_kabu = own_edition("kabu", ("Starter edition", "House"), ("Minato Power", "Harbour Power"))

    start(table, "eco", 3, names=NAMES, cards="real")
    play_on(table, rng)
    export("eco-finished")

    start(table, "kabu", 4, names=NAMES, cards="app")
    play_on(table, rng)
    export("kabu-finished")

    setup = new_setup("kabu", NAMES[:4], None, own_kabu)
    table.do(commands.Start(setup, Style(cards="app", hidden=True)))
    table.do(commands.Claim(0, token(0), source="phone"))
    play_on(table, rng, first_seat_trades)
    table.do(commands.Seat(3, "hard"))
    answer(table, kabu.Correct("cash", 77_000, seat=0))
    from_phone(table, kabu.Trade(0, "rail", 1))
    table.do(commands.Undo())
    table.do(commands.Redo())
    from_phone(table, kabu.Trade(0, "power", 1))
    table.do(commands.Undo())
    export("kabu-unfinished")


def auction(table):
    own_eco = own_edition("eco", ("Draft 11", "House"), ("starting_money = 10", "starting_money = 12"))
    table.do(commands.Start(new_setup("eco", NAMES, None, own_eco), Style(cards="app", bids="secret")))
    table.do(commands.Claim(1, token(1), source="phone"))
    table.do(commands.Rename(2, "千恵"))
    table.do(commands.Seat(4, "easy"))
    answer(table, eco.Correct("money", 20, seat=3))
    from_phone(table, eco.Bid(0, 3))
    answer(table, eco.Bid(1, 5))
    answer(table, eco.Bid(2, 7))
    table.do(commands.Answer(table.snapshot.play.prompt_id, (eco.Bid(4, 2),), source=commands.COMPUTER))
    export("eco-unfinished")


recovered()
with open_table(DATA) as table:
    table._backups._stop.set()  # one backup is enough, and closing makes it
    teach()
    save_settings(table)
    earlier_games(table)
with open_table(DATA) as table:
    auction(table)
    os.kill(os.getpid(), signal.SIGKILL)
