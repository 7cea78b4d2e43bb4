"""The ids of the commands that have been obeyed."""

from contextlib import suppress

from companion.core import Refusal
from companion.storage import rows
from companion.storage.journal import open_journal


def test_an_id_is_new_only_once_even_after_a_restart(tmp_path):
    for expected in ([True, True, False], [False, False, False]):
        with open_journal(tmp_path) as journal, journal.writing():
            assert [journal.add_command(id) for id in "aba"] == expected


def test_a_refused_command_can_be_sent_again(tmp_path):
    with open_journal(tmp_path) as journal:
        with suppress(Refusal), journal.writing():
            assert journal.add_command("a")
            raise Refusal("table.stale")
        with journal.writing():
            assert journal.add_command("a")


def test_only_the_latest_ids_are_kept(tmp_path, monkeypatch):
    monkeypatch.setattr(rows, "KEPT_COMMANDS", 3)
    with open_journal(tmp_path) as journal, journal.writing():
        assert [journal.add_command(id) for id in "abcdba"] == [True, True, True, True, False, True]
