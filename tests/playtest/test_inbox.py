"""What becomes of an edition that is sent to the table."""

import pytest

from companion.core import Refusal
from companion.playtest.inbox import MOST_ANSWERED, MOST_WAITING, Inbox
from companion.storage import editions
from companion.text import Words
from tests.playtest.drafts import check_in_this_process, draft

say = Words("en").say


@pytest.fixture
def inbox(tmp_path, monkeypatch):
    check_in_this_process(monkeypatch)
    return Inbox(tmp_path, has_kiosk=True)


def offered(folder):
    return {each.path.name: each.edition.later_shame for each in editions.in_folder(folder, "eco")[1:]}


def refusal(function, *args):
    with pytest.raises(Refusal) as raised:
        function(*args)
    return say(raised.value.message)


def test_nothing_is_stored_until_it_is_accepted(inbox, tmp_path):
    kept, dropped = inbox.send("a", "twelve.toml", draft()), inbox.send("b", "other.toml", draft(shame=4))
    inbox.refuse(dropped)
    assert list(tmp_path.iterdir()) == []
    inbox.accept(kept)
    assert offered(tmp_path) == {"twelve.toml": 3}
    assert (tmp_path / "editions" / "twelve.toml").read_bytes() == draft()
    assert (kept.status, dropped.status, inbox.waiting) == ("accepted", "refused", ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_is_read_as_people_save_it(inbox, tmp_path, encoding):
    text = draft("草案12", shame="３", lang="ja").decode().replace("\n", "\r\n")
    sent = inbox.send("a", "a.toml", text.encode(encoding, errors="replace"))
    assert (sent.checked.name.ja, [*map(say, sent.checked.changes)]) == ("草案12", ["later_shame: 2 → 3"])
    inbox.accept(sent)
    assert offered(tmp_path) == {"a.toml": 3}


@pytest.mark.parametrize(
    ("name", "safe"),
    [
        ("草案１２ (1).TOML.txt", "草案12-1.toml"),
        ("../../settings.toml", "settings.toml"),
        ("C:\\drafts\\~$v1.2.toml", "v1-2.toml"),
        (".toml", "eco.toml"),
        ("\0\n\ud800", "eco.toml"),
        ("𠮷" * 999, "𠮷" * 40 + ".toml"),
    ],
    ids=range(6),
)
def test_it_is_saved_under_a_safe_name(inbox, tmp_path, name, safe):
    inbox.accept(inbox.send("a", name, draft()))
    assert editions.files_in(tmp_path) == [tmp_path / "editions" / safe]


def test_a_different_edition_is_replaced_only_when_that_is_chosen(inbox, tmp_path):
    for sent in [inbox.send(str(shame), "a.toml", draft(shame=shame)) for shame in (3, 4)]:
        inbox.accept(sent)
    assert offered(tmp_path) == {"a.toml": 3, "a-2.toml": 4}
    assert "a-2.toml" in say(sent.answer)
    sent = inbox.send("a", "a.toml", draft(shame=5))
    assert sent.clashes
    inbox.accept(sent, replace=True)
    assert offered(tmp_path) == {"a.toml": 5, "a-2.toml": 4}


def test_one_that_the_table_has_does_not_wait(inbox):
    inbox.accept(inbox.send("a", "a.toml", draft()))
    assert "as a.toml" in say(inbox.send("a", "b.toml", draft(lang="ja")).answer)
    assert "unchanged" in say(inbox.send("a", "eco.toml", editions.source("eco").encode()).answer)
    assert not inbox.waiting


def test_a_changed_copy_does_not_pass_for_the_shipped_edition(inbox):
    assert inbox.send("a", "a.toml", draft("Draft 11")).checked.name.en != "Draft 11"


def test_only_a_few_wait_and_sending_again_takes_no_more_room(inbox):
    first, *_ = [inbox.send("a", f"{number}.toml", draft()) for number in range(MOST_WAITING)]
    assert "already waiting" in refusal(inbox.send, "b", "0.toml", draft())
    assert inbox.send("a", "0.toml", draft(shame=4)) in inbox.waiting
    assert "sent again" in refusal(inbox.accept, first)


def test_old_answers_are_forgotten_but_never_one_that_waits(inbox):
    waiting = inbox.send("a", "a.toml", draft())
    for number in range(MOST_ANSWERED + 5):
        inbox.refuse(inbox.send("b", f"{number}.toml", draft()))
    assert (inbox.waiting, len(inbox.sent_by("b"))) == ((waiting,), MOST_ANSWERED + 1)


def test_a_full_folder_takes_only_a_replacement(inbox, tmp_path, monkeypatch):
    monkeypatch.setattr(editions, "MOST_FILES", 1)
    inbox.accept(inbox.send("a", "a.toml", draft()))
    assert "all that it can offer" in refusal(inbox.send, "a", "b.toml", draft(shame=4))
    sent = inbox.send("a", "a.toml", draft(shame=4))
    assert "all that it can offer" in refusal(inbox.accept, sent)
    inbox.accept(sent, replace=True)
    assert offered(tmp_path) == {"a.toml": 4}


def test_a_removed_edition_is_not_offered_and_comes_back_whole(tmp_path):
    (tmp_path / "editions").mkdir()
    for shame in (3, 4):  # two of one name
        (path := tmp_path / "editions/mine.toml").write_bytes(draft(shame=shame))
        editions.remove(tmp_path, path)
    assert [each.path for each in editions.in_folder(tmp_path, "eco")] == [None]
    for removed in editions.removed_in(tmp_path):
        editions.restore(tmp_path, removed)
    assert {path.read_bytes() for path in editions.files_in(tmp_path)} == {draft(shame=3), draft(shame=4)}
    assert editions.removed_in(tmp_path) == []
