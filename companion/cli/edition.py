"""`companion edition new` and `companion edition check`."""

import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import click

from companion.cli.terminal import FILE, lang_option, output_option, words, write_output
from companion.core import Message, Refusal
from companion.core.registry import GAMES
from companion.storage import editions
from companion.storage.differences import differences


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
    write_output(editions.source(game, words().lang).encode(), output, overwrite=False)


@edition.command()
@click.argument("paths", nargs=-1, required=True, type=FILE, metavar="FILE...")
@click.option(
    "--against", type=FILE, metavar="FILE", help="The edition that it was made from, if not the built-in one."
)
@lang_option
def check(paths: tuple[Path, ...], against: Path | None, lang: str | None) -> None:
    """Say whether edited editions can be played and what has changed, or what to fix."""
    say, refused = words(), False
    for path in paths:
        try:
            click.echo("\n".join(map(say.say, _report(path, against))))
        except Refusal as refusal:
            click.echo(say.say(refusal.message), err=True)
            refused = True
    sys.exit(1 if refused else 0)


def _report(path: Path, against: Path | None) -> Iterator[Message]:
    game, found = editions.load(path)
    origin = editions.load(against, game)[1] if against else editions.shipped(game)
    yield Message(
        "file.fault", {"path": str(path), "fault": Message(f"{game}.edition.good", {"edition": found})}
    )
    changes = differences(game, origin, found)
    values = {"name": origin.name, "count": len(changes)}
    yield Message("edition.differs.heading" if changes else "edition.differs.none", values)
    yield from (Message("edition.differs.line", {"change": change}) for change in changes)
