"""Listing, resuming and exporting stored games, on a sound disk and on a failing one."""

import json
import os
import random
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.core import Roll
from companion.storage import record
from companion.storage.journal import FILE
from tests.helpers import NAMES, answer, open_table, play_on, start
from tests.process import companion, run_flags, running

# Each binds root too. It comes after the imports, which another user may not be able to read.
FAULTS = {
    "full": "resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))",
    "nearly full": "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))",
    "read-only": "os.getuid() or os.setuid(65534)",
}
PROGRAM = """
import locale, os, resource
from companion.cli import main
from companion.text import catalogue
catalogue()
{}
main()
"""


def invoke(*args):
    return CliRunner().invoke(main, list(map(str, args)), catch_exceptions=False)


def with_fault(fault, *args, stdout=subprocess.PIPE):
    command = [sys.executable, "-c", PROGRAM.format(FAULTS[fault]), *map(str, args)]
    return subprocess.run(command, stdout=stdout, stderr=subprocess.PIPE, text=True, timeout=60)


@pytest.fixture
def folder():
    """Unlike pytest's own, one that another user can reach."""
    with tempfile.TemporaryDirectory() as name:
        Path(name).chmod(0o755)
        yield Path(name)


def protect(data):
    for path in data.iterdir():
        path.chmod(0o555 if path.is_dir() else 0o444)
    data.chmod(0o555)


@pytest.mark.parametrize("app", ["running", "killed", "killed, with no index", "stopped"])
@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_export_needs_nothing_written(folder, fault, app):
    live, copy = folder / "live", folder / "copy"

    def export(data):
        if fault == "read-only":
            protect(data)
        result = with_fault(fault, "export", "--data", data)
        data.chmod(0o755)
        return result.stdout, result.stderr

    with open_table(live) as table:
        start(table, "kabu")
        expected = record.write(answer(table, Roll(12)).record), ""
        if app == "running":
            assert export(live) == expected
            return
        # In another process, because closing a file here would drop SQLite's locks.
        subprocess.run(["cp", "-r", live, copy], check=True)
    if app == "killed, with no index":
        (copy / f"{FILE}-shm").unlink()
    data = live if app == "stopped" else copy
    before = {path: path.read_bytes() for path in (data / FILE, data / f"{FILE}-wal") if path.exists()}
    assert export(data) == expected
    assert before == {path: path.read_bytes() for path in before}


@pytest.mark.parametrize("fault", ["full", "nearly full"])
def test_a_failed_output_leaves_no_file_and_spares_an_old_one(table, tmp_path, monkeypatch, fault):
    monkeypatch.setenv("PYTHONUNBUFFERED", "" if fault == "full" else "1")
    start(table, "eco")
    out = tmp_path / "out"
    out.mkdir()
    (out / "old").write_text("precious")
    export = ("export", "--data", tmp_path)
    for *command, name in [(*export, "old"), (*export, "new"), ("edition", "new", "eco", "new")]:
        result = with_fault(fault, *command, "-o", out / name)
        assert (result.returncode, result.stderr) == (
            1,
            f"{out / name}: Cannot write the file (File too large).\n",
        )
    assert {path.name: path.read_text() for path in out.iterdir()} == {"old": "precious"}
    with (out / "redirected").open("w") as file:
        result = with_fault(fault, *export, stdout=file)
    assert (result.returncode, result.stderr) == (1, "Cannot write the file (File too large).\n")


def test_an_output_keeps_its_mode_and_a_pipe_stays_a_pipe(table, tmp_path):
    expected = record.write(start(table, "eco").record)
    private, pipe = tmp_path / "private.json", tmp_path / "pipe"
    private.touch(0o600)
    os.mkfifo(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), encoding="utf-8") as reader:
        for output in (private, pipe):
            assert invoke("export", "--data", tmp_path, "-o", output).exit_code == 0
        assert (reader.read(), private.read_text("utf-8")) == (expected, expected)
    assert (private.stat().st_mode & 0o777, pipe.is_fifo()) == (0o600, True)


def test_games_are_listed_and_exported_by_id(table, tmp_path):
    start(table, "eco", seats=3)
    first = play_on(table, random.Random(1))
    start(table, "kabu", names=("\x1b[2J", *NAMES))
    listed = json.loads(invoke("games", "--data", tmp_path, "--json").stdout)
    assert [(each["id"], each["game"], each["over"], each["current"]) for each in listed] == [
        (2, "kabu", False, True),
        (1, "eco", True, False),
    ]
    assert (listed[1]["players"], listed[1]["winners"]) == (list(NAMES[:3]), list(first.view().winners))
    latest, _ = invoke("games", "--data", tmp_path).stdout.splitlines()
    assert latest.endswith("Kabu Game (?[2J, Aki, Ben, Chie): unfinished  ← current game")
    assert invoke("export", "--data", tmp_path, "--game", 1).stdout == record.write(first.record)
    assert "No stored game has the id" in invoke("export", "--data", tmp_path, "--game", 10**30).stderr


def test_a_folder_with_no_games_lists_none_and_is_not_made(tmp_path):
    assert invoke("games", "--data", tmp_path / "absent", "--json").stdout == "[]\n"
    assert "There is no game" in invoke("games", "--data", tmp_path / "absent").stdout
    assert not (tmp_path / "absent").exists()


def test_games_of_format_1_are_listed(tmp_path):
    shutil.copy(Path(__file__).parent.parent / "released/a938522/format-1.sqlite", tmp_path / FILE)
    listed = json.loads(invoke("games", "--data", tmp_path, "--json").stdout)
    exported = [
        json.loads(invoke("export", "--data", tmp_path, "--game", each["id"]).stdout) for each in listed
    ]
    assert listed and [each["players"] for each in listed] == [each["players"] for each in exported]


def test_a_game_that_is_set_aside_is_named_with_the_way_back(tmp_path):
    data = tmp_path / "my games"
    with open_table(data) as table:
        start(table, "kabu")
        play = answer(table, Roll(12))
    with running(data, "--headless", "--game", "eco") as app:
        way_back = f"companion run --resume 1 --data {shlex.quote(str(data))}"
        assert (
            f"game 1 (Kabu Game: Aki, Ben, Chie, Dai) was set aside. To go back to it: {way_back}\n"
            in app.said
        )
    with running(data, "--headless", "--resume", 1) as app:
        assert "--resume 2" in app.said
        assert invoke("export", "--data", data).stdout == record.write(play.record)
    with running(data, "--headless", "--resume", 1) as app:
        assert "set aside" not in app.said
    result = companion(*run_flags(data, "--headless", "--resume", 7))
    assert (result.returncode, result.stderr) == (
        1,
        'No stored game has the id 7. "companion games" lists them.\n',
    )
    assert invoke(*run_flags(data, "--resume", 1, "--game", "eco")).exit_code == 2
