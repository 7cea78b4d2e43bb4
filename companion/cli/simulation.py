"""What the simulator's reports share. Rich is imported on use, so that the kiosk starts no slower."""

import json
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from typing import TypeVar

import msgspec

from companion.autoplay.bots import Bot, Section
from companion.autoplay.comparison import Sample
from companion.autoplay.simulator import in_batches
from companion.autoplay.statistics import Statistics
from companion.cli.terminal import words
from companion.core import Setup
from companion.text import Words

T = TypeVar("T", Statistics, Sample)


def play_all(tally: Callable[..., T], setup: Setup, bots: Sequence[Bot], games: int, seed: int) -> T:
    """With a progress bar."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as progress:
        task = progress.add_task(words()("simulate.playing"), total=games)
        total = tally(setup, bots, ())
        with closing(in_batches(tally, setup, bots, games, seed)) as batches:
            for batch in batches:
                total.merge(batch)
                progress.update(task, completed=total.games)
    return total


def house_rules_line(say: Words, setup: Setup) -> list[str]:
    """None, if they are the rulebook's."""
    changed = [f"{key}={json.dumps(value)}" for key, value in msgspec.to_builtins(setup.options).items()]
    return [say("simulate.house_rules", options=changed)] if changed else []


def print_sections(sections: Iterable[Section]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    # An edition's names are plain text, whatever brackets they hold.
    console = Console(markup=False, emoji=False, highlight=False)
    for (first, *headings), rows in sections:
        figures = (Column(heading, justify="right", overflow="fold") for heading in headings)
        table = Table(Column(first, overflow="fold"), *figures, box=box.SIMPLE_HEAD, show_edge=False)
        for row in rows:
            table.add_row(*row)
        console.print()
        console.print(table)
