"""`companion simulate`. Rich and the bots are imported on use, so that the kiosk starts no slower."""

import json
from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import click
import msgspec
from msgspec.structs import asdict, replace

from companion.cli.terminal import lang_option, words
from companion.games import GAMES
from companion.games.base import Message, Refusal, Setup
from companion.records import editions
from companion.records.record import check_number, new_setup
from companion.text import Words

if TYPE_CHECKING:
    from companion.autoplay.bots import Bot

SWITCH = {"true": True, "false": False}


class Section(NamedTuple):
    """One table of the report. Its first heading is its title."""

    headings: Sequence[str]
    rows: Iterable[Sequence[str]]


@click.command()
@click.argument("game", type=click.Choice(list(GAMES)))
@click.option("--games", type=int, default=1000, show_default=True, metavar="N", help="How many to play.")
@click.option("--seed", type=int, default=0, metavar="N", help="The same seed gives the same report.")
@click.option(
    "--edition", type=click.Path(path_type=Path, readable=False), metavar="FILE", help="Your own edition."
)
@click.option(
    "--option",
    "options",
    multiple=True,
    metavar="KEY",
    help="Change a house rule from its default, or give KEY=true or KEY=false. May be repeated.",
)
@click.option(
    "--bots",
    default="easy,easy,easy,easy",
    show_default=True,
    metavar="LIST",
    help="Who plays: hard, easy or random for each player. Their seats rotate.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@lang_option
def simulate(
    game: str,
    games: int,
    seed: int,
    edition: Path | None,
    options: tuple[str, ...],
    bots: str,
    as_json: bool,
    lang: str | None,
) -> None:
    """Let computer players play many games, and report on the balance."""
    if games < 1:
        raise Refusal("simulate.refuse.games", games=games)
    line_up = _line_up(bots)
    setup = new_setup(game, line_up, _house_rules(game, options))
    if edition:
        setup = replace(setup, edition=editions.read(edition, game)[1])
    report = {
        "game": game,
        "games": games,
        "seed": seed,
        "edition": msgspec.to_builtins(setup.edition.name),
        "options": asdict(setup.options),
        "bots": line_up,
        **_run(setup, line_up, games, seed),
    }
    if as_json:
        click.echo(json.dumps(report))
    else:
        _print(setup, report)


def _line_up(text: str) -> list["Bot"]:
    from companion.autoplay.bots import BOTS

    known: dict[str, Bot] = {bot: bot for bot in BOTS}
    names = [name.strip() for name in text.split(",")]
    for name in names:
        if name not in known:
            raise Refusal("simulate.refuse.bot", name=name[:80], known=BOTS)
    return [known[name] for name in names]


def _house_rules(game: str, options: Sequence[str]) -> dict[str, bool]:
    defaults, chosen = asdict(GAMES[game].options()), {}
    for option in options:
        key, given, value = option.partition("=")
        if key not in defaults:
            raise Refusal(
                "simulate.refuse.option", key=key[:80], game=Message(f"game.{game}"), known=list(defaults)
            )
        if given and value.lower() not in SWITCH:
            raise Refusal("simulate.refuse.value", key=key, value=value[:80])
        chosen[key] = SWITCH[value.lower()] if given else not defaults[key]
    return chosen


def _run(setup: Setup, bots: Sequence["Bot"], games: int, seed: int) -> dict[str, Any]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from companion.autoplay.simulator import match
    from companion.autoplay.tally import Tally

    tally = Tally(setup, bots)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), refresh_per_second=4) as progress:
        task = progress.add_task(words()("simulate.playing"), total=games)
        for played in match(setup, bots, games, seed):
            check_number(max(GAMES[setup.game].standing(played.state)))
            tally.add(played)
            progress.advance(task)
    return tally.report()


def _print(setup: Setup, report: dict[str, Any]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    # An edition's names are plain text, whatever brackets they hold.
    console, say = Console(markup=False, emoji=False, highlight=False), words()
    game, games, seed = Message(f"game.{setup.game}"), report["games"], report["seed"]
    console.print(say("simulate.title", game=game, edition=setup.edition.name, games=games, seed=seed))
    changed = [f"{key}={json.dumps(value)}" for key, value in msgspec.to_builtins(setup.options).items()]
    if changed:
        console.print(say("simulate.house_rules", options=changed))
    for (title, *headings), rows in _sections(say, setup, report):
        figures = (Column(heading, justify="right", overflow="fold") for heading in headings)
        table = Table(Column(title, overflow="fold"), *figures, box=box.SIMPLE_HEAD, show_edge=False)
        for row in rows:
            table.add_row(*row)
        console.print()
        console.print(table)


def _sections(say: Words, setup: Setup, report: dict[str, Any]) -> Iterator[Section]:
    def headings(*keys: str) -> list[str]:
        return [say(f"simulate.heading.{key}") for key in keys]

    seats = enumerate(report["wins_by_seat"], 1)
    yield Section(
        headings("seat", "wins", "rate", "interval"), [(str(seat), *_wins(wins)) for seat, wins in seats]
    )
    yield Section(
        headings("strength", "players", "wins", "rate_each", "interval"),
        [
            (say(f"simulate.bot.{bot}"), str(wins["players"]), *_wins(wins))
            for bot, wins in report["wins_by_strength"].items()
        ],
    )
    yen = setup.game == "kabu"
    for part, title, digits in (("length", "length", 1), ("scores", "worth" if yen else "score", 1 - yen)):
        yield Section(
            headings(title, "mean", "sd", "min", "max"),
            [(say(f"simulate.row.{name}"), *_spread(of, digits)) for name, of in report[part].items()],
        )
    if setup.game == "eco":
        yield Section(headings("choice", "offered", "taken", "taken_rate", "per_game"), _choices(say, report))
    else:
        yield Section(headings("bankruptcies", "times", "per_game"), _bankruptcies(say, setup, report))


def _wins(wins: dict[str, float]) -> tuple[str, ...]:
    return f"{wins['wins']:,.1f}", f"{wins['rate']:.1%}", f"{wins['low']:.1%} - {wins['high']:.1%}"


def _spread(of: dict[str, float], digits: int) -> tuple[str, ...]:
    mean, sd = Decimal(of["mean"]), Decimal(of["sd"])  # a runaway edition's are too large for a float
    return f"{mean:,.{digits}f}", f"{sd:,.{digits}f}", f"{of['min']:,}", f"{of['max']:,}"


def _choices(say: Words, report: dict[str, Any]) -> Iterator[Sequence[str]]:
    for kind, bond in report["bonds"].items():
        taken, each = _count(bond["taken"], report)
        yield say(f"eco.bond.{kind}"), f"{bond['offered']:,}", taken, f"{bond['rate']:.1%}", each
    for name in ("promotions", "passes"):
        taken, each = _count(report[name], report)
        yield say(f"simulate.row.{name}"), "", taken, "", each


def _bankruptcies(say: Words, setup: Setup, report: dict[str, Any]) -> Iterator[Sequence[str]]:
    failed = report["bankruptcies"]
    for stock in setup.edition.stocks:
        yield say.show(stock.name), *_count(failed["by_stock"][stock.id], report)
    yield say("simulate.row.total"), *_count(failed["total"], report)
    yield say("simulate.row.games_with_any"), *_count(failed["games_with_any"], report)


def _count(count: int, report: dict[str, Any]) -> tuple[str, str]:
    return f"{count:,}", f"{count / report['games']:.2f}"
