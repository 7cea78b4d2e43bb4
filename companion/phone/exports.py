"""A finished game as a file, made in a worker process: a long game's ledger takes seconds."""

from pathlib import Path

from companion.core import Refusal
from companion.storage import record
from companion.table.archive import read_game
from companion.table.spreadsheet import ledger_csv
from companion.text import Language
from companion.worker_process import WorkerProcess

EXPORT_SECONDS = 300.0


def export(folder: Path, game: int, name: str, lang: Language) -> bytes:
    with WorkerProcess(EXPORT_SECONDS) as worker:
        return worker.call(_export, folder, game, name, lang)


def _export(folder: Path, game: int, name: str, lang: Language) -> bytes:
    """It reads the journal itself, because pickling a long game would hold the server's GIL."""
    play = read_game(folder)
    if play.id != game or not play.over:  # the table has moved on since the phone asked
        raise Refusal("phone.refuse.not_over")
    return ledger_csv(play, lang) if name == "ledger.csv" else record.write(play.record).encode()
