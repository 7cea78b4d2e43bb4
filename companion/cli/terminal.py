"""What the commands share: the terminal's language and the data folder."""

import os
from collections.abc import Sequence
from pathlib import Path

import click
from platformdirs import user_data_path

from companion.games.base import Message
from companion.text import LANGUAGES, Language, Words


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


def words(players: Sequence[str] = ()) -> Words:
    """In the language of --lang, or else of the locale."""
    locale = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    asked = click.get_current_context().meta.get("lang")
    return Words(asked or ("ja" if locale.startswith("ja") else "en"), players)


def warn(message: Message) -> Message:
    """Say it on standard error, and hand it back for the screen to say too."""
    click.echo(words().say(message), err=True)
    return message
