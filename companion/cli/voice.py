"""`companion voice`."""

import click

from companion.cli.terminal import lang_option, words
from companion.sound.voice import installed


@click.command()
@lang_option
def voice(lang: str | None) -> None:
    """Download the English voice, unless it is here. The Japanese one needs no download."""
    installed.fetch()
    click.echo(words()("voice.ready"))
