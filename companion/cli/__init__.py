"""The `companion` command: it parses arguments and wires the parts together."""

import sys
from typing import Any

import click

from companion.cli.analyse import analyse
from companion.cli.backup import backup, restore
from companion.cli.camera import camera
from companion.cli.doctor import doctor
from companion.cli.edition import edition
from companion.cli.games import games
from companion.cli.printing import print_kit
from companion.cli.records import export, replay
from companion.cli.run import run
from companion.cli.simulate import simulate
from companion.cli.terminal import warn
from companion.cli.voice import voice
from companion.core import Refusal


class Companion(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """With no command, run."""
        named = args and (not args[0].startswith("-") or args[0] in ("-h", "--help", "--version"))
        return super().parse_args(ctx, args if named else ["run", *args])

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as refusal:
            warn(refusal.message)
            sys.exit(1)


@click.group(
    cls=Companion,
    commands=[
        run,
        doctor,
        games,
        backup,
        restore,
        replay,
        analyse,
        export,
        edition,
        print_kit,
        simulate,
        camera,
        voice,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="table-companion")
def main() -> None:
    """A companion for the board-game table. With no command, it runs."""
