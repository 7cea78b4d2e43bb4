"""`companion simulate --against`: two editions side by side."""

import json
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path

import click
import msgspec
from msgspec.structs import asdict

from companion.autoplay.bots import Bot, Section
from companion.autoplay.comparison import sample_of
from companion.cli.simulation import house_rules_line, play_all, print_sections
from companion.cli.terminal import warn, words, write_output
from companion.core import Message, Refusal, Setup
from companion.core.registry import GAMES, title
from companion.playtest.editions import Tested, measured, played
from companion.playtest.report import Comparison
from companion.playtest.web_page import web_page
from companion.storage.editions import contents
from companion.text import Words


def compare_editions(
    sides: Sequence[tuple[Setup, Path | None]],
    bots: Sequence[Bot],
    games: int,
    seed: int,
    data: Path,
    html: Path | None,
    as_json: bool,
) -> None:
    """Each side has the file that its edition came from. Both meet the same rolls."""
    w, (a, b) = words(), (setup for setup, _ in sides)
    if html and not html.parent.is_dir():  # before the long wait
        raise Refusal("compare.refuse.folder", path=str(html.parent))
    samples = [play_all(sample_of, setup, bots, games, seed) for setup in (a, b)]
    comparisons = [Comparison.of_samples(len(bots), *samples), *_played(data, a, b)]
    heading = w("compare.heading", game=title(a.game))
    names = [
        w("compare.named", name=setup.edition.name, source=path.name if path else w("setup.built_in"))
        for setup, path in sides
    ]
    notes = [
        w("compare.note.simulated", bots=[w(f"simulate.bot.{bot}") for bot in bots], seed=seed),
        *house_rules_line(w, a),
        w("compare.note.played" if comparisons[1:] else "compare.note.unplayed"),
        w("compare.note.intervals"),
    ]
    try:
        if as_json:
            _print_json(a, b, bots, seed, comparisons)
        else:
            _print(w, f"{heading}\nA: {names[0]}\nB: {names[1]}", notes, comparisons)
    finally:  # even if the reader of a pipe has had enough
        if html:
            write_output(web_page(w, heading, names, notes, comparisons), html)


def _print(w: Words, heading: str, notes: Sequence[str], comparisons: Sequence[Comparison]) -> None:
    click.echo(heading)
    for each in comparisons:
        click.echo(f"\n{w.say(each.title)}\n{each.finding(w)}")
        print_sections(_sections(w, each))
    click.echo("\n".join(["", *notes]))


def _print_json(
    a: Setup, b: Setup, bots: Sequence[Bot], seed: int, comparisons: Sequence[Comparison]
) -> None:
    report = {
        "game": a.game,
        "seed": seed,
        "editions": msgspec.to_builtins([a.edition.name, b.edition.name]),
        "options": asdict(a.options),
        "bots": bots,
        "simulated": comparisons[0].data(),
        "played": [each.data() for each in comparisons[1:]],
    }
    click.echo(json.dumps(report))


def _played(data: Path, a: Setup, b: Setup) -> Iterator[Comparison]:
    """One for each number of players that either edition has been played with."""
    try:
        found = played(data, a.game)
        sides = [found.get(contents(a.game, each.edition), Tested(each.edition, [])) for each in (a, b)]
        one, other = ([*chain.from_iterable(measured(data, side.games))] for side in sides)
    except Refusal as refusal:
        warn(Message("compare.unreadable", {"fault": refusal.message}))
        return
    for seats in GAMES[a.game].seats:
        among = [[each for each in side if len(each.stored.players) == seats] for side in (one, other)]
        if any(among):
            yield Comparison.of_playtests(seats, *among)


def _sections(w: Words, comparison: Comparison) -> Iterator[Section]:
    for group, lines in comparison.groups(w):
        yield Section(
            [group, "A", "B", w("compare.result")],
            [(line.label, str(line.a), str(line.b), line.verdict) for line in lines],
        )
