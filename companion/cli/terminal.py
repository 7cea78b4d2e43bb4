"""What the commands share: the terminal's language, the data folder and their output."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click
from platformdirs import user_data_path

from companion import files
from companion.core import Message, Refusal
from companion.text import LANGUAGES, Language, Words

FILE = click.Path(path_type=Path, readable=False)  # we say why one cannot be read, in both languages


def _remember_language(ctx: click.Context, _: click.Parameter, lang: Language | None) -> Language | None:
    ctx.meta["lang"] = lang
    return lang


lang_option = click.option(
    "--lang", type=click.Choice(LANGUAGES), callback=_remember_language, help="Japanese or English."
)
data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    default=lambda: user_data_path("table-companion"),
    metavar="DIR",
    help="Where games and settings are kept.",
)
output_option = click.option("-o", "--output", type=FILE, metavar="FILE", help="Write it here.")
edition_option = click.option(
    "--edition", type=FILE, metavar="FILE", help="Your own edition, in place of the shipped one."
)


def words(players: Sequence[str] = ()) -> Words:
    """In the language of --lang, or else of the locale."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    asked = click.get_current_context().meta.get("lang")
    return Words(asked or ("ja" if locale.startswith("ja") else "en"), players)


def write_output(data: bytes, output: Path | None, overwrite: bool = True) -> None:
    """To the file of `-o`, whole or not at all; with none, to standard output."""
    if output:
        with files.naming_file(output):
            files.write_bytes(output, data, overwrite)
        return
    try:
        while data:  # unbuffered output may take only a part, and say nothing
            data = data[sys.stdout.buffer.write(data) :]
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        raise  # the reader has had enough, and click exits quietly
    except OSError as error:
        with suppress(OSError):
            sys.stdout.close()  # or Python would try again as it exits
        raise Refusal("file.unwritable", cause=error.strerror) from None


def warn(message: Message) -> Message:
    """Say it on standard error, and hand it back for the screen to say too."""
    click.echo(words().say(message), err=True)
    return message
