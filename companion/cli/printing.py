"""`companion print`, and the same kit for a phone."""

from importlib.util import find_spec
from pathlib import Path
from typing import Any

import click

from companion import files
from companion.background.worker_process import WorkerProcess
from companion.cli.terminal import FILE, edition_option, lang_option, words, write_output
from companion.core import Refusal, Setup
from companion.core.registry import GAMES
from companion.printing.choices import Choices, advice, parse_offset
from companion.storage import editions
from companion.text import Language, Words

KIT_SECONDS = 180.0


@click.command("print")
@click.argument("game", type=click.Choice(list(GAMES)))
@click.option("-o", "--output", required=True, type=FILE, metavar="FILE.pdf", help="Where to write the kit.")
@lang_option
@click.option(
    "--paper",
    type=click.Choice(["a4", "letter"], case_sensitive=False),
    default="a4",
    show_default=True,
    help="The paper size.",
)
@edition_option
@click.option(
    "--sides",
    type=click.Choice(["both", "front"], case_sensitive=False),
    default="both",
    show_default=True,
    help="With front, there are no backs and no blank pages.",
)
@click.option(
    "--ink",
    type=click.Choice(["full", "low"], case_sensitive=False),
    default="full",
    show_default=True,
    help="With low, outlines take the place of fills.",
)
@click.option("--back-offset", default="0,0", metavar="X,Y", help="Move the backs right and down, in mm.")
@click.option(
    "--since", type=FILE, metavar="OLD.toml", help="Only the pieces that differ from this edition's."
)
@click.option("--stickers", is_flag=True, help="Only stickers, so that a camera can read cards already made.")
@click.option("--test-sheet", is_flag=True, help="Only a sheet that finds your printer's --back-offset.")
def print_kit(
    game: str,
    output: Path,
    lang: str | None,
    edition: Path | None,
    since: Path | None,
    stickers: bool,
    test_sheet: bool,
    **asked: str,
) -> None:
    """Make a game's print-and-play kit, as a PDF."""
    if stickers and test_sheet:
        raise click.UsageError("Give either --stickers or --test-sheet.")
    if output.suffix.lower() not in ("", ".pdf"):
        raise Refusal("print.not_pdf", path=str(output), better=str(output.with_suffix(".pdf")))
    choices = _choices(what="stickers" if stickers else "test_sheet" if test_sheet else "kit", **asked)
    data = editions.load(edition, game)[1] if edition else editions.shipped(game)
    say = words()
    pdf, pages = _make(game, data, say.lang, choices, editions.load(since, game)[1] if since else None)
    write_output(pdf, output)
    click.echo(say("print.written", path=str(output), pages=pages, advice=advice(choices, say)))


def kit_for_phone(setup: Setup, lang: Language, paper: str, since: str | None = None, **asked: str) -> bytes:
    """A phone has no file to name, so it can compare only with the shipped edition."""
    if since not in (None, "shipped"):
        raise Refusal("print.bad_since")
    choices, old = _choices(paper=paper, **asked), editions.shipped(setup.game) if since else None
    with WorkerProcess(KIT_SECONDS) as printer:
        return printer.call(_make, setup.game, setup.edition, lang, choices, old)[0]


def _choices(back_offset: str = "0,0", **asked: str) -> Choices:
    choices: Choices = files.convert({"back_offset": parse_offset(back_offset), **asked}, Choices)
    return choices


def _make(game: str, edition: Any, lang: Language, choices: Choices, since: Any) -> tuple[bytes, int]:
    if not find_spec("reportlab"):
        raise Refusal("print.no_reportlab")
    from companion.printing import kit

    return kit.make(game, edition, Words(lang), choices, since)
