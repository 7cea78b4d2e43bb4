"""Editions sent from browsers. They wait here, in memory, until the kiosk or a seated phone answers."""

import os
import re
import secrets
import threading
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple

from companion import files
from companion.background.worker_process import WorkerProcess
from companion.core import Message, Name, Refusal
from companion.storage import editions
from companion.storage.differences import differences

MOST_WAITING = 3
MOST_ANSWERED = 20  # that their senders can still look up
MOST_CHANGES = 60  # that are listed
LONGEST_STEM = 40
CHECK_SECONDS = 60.0
WAITING = Message("sent.answer.waiting")


class Checked(NamedTuple):
    game: str
    name: Name
    summary: Message  # how it stands to the shipped edition
    changes: list[Message]
    known: Message | None  # if the table has it already
    edition: Any = None  # so that its kit can be printed, whatever the answer


@dataclass(eq=False)
class Sent:
    sender: str
    file: str  # a safe name
    data: bytes  # as it came, comments and all
    checked: Checked
    status: Literal["waiting", "accepted", "refused", "checked"] = "waiting"
    answer: Message = WAITING
    clashes: bool = False  # another file had its name when it came
    id: str = field(default_factory=lambda: secrets.token_hex(8))


class Inbox:
    """Any thread may use it. Looking never waits, but `send` and `accept` can take seconds."""

    def __init__(self, folder: Path, has_kiosk: bool) -> None:
        self.folder = folder
        self._waiting = WAITING if has_kiosk else Message("sent.answer.no_kiosk")
        self._sent: tuple[Sent, ...] = ()  # the oldest first
        self._changing = threading.Lock()

    @property
    def waiting(self) -> tuple[Sent, ...]:
        return tuple(sent for sent in self._sent if sent.status == "waiting")

    def sent_by(self, sender: str) -> list[Sent]:
        return [sent for sent in self._sent if sent.sender == sender]

    def find(self, id: str) -> Sent | None:
        return next((sent for sent in self._sent if sent.id == id), None)

    def send(self, sender: str, name: str, data: bytes) -> Sent:
        """It takes the place of what the sender last sent under that name."""
        checked = _check_in_worker(self.folder, name, data)
        sent = Sent(sender, f"{safe_stem(name) or checked.game}.toml", data, checked, answer=self._waiting)
        with self._changing:
            others = [each for each in self._sent if (each.sender, each.file) != (sender, sent.file)]
            if checked.known:
                _settle(sent, "checked", checked.known)
            elif sum(each.status == "waiting" for each in others) >= MOST_WAITING:
                raise Refusal("sent.refuse.too_many", most=MOST_WAITING)
            elif os.path.lexists(self.folder / "editions" / sent.file):
                sent.clashes = True
            else:
                editions.check_room(self.folder)
            forgotten = [each for each in others if each.status != "waiting"][:-MOST_ANSWERED]
            self._sent = (*(each for each in others if each not in forgotten), sent)
        return sent

    def accept(self, sent: Sent, replace: bool = False) -> None:
        """Unless it is to `replace` the file of its name, it gets a name that is free."""
        with self._changing:
            self._check_waiting(sent)
            path = self.folder / "editions" / sent.file
            if not replace:
                editions.check_room(self.folder)
                path = editions.free_name(path)
            files.make_folder(path.parent)
            files.write_bytes(path, sent.data, overwrite=replace)
            values = {"name": sent.checked.name, "file": path.name}
            _settle(sent, "accepted", Message("sent.answer.accepted", values))

    def refuse(self, sent: Sent) -> None:
        with self._changing:
            self._check_waiting(sent)
            _settle(sent, "refused", Message("sent.answer.refused", {"name": sent.checked.name}))

    def _check_waiting(self, sent: Sent) -> None:
        if sent not in self.waiting:
            raise Refusal("sent.refuse.superseded")


def safe_stem(name: str) -> str:
    """Letters of any script, digits and dashes. Some editors add ".txt" to whatever they save."""
    name = re.split(r"[/\\]", unicodedata.normalize("NFKC", name[-255:]))[-1]
    stem = re.sub(r"(?i)(\.toml|\.txt)+$", "", name)
    return "-".join(re.findall(r"\w+", stem))[:LONGEST_STEM].rstrip("-")


def _settle(sent: Sent, status: Literal["accepted", "refused", "checked"], answer: Message) -> None:
    sent.data, sent.answer, sent.status = b"", answer, status


def _check_in_worker(folder: Path, name: str, data: bytes) -> Checked:
    """From a temporary file, so that it is read exactly as `edition check` and set-up would read it."""
    with TemporaryDirectory() as scratch, WorkerProcess(CHECK_SECONDS) as worker:
        path = Path(scratch, "sent.toml")
        path.write_bytes(data)
        try:
            return worker.call(_check, folder, path)
        except Refusal as refusal:
            raise Refusal("file.fault", path=name[:80], fault=refusal.message.values["fault"]) from None


def _check(folder: Path, path: Path) -> Checked:
    game, edition = editions.load(path)
    shipped = editions.shipped(game)
    changes = differences(game, shipped, edition)
    values = {"name": shipped.name, "count": len(changes)}
    summary = Message("edition.differs.heading" if changes else "edition.differs.none", values)
    if changes[MOST_CHANGES:]:
        changes[MOST_CHANGES:] = [Message("sent.more", {"count": len(changes) - MOST_CHANGES})]
    known = _known(folder, game, editions.contents(game, edition))
    return Checked(game, edition.name, summary, changes, known, edition)


def _known(folder: Path, game: str, contents: bytes) -> Message | None:
    for found in editions.in_folder(folder, game):
        if found.edition and editions.contents(game, found.edition) == contents:
            if found.path:
                return Message("sent.answer.known", {"file": found.path.name})
            return Message("sent.answer.shipped")
    return None
