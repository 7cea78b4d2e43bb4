"""A changed bit is never taken for a move, and a recovery loses only what it says that it may have."""

import random
import shutil

import pytest

from companion.core import End, Refusal
from companion.games.eco.rules.actions import Bid
from companion.storage import backups, recovery
from companion.storage.database import FILE
from companion.storage.journal import open_journal
from companion.storage.read_only import read_journal
from companion.storage.recovery import LOG
from companion.table.commands import Claim, Delete, LeaveReview, Reopen
from companion.table.stored import backup_timer
from companion.table.stored.archive import list_games, read_game
from tests.helpers import answer, open_table, start
from tests.storage.helpers import overwrite, said, sql

TABLES = ("games", "events", "cuts", "seating", "people")
FIRST_BID, LAST_BID = """event LIKE '%"amount":7%'""", """event LIKE '%"amount":9%'"""


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Games 1 to 3 are in the backup. Since then, 1 was rated, 2 deleted, 3 played on and 4 begun."""
    folder = tmp_path_factory.mktemp("original")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(backup_timer, "QUIET_SECONDS", 3600)
        with open_table(folder) as table:
            start(table, "eco", cards="app")
            answer(table, Bid(0, 7))
            answer(table, End())
            table.do(LeaveReview(1, 2, "Slow", seat=1))
            start(table, "eco", cards="app")
            start(table, "eco", cards="app")
        with open_table(folder) as table:
            table.do(LeaveReview(1, 5, "Close!", seat=0))
            table.do(Delete(2))
            answer(table, Bid(0, 9))
            answer(table, End())
            start(table, "eco", cards="app")
            table.do(Claim(1, "phone"))
            answer(table, Bid(1, 4))
    backups.listed(folder)[0].unlink()
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "data")


def contents(folder):
    return [sql(folder, f"SELECT * FROM {name}") for name in TABLES]


def notes(snapshot):
    return {game.id: sorted(review.note for review in game.reviews.values()) for game in snapshot.stored}


@pytest.mark.parametrize(
    "damage",
    [
        f"""UPDATE events SET event = replace(event, '"amount":7', '"amount":6') WHERE {FIRST_BID}""",
        f"UPDATE events SET game = 3 WHERE {FIRST_BID}",
        f"UPDATE events SET seq = 0 WHERE {FIRST_BID}",
        f"UPDATE events SET time = time + 1 WHERE {FIRST_BID}",
        f"DELETE FROM events WHERE {FIRST_BID}",
        "UPDATE games SET seed = zeroblob(32) WHERE id = 3",
        """UPDATE games SET setup = replace(setup, '_money":10', '_money":11') WHERE id = 1""",
    ],
)
def test_damage_to_what_is_backed_up_loses_no_move_rating_or_deletion(folder, damage):
    before = contents(folder)
    sql(folder, damage)
    with open_table(folder) as table:
        assert said(table.snapshot) == "storage.carried_over"
        assert notes(table.snapshot) == {4: [], 3: [], 1: ["Close!", "Slow"]}
    assert contents(folder) == before


def test_a_damaged_move_since_the_backup_costs_only_the_rest_of_its_game(folder):
    current = read_game(folder).record
    sql(folder, f"""UPDATE events SET event = replace(event, '"amount":9', '"amount":8') WHERE {LAST_BID}""")
    with open_table(folder) as table:
        now = table.snapshot
        assert (said(now), now.play.record, now.seating.phones) == (
            "storage.moves_lost",
            current,
            {1: "phone"},
        )
        assert notes(now) == {4: [], 3: [], 1: ["Close!", "Slow"]}
        assert [bool(game.winners) for game in now.stored] == [False, False, True]
        assert [action.kind for action in table.do(Reopen(3)).play.record.actions] == ["fund", "offer"]


@pytest.mark.parametrize(
    ("damage", "kept", "phones"),
    [
        ("UPDATE games SET summary = replace(summary, 'Close', 'Clone')", ["Slow"], {1: "phone"}),
        ("UPDATE games SET summary = 7 WHERE id > 1", ["Close!", "Slow"], {1: "phone"}),
        ("""UPDATE seating SET seating = replace(seating, '"1"', '"3"')""", ["Close!", "Slow"], {}),
    ],
)
def test_a_damaged_summary_or_seating_is_not_believed_and_costs_no_move(folder, damage, kept, phones):
    events = sql(folder, "SELECT * FROM events")
    sql(folder, damage)
    with open_table(folder) as table:
        now = table.snapshot
        assert (said(now), notes(now), now.seating.phones) == (
            "storage.edits_lost",
            {4: [], 3: [], 1: kept},
            phones,
        )
        assert [bool(game.winners) for game in now.stored] == [False, True, True]
    assert sql(folder, "SELECT * FROM events") == events


def test_a_log_that_held_only_a_rating_is_missed(folder, tmp_path):
    with open_table(folder) as table:
        table.do(LeaveReview(3, 1, "Lost", seat=0))
        cut = shutil.copytree(folder, tmp_path / "cut")
    (cut / LOG).unlink()
    with open_table(cut) as table:
        assert said(table.snapshot) == "storage.edits_lost"
        assert notes(table.snapshot) == {4: [], 3: [], 1: ["Close!", "Slow"]}


def test_damage_that_a_start_does_not_read_is_neither_played_nor_backed_up(folder, monkeypatch):
    monkeypatch.setattr(recovery, "CHECKED_BYTES", 0)
    sound, record = backups.listed(folder), read_game(folder, 1).record
    sql(folder, f"""UPDATE events SET event = replace(event, '"amount":7', '"amount":6') WHERE {FIRST_BID}""")
    with pytest.raises(Refusal, match="checksum"):
        read_game(folder, 1)
    assert len(list_games(folder)[0]) == 3
    with open_table(folder) as table, pytest.raises(Refusal, match=r"table\.damaged"):
        table.do(Reopen(1))
    assert backups.listed(folder) == sound
    with open_table(folder) as table:
        assert (said(table.snapshot), table.do(Reopen(1)).play.record) == ("storage.carried_over", record)


def test_a_backup_with_a_changed_bit_is_not_restored(folder):
    backups.back_up(folder)
    latest = backups.listed(folder)[0]
    latest.write_bytes(latest.read_bytes().replace(b'"amount":7', b'"amount":6'))
    (folder / FILE).write_bytes(b"spoiled")
    with open_table(folder) as table:
        assert said(table.snapshot) == "storage.restored"
    assert Bid(0, 7) in read_game(folder, 1).record.actions


@pytest.mark.parametrize("flips", [25, pytest.param(2000, marks=pytest.mark.slow)])
def test_any_changed_bit_is_harmless_or_told(original, tmp_path, flips):
    data, rng = (original / FILE).read_bytes(), random.Random(1)
    with read_journal(original) as journal:
        summaries, seating = journal.summaries(), journal.seating()
        setups = [(journal.seed(game), journal.setup(game)) for game, _ in summaries]
        stored = {event for game, _ in summaries for event in journal.events(game)}
    # The format's number is left out: a higher one must be taken for a newer version's.
    used = [at for at in range(len(data)) if any(data[at : at + 4]) and not 60 <= at < 64]
    for at in rng.sample(used, flips):
        folder = shutil.copytree(original, tmp_path / "data")
        overwrite(folder / FILE, at, bytes([data[at] ^ 1 << rng.randrange(8)]))
        with open_journal(folder) as journal:
            notice = journal.notice.key if journal.notice else None
            found = {event for game, _ in journal.summaries() for event in journal.events(game)}
            if notice in (None, "storage.carried_over"):
                assert (journal.summaries(), journal.seating()) == (summaries, seating), at
                assert [(journal.seed(game), journal.setup(game)) for game, _ in summaries] == setups, at
        if notice in (None, "storage.carried_over", "storage.edits_lost"):
            assert stored <= found, at
        assert {event for event in found if event.game != 2} <= stored, at  # the deleted game may be back
        shutil.rmtree(folder)
