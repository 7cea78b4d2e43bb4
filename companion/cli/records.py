"""`companion replay` and `companion export`."""

import json
import sys
from pathlib import Path
from typing import Any

import click

from companion import files
from companion.cli.terminal import FILE, data_option, lang_option, output_option, warn, words, write_output
from companion.core import Message, Refusal
from companion.core.beats import Finale, Scene
from companion.core.registry import GAMES, title
from companion.play.play import Play
from companion.playtest import results
from companion.storage import record
from companion.table.stored import archive
from companion.table.telling.story import story_of
from companion.text import Words, printable


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@lang_option
@click.argument("paths", nargs=-1, required=True, type=FILE, metavar="FILE...")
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
        report_refusal(say, path, refusal, as_json)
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


def report_refusal(say: Words, path: Path, refusal: Refusal, as_json: bool) -> None:
    if as_json:
        at = (refusal.index, refusal.fault) if isinstance(refusal, record.ActionRefusal) else None
        index, fault = at or (None, refusal.message)
        click.echo(json.dumps({"error": {"action": index, "message": say.say(fault), "file": str(path)}}))
    else:
        click.echo(say("file.fault", path=str(path), fault=refusal.message), err=True)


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
@click.option("--all", "every", is_flag=True, help="Every game, and a CSV of results, into the folder of -o.")
@output_option
@lang_option
def export(data: Path, game: int | None, every: bool, output: Path | None, lang: str | None) -> None:
    """Print the record of the current game or a stored one, even while the app runs."""
    if not every:
        write_output(_record(archive.read_game(data, game)), output)
    elif game is not None or not output:
        raise Refusal("past.export.usage")
    elif not _export_all(data, output):
        sys.exit(1)


def _record(play: Play) -> bytes:
    if play.bad_event:
        warn(Message("cli.export_stops", {"count": len(play.record.actions)}))
    return record.write(play.record).encode()


def _export_all(data: Path, folder: Path) -> bool:
    """False if a game could not be read. The others are still written."""
    games, _ = archive.list_games(data)
    if not games:
        raise Refusal("storage.empty", path=str(data))
    with files.naming_file(folder):
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise Refusal("file.unwritable", cause=error.strerror) from None
    write_output(results.results_csv(games, words()), folder / results.CSV_FILE)
    count = 0
    for stored, play in archive.read_games(data, games):
        if isinstance(play, Refusal):
            warn(play.message)
        else:
            write_output(_record(play), folder / results.record_file(stored))
            count += 1
    click.echo(words()("past.export.done", count=count, csv=results.CSV_FILE, path=str(folder)))
    return count == len(games)
