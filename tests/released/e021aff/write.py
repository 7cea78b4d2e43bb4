"""How this folder was made: `python write.py FOLDER`, with release e021aff on the path.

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
import tomlkit
from companion.table.events import Players

from companion import settings
from companion.camera import store
from companion.core import End, Roll, TableOptions
from companion.games.eco.rules import actions as eco
from companion.games.kabu.rules import actions as kabu
from companion.phone import orders, protocol
from companion.playtest.inbox import Inbox
from companion.storage import editions
from companion.storage.record import new_setup
from companion.table import archive, backup_timer, commands, transaction
from tests.camera.helpers import marks, taught_photos
from tests.camera.render import SIZE
from tests.helpers import ROOT, answer, open_table, play_on, start

OUT = Path(sys.argv[1])
DATA = OUT / "data"
NAMES = ("Aki", "べん", "Chie", "Dai", "Emi")
GAMES = {
    "eco-finished": 1,
    "kabu-finished": 2,
    "eco-ended-early": 4,
    "kabu-unfinished": 5,
    "eco-unfinished": 7,
}
IDS = count(1)
RNG = Random(1)
SETTINGS = """# 居間のテーブル
format = 1
lang = "en"
serial = "none"

[screen]
brightness　＝　７０ # 夜は暗めに
calm = true

[sound]
volume = 35
"""


def companion(*args):
    return subprocess.check_output([sys.executable, "-m", "companion", *map(str, args)])


def windows(text, encoding):
    return text.replace("\n", "\r\n").encode(encoding)


def edited(game, lang, *changes):
    text = companion("edition", "new", game, "--lang", lang).decode()
    for old, new in changes:
        text = text.replace(old, new)
    return text


def write_files():
    """One edition is sent from a browser, and the release keeps it in Shift_JIS as it came."""
    (DATA / "editions").mkdir(parents=True)
    own_eco = edited("eco", "en", ("Draft 11", "House"), ("starting_money = 10", "starting_money = 12"))
    (DATA / "editions/eco.toml").write_bytes(windows(own_eco, "utf-16"))
    own_kabu = edited("kabu", "ja", ("スターター版", "髙橋家の表ソ①"), ("Starter edition", "House"))
    inbox = Inbox(DATA, has_kiosk=True)
    inbox.accept(inbox.send("a browser", "kabu.toml", windows(own_kabu, "cp932")))
    (DATA / "draft12.toml").write_bytes(windows(edited("eco", "ja", ("草案11", "草案12")), "cp932"))
    (DATA / "settings.toml").write_bytes(windows(SETTINGS, "cp932"))
    assert settings.load(DATA / "settings.toml").screen.brightness == 70
    boot = (ROOT / "packaging/boot.toml").read_text().replace("# rotation", "rotation")
    (OUT / "boot").mkdir()
    (OUT / "boot/table-companion.toml").write_bytes(windows(boot, "cp932"))


def teach():
    photos = tuple(store.Photo(face, photo.tobytes()) for face, photo in taught_photos()[::3])
    face, learnt = taught_photos()[1]
    kept = store.Store(DATA / "camera")
    kept.set_marks(marks())
    kept.set_die("d12", store.TaughtDie(33 / SIZE[0], photos).with_photo(learnt, face))


def token(seat):
    return f"token-of-phone-number-{seat}"


def send(table, seat, kind, **fields):
    table.do(orders.command_for(kind(id=f"order-{next(IDS)}", **fields), token(seat), table.snapshot))


def from_phone(table, action):
    raw = msgspec.Raw(msgspec.json.encode(action))
    send(table, action.seat, protocol.Act, prompt=table.snapshot.play.prompt_id, action=raw)


def amend(table, edit):
    table.do(commands.Amend(table.snapshot.play.revision, edit))


def finished_games(table):
    start(table, "eco", 3, names=NAMES, cards="real")
    amend(table, Players((0, 1, 2, "Dai"), 0))
    play_on(table, RNG, lambda play: len(play.record.actions) > 30)
    table.do(commands.Undo())
    table.do(commands.Rename(2, "Zoe", takeover=True))
    play_on(table, RNG)
    table.do(commands.LeaveReview(1, 5, "接戦だった", seat=1))

    start(table, "kabu", 4, names=NAMES, cards="app", hidden=True)
    table.do(commands.Claim(0, token(0), source="phone"))
    play_on(table, RNG)
    send(table, 0, protocol.Review, of=2, rating=3, note='Too "swingy", but fun')

    start(table, "eco", 3, names=NAMES, cards="app")
    start(table, "eco", 3, names=NAMES, cards="app")
    table.do(commands.Delete(3))
    play_on(table, RNG, lambda play: len(play.record.actions) > 20)
    answer(table, End())


def amended_game(table):
    setup = new_setup("kabu", NAMES[:4], None, editions.read(DATA / "editions/kabu.toml")[1])
    table.do(commands.Start(setup, TableOptions(cards="app", hidden=True)))
    answer(table, Roll(12))
    from_phone(table, kabu.Trade(0, "rail", 1))
    from_phone(table, kabu.Trade(0, "foods", 2))
    from_phone(table, kabu.Done(0))
    answer(table, kabu.Trade(1, "power", 3))
    table.do(commands.Rename(1, "Mio", takeover=True))
    amend(table, commands.Strike(1))
    amend(table, commands.Replace(1, kabu.Trade(0, "foods", 4)))
    amend(table, commands.Replace(1, kabu.Trade(0, "foods", 5)))
    table.do(commands.Undo())
    table.do(commands.Seat(3, "hard"))
    table.do(commands.AutoPass(table.snapshot.play.prompt_id, 2, True))
    answer(table, kabu.Correct("cash", 77_000, seat=0))
    answer(table, kabu.Trade(1, "bio", 1))
    table.do(commands.Undo())
    start(table, "eco", 3, names=NAMES, cards="app")


def auction(table):
    setup = new_setup("eco", NAMES, None, editions.read(DATA / "editions/eco.toml")[1])
    table.do(commands.Start(setup, TableOptions(cards="app", bids="secret")))
    table.do(commands.Delete(6))
    table.do(commands.LeaveReview(1, 2, "Only in the log", seat=0))
    table.do(commands.Claim(1, token(1), source="phone"))
    table.do(commands.Seat(4, "easy"))
    from_phone(table, eco.Bid(0, 9))
    from_phone(table, eco.Bid(0, 3))
    answer(table, eco.Bid(1, 5))
    answer(table, eco.Bid(2, 7))
    table.do(commands.Answer(table.snapshot.play.prompt_id, (eco.Bid(4, 2),), source=commands.COMPUTER))


def describe():
    """What the release itself reads from the folder."""
    (OUT / "records").mkdir()
    (OUT / "exports").mkdir()
    games = {}
    for name, id in GAMES.items():
        (OUT / f"records/{name}.json").write_bytes(companion("export", "--data", DATA, "--game", id))
        play = archive.read_game(DATA, id)
        games[name] = {
            "id": id,
            "players": list(play.setup.players),
            "edition": play.setup.edition.name.en,
            "actions": len(play.record.actions),
            "standing": list(play.game.standing(play.head.state)),
            "winners": list(play.game.winners(play.head.state)),
        }
    (OUT / "expected.toml").write_text(tomlkit.dumps({"current": "eco-unfinished", "games": games}))
    (OUT / "exports/games.json").write_bytes(companion("games", "--data", DATA, "--json"))


if __name__ == "__main__":
    backup_timer.QUIET_SECONDS = 3600  # each closing makes a backup, and nothing else does
    seconds = count(step=7)
    transaction.tick = lambda: next(seconds)  # so that the games take time
    write_files()
    teach()
    for session in (finished_games, amended_game):
        with open_table(DATA) as table:
            session(table)
    with open_table(DATA) as table:
        auction(table)
        describe()
        os.kill(os.getpid(), signal.SIGKILL)
