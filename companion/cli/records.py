"""`companion replay` and `companion export`."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from companion.cli.terminal import data_option, lang_option, output_option, warn, words, write_output
from companion.core import Message, Refusal
from companion.core.beats import Finale, Scene
from companion.core.registry import GAMES, title
from companion.storage import record
from companion.table import archive
from companion.table.story import story_of
from companion.text import Words, printable


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@lang_option
@click.argument(
    "paths", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False), metavar="FILE..."
)
def replay(as_json: bool, lang: str | None, paths: tuple[Path, ...]) -> None:
    """Check game records and print what happened."""
    accepted = [_replay(path, as_json) for path in paths]
    sys.exit(0 if all(accepted) else 1)


def _replay(path: Path, as_json: bool) -> bool:
    say = words()
    try:
        setup, actions = record.read(path)
        say = words(setup.players)
        if not as_json:
            click.echo(f"{printable(str(path))}: {say.show(title(setup.game))}")
        before = None
        for _, outcome in record.replay(setup, actions):
            if not as_json:
                _tell(
                    say,
                    Scene(
                        GAMES[setup.game], setup, (before or outcome.state, outcome.state), outcome.entries
                    ),
                )
            before = outcome.state
    except Refusal as refusal:
        if as_json:
            at = (refusal.index, refusal.fault) if isinstance(refusal, record.ActionRefusal) else None
            index, fault = at or (None, refusal.message)
            click.echo(json.dumps({"error": {"action": index, "message": say.say(fault), "file": str(path)}}))
        else:
            click.echo(say("file.fault", path=str(path), fault=refusal.message), err=True)
        return False
    summary: dict[str, Any] = GAMES[setup.game].summary(outcome.state)
    if as_json:
        click.echo(json.dumps(summary))
        return True
    for seat, player in enumerate(summary["players"]):
        click.echo(say(f"{setup.game}.standing", seat=seat, **player))
    winners = summary["winners"]
    click.echo(say("game.winners", seats=winners, count=len(winners)) if winners else say("cli.unfinished"))
    return True


def _tell(say: Words, scene: Scene) -> None:
    for beat in story_of(scene.setup.game).tell(scene):
        if not isinstance(beat, Finale):  # the standings follow, finished or not
            click.echo(f"  {say.say(beat.title)}")
            for line in (*map(say.say, beat.details), *map(say.effect, beat.effects)):
                click.echo(f"    {line}")
        else:
            for detail in beat.details:
                click.echo(f"  {say.say(detail)}")


@click.command()
@data_option
@click.option("--game", type=int, metavar="ID", help='A stored game, as "companion games" lists them.')
@output_option
@lang_option
def export(data: Path, game: int | None, output: Path | None, lang: str | None) -> None:
    """Print the record of the current game or a stored one, even while the app runs."""
    play = archive.read_game(data, game)
    if play.bad_event:
        warn(Message("cli.export_stops", {"count": len(play.record.actions)}))
    write_output(record.write(play.record).encode(), output)
