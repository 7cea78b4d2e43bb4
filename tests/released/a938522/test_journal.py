"""What this release left in its journals, besides the games' results.

`data/` was killed during an auction, which is only in the -wal file. Seat 0 sealed 3 on its phone. Seat 1
has a phone, but sealed 5 at the kiosk. Seat 2 has none, and sealed 7 at the kiosk. Seat 3 has not bid, and
seat 4 is a computer that sealed 2.
"""

import shutil
from pathlib import Path

import aiohttp

from companion.core import TableOptions
from companion.games.eco.rules.actions import Bid
from companion.games.kabu.rules.actions import Trade
from companion.storage.database import FILE
from companion.table.commands import Redo, Reopen
from tests.helpers import answer, open_table
from tests.phone.helpers import Client, in_thread, served

HERE = Path(__file__).parent
TOKENS = {0: "token-of-phone-number-0", 1: "token-of-phone-number-1"}


def test_the_auction_goes_on_to_its_reveal(copy_of):
    with open_table(copy_of(HERE / "data")) as table:
        seating, play = table.snapshot.seating, table.snapshot.play
        assert (seating.key, seating.phones) == ("bV5HPBJ0Srjla4_tCd0yVw", TOKENS)
        assert (play.prompt_id, play.head.prompt.seats, play.computers) == ("4.4", (3,), {4: "easy"})
        assert play.table_options == TableOptions(cards="app", bids="secret")
        assert [player.money for player in play.head.state.players] == [12, 13, 14, 20, 16]
        assert answer(table, Bid(3, 4)).head.state.ranks == (2, 1, 3, 0, 4)


@in_thread
async def test_each_seated_phone_comes_back_to_its_seat_and_its_bid(copy_of):
    seen = []
    with open_table(copy_of(HERE / "data")) as table, served(table) as site:
        async with aiohttp.ClientSession() as session:
            for token in (*TOKENS.values(), "token-of-a-new-phone-here"):
                async with session.ws_connect(site.socket_url) as socket:
                    await socket.send_json({"type": "hello", "token": token})
                    state = await Client(socket).until("state")
                    seen.append((state["seat"], state["own"] and state["own"]["bid"]))
    assert seen == [(0, 3), (1, 5), (None, None)]


def test_an_undone_trade_can_still_be_redone(copy_of):
    with open_table(copy_of(HERE / "data")) as table:
        play = table.do(Reopen(3)).play
        assert (play.computers, play.table_options) == ({3: "hard"}, TableOptions(cards="app", hidden=True))
        assert play.head.actions == (Trade(0, "rail", 1),)
        assert table.do(Redo()).play.head.actions == (Trade(0, "power", 1),)


def test_its_backup_replaces_a_spoiled_journal(copy_of):
    data = copy_of(HERE / "data")
    (data / f"{FILE}-wal").unlink()
    (data / FILE).write_bytes(b"spoiled" * 1000)
    with open_table(data) as table:
        assert table.snapshot.notice.key == "storage.restored"
        assert [stored.id for stored in table.snapshot.stored] == [3, 2, 1]
        assert len(table.snapshot.play.record.actions) == 19


def test_its_marker_shows_that_the_last_moves_were_lost(copy_of):
    data = copy_of(HERE / "data")
    (data / f"{FILE}-wal").unlink()
    with open_table(data) as table:
        assert (table.snapshot.notice.key, table.snapshot.play.id) == ("storage.restored", 3)


def test_a_recovery_that_it_made_is_still_announced(copy_of):
    with open_table(copy_of(HERE / "recovered")) as table:
        notice = table.snapshot.notice
        assert (notice.key, notice.values) == ("storage.restored", {"aside": "damaged/1"})
        assert table.snapshot.play.setup.players == ("Aki", "べん", "Chie")


def test_a_lone_database_file_opens_as_it_was_left(tmp_path):
    shutil.copy(HERE / "format-1.sqlite", tmp_path / FILE)
    with open_table(tmp_path) as table:
        now, play = table.snapshot, table.snapshot.play
        assert (now.notice, now.seating.phones) == (None, {0: "token-of-phone-number-0"})
        assert [(stored.game, stored.winners) for stored in now.stored] == [("kabu", ()), ("eco", (0,))]
        assert (play.setup.players, play.prompt_id) == (("Aki", "べん", "Chie", "Dai"), "2.6")
        assert (play.computers, list(play.auto_passing)) == ({3: "hard"}, [2])
        assert play.table_options == TableOptions(cards="app", hidden=True)
        assert [player.cash for player in play.head.state.players] == [53_000, 50_000, 60_000, 60_000]
        assert table.do(Redo()).play.head.actions == (Trade(0, "rail", 1),)
        eco = table.do(Reopen(1)).play
        assert (eco.over, eco.game.standing(eco.head.state)) == (True, [38, 23, 14])
