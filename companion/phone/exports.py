"""Finished games as files, made in a worker process: a long game's ledger takes seconds."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from companion.background.worker_process import WorkerProcess
from companion.core import Refusal
from companion.play.play import Play
from companion.play.steps import public_actions
from companion.playtest import results
from companion.storage import record
from companion.table.stored.archive import list_games, read_game, read_games
from companion.table.telling.spreadsheet import ledger_csv
from companion.text import Language, Words

EXPORT_SECONDS = 300.0
ZIP_FILE = "games.zip"


def export(folder: Path, game: int, name: str, lang: Language) -> bytes:
    with WorkerProcess(EXPORT_SECONDS) as worker:
        return worker.call(_export, folder, game, name, lang)


def _export(folder: Path, game: int, name: str, lang: Language) -> bytes:
    """It reads the journal itself, because pickling a long game would hold the server's GIL."""
    play = read_game(folder)
    if play.id != game or not play.over:  # the table has moved on since the phone asked
        raise Refusal("phone.refuse.not_over")
    return ledger_csv(play, lang) if name == "ledger.csv" else record.write(_public_record(play)).encode()


def export_past(folder: Path, name: str, lang: Language) -> bytes:
    with WorkerProcess(EXPORT_SECONDS) as worker:
        return worker.call(_export_past, folder, name, lang)


def _export_past(folder: Path, name: str, lang: Language) -> bytes:
    """The files of `companion export --all`, for the finished games alone: one of them, or all in a ZIP."""
    games = [stored for stored in list_games(folder)[0] if stored.winners]
    files = {results.CSV_FILE: results.results_csv(games, Words(lang))}
    for stored, play in read_games(
        folder, (each for each in games if name in (ZIP_FILE, results.record_file(each)))
    ):
        if isinstance(play, Play) and play.over:
            files[results.record_file(stored)] = record.write(_public_record(play)).encode()
        elif isinstance(play, Refusal) and name != ZIP_FILE:
            raise play
    if name != ZIP_FILE:
        if name not in files:
            raise Refusal("phone.refuse.not_over")
        return files[name]
    with ZipFile(zipped := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for each, data in files.items():
            archive.writestr(each, data)
    return zipped.getvalue()


def _public_record(play: Play) -> record.Record:
    return record.Record(play.setup, public_actions(play))
