"""`companion analyse`."""

import json
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

import click
import msgspec

from companion.analysis.analyser import JOB_SECONDS, Analyser
from companion.analysis.display import review_lines
from companion.analysis.results import Analysis
from companion.background import pool
from companion.cli.records import report_refusal
from companion.cli.terminal import FILE, lang_option, words
from companion.core import Refusal
from companion.core.registry import title
from companion.storage import record
from companion.text import Words, printable

DECIMALS = 4
STEPS = 100  # of the progress bar


@click.command()
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@lang_option
@click.argument("paths", nargs=-1, required=True, type=FILE, metavar="FILE...")
def analyse(as_json: bool, lang: str | None, paths: tuple[Path, ...]) -> None:
    """Find the turning points, the mistakes and the luck in game records."""
    analyser = Analyser(partial(pool.starmap, seconds=JOB_SECONDS))
    accepted = [_analyse(analyser, path, as_json) for path in paths]
    sys.exit(0 if all(accepted) else 1)


def _analyse(analyser: Analyser, path: Path, as_json: bool) -> bool:
    say = words()
    try:
        setup, data = record.read(path)
        say = words(setup.players)
        actions = [action for action, _ in record.replay(setup, data) if action]
        analysis = _with_progress(analyser.steps(record.Record(setup, actions)))
    except Refusal as refusal:
        report_refusal(say, path, refusal, as_json)
        return False
    except (
        OverflowError,
        TimeoutError,
        ChildProcessError,
    ) as error:
        report_refusal(say, path, Refusal("analysis.stopped", cause=str(error)), as_json)
        return False
    if as_json:
        click.echo(json.dumps(_data(analysis)))
    else:
        click.echo(f"{printable(str(path))}: {say.show(title(setup.game))}")
        click.echo("\n".join(_lines(say, analysis)))
    return True


def _with_progress(steps: Iterator[float | Analysis]) -> Analysis:
    with click.progressbar(length=STEPS, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        while not isinstance(step := next(steps), Analysis):
            bar.update(round(step * STEPS) - bar.pos)
    return step


def _data(analysis: Analysis) -> dict[str, Any]:
    return {
        "chances": [
            {"action": at, "win": [round(chance, DECIMALS) for chance in chances]}
            for at, chances in enumerate(analysis.chances)
        ],
        "mistakes": [
            {
                "action": each.at,
                "seat": each.seat,
                "cost": round(each.cost, DECIMALS),
                "better": msgspec.to_builtins(each.better),
            }
            for each in analysis.mistakes
        ],
    }


def _lines(say: Words, analysis: Analysis) -> Iterator[str]:
    yield say("analysis.turning_points")
    for point in analysis.turning_points:
        yield f"  {say('analysis.point', point=point)}"
        yield f"    {say.say(point.text)}"
    if not analysis.turning_points:
        yield f"  {say('analysis.no_turning_points')}"
    for seat, review in enumerate(analysis.reviews):
        yield say.player(seat)
        for line in review_lines(review):
            yield f"  {say('analysis.line', label=line.label, text=line.text)}"
