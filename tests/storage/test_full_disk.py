"""The real app, with the kernel refusing its writes through a limit on the size of its files."""

import resource
import subprocess
from contextlib import closing

import pytest

from companion.core import Refusal, Roll
from companion.storage.database import FILE
from companion.storage.journal import open_journal
from companion.table.stored.archive import read_game
from companion.table.table import Table
from tests.helpers import answer, open_table, start
from tests.phone.helpers import clients, in_thread
from tests.process import COMMAND, environment, run_flags, running
from tests.storage.kills import Site


@in_thread
async def test_a_full_disk_refuses_the_action_and_recovers(tmp_path):
    with running(tmp_path, "--headless", "--game", "kabu") as app:
        async with clients(Site(app), 0) as (phone,):
            usual = resource.prlimit(app.pid, resource.RLIMIT_FSIZE)
            size = (tmp_path / f"{FILE}-wal").stat().st_size
            for limit in (0, size + 100, size + 5000):  # no write, part of a page, part of a commit
                resource.prlimit(app.pid, resource.RLIMIT_FSIZE, (limit, usual[1]))
                assert "could not be saved" in await phone.order("roll", id="again")
            assert (phone.state["view"]["prompt"]["kind"], read_game(tmp_path).head.rolls) == ("roll", 0)
            resource.prlimit(app.pid, resource.RLIMIT_FSIZE, usual)
            assert await phone.order("roll", id="again") is None
        app.kill()
    assert read_game(tmp_path).head.rolls == 1


@pytest.mark.parametrize(
    ("fault", "advice", "cause"),
    [
        ("query_only = 1", "query_only = 0", "readonly"),
        ("max_page_count = 1", "max_page_count = 9999", "full"),
    ],
)
def test_sqlites_own_refusals_change_nothing(tmp_path, fault, advice, cause):
    with open_journal(tmp_path) as journal, closing(Table(journal)) as table:
        start(table, "kabu")
        before = table.snapshot
        journal._db.execute(f"PRAGMA {fault}")
        with pytest.raises(Refusal, match=cause):
            start(table, "kabu")
        assert table.snapshot is before
        journal._db.execute(f"PRAGMA {advice}")
        assert answer(table, Roll(12)).id == read_game(tmp_path).id == before.play.id


def test_a_full_disk_at_the_start_is_not_taken_for_damage(tmp_path):
    with open_table(tmp_path) as table:
        start(table, "kabu")
    before = (tmp_path / FILE).read_bytes()
    command = ["sh", "-c", 'ulimit -f 0; exec "$@"', "sh", *COMMAND, *run_flags(tmp_path, "--headless")]
    result = subprocess.run(command, capture_output=True, text=True, timeout=60, env=environment())
    assert (result.returncode, "Cannot write to the data folder" in result.stderr) == (1, True)
    assert ((tmp_path / FILE).read_bytes(), (tmp_path / "damaged").exists()) == (before, False)
