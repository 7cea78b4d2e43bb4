"""`companion edition new` and `companion edition check`."""

import sys
from contextlib import suppress
from pathlib import Path

import click

from companion.cli.terminal import lang_option, output_option, words, write_output
from companion.core import Message, Refusal
from companion.core.registry import GAMES
from companion.storage import editions


@click.group()
def edition() -> None:
    """Make your own edition of a game."""


@edition.command()
@click.argument("game", type=click.Choice(list(GAMES)))
@output_option
@lang_option
def new(game: str, output: Path | None, lang: str | None) -> None:
    """Print a commented copy of the game's data, to edit."""
    if output:
        with suppress(OSError):  # writing the file will say what is wrong
            output.parent.mkdir(parents=True, exist_ok=True)
    write_output(editions.source(game).encode(), output, overwrite=False)


@edition.command()
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False), metavar="FILE..."
)
@lang_option
def check(paths: tuple[Path, ...], lang: str | None) -> None:
    """Say whether edited editions can be played, or what to fix."""
    say, refused = words(), False
    for path in paths:
        try:
            game, found = editions.read(path)
        except Refusal as refusal:
            click.echo(say.say(refusal.message), err=True)
            refused = True
        else:
            summary = Message(f"{game}.edition.good", {"edition": found})
            click.echo(say("file.fault", path=str(path), fault=summary))
    sys.exit(1 if refused else 0)
