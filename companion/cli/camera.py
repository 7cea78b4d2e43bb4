"""`companion camera read` and `companion camera cards`."""

import sys
from pathlib import Path

import click

from companion.art.pieces import Piece, Pieces
from companion.camera import load_opencv
from companion.camera.limits import limit_pixels
from companion.camera.mat.sightings import Bid
from companion.cli.terminal import FILE, edition_option, lang_option, words
from companion.core import Refusal
from companion.core.registry import GAMES, load_part
from companion.storage import editions
from companion.text import printable


@click.group()
def camera() -> None:
    """Read an ordinary d12, or the printed cards, from photos."""


@camera.command()
@click.option(
    "--teach",
    "folder",
    required=True,
    type=FILE,
    metavar="DIR",
    help="DIR/1/ (or 01/) to DIR/12/ hold the taught photos.",
)
@click.option("--cropped", is_flag=True, help="The die fills each photo, so it need not be found.")
@lang_option
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False), metavar="IMAGE...")
def read(folder: Path, cropped: bool, lang: str | None, paths: tuple[str, ...]) -> None:
    """Print each photo's path and its face, or "?" if that is not sure."""
    limit_pixels()
    load_opencv()
    from companion.camera import image_files
    from companion.camera.die import photo_folder

    say, failed = words(), False
    reader, useless = photo_folder.teach(folder, cropped)
    for taught in useless:
        click.echo(say("camera.cli.left_out", path=str(taught)), err=True)
    for path in paths:
        try:
            photo = photo_folder.photo_in(image_files.load(Path(path)), cropped)
        except Refusal as refusal:
            click.echo(say.say(refusal.message), err=True)
            photo, failed = None, True
        face = None if photo is None else reader.read(photo).face
        click.echo(f"{printable(path)}\t{face or '?'}")
    sys.exit(1 if failed else 0)


@camera.command()
@click.argument("game", type=click.Choice(list(GAMES)))
@edition_option
@lang_option
@click.argument("paths", nargs=-1, required=True, type=click.Path(readable=False), metavar="IMAGE...")
def cards(game: str, edition: Path | None, lang: str | None, paths: tuple[str, ...]) -> None:
    """Print a photo's path and what the piece is, for each card, tile and dial in each photo."""
    pieces = load_part(game, "pieces", Pieces)
    data = editions.read(edition, game)[1] if edition else editions.shipped(game)
    limit_pixels()
    load_opencv()
    from companion.camera import image_files
    from companion.camera.mat.reader import PieceReader

    say, failed = words(), False
    reader = PieceReader(pieces, data)
    for path in paths:
        try:
            seen = reader.read(image_files.load(Path(path)))
        except Refusal as refusal:
            click.echo(say.say(refusal.message), err=True)
            failed = True
            continue
        for sighting in seen.sightings:
            click.echo(f"{printable(path)}\t{_named(sighting.what)}")
    sys.exit(1 if failed else 0)


def _named(what: Piece | Bid) -> str:
    if isinstance(what, Piece):
        return f"{what.kind} {what.card}"
    return f"bid {what.mark} {'?' if what.amount is None else what.amount}"
