"""`companion backup` and `companion restore`."""

import sys
from contextlib import closing
from pathlib import Path

import click

from companion.cli.terminal import FILE, data_option, lang_option, words, write_output
from companion.storage import backup_file
from companion.storage.journal import open_journal
from companion.table.table import Table


@click.command()
@data_option
@click.option("-o", "--output", type=FILE, metavar="FILE.zip", required=True, help="Write it here.")
@lang_option
def backup(data: Path, output: Path, lang: str | None) -> None:
    """Save the games, people, editions, settings and taught dice in one file, even while the app runs."""
    write_output(backup_file.pack(data), None if str(output) == "-" else output)


@click.command()
@data_option
@click.argument("file", type=FILE, metavar="FILE.zip")
@lang_option
def restore(data: Path, file: Path, lang: str | None) -> None:
    """Add a backup to the data folder. What is there already is kept."""
    stream = sys.stdin.buffer if str(file) == "-" else None
    with (
        backup_file.unpacked(file, stream) as folder,
        open_journal(data) as journal,
        closing(Table(journal)) as table,
    ):
        click.echo(words().say(table.restore(folder)))
